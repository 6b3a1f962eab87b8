"""A text mode's cells, as a VGA draws them."""

from functools import lru_cache
from typing import NamedTuple

from retrolife.dos.character_generator import SHORT, TALL, glyph
from retrolife.dos.colours import background, foreground
from retrolife.dos.video import MODE_40X25, MODE_80X50, Size, widened

_DOTS_ACROSS = 9
_JOINING = range(0xC0, 0xE0)  # the card repeats the eighth column of these, so that lines meet
_CURSOR_LINES = {TALL: (13, 14), SHORT: (6, 7)}


class CellShape(NamedTuple):
    """Of a character cell."""

    dot_width: int = 1
    height: int = TALL

    @property
    def width(self) -> int:
        return _DOTS_ACROSS * self.dot_width

    @staticmethod
    def of(mode: Size) -> "CellShape":
        return CellShape(
            2 if mode.columns == MODE_40X25.columns else 1, SHORT if mode.rows >= MODE_80X50.rows else TALL
        )


@lru_cache(maxsize=4096)
def cell(character: int, attribute: int, shape: CellShape, cursor: bool = False) -> tuple[bytes, ...]:
    """A cell's scan lines, a colour for each pixel. What blinks is drawn lit."""
    lines = [f"{bits:08b}{bits & (character in _JOINING)}" for bits in glyph(character, shape.height)]
    for number in _CURSOR_LINES[shape.height] if cursor else ():
        lines[number] = "1" * _DOTS_ACROSS
    colours = bytes.maketrans(b"01", bytes([background(attribute), foreground(attribute)]))
    return tuple(widened(line.encode().translate(colours), shape.dot_width) for line in lines)
