"""A page, seen through a viewport."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from retrolife.dos.bgi.records import ViewPortType
from retrolife.dos.surface import Surface

Span = tuple[int, int, int]  # y, and the first and last x
Blend = Callable[[int, int], int]  # of the old row and the new one, each as a number with a byte a pixel


class Brush(NamedTuple):
    pattern: bytes  # 8x8 dots; those that are not set get colour 0
    colour: int


class Canvas:
    """Coordinates count from the viewport's corner. Nothing is drawn outside left, top, right and bottom."""

    __slots__ = ("bottom", "left", "origin", "pixels", "right", "top", "view", "width")

    def __init__(self, surface: Surface, view: ViewPortType) -> None:
        self.pixels, self.width, self.view = surface.pixels, surface.width, view
        self.origin = view.y1 * surface.width + view.x1
        if view.clip:
            self.left, self.top = 0, 0
            self.right, self.bottom = view.x2 - view.x1, view.y2 - view.y1
        else:
            self.left, self.top = -view.x1, -view.y1
            self.right, self.bottom = surface.width - 1 - view.x1, surface.height - 1 - view.y1

    def rows(self, first: int, last: int) -> range:
        """Those of the rows from `first` to `last` that can be drawn on."""
        return range(max(first, self.top), min(last, self.bottom) + 1)

    def columns(self, first: int, last: int) -> range:
        return range(max(first, self.left), min(last, self.right) + 1)

    def fill(self, spans: Iterable[Span], brush: Brush) -> None:
        """The spans' rows must be among `rows`. A pattern is fixed to the screen, so that fills meet."""
        pixels, width, left, right = self.pixels, self.width, self.left, self.right
        tiles, view_x, view_y = _tiled(brush, width), self.view.x1, self.view.y1
        for y, first, last in spans:
            start = view_x + (first if first > left else left)
            stop = view_x + (last if last < right else right) + 1
            if start < stop:
                row = (view_y + y) * width
                pixels[row + start : row + stop] = tiles[view_y + y & 7][start:stop]

    def fill_box(self, x1: int, y1: int, x2: int, y2: int, brush: Brush) -> None:
        self.fill([(y, x1, x2) for y in self.rows(y1, y2)], brush)

    def read(self, x: int, y: int, length: int) -> bytes:
        """A piece of a row, with colour 0 for what is outside."""
        seen = self.columns(x, x + length - 1)
        if not (seen and self.top <= y <= self.bottom):
            return bytes(length)
        row = self.origin + y * self.width
        return (bytes(seen.start - x) + self.pixels[row + seen.start : row + seen.stop]).ljust(length, b"\0")

    def paste(self, x: int, y: int, rows: Sequence[bytes], blend: Blend) -> None:
        """The rows are all of one length."""
        seen = self.columns(x, x + len(rows[0]) - 1) if rows else None
        if not seen:
            return
        for row in self.rows(y, y + len(rows) - 1):
            start = self.origin + row * self.width + seen.start
            old = int.from_bytes(self.pixels[start : start + len(seen)])
            new = int.from_bytes(rows[row - y][seen.start - x : seen.stop - x])
            self.pixels[start : start + len(seen)] = blend(old, new).to_bytes(len(seen))


@lru_cache(maxsize=256)
def _tiled(brush: Brush, width: int) -> list[bytes]:
    """The brush's eight rows, each as wide as the screen."""
    return [
        bytes(brush.colour * (bits >> 7 - x & 1) for x in range(8)) * (width // 8) for bits in brush.pattern
    ]
