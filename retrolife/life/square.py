"""The kaleidoscope's world: a square with a rule for its edge."""

from random import Random
from typing import Literal

from retrolife.life.rules import step

Edge = Literal["frozen", "open", "wrap"]

_DENSITY_BITS = 24


class Square:
    """A square board.

    Its cells are one int: rows of whole bytes, the top-left cell highest, and a dead margin all round.
    A frozen edge is a ring that stays alive. Beyond an open one all is dead. A wrapped one is a torus.
    """

    def __init__(self, size: int, edge: Edge) -> None:
        self.size = size
        self.edge = edge
        self._row_bytes = (size + 2 + 7) // 8
        self._stride = self._row_bytes * 8
        last = size - 1
        self.full = self._block(0, 0, last, last)
        self._changing = self._block(1, 1, last - 1, last - 1) if edge == "frozen" else self.full
        self._ring = self.full ^ self._changing
        self._left, self._right = self._block(0, 0, 0, last), self._block(last, 0, last, last)

    def random(self, density: float, seed: int) -> int:
        """Each binary digit of the density, lowest first, halves a cell's chance and adds its own half."""
        chance, source, cells = round(density * (1 << _DENSITY_BITS)), Random(seed), 0
        if chance >> _DENSITY_BITS:
            return self.full
        for digit in range(_DENSITY_BITS):
            if cells or chance >> digit & 1:
                noise = source.getrandbits(self.full.bit_length())
                cells = cells | noise if chance >> digit & 1 else cells & noise
        return cells & self._changing | self._ring

    def after(self, cells: int) -> int:
        if self.edge == "wrap":  # the margin takes a copy of the opposite side
            cells |= (cells & self._left) >> self.size | (cells & self._right) << self.size
            height, bottom_rows = self.size * self._stride, (1 << 2 * self._stride) - 1
            cells |= cells >> height | (cells & bottom_rows) << height
        cells = step(cells, self._stride) & self._changing
        return cells | self._ring if self._ring else cells

    def as_bytes(self, cells: int) -> bytes:
        return cells.to_bytes((self.size + 2) * self._row_bytes)

    def rows(self, cells: int, columns: range, rows: range) -> list[bytes]:
        """A part of the square, counted from 0, as the characters `0` and `1`."""
        data, first, end = self.as_bytes(cells), (columns.start + 1) // 8, columns.stop // 8 + 1
        skipped, digits = (columns.start + 1) % 8, f"0{(end - first) * 8}b"
        starts = ((y + 1) * self._row_bytes for y in rows)
        lines = (format(int.from_bytes(data[start + first : start + end]), digits) for start in starts)
        return [line[skipped : skipped + len(columns)].encode() for line in lines]

    def _block(self, left: int, top: int, right: int, bottom: int) -> int:
        row = ((1 << right - left + 1) - 1) << self._stride - right - 2
        rows = int.from_bytes(row.to_bytes(self._row_bytes) * (bottom - top + 1))
        return rows << (self.size - bottom) * self._stride
