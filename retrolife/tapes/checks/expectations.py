"""What `Expect` can ask. Each kind gives nothing or a Mismatch."""

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest
from time import monotonic
from typing import Generic, NamedTuple, Protocol, TypeVar

from retrolife.dos.disk import Disk
from retrolife.dos.video import Position, Size
from retrolife.drivers.protocol import ProgramDriver, Screen, Skipped
from retrolife.errors import shell_status
from retrolife.language import Text, printable
from retrolife.pictures.cells import Style
from retrolife.tapes.checks.alarm import alarm
from retrolife.tapes.checks.mismatch import Mismatch, at, colour_words, place_words, status_words, unlike
from retrolife.tapes.lexer import Search, quoted

LARGEST_FILE = 256 * 1024 * 1024
_Value = TypeVar("_Value")

_NOT_SHOWN = Text("{search} is not on the screen", "на экране нет {search}")
_NEAREST = Text("; the nearest is {text}", "; самое похожее: {text}")
_SHOWN = Text("{search} is on the screen", "на экране есть {search}")
_OFF_SCREEN = Text("{place} is outside the {mode} screen", "позиция {place} вне экрана {mode}")
_OUT_OF_VIEW = Text("the window does not show that place", "это место не видно в окне")
_NO_FILE = Text("there is no file {name}", "нет файла {name}")
_A_FILE = Text("{name} exists", "{name} существует")
_LACKS = Text("{name} does not contain {search}", "в файле {name} нет {search}")
_BEGINS = Text("\n{name} begins:\n{lines}", "\nНачало файла {name}:\n{lines}")
_IS_EMPTY = Text("\n{name} is empty.", "\nФайл {name} пуст.")
_NOT_IN_ROW = Text("{search} is not in the cursor's row, {row}", "в строке курсора ({row}) нет {search}")
_HOLDS = Text("{name} contains {search}", "в файле {name} есть {search}")
_DIFFERS = Text(
    "{name} differs from {model} at line {line}: ", "{name} отличается от {model} в строке {line}: "
)
_FILES_END = Text("the end of the file", "конец файла")
_NO_STYLES = Text(
    "a DOS screen has no styles; Expect Colour checks its colours",
    "у экрана DOS нет стилей; его цвета проверяет Expect Colour",
)
_LINES_SHOWN = 8  # of a file


class CheckContext(NamedTuple):
    driver: ProgramDriver
    scratch: Disk
    beside_tape: Disk
    ignores_case: bool = False

    def file(self, name: str) -> str:
        """The name under which the program has written it."""
        if not self.ignores_case or self.scratch.exists(name):
            return name
        folder, wanted = os.path.split(name)
        entries = self.scratch.entries(folder or ".") if self.scratch.is_folder(folder or ".") else []
        alike = (entry.name for entry in entries if entry.name.casefold() == wanted.casefold())
        return os.path.join(folder, next(alike, wanted))

    def find(self, search: Search, text: str, *, at_start: bool = False) -> re.Match[str] | None:
        """Stopped at the deadline: a search such as /(.*)*x/ would never end."""
        look = search.pattern.match if at_start else search.pattern.search
        if search.text is not None:
            return look(text)
        with alarm(max(self.driver.deadline - monotonic(), 0.01)):
            return look(text)


class Expectation(Protocol):
    def mismatch(self, context: CheckContext) -> Mismatch | None: ...


@dataclass(frozen=True)
class ScreenHolds:
    search: Search
    wanted: bool = True

    def mismatch(self, context: CheckContext) -> Mismatch | None:
        screen = context.driver.screen()
        # Plain text may end in spaces; to a regex, $ is the end of what is written.
        text = screen.text if self.search.text is None else "\n".join(screen.rows)
        match = context.find(self.search, text)
        if match and not self.wanted:
            return Mismatch(
                _SHOWN.format(search=self.search.written), _cells(screen, text, range(*match.span()))
            )
        if match or not self.wanted:
            return None
        missing = _NOT_SHOWN.format(search=self.search.written)
        near = _most_alike(self.search.text or "", text)
        if not near:
            return Mismatch(missing)
        return Mismatch(
            missing + _NEAREST.format(text=quoted(text[near.start : near.stop])), _cells(screen, text, near)
        )


