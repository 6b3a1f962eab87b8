"""Counting neighbours cell by cell, as a pupil does."""

from collections import Counter
from collections.abc import Iterable

from retrolife.language import Text
from retrolife.life.pattern import Cell

AROUND: list[Cell] = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
NEIGHBOURS = Text("neighbour|neighbours", "сосед|соседа|соседей")


def neighbour_counts(cells: Iterable[Cell]) -> Counter[Cell]:
    return Counter((x + right, y + down) for x, y in cells for right, down in AROUND)
