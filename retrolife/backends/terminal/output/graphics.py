"""A graphics screen made of characters: all of it, in braille dots or else in half blocks."""

from functools import lru_cache

from retrolife.backends.terminal.output.display import Display
from retrolife.backends.terminal.output.mosaic import BRAILLE_BITS, BRAILLE_GLYPHS, centred_rows, in_blocks
from retrolife.backends.terminal.output.painter import Row
from retrolife.backends.terminal.output.raster import marks
from retrolife.dos.colours import BLACK, LIGHT_GRAY, NORMAL
from retrolife.dos.scaling import in_standard_colours, monitor_size, rarest_first, resized
from retrolife.dos.video import BRAILLE, HALF_BLOCKS, Pixels, Size


def graphics_rows(screen: Pixels, area: Size, display: Display) -> list[Row]:
    dots = BRAILLE if display.has_braille else HALF_BLOCKS
    room = monitor_size(Size(area.columns * dots.columns, area.rows * dots.rows))
    cells = Size(max(1, room.columns // dots.columns), max(1, room.rows // dots.rows))
    picture = resized(screen, Size(cells.columns * dots.columns, cells.rows * dots.rows))
    if not display.colours:  # the ground is blank, and all else is lit
        lit = marks(rarest_first(screen)[-1], BLACK, LIGHT_GRAY)
        picture = Pixels(picture.width, picture.height, picture.colours.translate(lit))
    elif display.colours < 256:
        picture = in_standard_colours(picture)
    if not display.has_braille:
        return in_blocks(picture, area, 1, display)
    rows, order = picture.rows(), bytes(rarest_first(picture))
    bands = [_band(tuple(rows[top : top + dots.rows]), order) for top in range(0, len(rows), dots.rows)]
    return centred_rows(bands, area, BRAILLE_GLYPHS, display.colours, picture.palette)


@lru_cache(maxsize=256)
def _band(rows: tuple[bytes, ...], order: bytes) -> tuple[bytes, bytes]:
    """The glyphs and colours of one row of characters."""
    dots = (row[side :: BRAILLE.columns] for row in rows for side in range(BRAILLE.columns))
    glyphs, colours = zip(*(_cell(cell, order) for cell in zip(*dots, strict=True)), strict=True)
    return bytes(glyphs), bytes(colours)


@lru_cache(maxsize=4096)
def _cell(dots: tuple[int, ...], order: bytes) -> tuple[int, int]:
    """A character has two colours. Its dots get the one that is rarest in the picture, as a line's is."""
    ink = min(dots, key=order.index)
    others = [colour for colour in dots if colour != ink]
    if not others:
        return 0, ink << 4 | (ink or NORMAL)
    glyph = sum(1 << bit for bit, colour in zip(BRAILLE_BITS, dots, strict=True) if colour == ink)
    return glyph, max(others, key=others.count) << 4 | ink