@dataclass(frozen=True)
class CursorRowHolds:
    search: Search

    def mismatch(self, context: CheckContext) -> Mismatch | None:
        screen = context.driver.screen()
        row = screen.current_row
        text = "".join(screen.rows[row - 1 : row])
        if context.find(self.search, text if self.search.text else text.rstrip()):
            return None
        return Mismatch(
            _NOT_IN_ROW.format(search=self.search.written, row=row), frozenset({Position(1, row)})
        )


@dataclass(frozen=True)
class ScreenHoldsAt:
    position: Position
    search: Search
    wanted: bool = True

    def mismatch(self, context: CheckContext) -> Mismatch | None:
        screen, row = context.driver.screen(), self.position.row
        if outside := _outside(screen, self.position):
            return outside
        rest = screen.text_from(self.position)
        skipped = len(screen.rows[row - 1]) - len(rest)
        rest = rest[: len(self.search.text)] if self.search.text else rest.rstrip()
        cells: Iterable[Position] = (screen.position_of(row, skipped + offset) for offset in range(len(rest)))
        if screen.in_view and not all(map(screen.shows, cells := list(cells))):
            raise Skipped(_OUT_OF_VIEW)
        in_a_letter = screen.cells and not screen.cells[row - 1][self.position.column - 1].text
        if bool(not in_a_letter and context.find(self.search, rest, at_start=True)) == self.wanted:
            return None
        if not self.wanted:
            return Mismatch(at(_SHOWN.format(search=self.search.written), self.position), frozenset(cells))
        pairs = zip(cells, rest, self.search.text or "", strict=False)
        wrong = [cell for cell, actual, wanted in pairs if actual != wanted]
        return unlike(at(self.search.written, self.position), quoted(rest), wrong or [self.position])


@dataclass(frozen=True)
class Coloured:
    position: Position
    attribute: int

    def mismatch(self, context: CheckContext) -> Mismatch | None:
        screen = context.driver.screen()
        if outside := _outside(screen, self.position):
            return outside
        if (actual := screen.attribute(self.position)) == self.attribute:
            return None
        return unlike(at(colour_words(self.attribute), self.position), colour_words(actual), [self.position])


@dataclass(frozen=True)
class Styled:
    position: Position
    style: Style

    def mismatch(self, context: CheckContext) -> Mismatch | None:
        screen = context.driver.screen()
        if not screen.cells:
            raise Skipped(_NO_STYLES)
        if outside := _outside(screen, self.position):
            return outside
        cell = screen.cells[self.position.row - 1][self.position.column - 1]
        if cell.seen == cell._replace(style=self.style).seen:
            return None
        return unlike(at(f'"{self.style}"', self.position), f'"{cell.seen}"', [self.position])


@dataclass(frozen=True)
class Equals(Generic[_Value]):
    """One fact about the program, such as its video mode."""

    wanted: _Value
    read: Callable[[ProgramDriver], _Value]
    words: Callable[[_Value], Text | str]

    def mismatch(self, context: CheckContext) -> Mismatch | None:
        if (actual := self.read(context.driver)) == self.wanted:
            return None
        marks = [actual] if isinstance(actual, Position) else []
        return unlike(self.words(self.wanted), self.words(actual), marks)


@dataclass(frozen=True)
class Exited:
    status: int | None  # None for still running

    def mismatch(self, context: CheckContext) -> Mismatch | None:
        actual = context.driver.status
        if self.status == shell_status(actual):
            return None
        return unlike(status_words(self.status), status_words(actual))


