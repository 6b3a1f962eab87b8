"""An image as DEC sixels: bands six pixels high, each painted once for every colour in it."""

import re
from functools import lru_cache

from retrolife.backends.terminal.output.painter import move
from retrolife.backends.terminal.output.raster import magnification, marks, middle_rows, packed
from retrolife.dos.colours import Palette
from retrolife.dos.scaling import monitor_size, resized
from retrolife.dos.video import LARGEST_IMAGE, Pixels, Size

_BAND = 6
_AS_SIXELS = bytes((bits + ord("?")) % 256 for bits in range(256))
_ANY_RUN, _LONG_RUN = re.compile(r"(.)\1*"), re.compile(r"(.)\1{3,}")


def placed_sixels(image: Pixels, area: Size, character: Size) -> str:
    """The image, as large as it fits, in the middle of an area of the window."""
    pixels, room = Size(area.columns * character.columns, area.rows * character.rows), _room(area, character)
    scale, rows = max(1, magnification(image, room)), middle_rows(image, room)
    if not rows:
        return ""
    left = (pixels.columns - len(rows[0]) * scale + character.columns - 1) // (2 * character.columns)
    top = (pixels.rows - len(rows) * scale + character.rows - 1) // (2 * character.rows)
    return move(left + 1, top + 1) + _sixels(rows, scale, image.paper, image.palette)


def fitted(screen: Pixels, area: Size, character: Size) -> Pixels:
    """A graphics screen in a monitor's shape. If the area has room for every pixel, none is lost."""
    room = _room(area, character)
    size = monitor_size(room)
    if room.holds(Size(screen.width, screen.height)):
        width = max(1, size.columns // screen.width) * screen.width
        size = Size(width, min(room.rows, max(screen.height, width * 3 // 4)))
    return resized(screen, size)


def _room(area: Size, character: Size) -> Size:
    return Size(*(min(cells * dots, LARGEST_IMAGE) for cells, dots in zip(area, character, strict=True)))


def _sixels(rows: list[bytes], scale: int, paper: int, palette: Palette) -> str:
    everything, tall = b"".join(rows), [row for row in rows for _ in range(scale)]
    inks = [colour for colour in range(len(palette)) if colour != paper and colour in everything]
    registers = "".join(
        f"#{colour};2;" + ";".join(str(round(level * 100 / 255)) for level in palette[colour])
        for colour in (paper, *inks)
    )
    bands = "-".join(
        _band(tuple(tall[top : top + _BAND]), scale, paper) for top in range(0, len(tall), _BAND)
    )
    # Square pixels, and no erasing first, which flickers.
    return f'\x1bP9;1q"1;1;{len(rows[0]) * scale};{len(tall)}{registers}{bands}\x1b\\'


@lru_cache(maxsize=512)
def _band(rows: tuple[bytes, ...], scale: int, paper: int) -> str:
    runs = _LONG_RUN if scale == 1 else _ANY_RUN

    def repeated(run: re.Match[str]) -> str:
        count = len(run[0]) * scale
        return f"!{count}{run[1]}" if count > 3 else run[1] * count

    passes = [f"#{paper}!{len(rows[0]) * scale}{chr(_AS_SIXELS[(1 << len(rows)) - 1])}"]
    for ink in range(16):
        if ink != paper and any(ink in row for row in rows):
            bits = packed([row.translate(marks(ink, 1, 0)) for row in rows], range(_BAND)).rstrip(b"\0")
            passes.append(f"#{ink}" + runs.sub(repeated, bits.translate(_AS_SIXELS).decode()))
    return "$".join(passes)
