"""A picture kept as horizontal bands, so that a large one is never in memory whole."""

import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from retrolife.dos.colours import RGB, Palette
from retrolife.dos.video import Pixels

_BAND_PIXELS = 2_000_000


@dataclass(frozen=True)
class Bands:
    """Pictures of one size are cut at the same rows, and are equal when their pixels are."""

    width: int
    height: int
    stored: tuple[bytes, ...]  # compressed, unless there is only one
    palette: Palette = RGB

    @classmethod
    def drawn(
        cls, width: int, height: int, draw: Callable[[range], bytes], palette: Palette = RGB
    ) -> "Bands":
        """`draw` gives the colours of some rows."""
        cuts = _cuts(width, height)
        bands = map(draw, cuts)
        stored = tuple(zlib.compress(band, 1) if cuts[1:] else band for band in bands)
        return cls(width, height, stored, palette)

    @classmethod
    def of(cls, pixels: Pixels) -> "Bands":
        width = pixels.width
        return cls.drawn(
            width,
            pixels.height,
            lambda rows: pixels.colours[rows.start * width : rows.stop * width],
            pixels.palette,
        )

    def __iter__(self) -> Iterator[tuple[int, Pixels]]:
        """Each band, with the number of its top row."""
        for rows, band in zip(_cuts(self.width, self.height), self.stored, strict=True):
            colours = zlib.decompress(band) if self.stored[1:] else band
            yield rows.start, Pixels(self.width, len(rows), colours)


def _cuts(width: int, height: int) -> list[range]:
    step = max(1, _BAND_PIXELS // width)
    return [range(top, min(top + step, height)) for top in range(0, height, step)]
