"""An image made of characters: half blocks where they fit, else braille dots."""

from functools import cache, lru_cache

from retrolife.backends.terminal.output.display import Display
from retrolife.backends.terminal.output.painter import Font, Row
from retrolife.backends.terminal.output.pens import Pen, pen
from retrolife.backends.terminal.output.raster import magnification, marks, middle_rows, packed
from retrolife.dos.colours import BLACK, DARK_GRAY, LIGHT_GRAY, NORMAL, Palette
from retrolife.dos.video import BRAILLE, HALF_BLOCKS, PairLook, Pixels, Size, half_blocks, widened

_BLANK, _UPPER, _LOWER, _FULL = range(4)
BRAILLE_BITS = (0, 3, 1, 4, 2, 5, 6, 7)  # of a character's dots, read row by row
BRAILLE_GLYPHS = " " + "".join(map(chr, range(0x2801, 0x2900)))


def mosaic(image: Pixels, area: Size, display: Display) -> list[Row]:
    """The rows of an area of the window, with the image in its middle."""
    scale = magnification(image, _room(area, HALF_BLOCKS))
    if scale or not display.has_braille:
        return in_blocks(image, area, max(scale, 1), display)
    cells = _braille(image, _room(area, BRAILLE), display.colours)
    return centred_rows(cells, area, BRAILLE_GLYPHS, display.colours, image.palette)


def in_blocks(image: Pixels, area: Size, scale: int, display: Display) -> list[Row]:
    rows = middle_rows(image, _room(area, HALF_BLOCKS))
    if not display.colours:
        rows = [row.translate(marks(image.paper, BLACK, LIGHT_GRAY)) for row in rows]
    rows = [row for narrow in rows for row in [widened(narrow, scale)] * scale]
    glyphs = " ▀▄█" if display.can_encode("▀") else ' ".#'
    return centred_rows(
        half_blocks(rows, _look(display.colours)), area, glyphs, display.colours, image.palette
    )


def centred_rows(
    cells: list[tuple[bytes, bytes]], area: Size, glyphs: str, colours: int, palette: Palette
) -> list[Row]:
    """Round the cells, the area has the palette's colour 0."""
    nothing, font = [(b"", b"")] * area.rows, _font(glyphs, colours, palette)
    cells = nothing[: (area.rows - len(cells)) // 2] + cells + nothing
    return [
        Row(shapes.center(area.columns, bytes([_BLANK])), pens.center(area.columns, bytes([NORMAL])), font)
        for shapes, pens in cells[: area.rows]
    ]


def _room(area: Size, dots: Size) -> Size:
    return Size(area.columns * dots.columns, area.rows * dots.rows)


@lru_cache(maxsize=8)
def _font(glyphs: str, colours: int, palette: Palette) -> Font:
    @cache
    def pixel_pen(attribute: int) -> Pen:
        """A pen for pixels, which unlike text have sixteen backgrounds and no blink."""
        return pen(colours, attribute & 15, attribute >> 4, palette=palette)

    return Font(glyphs, pixel_pen)


@cache
def _look(colours: int) -> PairLook:
    backgrounds = 16
    if colours < 16:
        backgrounds = DARK_GRAY if colours else 1

    def cell(upper: int, lower: int) -> tuple[int, int]:
        if upper < backgrounds:  # in many fonts the upper and the full block leave a seam above them
            return (
                (_BLANK, upper << 4 | (upper or NORMAL)) if upper == lower else (_LOWER, upper << 4 | lower)
            )
        return (_FULL, upper) if upper == lower else (_UPPER, lower << 4 | upper)

    return cell


def _braille(image: Pixels, room: Size, colours: int) -> list[tuple[bytes, bytes]]:
    rows = [row.translate(marks(image.paper, 0, 1)) for row in middle_rows(image, room)]
    rows = [row + bytes(len(row) % BRAILLE.columns) for row in rows]
    blank = [bytes(len(row)) for row in rows[:1]]
    missing = -len(rows) % BRAILLE.rows
    rows = blank * (missing // 2) + rows + blank * (missing - missing // 2)
    attribute = bytes([image.paper << 4 | image.ink if colours else NORMAL])
    bands = (rows[top : top + BRAILLE.rows] for top in range(0, len(rows), BRAILLE.rows))
    glyphs = (packed([row[side::2] for row in band for side in (0, 1)], BRAILLE_BITS) for band in bands)
    return [(row, attribute * len(row)) for row in glyphs]
