"""An image as DEC sixels: bands six pixels high, each painted once for every colour in it."""

import re

from retrolife.backends.terminal.output.painter import move
from retrolife.backends.terminal.output.raster import magnification, marks, middle_rows, packed
from retrolife.dos.colours import RGB
from retrolife.dos.video import LARGEST_IMAGE, Pixels, Size

_BAND = 6
_AS_SIXELS = bytes((bits + ord("?")) % 256 for bits in range(256))
_ANY_RUN, _LONG_RUN = re.compile(r"(.)\1*"), re.compile(r"(.)\1{3,}")


def placed_sixels(image: Pixels, area: Size, character: Size) -> str:
    """The image, as large as it fits, in the middle of an area of the window."""
    pixels = Size(area.columns * character.columns, area.rows * character.rows)
    room = Size(*(min(length, LARGEST_IMAGE) for length in pixels))
    scale, rows = max(1, magnification(image, room)), middle_rows(image, room)
    if not rows:
        return ""
    left = (pixels.columns - len(rows[0]) * scale + character.columns - 1) // (2 * character.columns)
    top = (pixels.rows - len(rows) * scale + character.rows - 1) // (2 * character.rows)
    return move(left + 1, top + 1) + _sixels(rows, scale, image.paper)


def _sixels(rows: list[bytes], scale: int, paper: int) -> str:
    width, everything = len(rows[0]) * scale, b"".join(rows)
    inks = [colour for colour in range(len(RGB)) if colour != paper and colour in everything]
    palette = "".join(
        f"#{colour};2;" + ";".join(str(round(level * 100 / 255)) for level in RGB[colour])
        for colour in (paper, *inks)
    )
    tall = [row for row in rows for _ in range(scale)]
    runs = _LONG_RUN if scale == 1 else _ANY_RUN

    def repeated(run: re.Match[str]) -> str:
        count = len(run[0]) * scale
        return f"!{count}{run[1]}" if count > 3 else run[1] * count

    def passes(band: list[bytes]) -> str:
        painted = [f"#{paper}!{width}{chr(_AS_SIXELS[(1 << len(band)) - 1])}"]
        for ink in inks:
            bits = packed([row.translate(marks(ink, 1, 0)) for row in band], range(_BAND)).rstrip(b"\0")
            if bits:
                painted.append(f"#{ink}" + runs.sub(repeated, bits.translate(_AS_SIXELS).decode()))
        return "$".join(painted)

    bands = "-".join(passes(tall[top : top + _BAND]) for top in range(0, len(tall), _BAND))
    # Square pixels, and no erasing first, which flickers.
    return f'\x1bP9;1q"1;1;{width};{len(tall)}{palette}{bands}\x1b\\'
