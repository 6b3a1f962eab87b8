"""What `Expect` can ask besides text on the screen: a cell's look, the program's state, and files."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from itertools import zip_longest
from typing import Generic, TypeVar

from retrolife.content import prose
from retrolife.dos.disk import Disk
from retrolife.dos.video import Position
from retrolife.drivers.protocol import ProgramDriver, Skipped
from retrolife.drivers.screen import Screen
from retrolife.errors import shell_status
from retrolife.formats.decoding import decode
from retrolife.language import Text, printable
from retrolife.pictures.cells import Cell, Style
from retrolife.tapes.checks.context import CheckContext, Expectation, is_on, off_screen
from retrolife.tapes.checks.mismatch import Mismatch, at, colour_words, status_words, unlike
from retrolife.tapes.checks.text import CursorRowHolds, ScreenHolds, ScreenHoldsAt, WasShown
from retrolife.tapes.lexer import Search, quoted

LARGEST_FILE = 256 * 1024 * 1024
_CODE_PAGES = ("cp866",)  # besides Unicode. A guess among several could change a verdict
_Value = TypeVar("_Value")

_NO_FILE = Text("there is no file {name}", "нет файла {name}")
_A_FILE = Text("{name} exists", "{name} существует")
_LACKS = Text("{name} does not contain {search}", "в файле {name} нет {search}")
_BEGINS = Text("\n{name} begins:\n{lines}", "\nНачало файла {name}:\n{lines}")
_IS_EMPTY = Text("\n{name} is empty.", "\nФайл {name} пуст.")
_HOLDS = Text("{name} contains {search}", "в файле {name} есть {search}")
_FILES_END = Text("the end of the file", "конец файла")
_LINES_SHOWN = 8  # of a file


@dataclass(frozen=True)
class Coloured:
    position: Position
    attribute: int

    def holds(self, context: CheckContext) -> bool:
        screen = context.driver.screen()
        return is_on(screen, self.position) and screen.attribute(self.position) == self.attribute

    def mismatch(self, context: CheckContext) -> Mismatch:
        screen = context.driver.screen()
        if not is_on(screen, self.position):
            return off_screen(screen, self.position)
        actual = colour_words(screen.attribute(self.position))
        return unlike(at(colour_words(self.attribute), self.position), actual, [self.position])


@dataclass(frozen=True)
class Styled:
    position: Position
    style: Style

    def holds(self, context: CheckContext) -> bool:
        cell = self._cell(context.driver.screen())
        return cell is not None and cell.seen == cell._replace(style=self.style).seen

    def mismatch(self, context: CheckContext) -> Mismatch:
        screen = context.driver.screen()
        if not (cell := self._cell(screen)):
            return off_screen(screen, self.position)
        return unlike(at(f'"{self.style}"', self.position), f'"{cell.seen}"', [self.position])

    def _cell(self, screen: Screen) -> Cell | None:
        if not screen.cells:
            raise Skipped(prose("tapes.expectation.no_styles"))
        column, row = self.position
        return screen.cells[row - 1][column - 1] if is_on(screen, self.position) else None


@dataclass(frozen=True)
class Equals(Generic[_Value]):
    """One fact about the program, such as its video mode."""

    wanted: _Value
    read: Callable[[ProgramDriver], _Value]
    words: Callable[[_Value], Text | str]

    def holds(self, context: CheckContext) -> bool:
        return self.read(context.driver) == self.wanted

    def mismatch(self, context: CheckContext) -> Mismatch:
        actual = self.read(context.driver)
        marks = [actual] if isinstance(actual, Position) else []
        return unlike(self.words(self.wanted), self.words(actual), marks)


@dataclass(frozen=True)
class Exited:
    status: int | None  # None for still running

    def holds(self, context: CheckContext) -> bool:
        return self.status == shell_status(context.driver.status)

    def mismatch(self, context: CheckContext) -> Mismatch:
        return unlike(status_words(self.status), status_words(context.driver.status))


@dataclass(frozen=True)
class FileHolds:
    name: str
    search: Search | None  # None asks only that it exist
    wanted: bool = True

    def holds(self, context: CheckContext) -> bool:
        if self.search is None:
            return context.scratch.exists(_as_written(context, self.name)) == self.wanted
        text = self._text(context)
        return text is not None and bool(context.find(self.search, text)) == self.wanted

    def mismatch(self, context: CheckContext) -> Mismatch:
        name = printable(_as_written(context, self.name))
        if self.search is None:
            return Mismatch((_NO_FILE if self.wanted else _A_FILE).format(name=name))
        if (text := self._text(context)) is None:
            return Mismatch(_NO_FILE.format(name=name))
        if not self.wanted:
            return Mismatch(_HOLDS.format(name=name, search=self.search.written))
        head = "\n".join(f"  {line[:100]}" for line in text[:10_000].splitlines()[:_LINES_SHOWN])
        found = (_BEGINS if text else _IS_EMPTY).format(name=name, lines=head)
        return Mismatch(_LACKS.format(name=name, search=self.search.written) + found)

    def _text(self, context: CheckContext) -> str | None:
        content = _content(context.scratch, _as_written(context, self.name))
        return None if content is None else decode(content, _CODE_PAGES).replace("\r\n", "\n")


@dataclass(frozen=True)
class FileEquals:
    name: str
    model: str  # beneath the tape's folder

    def holds(self, context: CheckContext) -> bool:
        content = _content(context.scratch, _as_written(context, self.name))
        return content is not None and content == context.beside_tape.read(self.model, LARGEST_FILE)

    def mismatch(self, context: CheckContext) -> Mismatch:
        if (content := _content(context.scratch, _as_written(context, self.name))) is None:
            return Mismatch(_NO_FILE.format(name=printable(self.name)))
        model = context.beside_tape.read(self.model, LARGEST_FILE)
        pairs = enumerate(zip_longest(model.splitlines(True), content.splitlines(True)), 1)
        # The program may have put the file right since `holds` read it.
        line, pair = next(((line, pair) for line, pair in pairs if pair[0] != pair[1]), (1, (None, None)))
        wanted, actual = (quoted(decode(text, _CODE_PAGES)[:120]) if text else _FILES_END for text in pair)
        where = prose(
            "tapes.expectation.differs", name=printable(self.name), model=printable(self.model), line=line
        )
        return Mismatch(where + unlike(wanted, actual).words)


def needs_rest(wanted: Expectation) -> bool:
    """Whether it would come true of a program that has simply not got round to its input yet."""
    if isinstance(wanted, ScreenHolds | ScreenHoldsAt | WasShown | FileHolds):
        return not wanted.wanted
    return wanted == Exited(None)


def regex_of(wanted: Expectation) -> str | None:
    """As the tape has written it."""
    searches = ScreenHolds | ScreenHoldsAt | CursorRowHolds | WasShown | FileHolds
    if isinstance(wanted, searches) and wanted.search:
        return wanted.search.written if wanted.search.text is None else None
    return None


def _as_written(context: CheckContext, name: str) -> str:
    """The name under which the program has written a file."""
    scratch = context.scratch
    if not context.ignores_case or scratch.exists(name):
        return name
    folder, wanted = os.path.split(name)
    entries = scratch.entries(folder or ".") if scratch.is_folder(folder or ".") else []
    alike = (entry.name for entry in entries if entry.name.casefold() == wanted.casefold())
    return os.path.join(folder, next(alike, wanted))


def _content(disk: Disk, name: str) -> bytes | None:
    return disk.read(name, LARGEST_FILE) if os.path.isfile(disk.path(name)) else None
