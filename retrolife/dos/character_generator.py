"""The dots of CP866's characters.

vga866.bin holds 256 glyphs of 8x16 dots, then 256 of 8x8, a byte a scan line. See vga866.txt for its terms.
"""

from functools import cache
from pathlib import Path

TALL, MEDIUM, SHORT = 16, 14, 8
_FONT = Path(__file__).with_name("vga866.bin")


@cache
def glyphs() -> bytes:
    return _FONT.read_bytes()


def terms() -> str:
    return _FONT.with_suffix(".txt").read_text(encoding="utf-8")


def glyph(character: int, height: int) -> bytes:
    """A byte for each scan line. A MEDIUM glyph is a TALL one without its first and last lines."""
    if height == MEDIUM:
        return glyph(character, TALL)[1:-1]
    start = (256 * TALL if height == SHORT else 0) + character * height
    return glyphs()[start : start + height]
