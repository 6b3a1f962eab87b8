"""Lays a frame out in the window."""

from functools import cache

from retrolife.backends.terminal.monochrome import without_colours
from retrolife.backends.terminal.output.display import Display
from retrolife.backends.terminal.output.glyphs import glyphs
from retrolife.backends.terminal.output.graphics import graphics_rows
from retrolife.backends.terminal.output.mosaic import mosaic
from retrolife.backends.terminal.output.painter import Font, Painter, Row
from retrolife.backends.terminal.output.pens import Pen, pen
from retrolife.backends.terminal.output.sixel import fitted, placed_sixels
from retrolife.backends.terminal.probe import Abilities
from retrolife.dos import cp866
from retrolife.dos.colours import BLINK, NORMAL, background, foreground
from retrolife.dos.events import Event, Mouse
from retrolife.dos.keyboard import BREAK
from retrolife.dos.video import BRAILLE, HALF_BLOCKS, Frame, Pixels, Position, Size
from retrolife.dos.viewport import Viewport, viewport

MOUSE_ON, MOUSE_OFF = "\x1b[?1000h\x1b[?1002h\x1b[?1006h", "\x1b[?1006l\x1b[?1002l\x1b[?1000l"
PAINT_EVERY = 1 / 30  # seconds, while keys are queueing or a game is drawing
_FEWEST_COLOURS = 8  # with fewer, none are used

# The backend does not know the language. Each wording is for a narrower window than the one before.
_TOO_SMALL = (
    ("The window is too small: enlarge it", "Окно слишком мало: увеличьте его", "{window} -> {least}"),
    ("Window too small", "Окно мало", "{window} -> {least}"),
    ("{least}", "Too small", "Окно мало"),
)


