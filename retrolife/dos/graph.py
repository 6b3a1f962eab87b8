"""The 16-colour pixel mode, and the few calls of Borland's graphics library that are used on it."""

from typing import NamedTuple

from retrolife.dos.colours import BLACK, WHITE
from retrolife.dos.crt import Crt
from retrolife.dos.video import BRAILLE, HALF_BLOCKS, LARGEST_IMAGE, LEAST_FITTED, LEAST_TO_PAN, Pixels, Size


class Rectangle(NamedTuple):
    """In pixels counted from 0. As in the BGI, all four edges are inside it."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left + 1

    @property
    def height(self) -> int:
        return self.bottom - self.top + 1


class Graph:
    """A part of an endless black screen. What is drawn outside the part is cut off."""

    def __init__(self, part: Rectangle) -> None:
        self.part = part
        self._memory = bytearray([BLACK]) * (part.width * part.height)
        self._colour = WHITE

    def set_color(self, colour: int) -> None:
        self._colour = colour

    def rectangle(self, left: int, top: int, right: int, bottom: int) -> None:
        part, dot = self.part, bytes([self._colour])
        for y in (top, bottom):
            self.put_image(left, y, [dot * (right - left + 1)])
        top, bottom = max(top, part.top), min(bottom, part.bottom)
        for x in (left, right):
            if part.left <= x <= part.right and top <= bottom:
                first, last = self._address(x, top), self._address(x, bottom)
                self._memory[first : last + 1 : part.width] = dot * (bottom - top + 1)

    def put_image(self, left: int, top: int, rows: list[bytes]) -> None:
        """PutPixel for whole rows at once, a byte a pixel."""
        part = self.part
        first = max(left, part.left)
        for y in range(max(top, part.top), min(top + len(rows), part.bottom + 1)):
            shown = rows[y - top][first - left : max(0, part.right + 1 - left)]
            start = self._address(first, y)
            self._memory[start : start + len(shown)] = shown

    def get_image(self, paper: int = BLACK, ink: int = WHITE) -> Pixels:
        return Pixels(self.part.width, self.part.height, bytes(self._memory), paper, ink)

    def _address(self, x: int, y: int) -> int:
        return (y - self.part.top) * self.part.width + x - self.part.left


def init_graph(crt: Crt, image: Pixels, status_rows: int) -> None:
    """Show an image, magnified to fill the window, with rows of text under it."""
    crt.text_mode(Size(max(crt.backend.window().columns, LEAST_FITTED.columns), status_rows))
    crt.cursor_shown = False
    crt.least_window = LEAST_FITTED if status_rows else LEAST_TO_PAN
    crt.pixels = image


def room(crt: Crt, status_rows: int, *, in_colour: bool = False) -> Size:
    """The largest image that the window shows whole, as GetMaxX and GetMaxY would tell."""
    columns, rows = map(max, crt.backend.window(), LEAST_TO_PAN)
    dots = crt.backend.dots()
    across, down = HALF_BLOCKS if in_colour and dots == BRAILLE else dots
    return Size(min(columns * across, LARGEST_IMAGE), min((rows - max(status_rows, 1)) * down, LARGEST_IMAGE))
