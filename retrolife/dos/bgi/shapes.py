"""The second part of the unit: the pen, the brush, and all that they draw."""

from collections.abc import Iterable, Sequence

from retrolife.dos.bgi import constants as c
from retrolife.dos.bgi.canvas import Brush
from retrolife.dos.bgi.curves import TURN, Arc
from retrolife.dos.bgi.device import Device
from retrolife.dos.bgi.lines import SOLID, Pen, draw_line
from retrolife.dos.bgi.records import ArcCoordsType, FillSettingsType, LineSettingsType, Point
from retrolife.dos.bgi.regions import Edge, edges_of, flooded_spans, polygon_spans

_DASHES = {c.SOLID_LN: SOLID, c.DOTTED_LN: 0xCCCC, c.CENTER_LN: 0xFC78, c.DASHED_LN: 0xF8F8}
_PATTERNS = {
    c.EMPTY_FILL: bytes.fromhex("00 00 00 00 00 00 00 00"),
    c.SOLID_FILL: bytes.fromhex("FF FF FF FF FF FF FF FF"),
    c.LINE_FILL: bytes.fromhex("FF FF 00 00 FF FF 00 00"),
    c.LT_SLASH_FILL: bytes.fromhex("01 02 04 08 10 20 40 80"),
    c.SLASH_FILL: bytes.fromhex("07 0E 1C 38 70 E0 C1 83"),
    c.BK_SLASH_FILL: bytes.fromhex("07 83 C1 E0 70 38 1C 0E"),
    c.LT_BK_SLASH_FILL: bytes.fromhex("5A 2D 96 4B A5 D2 69 B4"),
    c.HATCH_FILL: bytes.fromhex("FF 88 88 88 FF 88 88 88"),
    c.X_HATCH_FILL: bytes.fromhex("18 24 42 81 81 42 24 18"),
    c.INTERLEAVE_FILL: bytes.fromhex("CC 33 CC 33 CC 33 CC 33"),
    c.WIDE_DOT_FILL: bytes.fromhex("80 00 08 00 80 00 08 00"),
    c.CLOSE_DOT_FILL: bytes.fromhex("88 00 22 00 88 00 22 00"),
}


