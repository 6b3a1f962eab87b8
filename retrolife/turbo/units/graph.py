"""The Graph unit. `Bgi` does the work; here are only the routines that reach into the program's memory."""

from struct import iter_unpack, unpack
from typing import Any

from retrolife.dos.bgi import Bgi
from retrolife.dos.bgi.images import size_of
from retrolife.turbo.errors import OUT_OF_RANGE, RunError
from retrolife.turbo.process import Process
from retrolife.turbo.types import INTEGER

_LARGEST_IMAGE = 1 << 16
_MOST_CORNERS = 8192  # a fill keeps each edge's place on each row


class Graph:
    def __init__(self, process: Process) -> None:
        self._memory, self._bgi = process.memory, Bgi(lambda *call: process.console.perform(*call))
        self.helpers = [self._bgi]

    def init_graph(self, driver: int, mode: int, path: bytes) -> None:
        asked = (self._memory.get(address, INTEGER) for address in (driver, mode))
        for address, chosen in zip((driver, mode), self._bgi.init_graph(*asked), strict=True):
            self._memory.put(address, INTEGER, chosen)

    def set_all_palette(self, palette: int) -> None:
        size = min(self._memory.data[palette], 16)
        self._bgi.set_all_palette((size, unpack(f"{size}b", self._memory.bytes_at(palette + 1, size))))

    def set_fill_pattern(self, pattern: int, colour: int) -> None:
        self._bgi.set_fill_pattern(bytes(self._memory.bytes_at(pattern, 8)), colour)

    def draw_poly(self, count: int, points: int) -> None:
        self._bgi.draw_poly(self._points(count, points))

    def fill_poly(self, count: int, points: int) -> None:
        if count > _MOST_CORNERS:
            raise RunError(OUT_OF_RANGE)
        self._bgi.fill_poly(self._points(count, points))

    def _points(self, count: int, points: int) -> list[Any]:
        return list(iter_unpack("<hh", self._memory.bytes_at(points, 4 * count)))

    def text_width(self, text: bytes) -> int:
        return self._bgi.text_width(text) & 0xFFFF

    def text_height(self, text: bytes) -> int:
        return self._bgi.text_height(text) & 0xFFFF

    def get_image(self, left: int, top: int, right: int, bottom: int, image: int) -> None:
        self._memory.put_bytes(image, self._bgi.get_image(left, top, right, bottom))

    def put_image(self, x: int, y: int, image: int, mode: int) -> None:
        """It begins with its width and height, each less one. A pixel takes half a byte at most."""
        right, bottom = unpack("<HH", self._memory.bytes_at(image, 4))
        size = min(size_of(right + 1, bottom + 1, planes=4), _LARGEST_IMAGE)
        self._bgi.put_image(x, y, bytes(self._memory.data[image : image + size]), mode)
