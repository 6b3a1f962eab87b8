"""Images, as the VGA's driver stores them.

Two words give the width and the height, each less one. Then each row has a plane for each bit of a colour,
the highest first, with eight pixels to a byte. A spare word ends it.
"""

import operator
import struct
from functools import lru_cache

from retrolife.dos.bgi import constants as c
from retrolife.dos.bgi.canvas import Blend, Canvas

_HEADER, _SPARE = struct.Struct("<HH"), bytes(2)
_DIGITS = [bytes(b"01"[colour >> bit & 1] for colour in range(256)) for bit in range(4)]
_BITS = bytes.maketrans(b"01", b"\0\1")
_BLENDS: dict[int, Blend] = {c.XOR_PUT: operator.xor, c.OR_PUT: operator.or_, c.AND_PUT: operator.and_}


def size_of(width: int, height: int, planes: int) -> int:
    return _HEADER.size + _plane_bytes(width) * planes * height + len(_SPARE)


def capture(canvas: Canvas, x: int, y: int, width: int, height: int, planes: int) -> bytes:
    length = _plane_bytes(width)
    parts = [_HEADER.pack(width - 1 & 0xFFFF, height - 1 & 0xFFFF)]
    for row in range(y, y + height):
        pixels = canvas.read(x, row, width).ljust(8 * length, b"\0")
        parts += [int(pixels.translate(_DIGITS[bit]), 2).to_bytes(length) for bit in reversed(range(planes))]
    return b"".join(parts) + _SPARE


def put(canvas: Canvas, x: int, y: int, image: bytes, mode: int, planes: int) -> None:
    """Of an image that is cut short, the whole rows are drawn."""
    if len(image) >= _HEADER.size:
        width, height = (less_one + 1 for less_one in _HEADER.unpack_from(image))
        data = bytes(image[_HEADER.size : size_of(width, height, planes) - len(_SPARE)])
        rows = _rows(data, width, planes, inverted=mode == c.NOT_PUT)
        canvas.paste(x, y, rows, _BLENDS.get(mode, lambda _, new: new))


def _plane_bytes(width: int) -> int:
    return (width + 7) // 8


@lru_cache(maxsize=32)  # a sprite is put many times
def _rows(data: bytes, width: int, planes: int, inverted: bool) -> list[bytes]:
    """A byte for each pixel."""
    digits = f"{int.from_bytes(data):0{8 * len(data)}b}".encode()
    bits = digits.translate(bytes.maketrans(b"01", b"\1\0") if inverted else _BITS)
    length, rows = 8 * _plane_bytes(width), []
    for row in range(len(bits) // (length * planes)):
        colours = 0
        for plane in range(row * planes, (row + 1) * planes):
            colours = colours << 1 | int.from_bytes(bits[plane * length : plane * length + width])
        rows.append(colours.to_bytes(width))
    return rows
