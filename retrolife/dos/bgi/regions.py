"""The spans that fill a polygon, or the area inside a border."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from retrolife.dos.bgi.canvas import Canvas, Span
from retrolife.dos.bgi.records import Point

Edge = tuple[Point, Point]


def edges_of(points: Sequence[Point], closed: bool) -> list[Edge]:
    """An outline that comes back to its first point ends there, and the next point starts another."""
    edges, first = [], 0
    for index in range(1, len(points)):
        if index > first:
            edges.append((points[index - 1], points[index]))
            if points[index] == points[first] != points[index - 1]:
                first = index + 1
    if closed and first < len(points):
        edges.append((points[-1], points[first]))
    return edges


def polygon_spans(canvas: Canvas, edges: Iterable[Edge]) -> Iterator[Span]:
    """The pixels from which a ray crosses an odd number of edges."""
    crossings = defaultdict(list)
    for (x1, y1), (x2, y2) in edges:
        for y in canvas.rows(min(y1, y2), max(y1, y2) - 1):
            crossings[y].append(x1 + (y - y1) * (x2 - x1) / (y2 - y1))
    for y, xs in crossings.items():
        xs.sort()
        for left, right in zip(xs[::2], xs[1::2], strict=True):
            yield y, int(left // 1) + 1, -int(-right // 1) - 1


def flooded_spans(canvas: Canvas, x: int, y: int, border: int) -> Iterator[Span]:
    """The pixels that can be reached from (x, y) without stepping on the border's colour."""
    if not (canvas.left <= x <= canvas.right and canvas.top <= y <= canvas.bottom):
        return
    is_open = canvas.pixels.translate(b"\1" * border + b"\0" + b"\1" * (255 - border))
    waiting = [(y, x, x)]
    while waiting:
        y, first, last = waiting.pop()
        row = canvas.origin + y * canvas.width
        row_start, row_stop = row + canvas.left, row + canvas.right + 1
        at = is_open.find(1, row + first, row + last + 1)
        while at >= 0:
            start = max(is_open.rfind(0, row_start, at) + 1, row_start)
            stop = is_open.find(0, at, row_stop)
            if stop < 0:
                stop = row_stop
            is_open[start:stop] = bytes(stop - start)
            yield y, start - row, stop - row - 1
            if y > canvas.top:
                waiting.append((y - 1, start - row, stop - row - 1))
            if y < canvas.bottom:
                waiting.append((y + 1, start - row, stop - row - 1))
            at = is_open.find(1, stop, row + last + 1)
