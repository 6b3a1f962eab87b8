"""What a driver shows of a program: its screen, and all the text that has been on it."""

from bisect import bisect_right
from collections.abc import Container, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from retrolife.dos.video import Frame, Pixels, Position, Size
from retrolife.pictures.cells import Rows


class Shown(NamedTuple):
    """The screen's text, after what has scrolled off it or been cleared. Wrapped lines are whole."""

    text: str
    is_whole: bool = True  # False once the oldest lines have been forgotten


class Screen(NamedTuple):
    """On a pty, this is only the part of the frame that the window shows."""

    mode: Size
    lines: list[str]  # a character for each cell, so without accents, and with a blank after a wide letter
    attributes: bytes
    cursor: Position | None
    pixels: Pixels | None = None
    in_view: tuple[Container[int], Container[int]] | None = None  # columns and rows; None for everything
    cells: Rows | None = None  # all that an outside program has drawn
    texts: list[str] | None = None  # the rows of those cells, as they read
    cursor_row: int | None = None  # on a terminal, even while the cursor is hidden
    wraps: Sequence[int] = ()  # for each row, after how many characters the terminal wrapped it; or 0
    scrolls: int = 0  # how many times a terminal has scrolled
    is_alternate: bool = False  # a full-screen program's, with no shell's lines on it

    @classmethod
    def of(cls, frame: Frame) -> "Screen":
        return cls(frame.mode, frame.lines(), frame.attributes, frame.cursor, frame.pixels or frame.graphics)

    @property
    def rows(self) -> list[str]:
        """As they read, with their trailing spaces."""
        return self.texts or self.lines

    @property
    def text(self) -> str:
        return "\n".join(row.rstrip() for row in self.rows)

    @property
    def current_row(self) -> int:
        """The cursor's. With no cursor to go by, the last that is written on."""
        written = self.text.rstrip().count("\n") + 1
        return self.cursor.row if self.cursor else self.cursor_row or written

    def passage(self, rows: range, *, padded: bool, joined: bool) -> "Passage":
        """With `padded`, lines keep their trailing spaces. With `joined`, a wrapped line is whole."""
        span = slice(rows.start - 1, rows.stop - 1)
        parts = [f"{text if padded else text.rstrip()}\n" for text in self.rows[span]]
        for place, wrap in enumerate(self.wraps[span] if joined else ()):
            if wrap:
                parts[place] = self.rows[span.start + place][:wrap]
        return Passage(self, parts, rows.start)

    def passages(self, *, padded: bool) -> Iterator["Passage"]:
        """The ways to read the whole screen: row by row, and with wrapped lines whole if it has any."""
        rows = range(1, len(self.rows) + 1)
        yield self.passage(rows, padded=padded, joined=False)
        if any(self.wraps):
            yield self.passage(rows, padded=padded, joined=True)

    def rows_of_line(self, row: int) -> range:
        """That row, and those that the terminal's wrapping joins to it."""
        top = bottom = row
        while self.wraps and top > 1 and self.wraps[top - 2]:
            top -= 1
        while bottom < len(self.wraps) and self.wraps[bottom - 1]:
            bottom += 1
        return range(top, bottom + 1)

    def offset_of(self, position: Position) -> int:
        """How many characters of its row stand before a cell."""
        if not self.cells:
            return position.column - 1
        return sum(len(cell.text) for cell in self.cells[position.row - 1][: position.column - 1])

    def position_of(self, row: int, offset: int) -> Position:
        """Of the cell that holds a character of a row's text, counted from 0."""
        if not self.cells:
            return Position(offset + 1, row)
        ends = accumulate(len(cell.text) for cell in self.cells[row - 1])
        return Position(sum(end <= offset for end in ends) + 1, row)

    def shows(self, position: Position) -> bool:
        return not self.in_view or (position.column in self.in_view[0] and position.row in self.in_view[1])

    def character(self, position: Position) -> str:
        return self.lines[position.row - 1][position.column - 1]

    def attribute(self, position: Position) -> int:
        return self.attributes[(position.row - 1) * self.mode.columns + position.column - 1]


class Passage:
    """Rows read as one text. `parts` is what each row gives to it, from the row `top` on."""

    def __init__(self, screen: Screen, parts: list[str], top: int) -> None:
        self._screen, self._parts, self._top = screen, parts, top
        self.text = "".join(parts).removesuffix("\n")

    def positions(self, span: range) -> list[Position]:
        """Of the cells that hold those characters of the text."""
        starts = [0, *accumulate(map(len, self._parts[:-1]))]
        rows = ((bisect_right(starts, offset) - 1, offset) for offset in span)
        return [self._screen.position_of(self._top + row, offset - starts[row]) for row, offset in rows]