class Shapes(Device):
    _last_arc = Arc(0, 0, 0, 0)

    def graph_defaults(self) -> None:
        super().graph_defaults()
        self._pen = Pen(self._max_colour)
        self._line_settings = LineSettingsType(c.SOLID_LN, 0, c.NORM_WIDTH)
        self._fill_settings = FillSettingsType(c.SOLID_FILL, self._max_colour)
        self._user_pattern = _PATTERNS[c.SOLID_FILL]

    # The pen and the brush

    def set_color(self, color: int) -> None:
        """The colour of lines and text."""
        self._pen = Pen(color & self._max_colour, *self._pen[1:])

    def get_color(self) -> int:
        return self._pen.colour

    def set_line_style(self, line_style: int, pattern: int, thickness: int) -> None:
        """`pattern` is the sixteen dots of USER_BIT_LN. The thickness is NORM_WIDTH or THICK_WIDTH."""
        if c.SOLID_LN <= line_style <= c.USER_BIT_LN:
            self._line_settings = LineSettingsType(line_style, pattern, thickness)
            dashes = _DASHES.get(line_style, pattern & SOLID)
            self._pen = self._pen._replace(dashes=dashes, is_thick=thickness >= c.THICK_WIDTH)
        else:
            self._result = c.GR_ERROR

    def get_line_settings(self) -> LineSettingsType:
        return self._line_settings

    def set_write_mode(self, write_mode: int) -> None:
        """After XOR_PUT, a straight line that is drawn twice is gone. COPY_PUT ends that."""
        self._pen = self._pen._replace(xors=bool(write_mode & c.XOR_PUT))

    def set_fill_style(self, pattern: int, color: int) -> None:
        """The pattern, such as SOLID_FILL, and the colour of what is filled."""
        if c.EMPTY_FILL <= pattern <= c.USER_FILL:
            self._fill_settings = FillSettingsType(pattern, color & self._max_colour)
        else:
            self._result = c.GR_ERROR

    def get_fill_settings(self) -> FillSettingsType:
        return self._fill_settings

    def set_fill_pattern(self, pattern: bytes, color: int) -> None:
        """Fill with 8x8 dots of your own: a byte for each row."""
        self._user_pattern = bytes(pattern[:8]).ljust(8, b"\0")
        self.set_fill_style(c.USER_FILL, color)

    def get_fill_pattern(self) -> bytes:
        return self._user_pattern

    # Pixels and lines

    def put_pixel(self, x: int, y: int, color: int) -> None:
        canvas = self._canvas
        if canvas.left <= x <= canvas.right and canvas.top <= y <= canvas.bottom:
            canvas.pixels[canvas.origin + y * canvas.width + x] = color & self._max_colour
        else:
            self._open_canvas()  # until there is one, every pixel is outside

    def get_pixel(self, x: int, y: int) -> int:
        """The colour at (x, y), or 0 outside the screen."""
        canvas = self._canvas
        if canvas.left <= x <= canvas.right and canvas.top <= y <= canvas.bottom:
            return canvas.pixels[canvas.origin + y * canvas.width + x]
        return self._unclipped_canvas().read(x, y, 1)[0]

    def move_to(self, x: int, y: int) -> None:
        """Move the current position, from which the next line or text may start."""
        self._position = _integer(x), _integer(y)

    def move_rel(self, dx: int, dy: int) -> None:
        self.move_to(self.get_x() + dx, self.get_y() + dy)

    def get_x(self) -> int:
        return self._position[0]

    def get_y(self) -> int:
        return self._position[1]

    def line(self, x1: int, y1: int, x2: int, y2: int) -> None:
        draw_line(self._open_canvas(), x1, y1, x2, y2, self._pen)

    def line_to(self, x: int, y: int) -> None:
        """Draw a line from the current position, which moves to its end."""
        self.line(*self._position, x, y)
        self.move_to(x, y)

    def line_rel(self, dx: int, dy: int) -> None:
        self.line_to(self.get_x() + dx, self.get_y() + dy)

    # Boxes and polygons

    def rectangle(self, x1: int, y1: int, x2: int, y2: int) -> None:
        """An outline, given two opposite corners."""
        self._draw_edges(_box_edges(*_ordered(x1, y1, x2, y2)), self._pen)

    def bar(self, x1: int, y1: int, x2: int, y2: int) -> None:
        """A filled rectangle, with no outline."""
        self._open_canvas().fill_box(*_ordered(x1, y1, x2, y2), self._brush())

    def bar3d(self, x1: int, y1: int, x2: int, y2: int, depth: int, top: bool) -> None:
        """A bar with an outline, a side, and perhaps a top."""
        x1, y1, x2, y2 = _ordered(x1, y1, x2, y2)
        self.bar(x1, y1, x2, y2)
        edges, back = _box_edges(x1, y1, x2, y2), (x2 + depth, y1 - depth)
        if depth:
            edges += edges_of([back, (x2 + depth, y2 - depth), (x2, y2)], closed=False)
        if depth and top:
            edges += edges_of([(x1, y1), (x1 + depth, y1 - depth), back, (x2, y1)], closed=False)
        self._draw_edges(edges, self._pen._replace(xors=False))

    def draw_poly(self, points: Sequence[Point]) -> None:
        """Lines from each point to the next. To close the outline, repeat the first point."""
        self._draw_edges(edges_of(points, closed=False), self._pen)

    def fill_poly(self, points: Sequence[Point]) -> None:
        """A filled polygon, with an outline."""
        canvas, edges = self._open_canvas(), edges_of(points, closed=True)
        canvas.fill(polygon_spans(canvas, edges), self._brush())
        self._draw_edges(edges, self._pen)

    def flood_fill(self, x: int, y: int, border: int) -> None:
        """Fill outwards from (x, y), as far as pixels of the colour `border`."""
        canvas = self._open_canvas()
        canvas.fill(flooded_spans(canvas, x, y, border & self._max_colour), self._brush())

    # Curves

    def circle(self, x: int, y: int, radius: int) -> None:
        """An outline, given its centre."""
        self._draw_arc(Arc(x, y, abs(radius), self._y_radius(radius)))

    def arc(self, x: int, y: int, start: int, end: int, radius: int) -> None:
        """A part of a circle. Angles are in degrees, anticlockwise from three o'clock."""
        self.ellipse(x, y, start, end, radius, self._y_radius(radius))

    def ellipse(self, x: int, y: int, start: int, end: int, x_radius: int, y_radius: int) -> None:
        """An ellipse's outline between two angles: 0 and 360 give all of it."""
        start, end = _integer(start), _integer(end)
        sweep = TURN if abs(end - start) >= TURN else (end - start) % TURN
        self._last_arc = Arc(x, y, abs(x_radius), abs(y_radius), start, sweep)
        self._draw_arc(self._last_arc)

    def fill_ellipse(self, x: int, y: int, x_radius: int, y_radius: int) -> None:
        """A filled ellipse, with an outline."""
        self._fill_arc(Arc(x, y, abs(x_radius), abs(y_radius)))

    def pie_slice(self, x: int, y: int, start: int, end: int, radius: int) -> None:
        """A filled slice of a circle, from the smaller angle to the larger."""
        self.sector(x, y, start, end, radius, self._y_radius(radius))

    def sector(self, x: int, y: int, start: int, end: int, x_radius: int, y_radius: int) -> None:
        """A filled slice of an ellipse, from the smaller angle to the larger."""
        start, end = sorted((_integer(start), _integer(end)))
        self._last_arc = Arc(x, y, abs(x_radius), abs(y_radius), start, min(end - start, TURN))
        self._fill_arc(self._last_arc)
        first, last = self._last_arc.ends
        self._draw_edges([(first, (x, y)), ((x, y), last)], self._pen._replace(xors=False))

    def get_arc_coords(self) -> ArcCoordsType:
        """The centre and the two ends of the last arc."""
        first, last = self._last_arc.ends
        return ArcCoordsType(*map(_integer, (self._last_arc.x, self._last_arc.y, *first, *last)))

    def _y_radius(self, radius: int) -> int:
        return abs(radius) * self._aspect[0] // self._aspect[1]

    def _brush(self) -> Brush:
        pattern, colour = self._fill_settings
        return Brush(_PATTERNS.get(pattern, self._user_pattern), colour)

    def _draw_edges(self, edges: Iterable[Edge], pen: Pen) -> None:
        canvas = self._open_canvas()
        for start, end in edges:
            draw_line(canvas, *start, *end, pen)

    def _draw_arc(self, arc: Arc) -> None:
        canvas = self._open_canvas()
        canvas.fill(arc.outline(canvas, self._pen.is_thick), Brush(_PATTERNS[c.SOLID_FILL], self._pen.colour))

    def _fill_arc(self, arc: Arc) -> None:
        canvas = self._open_canvas()
        canvas.fill(arc.inside(canvas), self._brush())
        self._draw_arc(arc)


def _integer(number: int) -> int:
    """As Pascal's Integer, so that an angle of -90 survives being passed as a Word."""
    return (number + 0x8000 & 0xFFFF) - 0x8000


def _ordered(x1: int, y1: int, x2: int, y2: int) -> tuple[int, int, int, int]:
    return min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)


def _box_edges(x1: int, y1: int, x2: int, y2: int) -> list[Edge]:
    """No corner is drawn twice, which in XOR mode would rub it out."""
    if x1 == x2 or y1 == y2:
        return [((x1, y1), (x2, y2))]
    return [
        ((x1, y1), (x2 - 1, y1)),
        ((x2, y1), (x2, y2 - 1)),
        ((x2, y2), (x1 + 1, y2)),
        ((x1, y2), (x1, y1 + 1)),
    ]
