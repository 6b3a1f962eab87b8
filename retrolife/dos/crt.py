"""Turbo Pascal's Crt unit, and the little that today's windows add to it."""

from collections import deque

from retrolife.dos.backend import Backend
from retrolife.dos.colours import BLINK, NORMAL
from retrolife.dos.events import Event
from retrolife.dos.keyboard import BREAK, EXTENDED, Key
from retrolife.dos.video import (
    LEAST_FITTED,
    LEAST_TO_PAN,
    MODE_80X25,
    Frame,
    Pixels,
    Position,
    Size,
    VideoMemory,
)
from retrolife.dos.viewport import viewport


class Crt:
    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self.wants_mouse = True
        self.last_read = b""  # the bytes ReadKey gave for the latest key
        self._typed_ahead: deque[int] = deque()
        self.text_mode(MODE_80X25)

    # The screen, as in Turbo Pascal

    def text_mode(self, mode: Size) -> None:
        self.video = VideoMemory(mode)
        self.text_attr = NORMAL
        self.cursor = Position(1, 1)
        self.cursor_shown = True
        self.spare_rows: tuple[int, ...] = ()
        self.focus: Position | None = None  # None follows the cursor
        self.least_window = LEAST_TO_PAN
        self.pixels: Pixels | None = None
        self.wide_rows = 0

    @property
    def mode(self) -> Size:
        return self.video.mode

    def text_color(self, colour: int) -> None:
        """Adding BLINK to the colour makes it blink; leaving it out stops that."""
        self.text_attr = self.text_attr & 0x70 | colour & 0x0F | (BLINK if colour > 0x0F else 0)

    def text_background(self, colour: int) -> None:
        self.text_attr = self.text_attr & 0x8F | (colour & 7) << 4

    def clr_scr(self) -> None:
        self.video.clear(self.text_attr)
        self.cursor = Position(1, 1)

    def goto_xy(self, column: int, row: int) -> None:
        if 1 <= column <= self.mode.columns and 1 <= row <= self.mode.rows:
            self.cursor = Position(column, row)

    def write(self, text: str) -> None:
        """Wraps at once after the last column, and scrolls from the bottom-right cell."""
        while text:
            column, row = self.cursor
            room = self.mode.columns - column + 1
            self.video.put(column, row, text[:room], self.text_attr)
            if len(text) < room:
                self.cursor = Position(column + len(text), row)
            else:
                self.write_ln()
            text = text[room:]

    def write_ln(self, text: str = "") -> None:
        self.write(text)
        if self.cursor.row == self.mode.rows:
            self.video.scroll_up(self.text_attr)
        self.cursor = Position(1, min(self.cursor.row + 1, self.mode.rows))

    # The keyboard, as in Turbo Pascal

    def key_pressed(self) -> bool:
        while not self._typed_ahead and self._wait(self.now()) is not None:
            pass
        return bool(self._typed_ahead)

    def read_key(self) -> int:
        """One byte. An extended key takes two calls: 0, then its scan code."""
        while not self._typed_ahead:
            self._wait(None)
        code = self._typed_ahead.popleft()
        prefix = self.last_read if self.last_read == bytes([EXTENDED]) else b""
        self.last_read = prefix + bytes([code])
        return code

    # What the window adds

    def now(self) -> int:
        return self.backend.now()

    def read_event(self, until: int | None = None) -> Event | None:
        """Show the screen and wait for a whole key or another event; None once the clock reads `until`."""
        if not self._typed_ahead:
            event = self._wait(until)
            if not isinstance(event, Key):
                return event
        code = self.read_key()
        return Key(code, self.read_key()) if code == EXTENDED else Key(code)

    def fitted_mode(self, most: Size = MODE_80X25, least: Size = LEAST_FITTED) -> Size:
        """Enter a mode as near to `most` as the window allows, with the cursor hidden."""
        window = self.backend.window()
        self.text_mode(Size(*map(max, map(min, window, most), least)))
        self.cursor_shown = False
        self.least_window = least
        return self.mode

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
        )

    def _wait(self, until: int | None) -> Event | None:
        self.backend.show(self.frame())
        event = self.backend.wait(until)
        if isinstance(event, Key):
            if event == BREAK:  # Crt's CheckBreak
                raise KeyboardInterrupt
            self._typed_ahead.extend(bytes(event))
        return event
