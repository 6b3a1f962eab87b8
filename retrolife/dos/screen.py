"""The screen of Turbo Pascal's Crt unit."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

from retrolife.dos import cp866
from retrolife.dos.colours import BLINK, NORMAL
from retrolife.dos.surface import Surface
from retrolife.dos.video import MODE_80X25, Position, Size, VideoMemory, interleaved

_CONTROLS = re.compile(r"([\a\b\t\n\r])")
_TAB_STOP = 8
TONES = range(19, 0x10000)  # in hertz: the speaker's timer cannot count more slowly


class Screen:
    def __init__(self, mode: Size = MODE_80X25) -> None:
        self.bells = 0
        self.tone = 0  # in hertz; 0 is silence
        self.text_mode(mode)

    def text_mode(self, mode: Size) -> None:
        self._empty_text(mode)
        self.text_attr = NORMAL
        self.cursor_shown = True
        self.surface: Surface | None = None

    def _empty_text(self, mode: Size) -> None:
        self.video = VideoMemory(mode)
        self.cursor = Position(1, 1)  # on the screen, whatever the Window
        self.wind_min, self.wind_max = Position(1, 1), Position(*mode)

    def show_surface(self, surface: Surface) -> None:
        """Enter a graphics mode, or show another of its pages. `text_mode` leaves it.

        What is written is still kept as text, where a test can read it.
        """
        if not self.surface or self.mode != surface.text_size:
            self._empty_text(surface.text_size)
        self.surface = surface

    def sound(self, hertz: int) -> None:
        self.tone = hertz if hertz in TONES else 0

    def read_video(self) -> bytes:
        """The text screen as at B800h: a character and its attribute in turn."""
        return interleaved(self.video.characters, self.video.attributes)

    def write_video(self, memory: bytes) -> None:
        """Takes what `read_video` gives, or the start of it. What lies beyond the screen is dropped."""
        before = self.read_video()
        memory = memory[: len(before)] + before[len(memory) :]
        self.video.characters[:], self.video.attributes[:] = memory[::2], memory[1::2]

    @property
    def mode(self) -> Size:
        return self.video.mode

    def text_color(self, colour: int) -> None:
        """Adding BLINK to the colour makes it blink; leaving it out stops that."""
        self.text_attr = self.text_attr & 0x70 | colour & 0x0F | (BLINK if colour > 0x0F else 0)

    def text_background(self, colour: int) -> None:
        self.text_attr = self.text_attr & 0x8F | (colour & 7) << 4

    def norm_video(self) -> None:
        self.text_attr = NORMAL

    def show_cursor(self, is_shown: int) -> None:
        self.cursor_shown = bool(is_shown)

    def window(self, left: int, top: int, right: int, bottom: int) -> None:
        """Text, clearing and scrolling keep inside it, and GotoXY counts from its corner."""
        if 1 <= left <= right <= self.mode.columns and 1 <= top <= bottom <= self.mode.rows:
            self.cursor = self.wind_min = Position(left, top)
            self.wind_max = Position(right, bottom)

    def where_x(self) -> int:
        return self.cursor.column - self.wind_min.column + 1

    def where_y(self) -> int:
        return self.cursor.row - self.wind_min.row + 1

    def clr_scr(self) -> None:
        self._scroll(self.wind_min.row, self.mode.rows)
        self.cursor = self.wind_min

    def clr_eol(self) -> None:
        self._put_at_cursor(" " * (self.wind_max.column - self.cursor.column + 1))

    def ins_line(self) -> None:
        self._scroll(self.cursor.row, -1)

    def del_line(self) -> None:
        self._scroll(self.cursor.row, 1)

    def _scroll(self, top: int, rows: int) -> None:
        """Move the Window, from this row of the screen on, up by 1 or down by -1. More rows clear it."""
        with self._window_from(top) as part:
            {1: part.scroll_up, -1: part.scroll_down}.get(rows, part.clear)(self.text_attr)
        if self.surface and self.surface.shows_text:
            self.surface.scroll_cells(Position(self.wind_min.column, top), part.mode, rows, self.text_attr)

    @contextmanager
    def _window_from(self, top: int) -> Iterator[VideoMemory]:
        """The Window, from this row of the screen down, as a screen of its own."""
        video, left, (right, bottom) = self.video, self.wind_min.column, self.wind_max
        width = right - left + 1
        if (size := Size(width, bottom - top + 1)) == self.mode:
            yield video
            return
        part = VideoMemory(size)
        starts = [(row - 1) * self.mode.columns + left - 1 for row in range(top, bottom + 1)]
        rows = [(slice(n * width, (n + 1) * width), slice(at, at + width)) for n, at in enumerate(starts)]
        for inner, outer in rows:
            part.characters[inner], part.attributes[inner] = video.characters[outer], video.attributes[outer]
        yield part
        for inner, outer in rows:
            video.characters[outer], video.attributes[outer] = part.characters[inner], part.attributes[inner]

    def goto_xy(self, column: int, row: int) -> None:
        (left, top), (right, bottom) = self.wind_min, self.wind_max
        column, row = left + column - 1, top + row - 1
        if left <= column <= right and top <= row <= bottom:
            self.cursor = Position(column, row)

    def write(self, text: str) -> None:
        """Wraps at once after the last column, and scrolls from the bottom-right cell."""
        for piece in _CONTROLS.split(text):
            match piece:
                case "\a":
                    self.bells += 1
                case "\b":
                    self.goto_xy(self.where_x() - 1, self.where_y())
                case "\t":
                    self._put(" " * (_TAB_STOP - (self.where_x() - 1) % _TAB_STOP))
                case "\n":
                    self._line_feed(self.cursor.column)
                case "\r":
                    self.goto_xy(1, self.where_y())
                case _:
                    self._put(piece if piece.isprintable() else piece.translate(cp866.CONTROLS_AS_GLYPHS))

    def _put(self, text: str) -> None:
        start = 0
        while start < len(text):
            column, row = self.cursor
            piece = text[start : start + self.wind_max.column - column + 1]
            self._put_at_cursor(piece)
            start += len(piece)
            if column + len(piece) > self.wind_max.column:
                self._line_feed(self.wind_min.column)
            else:
                self.cursor = Position(column + len(piece), row)

    def _put_at_cursor(self, text: str) -> None:
        self.video.put(*self.cursor, text, self.text_attr)
        if self.surface and self.surface.shows_text:
            self.surface.write_cells(self.cursor, cp866.encode(text), self.text_attr)

    def _line_feed(self, column: int) -> None:
        if self.cursor.row == self.wind_max.row:
            self._scroll(self.wind_min.row, 1)
        self.cursor = Position(column, min(self.cursor.row + 1, self.wind_max.row))


class Console(Screen, ABC):
    """A screen with a keyboard and a clock: all that Crt's calls need."""

    @abstractmethod
    def read_character(self) -> str:
        """A key that has no character takes two calls: 0, then its scan code."""

    @abstractmethod
    def key_pressed(self) -> bool: ...

    @abstractmethod
    def read_ln(self) -> str: ...

    @abstractmethod
    def delay(self, milliseconds: int) -> None: ...

    @property
    def is_real_time(self) -> bool:
        return False

    def count_output(self, calls: int) -> None:
        """Hears of the calls that a child has made. A console that nobody watches may then stop it."""
