"""The checks that look for text on the screen, or in all that has been on it."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from retrolife.content import prose
from retrolife.dos.video import Position
from retrolife.drivers.protocol import Skipped
from retrolife.drivers.screen import Passage, Screen
from retrolife.language import Text
from retrolife.tapes.checks.context import OUT_OF_VIEW, CheckContext, is_on, off_screen
from retrolife.tapes.checks.mismatch import Mismatch, at, unlike
from retrolife.tapes.lexer import Search, quoted

FORGOTTEN = Text(
    "the program has shown more text than is kept, and its beginning is forgotten",
    "программа вывела больше текста, чем хранится, и его начало потеряно",
)
_NEAREST = Text("; the nearest is {text}", "; самое похожее: {text}")
_SHOWN = Text("{search} is on the screen", "на экране есть {search}")
_NEVER_SHOWN = Text("{search} has not been shown", "на экране не появлялось {search}")
_WAS_SHOWN = Text("{search} has been shown:\n{lines}", "на экране появлялось {search}:\n{lines}")
_MOST_MARKS = 2000
_LINES_QUOTED, _LONGEST_QUOTED = 10, 200


@dataclass(frozen=True)
class ScreenHolds:
    search: Search
    wanted: bool = True

    def holds(self, context: CheckContext) -> bool:
        return any(context.find(self.search, each.text) for each in self._passages(context)) == self.wanted

    def mismatch(self, context: CheckContext) -> Mismatch:
        for passage in self._passages(context):
            if match := context.find(self.search, passage.text):
                marks = passage.positions(range(*match.span())[:_MOST_MARKS])
                return Mismatch(_SHOWN.format(search=self.search.written), frozenset(marks))
        missing = prose("tapes.screen.not_shown", search=self.search.written)
        if not (near := _most_alike(self.search.text or "", passage.text)):
            return Mismatch(missing)
        nearest = _NEAREST.format(text=quoted(passage.text[near.start : near.stop]))
        return Mismatch(missing + nearest, frozenset(passage.positions(near)))

    def _passages(self, context: CheckContext) -> Iterator[Passage]:
        """Plain text may end in spaces; to a regex, $ is the end of what is written."""
        return context.driver.screen().passages(padded=self.search.text is not None)


@dataclass(frozen=True)
class WasShown:
    search: Search
    wanted: bool = True

    def holds(self, context: CheckContext) -> bool:
        if ScreenHolds(self.search).holds(context):  # even a driver that keeps no past can tell so much
            return self.wanted
        shown = context.driver.shown()
        if context.find(self.search, shown.text):
            return self.wanted
        return not self.wanted and shown.is_whole

    def mismatch(self, context: CheckContext) -> Mismatch:
        if (on_screen := ScreenHolds(self.search)).holds(context):
            return on_screen.mismatch(context)
        shown, written = context.driver.shown(), self.search.written
        if match := context.find(self.search, shown.text):
            start = shown.text.rfind("\n", 0, match.start()) + 1
            start = max(start, match.start() - _LONGEST_QUOTED // 2)
            lines = shown.text[start:].rstrip().split("\n", _LINES_QUOTED)[:_LINES_QUOTED]
            quotation = "\n".join(f"  {line[:_LONGEST_QUOTED]}" for line in lines)
            return Mismatch(_WAS_SHOWN.format(search=written, lines=quotation))
        if shown.is_whole:
            return Mismatch(_NEVER_SHOWN.format(search=written))
        return Mismatch(prose("tapes.text.no_telling", search=written) + FORGOTTEN)


@dataclass(frozen=True)
class CursorRowHolds:
    search: Search

    def holds(self, context: CheckContext) -> bool:
        screen, padded = context.driver.screen(), self.search.text is not None
        row = screen.current_row
        alone = screen.passage(range(row, row + 1), padded=padded, joined=False)
        whole = screen.passage(screen.rows_of_line(row), padded=padded, joined=True)
        return any(context.find(self.search, passage.text) for passage in (alone, whole))

    def mismatch(self, context: CheckContext) -> Mismatch:
        row = context.driver.screen().current_row
        return Mismatch(
            prose("tapes.screen.not_in_row", search=self.search.written, row=row),
            frozenset({Position(1, row)}),
        )


@dataclass(frozen=True)
class ScreenHoldsAt:
    position: Position
    search: Search
    wanted: bool = True

    def holds(self, context: CheckContext) -> bool:
        screen = context.driver.screen()
        if not is_on(screen, self.position):
            return False
        column, row = self.position
        if screen.in_view and not all(map(screen.shows, self._cells(screen))):
            raise Skipped(OUT_OF_VIEW)
        if screen.cells and not screen.cells[row - 1][column - 1].text:  # the middle of a wide letter
            return not self.wanted
        skipped, text = screen.offset_of(self.position), screen.rows[row - 1]
        rest = text[skipped:] if self.search.text else text[skipped:].rstrip()
        found = context.find(self.search, rest, at_start=True)
        if not found and screen.wraps and screen.wraps[row - 1]:
            found = context.find(self.search, self._line(screen).text[skipped:], at_start=True)
        return bool(found) == self.wanted

    def mismatch(self, context: CheckContext) -> Mismatch:
        screen = context.driver.screen()
        if not is_on(screen, self.position):
            return off_screen(screen, self.position)
        cells = self._cells(screen)
        if not self.wanted:
            return Mismatch(at(_SHOWN.format(search=self.search.written), self.position), frozenset(cells))
        found = self._line(screen).text[screen.offset_of(self.position) :][: len(cells)]
        pairs = zip(cells, found, self.search.text or "", strict=False)
        wrong = [cell for cell, actual, wanted in pairs if actual != wanted]
        return unlike(at(self.search.written, self.position), quoted(found), wrong or [self.position])

    def _line(self, screen: Screen) -> Passage:
        """The position's row, with those into which it is wrapped."""
        rows = range(self.position.row, screen.rows_of_line(self.position.row).stop)
        return screen.passage(rows, padded=self.search.text is not None, joined=True)

    def _cells(self, screen: Screen) -> list[Position]:
        """Those that the text would take, or for a regex the rest of the line."""
        passage = self._line(screen)
        span = range(screen.offset_of(self.position), len(passage.text))
        return passage.positions(span[: len(self.search.text) if self.search.text else _MOST_MARKS])


def _most_alike(wanted: str, text: str) -> range | None:
    """The stretch of the screen that shares at least half of the wanted text in one piece."""
    if not 0 < len(wanted) <= 200:
        return None
    start, offset, length = SequenceMatcher(None, text[:20_000], wanted, autojunk=False).find_longest_match()
    if length * 2 < len(wanted) or not wanted[offset : offset + length].strip():
        return None
    line_start, line_end = text.rfind("\n", 0, start) + 1, (text + "\n").find("\n", start)
    return range(max(line_start, start - offset), min(line_end, start - offset + len(wanted)))
