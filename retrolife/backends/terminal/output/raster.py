"""Rows of pixels, a byte each, worked on a whole row or a whole picture at a time."""

from collections.abc import Sequence
from functools import cache

from retrolife.dos.video import Pixels, Size


def magnification(image: Pixels, room: Size) -> int:
    """How many times the image fits, or 0. It is whole, so that pixels stay equal and square."""
    return min(room.columns // image.width, room.rows // image.height)


def middle_rows(image: Pixels, room: Size) -> list[bytes]:
    """All the image, or as much of its middle as there is room for."""
    left, top = max(0, image.width - room.columns) // 2, max(0, image.height - room.rows) // 2
    return [row[left : left + room.columns] for row in image.rows()[top : top + room.rows]]


@cache
def marks(colour: int, same: int, other: int) -> bytes:
    """A table for `bytes.translate` that tells one colour from the rest."""
    return bytes(same if byte == colour else other for byte in range(256))


def packed(planes: Sequence[bytes], shifts: Sequence[int]) -> bytes:
    """Equal rows laid over one another, each moved up by its number of bits."""
    total = sum(int.from_bytes(plane) << shift for plane, shift in zip(planes, shifts, strict=False))
    return total.to_bytes(len(planes[0]))