@dataclass(frozen=True)
class FileHolds:
    name: str
    search: Search | None  # None asks only that it exist
    wanted: bool = True

    def mismatch(self, context: CheckContext) -> Mismatch | None:
        name = printable(file := context.file(self.name))
        if self.search is None:
            if context.scratch.exists(file) == self.wanted:
                return None
            return Mismatch((_NO_FILE if self.wanted else _A_FILE).format(name=name))
        if (content := _content(context.scratch, file)) is None:
            return Mismatch(_NO_FILE.format(name=name))
        text = _decoded(content).replace("\r\n", "\n")
        if bool(context.find(self.search, text)) == self.wanted:
            return None
        if not self.wanted:
            return Mismatch(_HOLDS.format(name=name, search=self.search.written))
        head = "\n".join(f"  {line[:100]}" for line in text[:10_000].splitlines()[:_LINES_SHOWN])
        found = (_BEGINS if text else _IS_EMPTY).format(name=name, lines=head)
        return Mismatch(_LACKS.format(name=name, search=self.search.written) + found)


@dataclass(frozen=True)
class FileEquals:
    name: str
    model: str  # beneath the tape's folder

    def mismatch(self, context: CheckContext) -> Mismatch | None:
        if (content := _content(context.scratch, context.file(self.name))) is None:
            return Mismatch(_NO_FILE.format(name=printable(self.name)))
        model = context.beside_tape.read(self.model, LARGEST_FILE)
        for line, pair in enumerate(zip_longest(model.splitlines(True), content.splitlines(True)), 1):
            if pair[0] != pair[1]:
                wanted, actual = (quoted(_decoded(text)[:120]) if text else _FILES_END for text in pair)
                where = _DIFFERS.format(name=printable(self.name), model=printable(self.model), line=line)
                return Mismatch(where + unlike(wanted, actual).words)
        return None


def needs_rest(wanted: Expectation) -> bool:
    """Whether it would come true of a program that has simply not got round to its input yet."""
    if isinstance(wanted, ScreenHolds | ScreenHoldsAt | FileHolds):
        return not wanted.wanted
    return wanted == Exited(None)


def regex_of(wanted: Expectation) -> str | None:
    """As the tape has written it."""
    if isinstance(wanted, ScreenHolds | ScreenHoldsAt | CursorRowHolds | FileHolds) and wanted.search:
        return wanted.search.written if wanted.search.text is None else None
    return None


def _outside(screen: Screen, position: Position) -> Mismatch | None:
    if not screen.mode.holds(Size(*position)):
        return Mismatch(_OFF_SCREEN.format(place=place_words(position), mode=screen.mode))
    if not screen.shows(position):
        raise Skipped(_OUT_OF_VIEW)
    return None


def _cells(screen: Screen, text: str, span: range) -> frozenset[Position]:
    return frozenset(
        screen.position_of(text.count("\n", 0, place) + 1, place - text.rfind("\n", 0, place) - 1)
        for place in span[:2000]
    )


def _most_alike(wanted: str, text: str) -> range | None:
    """The stretch of the screen that shares at least half of the wanted text in one piece."""
    if not 0 < len(wanted) <= 200:
        return None
    start, offset, length = SequenceMatcher(None, text[:20_000], wanted, autojunk=False).find_longest_match()
    if length * 2 < len(wanted) or not wanted[offset : offset + length].strip():
        return None
    line_start, line_end = text.rfind("\n", 0, start) + 1, (text + "\n").find("\n", start)
    return range(max(line_start, start - offset), min(line_end, start - offset + len(wanted)))


def _content(disk: Disk, name: str) -> bytes | None:
    return disk.read(name, LARGEST_FILE) if os.path.isfile(disk.path(name)) else None


def _decoded(content: bytes) -> str:
    try:
        return content.decode()
    except UnicodeDecodeError:
        return content.decode("cp866")
