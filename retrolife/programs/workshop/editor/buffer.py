"""A text being edited: its lines, the cursor, the selection, and undo."""

from collections.abc import Callable
from typing import NamedTuple


class Place(NamedTuple):
    """Counted from 0, in characters."""

    row: int
    offset: int


class _Change(NamedTuple):
    row: int
    old: list[str]
    new: list[str]
    cursor_before: Place
    cursor_after: Place


class Buffer:
    def __init__(self, text: str = "") -> None:
        self.lines = text.split("\n")
        self.cursor = Place(0, 0)
        self.anchor: Place | None = None  # the other end of the selection
        self._done: list[_Change] = []
        self._undone: list[_Change] = []
        self._typing = False  # the latest change may still grow

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    @property
    def line(self) -> str:
        return self.lines[self.cursor.row]

    @property
    def end(self) -> Place:
        return Place(len(self.lines) - 1, len(self.lines[-1]))

    @property
    def selection(self) -> tuple[Place, Place]:
        """Its start and its end, which are both the cursor when nothing is selected."""
        other = self.anchor or self.cursor
        return min(other, self.cursor), max(other, self.cursor)

    @property
    def selected(self) -> str:
        start, end = self.selection
        lines = self.lines[start.row : end.row + 1]
        lines[-1] = lines[-1][: end.offset]
        lines[0] = lines[0][start.offset :]
        return "\n".join(lines)

    def move(self, place: Place, *, selecting: bool = False) -> None:
        """To the nearest place that exists."""
        self.anchor = (self.anchor or self.cursor) if selecting else None
        self.cursor, self._typing = self._nearest(place), False

    def select(self, anchor: Place, cursor: Place) -> None:
        self.move(anchor)
        self.move(cursor, selecting=True)

    def replace(self, start: Place, end: Place, text: str, *, typing: bool = False) -> None:
        """Leaves the cursor after the text. A run of `typing` in one line is one step of undo."""
        lines = (self.lines[start.row][: start.offset] + text).split("\n")
        cursor = Place(start.row + len(lines) - 1, len(lines[-1]))
        lines[-1] += self.lines[end.row][end.offset :]
        self.replace_lines(start.row, end.row, lines, cursor, typing=typing)

    def replace_lines(
        self, first: int, last: int, lines: list[str], cursor: Place, *, typing: bool = False
    ) -> None:
        old = self.lines[first : last + 1]
        if lines == old:
            self.move(cursor)
            return
        typing = typing and len(lines) == len(old) == 1
        change = _Change(first, old, lines, self.cursor, cursor)
        if typing and self._typing:
            change = self._done.pop()._replace(new=lines, cursor_after=cursor)
        self._swap(first, old, lines, cursor)
        self._done.append(change)
        self._undone.clear()
        self._typing = typing

    def load(self, text: str) -> None:
        """Take another text whole, as a step that can be undone."""
        self.replace_lines(0, self.end.row, text.split("\n"), self.cursor)

    def respell(self, spelled: Callable[[str], str]) -> None:
        """Change every line, also in the steps of undo, as though it had always been so."""

        def each(lines: list[str]) -> list[str]:
            return [spelled(line) for line in lines]

        for changes in (self._done, self._undone):
            changes[:] = [change._replace(old=each(change.old), new=each(change.new)) for change in changes]
        self.lines = each(self.lines)
        self.move(self.cursor)

    def undo(self) -> bool:
        if not self._done:
            return False
        self._undone.append(change := self._done.pop())
        self._swap(change.row, change.new, change.old, change.cursor_before)
        return True

    def redo(self) -> bool:
        if not self._undone:
            return False
        self._done.append(change := self._undone.pop())
        self._swap(change.row, change.old, change.new, change.cursor_after)
        return True

    def _swap(self, row: int, out: list[str], into: list[str], cursor: Place) -> None:
        self.lines[row : row + len(out)] = into
        self.move(cursor)

    def _nearest(self, place: Place) -> Place:
        row = max(0, min(place.row, len(self.lines) - 1))
        return Place(row, max(0, min(place.offset, len(self.lines[row]))))
