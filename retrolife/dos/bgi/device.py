"""The first part of the unit: modes, pages, the viewport, the palette and errors."""

from collections.abc import Sequence

from retrolife.dos.bgi import constants as c
from retrolife.dos.bgi.canvas import Brush, Canvas
from retrolife.dos.bgi.modes import DRIVERS, SIXTEEN, SQUARE, Mode
from retrolife.dos.bgi.palette import Palette
from retrolife.dos.bgi.records import PaletteType, ViewPortType
from retrolife.dos.calls import CO80, Perform
from retrolife.dos.surface import Surface

_PAGES = 4  # in every mode
_BACKGROUND = Brush(bytes(8), 0)
_NO_MODE = Mode(0, 0, SIXTEEN, SQUARE, "")
_MESSAGES = {
    c.GR_OK: "No error",
    c.GR_NO_INIT_GRAPH: "(BGI) graphics not installed",
    c.GR_NOT_DETECTED: "Graphics hardware not detected",
    c.GR_FILE_NOT_FOUND: "Device driver file not found",
    c.GR_INVALID_DRIVER: "Invalid device driver file",
    c.GR_NO_LOAD_MEM: "Not enough memory to load driver",
    c.GR_NO_SCAN_MEM: "Out of memory in scan fill",
    c.GR_NO_FLOOD_MEM: "Out of memory in flood fill",
    c.GR_FONT_NOT_FOUND: "Font file not found",
    c.GR_NO_FONT_MEM: "Not enough memory to load font",
    c.GR_INVALID_MODE: "Invalid graphics mode for selected driver",
    c.GR_ERROR: "Graphics error",
    c.GR_IO_ERROR: "Graphics I/O error",
    c.GR_INVALID_FONT: "Invalid font file",
    c.GR_INVALID_FONT_NUM: "Invalid font number",
    c.GR_INVALID_VERSION: "Invalid file version number",
}


class NotInitialized(Exception):
    """A program draws before InitGraph, or after CloseGraph."""

    def __init__(self) -> None:
        super().__init__("BGI Error: Graphics not initialized (use InitGraph)")


