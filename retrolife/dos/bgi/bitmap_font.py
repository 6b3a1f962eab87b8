"""The default font: 8x8 dots for each character of CP866, magnified a whole number of times."""

from functools import lru_cache

from retrolife.dos import character_generator
from retrolife.dos.bgi.canvas import Canvas

SIDE = 8


def draw_text(canvas: Canvas, x: int, y: int, text: bytes, size: int, upwards: bool, colour: int) -> None:
    """(x, y) is the top left corner of the text's box on the screen."""
    glyphs = [_glyph(character, size, upwards) for character in text]
    if upwards:
        rows = [row for glyph in reversed(glyphs) for row in glyph]
    else:
        rows = [b"".join(pieces) for pieces in zip(*glyphs, strict=True)]
    canvas.paste(x, y, rows, lambda old, dots: old & ~(dots * 0xFF) | dots * colour)


@lru_cache(maxsize=1024)
def _glyph(character: int, size: int, upwards: bool) -> list[bytes]:
    """Rows of pixels, with 1 for ink."""
    lines = character_generator.glyph(character, SIDE)
    dots = [[line >> SIDE - 1 - x & 1 for x in range(SIDE)] for line in lines]
    if upwards:
        dots = [[line[x] for line in dots] for x in reversed(range(SIDE))]
    return [bytes(dot for dot in line for _ in range(size)) for line in dots for _ in range(size)]
