"""Ellipses and their parts. Angles are in degrees, anticlockwise from three o'clock."""

from collections.abc import Iterator
from math import atan2, cos, degrees, hypot, radians, sin, sqrt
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

    def outline(self, canvas: Canvas, is_thick: bool) -> list[Point]:
        """A pixel in each column where the curve is flat, and in each row where it is steep."""
        x, y, a, b, _, sweep = self
        columns = range(canvas.left - 1 - x, canvas.right + 2 - x)
        rows = range(canvas.top - 1 - y, canvas.bottom + 2 - y)
        flat = [(x + dx, y + dy) for dx, dy in _flat_parts(a, b, columns)]
        steep = [(x + dx, y + dy) for dy, dx in _flat_parts(b, a, rows)]
        if sweep < TURN:
            flat, steep = [*filter(self._sweeps, flat), *self.ends], [*filter(self._sweeps, steep)]
        if is_thick:
            flat = [(x, y + side) for x, y in flat for side in (-1, 0, 1)]
            steep = [(x + side, y) for x, y in steep for side in (-1, 0, 1)]
        return flat + steep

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
            if abs(row - y) < b:
                half = int(a * sqrt(1 - ((row - y) / b) ** 2))
                yield row, max(first, x - half), min(last, x + half)

    def _sweeps(self, point: Point) -> bool:
        dx, dy = point[0] - self.x, self.y - point[1]
        angle = degrees(atan2(dy * (self.x_radius or 1), dx * (self.y_radius or 1)))
        return (angle - self.start) % TURN <= self.sweep


def _flat_parts(a: int, b: int, wanted: range) -> list[Point]:
    """Round the origin, where the slope is 45 degrees at most: the points whose x is wanted."""
    if not a:
        return [(0, -b), (0, b)]
    reach = round(a * a / hypot(a, b))
    xs = range(max(-reach, wanted.start), min(reach + 1, wanted.stop))
    ys = [round(b * sqrt(a * a - x * x) / a) for x in xs]
    return [*zip(xs, ys, strict=True), *zip(xs, [-y for y in ys], strict=True)]
