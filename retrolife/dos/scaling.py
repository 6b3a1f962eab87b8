"""A graphics screen at another size, or in the standard colours.

Rows are worked on as large integers, a byte a pixel, so that a whole screen takes milliseconds.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from operator import and_, or_

from retrolife.dos.colours import RGB, nearest
from retrolife.dos.video import Pixels, Size

_Spans = Sequence[slice]  # for each new row or column, the old ones that it is made from
_COUNT_EVERY = 7  # pixels; no mode's width is a multiple
_ANY = b"\0".ljust(256, b"\xff")  # for bytes.translate


def monitor_size(room: Size) -> Size:
    """The largest 4:3 picture that so many square dots hold. Every mode filled a monitor of that shape."""
    return Size(max(1, min(room.columns, room.rows * 4 // 3)), max(1, min(room.rows, room.columns * 3 // 4)))


def rarest_first(picture: Pixels) -> list[int]:
    """The colours that it has."""
    used = [colour for colour in range(len(RGB)) if colour in picture.colours]
    return sorted(used, key=picture.colours[::_COUNT_EVERY].count)


def in_standard_colours(picture: Pixels) -> Pixels:
    table = bytes(map(nearest, picture.palette)).ljust(256)
    return replace(picture, colours=picture.colours.translate(table), palette=RGB)


def sampled(picture: Pixels, size: Size) -> Pixels:
    """Each new pixel stands for a block of old ones, and has the colour of the block's middle."""
    rows = picture.rows()
    if size.columns != picture.width:
        columns = [picture.colours[x :: picture.width] for x in _middles(picture.width, size.columns)]
        on_its_side = b"".join(columns)
        rows = [on_its_side[y :: picture.height] for y in range(picture.height)]
    colours = b"".join(rows[y] for y in _middles(picture.height, size.rows))
    return replace(picture, width=size.columns, height=size.rows, colours=colours)


def resized(picture: Pixels, size: Size) -> Pixels:
    """As `sampled`, but a colour that fills no block thereabouts is a line or a dot, and is always kept."""
    colours = sampled(picture, size).colours
    if not size.holds(Size(picture.width, picture.height)):
        across, down = _blocks(picture.width, size.columns), _blocks(picture.height, size.rows)
        used = rarest_first(picture)
        for eight in (used[8:], used[:8]):
            if eight:
                colours = _with_lines(colours, picture, bytes(eight), across, down)
    return replace(picture, width=size.columns, height=size.rows, colours=colours)


def _with_lines(under: bytes, picture: Pixels, colours: bytes, across: _Spans, down: _Spans) -> bytes:
    """Lay the lines of up to eight colours, a bit for each, over a reduced picture. The first is on top."""
    as_bit = bytes(1 << colours.index(colour) if colour in colours else 0 for colour in range(256))
    as_colour = bytes(dict(enumerate(colours)).get((bits & -bits).bit_length() - 1, 0) for bits in range(256))
    bits, width = picture.colours.translate(as_bit), picture.width
    present = _pooled(bits, width, across, down, or_)
    filling = _pooled(bits, width, _grown(across), _grown(down), and_)  # grown, or a line might fill a block
    near = _pooled(filling, len(across), _neighbours(across), _neighbours(down), or_)
    lines = (int.from_bytes(present) & ~int.from_bytes(near)).to_bytes(len(under))
    kept = int.from_bytes(under) & ~int.from_bytes(lines.translate(_ANY))
    return (kept | int.from_bytes(lines.translate(as_colour))).to_bytes(len(under))


def _pooled(
    pixels: bytes, width: int, across: _Spans, down: _Spans, join: Callable[[int, int], int]
) -> bytes:
    """A byte for each block. Each pass joins rows, and turns the picture on its side."""
    for spans in (down, across):
        rows = [int.from_bytes(pixels[start : start + width]) for start in range(0, len(pixels), width)]
        joined = b"".join(reduce(join, rows[span]).to_bytes(width) for span in spans)
        pixels, width = b"".join(joined[x::width] for x in range(width)), len(spans)
    return pixels


def _blocks(old: int, new: int) -> _Spans:
    starts = [number * old // new for number in range(new + 1)]
    return [slice(starts[number], max(starts[number + 1], starts[number] + 1)) for number in range(new)]


def _middles(old: int, new: int) -> list[int]:
    return [(block.start + block.stop) // 2 for block in _blocks(old, new)]


def _grown(spans: _Spans) -> _Spans:
    return [slice(max(0, span.start - 1), span.stop + (span.start == 0)) for span in spans]


def _neighbours(spans: _Spans) -> _Spans:
    return [slice(max(0, number - 1), number + 2) for number in range(len(spans))]
