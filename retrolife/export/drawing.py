"""Cells as pixels: squares or round counters on a grid."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import hypot

from retrolife.dos.video import Pixels
from retrolife.ui.cells import DIED


class Grid:
    """Draws a board's cells.

    `inks` gives the colour of each kind of cell that is not empty. A dead counter is a ring.
    """

    def __init__(self, cell: int, paper: int, lines: int, inks: Mapping[int, int], *, round_: bool) -> None:
        self.cell = cell
        self._line = bytes([lines])
        radius = (cell - 2) / 2

        def dot(kind: int, x: int, y: int) -> int:
            if not (x and y):
                return lines
            distance = hypot(x - cell / 2, y - cell / 2)
            inside = not round_ or (radius - 2 if kind == DIED else 0) <= distance <= radius
            return inks.get(kind, paper) if inside else paper

        kinds = range(max(inks) + 1)
        self._scan_lines = [
            [bytes(dot(kind, x, y) for x in range(cell)) for kind in kinds] for y in range(cell)
        ]
        self._band = lru_cache(maxsize=256)(self._drawn_band)

    def side(self, cells: int) -> int:
        return cells * self.cell + 1

    def picture(self, rows: Sequence[bytes]) -> Pixels:
        width = self.side(len(rows[0]))
        return Pixels(width, self.side(len(rows)), b"".join(map(self._band, rows)) + self._line * width)

    def _drawn_band(self, row: bytes) -> bytes:
        return b"".join(b"".join(map(pieces.__getitem__, row)) + self._line for pieces in self._scan_lines)


class Bitmap:
    def __init__(self, width: int, height: int, paper: int) -> None:
        self._width, self._height = width, height
        self._colours = bytearray([paper]) * (width * height)

    def paste(self, image: Pixels, left: int, top: int) -> None:
        for y, row in enumerate(image.rows(), top):
            shown = row[: self._width - left]
            start = y * self._width + left
            self._colours[start : start + len(shown)] = shown

    def pixels(self) -> Pixels:
        return Pixels(self._width, self._height, bytes(self._colours))
