"""A graphics screen made of characters: all of it, in braille dots or else in half blocks."""

from collections.abc import Iterator
from functools import lru_cache

from retrolife.backends.terminal.output.display import Display
from retrolife.backends.terminal.output.mosaic import BRAILLE_BITS, BRAILLE_GLYPHS, centred_rows, in_blocks
from retrolife.backends.terminal.output.painter import Row
from retrolife.backends.terminal.output.raster import marks
from retrolife.dos.colours import BLACK, LIGHT_GRAY, NORMAL
from retrolife.dos.scaling import in_standard_colours, monitor_size, rarest_first, resized, sampled
from retrolife.dos.video import BRAILLE, HALF_BLOCKS, Pixels, Size


def graphics_rows(screen: Pixels, area: Size, display: Display) -> list[Row]:
    if not display.colours:  # the ground is blank, and all else is lit
        lit = marks(rarest_first(screen)[-1], BLACK, LIGHT_GRAY)
        screen = Pixels(screen.width, screen.height, screen.colours.translate(lit))
    elif display.colours < 256:
        screen = in_standard_colours(screen)
    dots = BRAILLE if display.has_braille else HALF_BLOCKS
    room = monitor_size(Size(area.columns * dots.columns, area.rows * dots.rows))
    size = Size(*(max(1, length // step) * step for length, step in zip(room, dots, strict=True)))
    picture = resized(screen, size)
    if not display.has_braille:
        return in_blocks(picture, area, 1, display)
    grounds = sampled(screen, size).colours if display.colours else bytes(len(picture.colours))
    order, step = bytes(rarest_first(screen)), size.columns * dots.rows
    spans = (slice(start, start + step) for start in range(0, len(grounds), step))
    bands = [_band(picture.colours[span], grounds[span], order) for span in spans]
    return centred_rows(bands, area, BRAILLE_GLYPHS, display.colours, screen.palette)


@lru_cache(maxsize=256)
def _band(dots: bytes, grounds: bytes, order: bytes) -> tuple[bytes, bytes]:
    """The glyphs and colours of one row of characters."""
    cells = (_cell(*cell, order) for cell in zip(_by_cell(dots), _by_cell(grounds), strict=True))
    glyphs, colours = zip(*cells, strict=True)
    return bytes(glyphs), bytes(colours)


def _by_cell(band: bytes) -> Iterator[tuple[int, ...]]:
    width = len(band) // BRAILLE.rows
    rows = (band[start : start + width] for start in range(0, len(band), width))
    return zip(*(row[side::2] for row in rows for side in (0, 1)), strict=True)


@lru_cache(maxsize=4096)
def _cell(dots: tuple[int, ...], grounds: tuple[int, ...], order: bytes) -> tuple[int, int]:
    """A character has two colours: the one that covers most of it, and for its dots the picture's rarest.

    `grounds` are the dots without the lines that were kept by thickening them.
    """
    paper = max(reversed(bytes([BLACK]) + order), key=grounds.count)
    ink = min((colour for colour in dots if colour != paper), key=order.index, default=paper or NORMAL)
    lit = (dot != paper and (dot == ink or dot != ground) for dot, ground in zip(dots, grounds, strict=True))
    return sum(is_lit << bit for is_lit, bit in zip(lit, BRAILLE_BITS, strict=True)), paper << 4 | ink
