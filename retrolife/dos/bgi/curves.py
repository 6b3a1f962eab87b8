"""Ellipses and their parts. Angles are in degrees, anticlockwise from three o'clock."""

from collections.abc import Iterator
from itertools import pairwise
from math import cos, radians, sin, sqrt
from typing import NamedTuple

from retrolife.dos.bgi.canvas import Canvas, Span
from retrolife.dos.bgi.records import Point
from retrolife.dos.bgi.regions import edges_of, polygon_spans

TURN = 360


class Arc(NamedTuple):
    """Its angles are those of the circle that is squeezed to make the ellipse."""

    x: int
    y: int
    x_radius: int
    y_radius: int
    start: int = 0
    sweep: int = TURN

    def point(self, angle: int, times: int = 1) -> Point:
        """The point at that angle, or one several times as far from the centre."""
        dx, dy = round(self.x_radius * cos(radians(angle))), round(self.y_radius * sin(radians(angle)))
        return self.x + dx * times, self.y - dy * times

    @property
    def ends(self) -> list[Point]:
        return [self.point(self.start), self.point(self.start + self.sweep)]

    def outline(self, canvas: Canvas, is_thick: bool) -> Iterator[Span]:
        """The pixels whose centres are within half the pen's width of the curve.

        So circles of every radius together make a disc with no holes.
        """
        if not canvas.columns(self.x - self.x_radius - 1, self.x + self.x_radius + 1):
            return
        ring = self._ring(canvas, 1.5 if is_thick else 0.5)
        if self.sweep == TURN:
            yield from ring
            return
        # Within a quarter the curve never turns back, so the box round a piece's ends cuts that piece out.
        end = self.start + self.sweep
        angles = [self.start, *range(self.start // 90 * 90 + 90, end, 90), end]
        for (x1, y1), (x2, y2) in pairwise(map(self.point, angles)):
            left, right = min(x1, x2) - is_thick, max(x1, x2) + is_thick
            rows = canvas.rows(min(y1, y2) - is_thick, max(y1, y2) + is_thick)
            yield from ((row, max(first, left), min(last, right)) for row, first, last in ring if row in rows)
        yield from ((y, x, x) for x, y in self.ends if canvas.rows(y, y))

    def inside(self, canvas: Canvas) -> Iterator[Span]:
        """The sector: the part of the ellipse that is inside a wedge, which reaches well beyond it."""
        x, y, a, b, start, sweep = self
        if sweep < TURN:
            angles = [*range(start, start + sweep, 45), start + sweep]
            corners = [(x, y), *(self.point(angle, times=3) for angle in angles)]
            wedge = polygon_spans(canvas, edges_of(corners, closed=True))
        else:
            wedge = ((row, x - a, x + a) for row in canvas.rows(y - b, y + b))
        for row, first, last in wedge:
            half = _half_width(a, b, abs(row - y))
            yield row, max(first, x - half), min(last, x + half)

    def _ring(self, canvas: Canvas, reach: float) -> list[Span]:
        x, y, a, b, _, _ = self
        spans: list[Span] = []
        for row in canvas.rows(y - int(b + reach), y + int(b + reach)):
            dy = abs(row - y)
            far, hollow = _half_width(a + reach, b + reach, dy), _half_width(a - reach, b - reach, dy)
            # A slim ellipse would have gaps, through which a flood leaks: each row must touch the next.
            near = min(hollow + 1, _half_width(a + reach, b + reach, dy + 1) + 1, far)
            spans += (row, x - far, x - near), (row, x + near, x + far)
        return spans


def _half_width(a: float, b: float, dy: int) -> int:
    """How far an ellipse with these radii reaches to the side, dy rows from its centre; or -1."""
    return int(a * sqrt(b * b - dy * dy) / b) if dy < b and a > 0 else -1
