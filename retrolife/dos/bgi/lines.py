"""Straight lines."""

from typing import NamedTuple

from retrolife.dos.bgi.canvas import Canvas

SOLID = 0xFFFF


class Pen(NamedTuple):
    colour: int
    dashes: int = SOLID  # sixteen dots, the highest bit first
    is_thick: bool = False
    xors: bool = False


def draw_line(canvas: Canvas, x1: int, y1: int, x2: int, y2: int, pen: Pen) -> None:
    """A thick line is three thin ones, side by side."""
    _draw_thin(canvas, x1, y1, x2, y2, pen)
    if pen.is_thick:
        dx, dy = (0, 1) if abs(x2 - x1) >= abs(y2 - y1) else (1, 0)
        _draw_thin(canvas, x1 - dx, y1 - dy, x2 - dx, y2 - dy, pen)
        _draw_thin(canvas, x1 + dx, y1 + dy, x2 + dx, y2 + dy, pen)


def _draw_thin(canvas: Canvas, x1: int, y1: int, x2: int, y2: int, pen: Pen) -> None:
    """Bresenham's pixels, by a formula, so that the part outside the viewport costs nothing.

    After n steps along its longer side, a line has made (2 * n * short + long) // (2 * long) to the side.
    """
    phase = 0
    if x1 == x2 or y1 == y2:  # its dashes are fixed to the screen
        if x1 > x2 or y1 > y2:
            x1, y1, x2, y2 = x2, y2, x1, y1
        phase = x1 + canvas.view.x1 if y1 == y2 else y1 + canvas.view.y1
    along = _axis(x1, x2, canvas.left, canvas.right, 1)
    aside = _axis(y1, y2, canvas.top, canvas.bottom, canvas.width)
    if along[0] < aside[0]:
        along, aside = aside, along
    long, stride, first, last = along
    short, side_stride, side_first, side_last = aside
    if side_first > side_last:
        return
    if side_first > 0:
        first = max(first, -((long - 2 * long * side_first) // (2 * short)))
    if side_last < short:
        last = min(last, (2 * long * side_last + long - 1) // (2 * short))
    if first > last:
        return

    pixels, start = canvas.pixels, canvas.origin + y1 * canvas.width + x1
    colour, dashes, _, xors = pen
    rise, run = 2 * short, 2 * long or 1
    if dashes != SOLID or xors:
        for n in range(first, last + 1):
            if dashes << (n + phase & 15) & 0x8000:
                at = start + n * stride + (n * rise + long) // run * side_stride
                pixels[at] = pixels[at] ^ colour if xors else colour
    elif short:
        for n in range(first, last + 1):
            pixels[start + n * stride + (n * rise + long) // run * side_stride] = colour
    else:
        pixels[start + first * stride : start + last * stride + 1 : stride] = [colour] * (last - first + 1)


def _axis(start: int, end: int, low: int, high: int, stride: int) -> tuple[int, int, int, int]:
    """The steps from start to end, a step's length in memory, and the first and last step in low..high."""
    if start <= end:
        return end - start, stride, low - start if start < low else 0, (end if end < high else high) - start
    return start - end, -stride, start - high if start > high else 0, start - (end if end > low else low)
