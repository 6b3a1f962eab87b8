"""The Crt unit."""

from typing import Any

from retrolife.dos import cp866
from retrolife.dos.calls import CO40, CO80, FONT_8X8, MODES
from retrolife.dos.colours import BLINK, NORMAL
from retrolife.dos.surface import Surface
from retrolife.dos.video import Size
from retrolife.turbo.process import Process

_BRIGHT = 8
_BW80, _MONO = 2, 7


class Crt:
    """A program may set TextAttr, WindMin and WindMax itself, so they are looked at before each call."""

    def __init__(self, process: Process) -> None:
        self._process, self._data, self._machine = process, process.memory.data, process.console.perform
        self._text_attr, self._shown_attr = process.address("crt.textattr"), NORMAL
        wind_min = process.address("crt.windmin")
        self._corners = slice(wind_min, wind_min + 4)  # WindMax follows it
        self._is_scan_code_next = False
        self._surface: Surface | None = None
        self._enter(MODES[CO80])
        process.console.perform = self._perform

    def _perform(self, name: str, *arguments: Any) -> Any:
        """Output and Graph go through here too."""
        if (attribute := self._data[self._text_attr]) != self._shown_attr:
            self._shown_attr = attribute
            self._machine("text_background", attribute >> 4 & 7)
            self._machine("text_color", attribute & 0x8F)
        if self._data[self._corners] != self._shown_corners:
            self._follow_corners()
        if name == "text_mode":
            self._shown_attr, self._surface = NORMAL, None
            self._enter(MODES[arguments[0]])
        elif name == "show_surface":
            self._surface = arguments[0]
        elif name == "write" and not self._process.computer.is_redirected:
            arguments = (arguments[0].replace("\t", cp866.GLYPHS[9]),)
        if self._surface:  # what goes straight into the text screen is not seen
            self._surface.shows_text = not self._process.get("crt.directvideo")
        return self._machine(name, *arguments)

    def _enter(self, mode: Size) -> None:
        self._mode = mode
        self._keep_window(1, 1, *mode)

    def _keep_window(self, left: int, top: int, right: int, bottom: int) -> None:
        self._data[self._corners] = self._shown_corners = bytes([left - 1, top - 1, right - 1, bottom - 1])
        for name, value in (("minx", left), ("miny", top), ("maxx", right), ("maxy", bottom)):
            self._process.put(f"crt.wind{name}", value)

    def _follow_corners(self) -> None:
        """The window ends at the screen's edge. The cursor stays where it is, if that is inside."""
        left, top, right, bottom = corners = bytes(self._data[self._corners])
        column = self._machine("where_x") + self._shown_corners[0] - left
        row = self._machine("where_y") + self._shown_corners[1] - top
        self.window(left + 1, top + 1, min(right + 1, self._mode.columns), min(bottom + 1, self._mode.rows))
        self._machine("goto_xy", column, row)
        self._data[self._corners] = self._shown_corners = corners

    def text_mode(self, mode: int) -> None:
        """Every mode has colours here, and only 80 columns can have 50 rows."""
        number = mode & 0xFF if mode & 0xFF in (0, CO40, _BW80, _MONO) else CO80
        font = mode & FONT_8X8 if number > CO40 else 0
        self._process.put("crt.lastmode", number + font)
        self._data[self._text_attr] = NORMAL
        self._perform("text_mode", CO80 + font if number > CO40 else CO40)

    def window(self, left: int, top: int, right: int, bottom: int) -> None:
        if 1 <= left <= right <= self._mode.columns and 1 <= top <= bottom <= self._mode.rows:
            self._keep_window(left, top, right, bottom)
            self._machine("window", left, top, right, bottom)

    def goto_xy(self, column: int, row: int) -> None:
        self._perform("goto_xy", column, row)

    def where_x(self) -> Any:
        return self._perform("where_x")

    def where_y(self) -> Any:
        return self._perform("where_y")

    goto_xy32, where_x32, where_y32, window32 = goto_xy, where_x, where_y, window

    def clr_scr(self) -> None:
        self._perform("clr_scr")

    def clr_eol(self) -> None:
        self._perform("clr_eol")

    def ins_line(self) -> None:
        self._perform("ins_line")

    def del_line(self) -> None:
        self._perform("del_line")

    def text_color(self, colour: int) -> None:
        blink = BLINK if colour > 0x0F else 0
        self._data[self._text_attr] = self._data[self._text_attr] & 0x70 | colour & 0x0F | blink

    def text_background(self, colour: int) -> None:
        self._data[self._text_attr] = self._data[self._text_attr] & 0x8F | (colour & 7) << 4

    def norm_video(self) -> None:
        self._data[self._text_attr] = NORMAL

    def high_video(self) -> None:
        self._data[self._text_attr] |= _BRIGHT

    def low_video(self) -> None:
        self._data[self._text_attr] &= ~_BRIGHT

    def cursor_on(self) -> None:
        self._machine("show_cursor", 1)

    def cursor_off(self) -> None:
        self._machine("show_cursor", 0)

    cursor_big = cursor_on

    def read_key(self) -> int:
        """After #0 comes a scan code, which is no character of CP866."""
        key: str = self._machine("read_key")
        code = ord(key) & 0xFF if self._is_scan_code_next else key.encode("cp866", "replace")[0]
        self._is_scan_code_next = not code and not self._is_scan_code_next
        return code

    def key_pressed(self) -> Any:
        return self._machine("key_pressed")

    def delay(self, milliseconds: int) -> None:
        self._process.clock.wait(max(milliseconds, 0))

    def sound(self, hertz: int) -> None:
        self._machine("sound", hertz)

    def no_sound(self) -> None:
        self._machine("sound", 0)

    def assign_crt(self, file: int) -> None:
        self._process.files.assign(file, b"")
