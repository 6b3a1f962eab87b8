"""Turbo Pascal's Crt unit, and the little that today's windows add to it."""

import re
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from retrolife.dos.backend import Backend
from retrolife.dos.colours import BLINK, NORMAL
from retrolife.dos.events import GLANCE, Event, Paste
from retrolife.dos.keyboard import BACKSPACE, BREAK, ENTER, ESC, EXTENDED, Key
from retrolife.dos.video import (
    LEAST_FITTED,
    LEAST_TO_PAN,
    MODE_80X25,
    MODE_80X50,
    SQUARE_LETTER,
    Frame,
    Pixels,
    Position,
    Size,
    VideoMemory,
)
from retrolife.dos.viewport import viewport

_CONTROLS = re.compile(r"([\a\b\t\n\r])")
_TAB_STOP = 8
_LONGEST_LINE = 126  # the size of ReadLn's buffer
_TIGHT_LOOP, _REST = 2, 10  # ms


class Crt:
    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self.wants_mouse = True
        self.check_break = True  # as Crt's CheckBreak; when it is off, Ctrl+C and Ctrl+Z are ordinary keys
        self.last_read = b""  # the bytes ReadKey gave for the latest key
        self.bells = 0
        self.before_wait: Callable[[], None] = lambda: None  # for a program that does not know of windows
        self._polled: tuple[int, Frame | None] = (0, None)
        self._typed_ahead: deque[int] = deque()
        self._postponed: deque[Event] = deque()
        self.text_mode(MODE_80X25)

    # The screen, as in Turbo Pascal

    def text_mode(self, mode: Size) -> None:
        self.video = VideoMemory(mode)
        self.text_attr = NORMAL
        self.cursor = Position(1, 1)  # on the screen, whatever the Window
        self.wind_min, self.wind_max = Position(1, 1), Position(*mode)
        self.cursor_shown = True
        self.spare_rows: tuple[int, ...] = ()
        self.focus: Position | None = None  # None follows the cursor
        self.least_window = LEAST_TO_PAN
        self.pixels: Pixels | None = None
        self.wide_rows = 0
        self.buttons: dict[Position, Key] = {}  # a click on one of these cells stands for a key
        self.takes_files = False  # whether this screen may be sent a Dropped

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
        with self._window_from(self.wind_min.row) as part:
            part.clear(self.text_attr)
        self.cursor = self.wind_min

    def clr_eol(self) -> None:
        self.video.put(*self.cursor, " " * (self.wind_max.column - self.cursor.column + 1), self.text_attr)

    def ins_line(self) -> None:
        with self._window_from(self.cursor.row) as part:
            part.scroll_down(self.text_attr)

    def del_line(self) -> None:
        with self._window_from(self.cursor.row) as part:
            part.scroll_up(self.text_attr)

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
                    self._put(piece)

    def _put(self, text: str) -> None:
        start = 0
        while start < len(text):
            column, row = self.cursor
            piece = text[start : start + self.wind_max.column - column + 1]
            self.video.put(column, row, piece, self.text_attr)
            start += len(piece)
            if column + len(piece) > self.wind_max.column:
                self._line_feed(self.wind_min.column)
            else:
                self.cursor = Position(column + len(piece), row)

    def _line_feed(self, column: int) -> None:
        if self.cursor.row == self.wind_max.row:
            with self._window_from(self.wind_min.row) as part:
                part.scroll_up(self.text_attr)
        self.cursor = Position(column, min(self.cursor.row + 1, self.wind_max.row))

    # The keyboard and the clock, as in Turbo Pascal

    def key_pressed(self) -> bool:
        """In a loop that does nothing else, it rests a little. A key ends the rest."""
        when, seen = self._polled
        idle = self.now() - when < _TIGHT_LOOP and seen == self.frame()
        pressed = self.key_within(_REST if idle else 0)
        self._polled = (self.now(), None if pressed else self.frame())
        return pressed

    def delay(self, milliseconds: int) -> None:
        until = self.now() + milliseconds
        while self._wait(until) is not None:
            pass

    def read_ln(self) -> str:
        """Backspace takes back a character, and Esc the whole line."""
        line = ""
        while (event := self.read_event()) != ENTER:
            if event in (BACKSPACE, ESC):
                kept = line[:-1] if event == BACKSPACE else ""
                for _ in line[len(kept) :]:
                    self._rub_out()
                line = kept
            elif isinstance(event, Key | Paste):
                typed = event.character if isinstance(event, Key) else "".join(event.text.splitlines()[:1])
                typed = "".join(filter(str.isprintable, typed))[: _LONGEST_LINE - len(line)]
                self._put(typed)
                line += typed
        self._line_feed(self.wind_min.column)
        return line

    def _rub_out(self) -> None:
        column, row, width = self.where_x(), self.where_y(), self.wind_max.column - self.wind_min.column + 1
        self.goto_xy(*((column - 1, row) if column > 1 else (width, row - 1)))
        self.video.put(*self.cursor, " ", self.text_attr)

    def read_key(self) -> int:
        """One byte. An extended key takes two calls: 0, then its scan code."""
        while not self._typed_ahead:
            self._wait(None)
        code = self._typed_ahead.popleft()
        prefix = self.last_read if self.last_read == bytes([EXTENDED]) else b""
        self.last_read = prefix + bytes([code])
        return code

    # What the terminal's window adds

    def now(self) -> int:
        return self.backend.now()

    @property
    def has_unread_keys(self) -> bool:
        return bool(self._typed_ahead)

    def key_within(self, milliseconds: int) -> bool:
        """A Delay that a key cuts short. The key is left for ReadKey."""
        until = self.now() + milliseconds
        while not self._typed_ahead and self._wait(until) is not None:
            pass
        return self.has_unread_keys

    def read_event(self, until: int | None = None) -> Event | None:
        """Show the screen and wait for a whole key or another event; None once the clock reads `until`."""
        if self._typed_ahead:
            return self._read_whole_key()
        event = self._wait(until)
        if isinstance(event, Key):
            self._read_whole_key()  # its bytes do not tell of Shift, and the event does
        return event

    def _read_whole_key(self) -> Key:
        code = self.read_key()
        return Key(code, self.read_key()) if code == EXTENDED else Key(code)

    def glance(self) -> None:
        """Show the screen during work that takes real time, and let Ctrl+C break into it.

        Other events are kept for later. A virtual clock stands still, so a tape plays the same every time.
        """
        self.backend.show(self.frame())
        while (event := self.backend.wait(GLANCE)) is not None:
            if event == BREAK:
                self._postponed.clear()
                raise KeyboardInterrupt
            self._postponed.append(event)

    @property
    def postponed(self) -> tuple[Event, ...]:
        """What `glance` has kept, and the program has not read yet."""
        return tuple(self._postponed)

    def forget_keys(self) -> None:
        """Empty the keyboard's buffer."""
        self._typed_ahead.clear()
        self._postponed.clear()

    def fitted_mode(self, most: Size = MODE_80X25, least: Size = LEAST_FITTED) -> Size:
        """Enter a mode as near to `most` as the window allows, with the cursor hidden."""
        window = self.backend.window()
        self.text_mode(Size(*map(max, map(min, window, most), least)))
        self.cursor_shown = False
        self.least_window = least
        return self.mode

    @property
    def has_square_letters(self) -> bool:
        """A true VGA gets 50 lines by halving the letters. A terminal's stay tall."""
        return self.backend.dots() == SQUARE_LETTER and self.mode.rows >= MODE_80X50.rows

    def flatten(self) -> Size:
        """Keep just what the window shows, as a fitted mode: 40-column cells become two narrow ones.

        A dialog can then be drawn over any screen, in ordinary letters, and all of it is in view.
        """
        frame = self.frame()
        least = Size(*map(max, frame.least_window, LEAST_FITTED))
        if frame.pixels:
            self.fitted_mode(least=least)
            self.video.put_picture(frame.pixels)
            return self.mode
        view = viewport(frame, Size(*map(max, self.backend.window(), least)))
        self.text_mode(Size(len(view.columns) * view.cell_width, len(view.rows)))
        characters, attributes = zip(*(view.row_bytes(frame, row) for row in view.rows), strict=True)
        self.video.characters[:], self.video.attributes[:] = b"".join(characters), b"".join(attributes)
        self.cursor_shown = False
        self.least_window = least
        return self.mode

    def frame(self) -> Frame:
        return Frame(
            self.video.mode,
            bytes(self.video.characters),
            bytes(self.video.attributes),
            self.cursor if self.cursor_shown else None,
            self.spare_rows,
            self.focus or self.cursor,
            self.least_window,
            self.wants_mouse,
            self.pixels,
            self.wide_rows,
            self.bells,
            self.check_break,
        )

    def _wait(self, until: int | None) -> Event | None:
        self.before_wait()
        self.backend.show(self.frame())
        event = self._postponed.popleft() if self._postponed else self.backend.wait(until)
        if isinstance(event, Key):
            # Under the message that the window is too small, Ctrl+C is the only way out.
            if event == BREAK and (self.check_break or not self.backend.window().holds(self.least_window)):
                raise KeyboardInterrupt
            self._typed_ahead.extend(bytes(event))
        return event
