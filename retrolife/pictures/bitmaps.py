"""PNG and GIF, in the sixteen VGA colours."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import chain
from typing import TYPE_CHECKING

from retrolife.dos.colours import RGB
from retrolife.dos.video import Pixels
from retrolife.errors import Refusal
from retrolife.language import Text
from retrolife.pictures.rendering import Picture, Shot, centred, rendered

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_GIF_PIXELS = 2_000_000_000  # in all its pictures together: some 7,000 DOS screens

_PALETTE = bytes(chain(*RGB))
_UNCHANGED = len(RGB)  # the transparent colour
_TICK = 10  # ms, the unit of a GIF's delays
_LEAST_TICKS, _MOST_TICKS = 2, 0xFFFF  # browsers slow a shorter delay down to 100 ms
_LONGEST_SIDE = 0xFFFF
_LEAVE_IN_PLACE = 1
_TOO_LARGE = Text(
    "a GIF of {count} pictures of {width}x{height} pixels is too large: at that size the limit is {most}.",
    "GIF слишком велик: кадров {count} по {width}x{height} точек, а при таком размере предел {most}.",
)


def png(picture: Picture) -> bytes:
    pixels = rendered(picture)
    image = _image(pixels)
    image.putpalette(_PALETTE)
    used = [colour for colour in range(len(RGB)) if colour in pixels.colours]
    file = BytesIO()
    image.remap_palette(used).save(file, "PNG", optimize=True)  # fewer colours take fewer bits a pixel
    return file.getvalue()


def check_gif_size(count: int, width: int, height: int) -> None:
    """Refuse a film before any of it is made."""
    most = MOST_GIF_PIXELS // (width * height) if max(width, height) <= _LONGEST_SIDE else 0
    if count > most:
        raise Refusal(_TOO_LARGE, count=count, width=width, height=height, most=most)


def gif(shots: Iterable[Shot], size: tuple[int, int] | None = None) -> Iterator[bytes]:
    """A looping film of at least one shot, piece by piece. Its size in pixels is by default the first's."""
    from PIL import GifImagePlugin

    before = None
    for pixels, ticks in _timed(shots, size):
        image = _image(pixels)
        if before is None:
            yield _gif_header(pixels)
        part, corner = _changed_part(before, image) if before else (image, (0, 0))
        yield from GifImagePlugin.getdata(
            part, corner, duration=ticks * _TICK, transparency=_UNCHANGED, disposal=_LEAVE_IN_PLACE
        )
        before = image
    yield b";"


def _timed(shots: Iterable[Shot], size: tuple[int, int] | None) -> Iterator[tuple[Pixels, int]]:
    """Equal neighbours are joined, and a shot too brief for a GIF is left out. Rounding does not add up."""
    held: Pixels | None = None
    elapsed = ticks_given = 0
    for picture, milliseconds in shots:
        pixels = rendered(picture)
        size = size or (pixels.width, pixels.height)
        pixels = centred(pixels, *size)
        ticks = elapsed // _TICK - ticks_given
        if held and pixels.colours != held.colours and ticks >= _LEAST_TICKS:
            yield held, min(ticks, _MOST_TICKS)
            ticks_given += ticks
        held, elapsed = pixels, elapsed + milliseconds
    if held:
        yield held, min(max(elapsed // _TICK - ticks_given, _LEAST_TICKS), _MOST_TICKS)


def _image(pixels: Pixels) -> "Image":
    from PIL import Image

    return Image.frombytes("L", (pixels.width, pixels.height), pixels.colours)


def _changed_part(before: "Image", after: "Image") -> tuple["Image", tuple[int, int]]:
    """Where little changed, the rest is transparent; where much did, that would only break up the runs."""
    from PIL import ImageChops

    difference = ImageChops.difference(before, after)
    box = difference.getbbox() or (0, 0, 1, 1)
    part, same = after.crop(box), difference.crop(box).point([255] + [0] * 255)
    if same.histogram()[255] * 2 > part.width * part.height:
        part.paste(_UNCHANGED, mask=same)
    return part, box[:2]


def _gif_header(pixels: Pixels) -> bytes:
    size = pixels.width.to_bytes(2, "little") + pixels.height.to_bytes(2, "little")
    table_of_32 = b"\xf4\0\0" + _PALETTE.ljust(3 * 32, b"\0")
    loop_for_ever = b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"
    return b"GIF89a" + size + table_of_32 + loop_for_ever
