"""Patterns as lines of text with square cells, and the list of shapes that shows them."""

from collections.abc import Sequence

from retrolife.dos import cp866
from retrolife.dos.colours import BLACK, WHITE
from retrolife.dos.machine import Machine
from retrolife.dos.video import Size, brighter_in_front, half_blocks
from retrolife.language import Language, Text, counted, joined
from retrolife.life.catalogue import SHAPES, Shape
from retrolife.life.pattern import Pattern
from retrolife.life.verdict import CELLS
from retrolife.ui.dialogs.lists import Item, choose

# The article's lettered exercises come after the shapes with names of their own.
LISTED_SHAPES = sorted(
    SHAPES, key=lambda shape: shape.name.startswith(("triplet-", "tetromino-", "pentomino-"))
)

_AS_PIXELS = bytes.maketrans(b"01", bytes([BLACK, WHITE]))


def spaced(pattern: Pattern) -> list[str]:
    """Two characters a cell, as on the 40-column board."""
    return [" ".join(line) for line in pattern.picture()]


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
    pixels = [row.encode().translate(_AS_PIXELS) for row in bit_rows]
    return [cp866.decode(characters) for characters, _ in half_blocks(pixels, brighter_in_front)]


def measurements(pattern: Pattern) -> Text:
    return joined(", ", [f"{pattern.width}x{pattern.height}", counted(pattern.population, CELLS)])


def captioned(pattern: Pattern, room: Size, language: Language) -> list[str]:
    """A preview: the size and population, then the picture."""
    return [measurements(pattern)(language), "", *thumbnail(pattern, Size(room.columns, room.rows - 2))]


def choose_shape(pc: Machine, title: Text, shapes: Sequence[Shape], chosen: int) -> int | None:
    """The number of the shape chosen."""

    def preview(number: int, room: Size) -> list[str]:
        return captioned(shapes[number].pattern, room, pc.language)

    items = [Item(shape.title, aliases=shape.aliases) for shape in shapes]
    return choose(pc, title, items, chosen=chosen, preview=preview)