class Device:
    def __init__(self, perform: Perform) -> None:
        self._perform = perform
        self._result = c.GR_OK
        self._driver = self._mode_number = 0
        self._is_shown = False
        self._start(_NO_MODE)

    @property
    def is_open(self) -> bool:
        """Whether InitGraph has been called, and CloseGraph has not."""
        return self._mode is not _NO_MODE

    # Modes

    def detect_graph(self) -> tuple[int, int]:
        """The best driver and mode: VGA and VGA_HI."""
        return c.VGA, c.VGA_HI

    def init_graph(self, driver: int = c.DETECT, mode: int = 0, path: bytes = b"") -> tuple[int, int]:
        """Show an empty picture. Returns the driver, or the error's code, and the mode."""
        if driver == c.DETECT:
            driver, mode = self.detect_graph()
        if driver not in DRIVERS:
            self._result = c.GR_INVALID_DRIVER
        elif mode not in DRIVERS[driver].modes:
            self._result = c.GR_INVALID_MODE
        else:
            self._driver, self._result = driver, c.GR_OK
            self._enter(mode)
        return self._result or driver, mode

    def close_graph(self) -> None:
        """Go back to text. The picture is lost."""
        self.restore_crt_mode()
        self._driver = self._mode_number = 0
        self._start(_NO_MODE)

    def restore_crt_mode(self) -> None:
        """Go back to text, until the graphics mode is set again."""
        if self._is_shown:
            self._is_shown = False
            self._perform("text_mode", CO80)

    def set_graph_mode(self, mode: int) -> None:
        """Show an empty picture in one of the driver's modes, with all settings as at first."""
        if not self.is_open:
            self._result = c.GR_NO_INIT_GRAPH
        elif mode in DRIVERS[self._driver].modes:
            self._enter(mode)
        else:
            self._result = c.GR_INVALID_MODE

    def graph_defaults(self) -> None:
        """Put every setting back as it was at first. The picture stays."""
        self._palette.reset()
        self._bk_colour = c.BLACK
        self._look_through(self._whole_screen())

    def get_graph_mode(self) -> int:
        return self._mode_number

    def get_max_mode(self) -> int:
        return self.get_mode_range(c.CURRENT_DRIVER)[1]

    def get_mode_range(self, driver: int) -> tuple[int, int]:
        """A driver's first and last mode, or -1 twice."""
        found = DRIVERS.get(self._driver if driver == c.CURRENT_DRIVER else driver)
        return (min(found.modes), max(found.modes)) if found else (-1, -1)

    def get_mode_name(self, mode: int) -> bytes:
        modes = DRIVERS[self._driver].modes if self.is_open else {}
        return modes[mode].name.encode() if mode in modes else b""

    def get_driver_name(self) -> bytes:
        return DRIVERS[self._driver].name.encode() if self.is_open else b""

    def get_max_x(self) -> int:
        """The last column of the screen."""
        return max(self._mode.width - 1, 0)

    def get_max_y(self) -> int:
        """The last row of the screen."""
        return max(self._mode.height - 1, 0)

    def get_aspect_ratio(self) -> tuple[int, int]:
        """A pixel's width and height, by which circles are made round."""
        return self._aspect

    def set_aspect_ratio(self, x_asp: int, y_asp: int) -> None:
        if x_asp >= 0 and y_asp > 0:
            self._aspect = x_asp, y_asp
        else:
            self._result = c.GR_ERROR

    # Errors, and drivers, which are all built in

    def graph_result(self) -> int:
        """The code of the last error, which is then forgotten."""
        result, self._result = self._result, c.GR_OK
        return result

    def graph_error_msg(self, code: int) -> bytes:
        return _MESSAGES.get(code, f"Graphics error ({code})").encode()

    def install_user_driver(self, name: bytes, auto_detect: object = None) -> int:
        self._result = c.GR_ERROR
        return c.GR_ERROR

    def register_bgi_driver(self, driver: object) -> int:
        return c.VGA

    def set_graph_buf_size(self, size: int) -> None:
        """Fills need no buffer here."""

    # Pages and the viewport

    def set_active_page(self, page: int) -> None:
        """Draw on this page from now on, whichever is shown."""
        if 0 <= page < _PAGES:
            self._active = self._page(page)
            self._canvas = Canvas(self._active, self._open_canvas().view)

    def set_visual_page(self, page: int) -> None:
        """Show this page."""
        if 0 <= page < _PAGES and self._is_shown:
            self._perform("show_surface", self._page(page))

    def set_view_port(self, x1: int, y1: int, x2: int, y2: int, clip: bool) -> None:
        """Count coordinates from (x1, y1). With `clip`, nothing is drawn outside the rectangle."""
        if 0 <= x1 <= x2 < self._mode.width and 0 <= y1 <= y2 < self._mode.height:
            self._look_through(ViewPortType(x1, y1, x2, y2, clip))
        else:
            self._result = c.GR_ERROR

    def get_view_settings(self) -> ViewPortType:
        return self._canvas.view

    def clear_device(self) -> None:
        """Fill the screen with the background, and move to (0, 0)."""
        pixels = self._open_canvas().pixels
        pixels[:] = bytes(len(pixels))
        self._position = 0, 0

    def clear_view_port(self) -> None:
        """Fill the viewport with the background, and move to (0, 0)."""
        x1, y1, x2, y2, _ = self._canvas.view
        self._open_canvas().fill_box(0, 0, x2 - x1, y2 - y1, _BACKGROUND)
        self._position = 0, 0

    # The palette

    def get_max_color(self) -> int:
        return self._max_colour

    def set_bk_color(self, color: int) -> None:
        """Make every pixel of colour 0, drawn or not, look like this colour."""
        self._bk_colour = color & c.MAX_COLORS
        entries = self._palette.entries if self._max_colour == c.MAX_COLORS else SIXTEEN
        self._palette.set_entry(0, entries[self._bk_colour] if self._bk_colour else c.EGA_BLACK)

    def get_bk_color(self) -> int:
        return self._bk_colour

    def set_palette(self, color_num: int, color: int) -> None:
        """Make every pixel of colour `color_num` look like one of the EGA's 64 colours."""
        if 0 <= color_num <= self._max_colour:
            self._palette.set_entry(color_num, color)
        else:
            self._result = c.GR_ERROR

    def set_all_palette(self, palette: tuple[int, Sequence[int]]) -> None:
        """Given a size and as many EGA colours, where -1 changes nothing."""
        size, colours = palette
        for number, colour in enumerate(colours[: max(size, 0)]):
            if colour != -1:
                self.set_palette(number, colour)

    def set_rgb_palette(self, color_num: int, red: int, green: int, blue: int) -> None:
        """Mix one of the EGA's 64 colours, such as EGA_YELLOW, anew. Each part is from 0 to 63."""
        if self._driver == c.IBM8514:  # this card has no EGA colours, and takes the top six bits of a byte
            color_num = SIXTEEN[color_num] if 0 <= color_num <= c.MAX_COLORS else -1
            red, green, blue = red >> 2, green >> 2, blue >> 2
        self._palette.set_register(color_num, red, green, blue)

    def get_palette(self) -> PaletteType:
        return _palette_record(self._palette.entries)

    def get_default_palette(self) -> PaletteType:
        return _palette_record(self._mode.palette)

    def get_palette_size(self) -> int:
        return len(self._mode.palette)

    def _enter(self, mode_number: int) -> None:
        self._mode_number, self._is_shown = mode_number, True
        self._start(DRIVERS[self._driver].modes[mode_number])
        self.set_visual_page(0)

    def _start(self, mode: Mode) -> None:
        self._mode, self._aspect = mode, (mode.aspect, SQUARE)
        self._max_colour = len(mode.palette) - 1  # also the mask for a colour that is too large
        self._palette = Palette(mode.palette)
        self._pages: dict[int, Surface] = {}
        self._active = self._page(0)
        self.graph_defaults()

    def _page(self, number: int) -> Surface:
        if number not in self._pages:
            self._pages[number] = Surface(self._mode.width, self._mode.height)
            self._pages[number].palette = self._palette.shown
        return self._pages[number]

    def _whole_screen(self) -> ViewPortType:
        return ViewPortType(0, 0, self._mode.width - 1, self._mode.height - 1, c.CLIP_ON)

    def _look_through(self, view: ViewPortType) -> None:
        self._canvas = Canvas(self._active, view)
        self._position = 0, 0

    def _open_canvas(self) -> Canvas:
        if self._mode is _NO_MODE:
            raise NotInitialized
        return self._canvas

    def _unclipped_canvas(self) -> Canvas:
        return Canvas(self._active, self._open_canvas().view._replace(clip=False))


def _palette_record(entries: Sequence[int]) -> PaletteType:
    return PaletteType(len(entries), tuple(bytes(entries).ljust(len(SIXTEEN), b"\0")))
