"""Patterns as lines of text with square cells."""

from collections.abc import Sequence

from retrolife.dos.video import Size
from retrolife.language import Language, Text, counted, joined
from retrolife.life.pattern import Pattern
from retrolife.life.verdict import CELLS

_HALVES = {("1", "1"): "█", ("1", "0"): "▀", ("0", "1"): "▄", ("0", "0"): " "}


def spaced(pattern: Pattern) -> list[str]:
    """Two characters a cell, as on the 40-column board."""
    return [" ".join(line) for line in pattern.picture()]


def folded(bit_rows: Sequence[str]) -> list[str]:
    """Rows of `0` and `1`, two to a line, in half blocks."""
    rows = [*bit_rows, *["0" * len(bit_rows[0])] * (len(bit_rows) % 2)] if bit_rows else []
    pairs = zip(rows[::2], rows[1::2], strict=True)
    return ["".join(map(_HALVES.__getitem__, zip(upper, lower, strict=True))) for upper, lower in pairs]


def thumbnail(pattern: Pattern, room: Size) -> list[str]:
    """As large as fits: spaced, else folded, else shrunk so that a dot stands for a square of cells."""
    if room.holds(Size(2 * pattern.width - 1, pattern.height)):
        return spaced(pattern)
    if min(room) < 1:
        return []
    scale = max(-(-pattern.width // room.columns), -(-pattern.height // (2 * room.rows)))
    bit_rows = []
    for top in range(0, pattern.height, scale):
        band = 0
        for row in pattern.rows[top : top + scale]:
            band |= row
        bits = f"{band:0{pattern.width}b}"
        bit_rows.append("".join(max(bits[x : x + scale]) for x in range(0, pattern.width, scale)))
    return folded(bit_rows)


def measurements(pattern: Pattern) -> Text:
    return joined(", ", [f"{pattern.width}x{pattern.height}", counted(pattern.population, CELLS)])


def captioned(pattern: Pattern, room: Size, language: Language) -> list[str]:
    """A preview: the size and population, then the picture."""
    return [measurements(pattern)(language), "", *thumbnail(pattern, Size(room.columns, room.rows - 2))]