class TerminalScreen:
    def __init__(
        self, display: Display, window: Size, *, reports_viewport: bool, switches_mouse: bool = True
    ) -> None:
        @cache
        def text_pen(attribute: int) -> Pen:
            return pen(
                display.colours, foreground(attribute), background(attribute), blinks=attribute >= BLINK
            )

        self.view: Viewport | None = None  # None while the window is too small
        self._display = display
        self._font = Font(glyphs(display.can_encode), text_pen)
        self._painter = Painter()
        self._reports_viewport = reports_viewport
        self._frame: Frame | None = None
        self._bells = 0
        self._switches_mouse = switches_mouse  # a Windows console has a mode for that
        self._last_drag: Position | None = None
        self.start_again(window, Abilities())

    def start_again(self, window: Size, abilities: Abilities) -> None:
        """Trust nothing that was sent before."""
        self.window = window
        self._abilities = abilities if self._display.colours_allowed else abilities._replace(sixel=None)
        self._painter.forget()
        self._painted: Frame | None = None
        self._mouse_on: bool | None = None
        self._report = ""
        self._image: Pixels | None = None  # what is on the screen in sixel
        if self._frame:
            self.show(self._frame)

    @property
    def too_small(self) -> bool:
        return self._frame is not None and self.view is None

    @property
    def dots(self) -> Size:
        return self._abilities.sixel or (BRAILLE if self._display.has_braille else HALF_BLOCKS)

    @property
    def stale(self) -> bool:
        return self._painted != self._frame

    @property
    def shows_graphics(self) -> bool:
        return bool(self._frame and self._frame.graphics)

    def show(self, frame: Frame) -> None:
        """Follow every frame, painted or not, so that panning does not depend on the line's speed."""
        before = self.view if self._frame and self._frame.mode == frame.mode else None
        self._frame = frame
        self.view = viewport(frame, self.window, before) if self.window.holds(frame.least_window) else None
        if self.view and frame.graphics:
            self.view = self.view._replace(rows=())
        if self.view and (frame.pixels or frame.graphics):
            self.view = self.view._replace(top=self.window.rows - len(self.view.rows))
        if self.view and (self._is_double_width(self.view) or self._wide_rows(frame)):
            self.view = self.view._replace(left=self.view.left // 2 * 2)

    def update(self) -> str:
        """What to send to bring the terminal up to date."""
        frame = self._painted = self._frame
        if frame is None:
            return ""
        image = self._sixel_image(frame)
        if _outline(image) != _outline(self._image):  # only clearing the screen takes an image off
            self._painter.forget()
        rows, sixels = self._rows(frame), self._sixels(image)
        painting = self._painter.paint(rows, self._cursor(frame), sixels)
        bell = "\a" if frame.bells > self._bells else ""
        self._bells = frame.bells
        return self._mouse_switch(frame.wants_mouse) + painting + bell + self._viewport_report(frame)

    def admitted(self, event: Event) -> Event | None:
        """An input as the program is to get it, if it is to get it at all."""
        if self.too_small and event != BREAK:  # nothing is changed unseen
            return None
        return self._in_frame(event) if isinstance(event, Mouse) else event

    def _in_frame(self, mouse: Mouse) -> Mouse | None:
        """The mouse event at its place in the frame.

        Beside the frame a click means nothing, but the wheel turns and a drag must end. In the text editor
        a drag goes on there, since that scrolls.
        """
        view = self.view
        if not view or not view.rows:
            return None
        column = min(max(mouse.column, view.left + 1), view.left + len(view.columns) * view.cell_width)
        row = min(max(mouse.row, view.top + 1), view.top + len(view.rows))
        position = view.in_frame(Position(column, row))
        if mouse.action in ("press", "drag"):
            same_cell = mouse.action == "drag" and position == self._last_drag
            goes_on = mouse.action == "drag" and self._frame and not self._frame.check_break
            if same_cell or ((column, row) != (mouse.column, mouse.row) and not goes_on):
                return None
            self._last_drag = position
        return Mouse(mouse.action, *position) if position else None

    def _is_double_width(self, view: Viewport) -> bool:
        return view.cell_width == 2 and self._abilities.double_width

    def _wide_rows(self, frame: Frame) -> int:
        fits = self.window.columns >= frame.mode.columns
        return frame.wide_rows if self._abilities.double_width and fits else 0

    def _rows(self, frame: Frame) -> list[Row]:
        view = self.view
        if view is None:
            return self._too_small_rows(frame.least_window)
        rows = [self._row(b"", b"", 0)] * self.window.rows
        if frame.graphics and not self._abilities.sixel:
            return graphics_rows(frame.graphics, self.window, self._display)
        if frame.pixels and not self._abilities.sixel:
            rows[: view.top] = mosaic(frame.pixels, Size(self.window.columns, view.top), self._display)
        if double_width := self._is_double_width(view):
            view = view._replace(left=view.left // 2, cell_width=1)
        for place, row in enumerate(view.rows, view.top):
            if row <= self._wide_rows(frame):
                rows[place] = self._row(*frame.wide_row(row), view.left // 2, double_width=True)
            else:
                rows[place] = self._row(*view.row_bytes(frame, row), view.left, double_width=double_width)
        return rows

    def _sixel_image(self, frame: Frame) -> Pixels | None:
        if not (self.view and self._abilities.sixel):
            return None
        if frame.graphics:
            return fitted(frame.graphics, self._sixel_area(self.view), self._abilities.sixel)
        return frame.pixels

    def _sixel_area(self, view: Viewport) -> Size:
        """An image that reaches the last row scrolls it."""
        return Size(self.window.columns, min(view.top, self.window.rows - 1))

    def _sixels(self, image: Pixels | None) -> str:
        before, self._image = self._image, image
        if not (image and self.view and self._abilities.sixel) or image == before:
            return ""
        return placed_sixels(image, self._sixel_area(self.view), self._abilities.sixel)

    def _cursor(self, frame: Frame) -> Position | None:
        cursor = self.view.in_window(frame.cursor) if self.view and frame.cursor else None
        if cursor and self.view and self._is_double_width(self.view):
            return Position((cursor.column + 1) // 2, cursor.row)
        return cursor

    def _row(self, characters: bytes, attributes: bytes, left: int, *, double_width: bool = False) -> Row:
        width, normal = self.window.columns // (1 + double_width), bytes([NORMAL])
        if self._display.colours < _FEWEST_COLOURS:
            characters, attributes = without_colours(characters, attributes)
        return Row(
            (b" " * left + characters).ljust(width),
            (normal * left + attributes).ljust(width, normal),
            self._font,
            double_width,
        )

    def _too_small_rows(self, least: Size) -> list[Row]:
        columns, height = self.window
        wordings = [[line.format(window=self.window, least=least) for line in lines] for lines in _TOO_SMALL]
        fitting = (lines for lines in wordings if max(map(len, lines)) <= columns and len(lines) <= height)
        lines = next(fitting, wordings[-1])
        lines = [""] * ((height - len(lines)) // 2) + lines + [""] * height
        return [self._row(cp866.encode(line.center(columns)[:columns]), b"", 0) for line in lines[:height]]

    def _mouse_switch(self, wanted: bool) -> str:
        before, self._mouse_on = self._mouse_on, wanted
        if wanted == before or not self._switches_mouse:
            return ""
        return MOUSE_ON if wanted else MOUSE_OFF

    def _viewport_report(self, frame: Frame) -> str:
        """Tells a tape's driver, in the window's title, where each cell of the frame is."""
        if not self._reports_viewport:
            return ""
        before, self._report = self._report, "none"
        if view := self.view:
            numbers = (
                *frame.mode,
                view.left,
                view.top,
                view.cell_width,
                view.columns.start,
                len(view.columns),
            )
            self._report = f"{' '.join(map(str, numbers))} {','.join(map(str, view.rows))}"
        return f"\x1b]2;viewport {self._report}\a" if self._report != before else ""


def _outline(image: Pixels | None) -> tuple[int, int] | None:
    return (image.width, image.height) if image else None
