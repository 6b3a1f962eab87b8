"""The VGA character generator for CP866.

vga866.bin holds 256 glyphs of 8x16 dots, then 256 of 8x8, a byte a scan line. See vga866.txt for its terms.
"""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from retrolife.dos.colours import background, foreground
from retrolife.dos.video import MODE_40X25, MODE_80X50, Size, widened

_TALL, _SHORT, _DOTS_ACROSS = 16, 8, 9
_JOINING = range(0xC0, 0xE0)  # the card repeats the eighth column of these, so that lines meet
_CURSOR_LINES = {_TALL: (13, 14), _SHORT: (6, 7)}


class CellShape(NamedTuple):
    """Of a character cell."""

    dot_width: int = 1
    height: int = _TALL

    @property
    def width(self) -> int:
        return _DOTS_ACROSS * self.dot_width

    @staticmethod
    def of(mode: Size) -> "CellShape":
        return CellShape(
            2 if mode.columns == MODE_40X25.columns else 1, _SHORT if mode.rows >= MODE_80X50.rows else _TALL
        )


@cache
def glyphs() -> bytes:
    return Path(__file__).with_name("vga866.bin").read_bytes()


def terms() -> str:
    return Path(__file__).with_name("vga866.txt").read_text(encoding="utf-8")


@lru_cache(maxsize=4096)
def cell(character: int, attribute: int, shape: CellShape, cursor: bool = False) -> tuple[bytes, ...]:
    """A cell's scan lines, a colour for each pixel. What blinks is drawn lit."""
    start = (256 * _TALL if shape.height == _SHORT else 0) + character * shape.height
    lines = [f"{bits:08b}{bits & (character in _JOINING)}" for bits in glyphs()[start : start + shape.height]]
    for number in _CURSOR_LINES[shape.height] if cursor else ():
        lines[number] = "1" * _DOTS_ACROSS
    colours = bytes.maketrans(b"01", bytes([background(attribute), foreground(attribute)]))
    return tuple(widened(line.encode().translate(colours), shape.dot_width) for line in lines)
