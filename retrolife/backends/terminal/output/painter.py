"""Remembers what the terminal shows, and says only what must change."""

import codecs
import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from retrolife.backends.terminal.output.pens import Pen, change
from retrolife.dos.video import Position

HIDE_CURSOR, SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"
CLEAR = "\x1b[0m\x1b[H\x1b[2J"
DOUBLE_WIDTH, SINGLE_WIDTH = "\x1b#6", "\x1b#5"

_CHANGED = re.compile(rb"[^\0]+(?:\0{1,5}[^\0]+)*")  # a short gap costs less than a cursor move
_RUN = re.compile(rb"(.)\1*", re.DOTALL)


class Font(NamedTuple):
    """What the two bytes of a cell mean."""

    glyphs: str
    pen: Callable[[int], Pen]


class Row(NamedTuple):
    """A whole row of the window."""

    characters: bytes
    attributes: bytes
    font: Font
    double_width: bool = False


class Painter:
    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        """The next painting starts from a cleared screen."""
        self._rows: Sequence[Row] = ()
        self._pen: Pen | None = None
        self._cursor: Position | None = None
        self._cursor_shown = True

    def paint(self, rows: Sequence[Row], cursor: Position | None, image: str = "") -> str:
        """What to send for these rows.

        `image` is a sequence that draws over the rows and leaves the cursor anywhere.
        """
        parts = [] if self._rows else [CLEAR]
        for number, row in enumerate(rows, 1):
            old = self._rows[number - 1] if self._rows else None
            if row != old:
                self._paint_row(parts, number, row, old)
        self._rows = rows
        if image:
            parts.append(image)
        if self._cursor_shown and (parts or not cursor):
            parts.insert(0, HIDE_CURSOR)
            self._cursor_shown = False
        if cursor and (parts or cursor != self._cursor or not self._cursor_shown):
            parts.append(move(*cursor))
            if not self._cursor_shown:
                parts.append(SHOW_CURSOR)
            self._cursor, self._cursor_shown = cursor, True
        return "".join(parts)

    def _paint_row(self, parts: list[str], number: int, row: Row, old: Row | None) -> None:
        if row.double_width != bool(old and old.double_width):
            parts.append(move(1, number) + (DOUBLE_WIDTH if row.double_width else SINGLE_WIDTH))
        text = codecs.charmap_decode(row.characters, "strict", row.font.glyphs)[0]
        pen_for, pen = row.font.pen, self._pen
        for start, end in _changed_spans(row, old):
            parts.append(move(start + 1, number))  # never CSI K: after a full row xterm erases its last cell
            for run in _RUN.finditer(row.attributes, start, end):
                first, last = run.span()
                wanted = pen_for(row.attributes[first])
                parts += change(pen, wanted), text[first:last]
                pen = wanted
        self._pen = pen


def move(column: int, row: int) -> str:
    return f"\x1b[{row};{column}H"


def _changed_spans(row: Row, old: Row | None) -> Iterable[tuple[int, int]]:
    if old is None or (old.font, old.double_width) != (row.font, row.double_width):
        return [(0, len(row.characters))]
    characters = int.from_bytes(row.characters) ^ int.from_bytes(old.characters)
    attributes = int.from_bytes(row.attributes) ^ int.from_bytes(old.attributes)
    changes = (characters | attributes).to_bytes(len(row.characters))
    return (span.span() for span in _CHANGED.finditer(changes))
