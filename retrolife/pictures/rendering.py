"""What the monitor shows for a frame."""

from functools import lru_cache
from typing import NamedTuple

from retrolife.dos import cp866
from retrolife.dos.colours import BLACK, NORMAL
from retrolife.dos.video import Frame, Pixels, widened
from retrolife.pictures.font import CellShape, cell

Picture = Frame | Pixels

_SCAN_LINES = 400  # a graphics frame's image is magnified to fill as many


class Shot(NamedTuple):
    """A picture in a film."""

    picture: Picture
    milliseconds: int


def rendered(picture: Picture) -> Pixels:
    if isinstance(picture, Pixels):
        return picture
    if picture.graphics:
        return picture.graphics
    text = _text(picture)
    if picture.pixels is None:
        return text
    width, height = size_of(picture)
    image = centred(magnified(picture.pixels, _zoom(picture.pixels, text.width)), width, height - text.height)
    return Pixels(width, height, image.colours + centred(text, width, text.height).colours)


def size_of(picture: Picture) -> tuple[int, int]:
    """The width and height that `rendered` would give."""
    if isinstance(picture, Pixels):
        return picture.width, picture.height
    if picture.graphics:
        return size_of(picture.graphics)
    shape, image = CellShape.of(picture.mode), picture.pixels
    width, height = picture.mode.columns * shape.width, picture.mode.rows * shape.height
    return (max(width, image.width), max(_SCAN_LINES, image.height) + height) if image else (width, height)


def caption(text: str, attribute: int = NORMAL) -> Pixels:
    """One line in the VGA font, 9x16 pixels a character."""
    shape = CellShape()
    colours = _row(cp866.encode(text), bytes([attribute]) * len(text), shape, None)
    return Pixels(shape.width * len(text), shape.height, colours)


def magnified(image: Pixels, times: int) -> Pixels:
    colours = b"".join(widened(row, times) * times for row in image.rows())
    return Pixels(image.width * times, image.height * times, colours, image.paper, image.ink)


def centred(image: Pixels, width: int, height: int) -> Pixels:
    """On colour 0. What does not fit is cut off at the right and the bottom."""
    if (image.width, image.height) == (width, height):
        return image
    black = bytes([BLACK])
    left, top = max(0, width - image.width) // 2, max(0, height - image.height) // 2
    rows = b"".join((black * left + row[:width]).ljust(width, black) for row in image.rows()[:height])
    colours = (black * width * top + rows).ljust(width * height, black)
    return Pixels(width, height, colours, palette=image.palette)


def _zoom(image: Pixels, width: int) -> int:
    return max(1, min(width // image.width, _SCAN_LINES // image.height))


def _text(frame: Frame) -> Pixels:
    columns, rows = frame.mode
    shape = CellShape.of(frame.mode)
    colours = b"".join(
        _row(*frame.wide_row(row + 1), shape._replace(dot_width=2), None)
        if row < frame.wide_rows
        else _row(
            frame.characters[row * columns : (row + 1) * columns],
            frame.attributes[row * columns : (row + 1) * columns],
            shape,
            frame.cursor.column - 1 if frame.cursor and frame.cursor.row == row + 1 else None,
        )
        for row in range(rows)
    )
    return Pixels(columns * shape.width, rows * shape.height, colours)


@lru_cache(maxsize=256)
def _row(characters: bytes, attributes: bytes, shape: CellShape, cursor: int | None) -> bytes:
    cells = (
        cell(character, attribute, shape, place == cursor)
        for place, (character, attribute) in enumerate(zip(characters, attributes, strict=True))
    )
    return b"".join(map(b"".join, zip(*cells, strict=True)))
