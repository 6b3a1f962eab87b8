"""PNG and GIF, in sixteen colours."""

from collections.abc import Callable, Iterable, Iterator
from io import BytesIO
from itertools import chain
from typing import TYPE_CHECKING

from retrolife.content import prose
from retrolife.dos.colours import RGB, Palette
from retrolife.dos.scaling import sampled
from retrolife.dos.video import Frame, Pixels, Size
from retrolife.errors import Refusal
from retrolife.pictures.bands import Bands
from retrolife.pictures.rendering import Picture, centred, rendered

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer
    from PIL.Image import Image

MOST_GIF_PIXELS = 2_000_000_000  # in all its pictures together: some 7,000 DOS screens

_UNCHANGED = len(RGB)  # the transparent colour
_TICK = 10  # ms, the unit of a GIF's delays
_LEAST_TICKS, _MOST_TICKS = 2, 0xFFFF  # browsers slow a shorter delay down to 100 ms
_LONGEST_SIDE = 0xFFFF
_LEAVE_IN_PLACE = 1

_canvas_png: Callable[[Bands], bytes] | None = None


def use_canvas(encode: Callable[[Bands], bytes] | None) -> None:
    """For a browser, which has no Pillow: `encode` then makes every PNG, and a GIF is refused."""
    global _canvas_png
    _canvas_png = encode


class _WatchedFile(BytesIO):
    def __init__(self, meanwhile: Callable[[], None]) -> None:
        super().__init__()
        self._meanwhile = meanwhile

    def write(self, data: "ReadableBuffer", /) -> int:
        self._meanwhile()
        return super().write(data)


def png(picture: Picture | Bands, meanwhile: Callable[[], None] = lambda: None) -> bytes:
    """`meanwhile` is called often, and may stop the work by raising."""
    bands = picture if isinstance(picture, Bands) else Bands.of(rendered(picture))
    if _canvas_png:
        return _canvas_png(bands)
    from PIL import Image

    found: set[int] = set()
    for _, band in bands:
        meanwhile()
        found |= {colour for colour in range(len(RGB)) if colour in band.colours}
    used = bytes(sorted(found))  # fewer colours take fewer bits a pixel
    renumbered = bytes.maketrans(used, bytes(range(len(used))))
    image = Image.new("L", (bands.width, bands.height))
    for top, band in bands:
        meanwhile()
        image.paste(_image(Pixels(band.width, band.height, band.colours.translate(renumbered))), (0, top))
    image.putpalette(bytes(chain(*(bands.palette[colour] for colour in used))))
    file = _WatchedFile(meanwhile)
    image.save(file, "PNG", optimize=True)
    return file.getvalue()


def check_gif_size(count: int, width: int, height: int) -> None:
    """Refuse a film before any of it is made."""
    most = MOST_GIF_PIXELS // (width * height) if max(width, height) <= _LONGEST_SIDE else 0
    if count > most:
        raise Refusal(prose("too_large.gif.cause"), count=count, width=width, height=height, most=most)


def gif(shots: Iterable[tuple[Picture | Bands, int]], size: tuple[int, int] | None = None) -> Iterator[bytes]:
    """A looping film of at least one shot, piece by piece. Its size in pixels is by default the first's.

    Bands must be of that size already.
    """
    if _canvas_png:
        raise Refusal(prose("misuse.browser.no_gif"))
    before = None
    for bands, ticks in _timed(shots, size):
        if before is None:
            yield _gif_header(bands)
        yield from _gif_picture(before, bands, ticks)
        before = bands
    yield b";"


def _timed(
    shots: Iterable[tuple[Picture | Bands, int]], size: tuple[int, int] | None
) -> Iterator[tuple[Bands, int]]:
    """Equal neighbours are joined, and a shot too brief for a GIF is left out. Rounding does not add up."""
    held: Bands | None = None
    elapsed = ticks_given = 0
    for picture, milliseconds in shots:
        bands = picture if isinstance(picture, Bands) else _fitted(picture, size)
        size = size or (bands.width, bands.height)
        ticks = elapsed // _TICK - ticks_given
        if held and bands != held and ticks >= _LEAST_TICKS:
            yield held, min(ticks, _MOST_TICKS)
            ticks_given += ticks
        held, elapsed = bands, elapsed + milliseconds
    if held:
        yield held, min(max(elapsed // _TICK - ticks_given, _LEAST_TICKS), _MOST_TICKS)


def _fitted(picture: Picture, size: tuple[int, int] | None) -> Bands:
    pixels = rendered(picture)
    if size and isinstance(picture, Frame) and picture.graphics:  # 320x200 is as large as the text before it
        sides = zip(size, (pixels.width, pixels.height), strict=True)
        pixels = sampled(pixels, Size(*(max(1, room // side) * side for room, side in sides)))
    return Bands.of(centred(pixels, *size) if size else pixels)


def _image(pixels: Pixels) -> "Image":
    from PIL import Image

    return Image.frombytes("L", (pixels.width, pixels.height), pixels.colours)


def _gif_picture(before: Bands | None, after: Bands, ticks: int) -> Iterator[bytes]:
    """Where little changed, the rest is transparent; where much did, that would only break up the runs."""
    from PIL import GifImagePlugin, Image

    before = before if before and before.palette == after.palette else None
    whole = (0, 0, after.width, after.height)
    (left, top, right, bottom), changed = _changes(before, after) if before else (whole, 0)
    part = Image.new("L", (right - left, bottom - top))
    for row, band in after:
        part.paste(_image(band), (-left, row - top))
    if before and changed * 2 < part.width * part.height:
        for row, difference in _differences(before, after):
            part.paste(_UNCHANGED, (-left, row - top), difference.point([255] + [0] * 255))
    if has_own_colours := after.palette != RGB:
        part.putpalette(_colour_table(after.palette))
    yield from GifImagePlugin.getdata(
        part,
        (left, top),
        duration=ticks * _TICK,
        transparency=_UNCHANGED,
        disposal=_LEAVE_IN_PLACE,
        include_color_table=has_own_colours,
    )


def _changes(before: Bands, after: Bands) -> tuple[tuple[int, int, int, int], int]:
    """The box round the pixels that differ, and their number."""
    boxes, changed = [], 0
    for row, difference in _differences(before, after):
        if box := difference.getbbox():
            boxes.append((box[0], row + box[1], box[2], row + box[3]))
            changed += sum(difference.crop(box).histogram()[1:])
    lefts, tops, rights, bottoms = zip(*boxes or [(0, 0, 1, 1)], strict=True)
    return (min(lefts), min(tops), max(rights), max(bottoms)), changed


def _differences(before: Bands, after: Bands) -> Iterator[tuple[int, "Image"]]:
    from PIL import ImageChops

    for (row, old), (_, new) in zip(before, after, strict=True):
        yield row, ImageChops.difference(_image(old), _image(new))


def _colour_table(palette: Palette) -> bytes:
    return bytes(chain(*palette)).ljust(3 * 32, b"\0")


def _gif_header(bands: Bands) -> bytes:
    size = bands.width.to_bytes(2, "little") + bands.height.to_bytes(2, "little")
    table_of_32 = b"\xf4\0\0" + _colour_table(RGB)
    loop_for_ever = b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"
    return b"GIF89a" + size + table_of_32 + loop_for_ever
