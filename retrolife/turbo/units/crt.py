"""The Crt unit."""

from typing import Any

from retrolife.dos import cp866
from retrolife.dos.calls import CO40, CO80, FONT_8X8, MODES
from retrolife.dos.colours import BLINK, NORMAL
from retrolife.dos.surface import Surface
from retrolife.turbo.process import Process

_BRIGHT = 8


class Crt:
    def __init__(self, process: Process) -> None:
        self._process, self._data, self._machine = process, process.memory.data, process.console.perform
        self._text_attr, self._shown = process.address("crt.textattr"), NORMAL
        self._mode, self._is_scan_code_next = MODES[CO80], False
        self._surface: Surface | None = None
        process.console.perform = self._perform

    def _perform(self, name: str, *arguments: Any) -> Any:
        """Output and Graph go through here. TextAttr is looked at each time, as a program may set it."""
        if (attribute := self._data[self._text_attr]) != self._shown:
            self._shown = attribute
            self._machine("text_background", attribute >> 4 & 7)
            self._machine("text_color", attribute & 0x8F)
        if name == "text_mode":
            self._shown, self._surface = NORMAL, None
        elif name == "show_surface":
            self._surface = arguments[0]
        elif name == "write" and not self._process.computer.is_redirected:
            arguments = (arguments[0].replace("\t", cp866.GLYPHS[9]),)
        if self._surface:  # what goes straight into the text screen is not seen
            self._surface.shows_text = not self._process.get("crt.directvideo")
        return self._machine(name, *arguments)

    def text_mode(self, mode: int) -> None:
        mode = CO40 if mode & 0xFF <= CO40 else CO80 + (mode & FONT_8X8)
        self._mode, self._data[self._text_attr] = MODES[mode], NORMAL
        self._process.put("crt.lastmode", mode)
        self._perform("text_mode", mode)
        self.window(1, 1, *self._mode)

    def window(self, left: int, top: int, right: int, bottom: int) -> None:
        if 1 <= left <= right <= self._mode.columns and 1 <= top <= bottom <= self._mode.rows:
            for corner, column, row in (("crt.windmin", left, top), ("crt.windmax", right, bottom)):
                self._process.put(corner, (row - 1 << 8) + column - 1)
                self._process.put(f"{corner}x", column)
                self._process.put(f"{corner}y", row)
            self._machine("window", left, top, right, bottom)

    def goto_xy(self, column: int, row: int) -> None:
        self._machine("goto_xy", column, row)

    def where_x(self) -> Any:
        return self._machine("where_x")

    def where_y(self) -> Any:
        return self._machine("where_y")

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
