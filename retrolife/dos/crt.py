"""Turbo Pascal's Crt unit, and the little that today's windows add to it."""

from collections import deque
from collections.abc import Callable

from retrolife.dos.backend import Backend
from retrolife.dos.events import GLANCE, Event, Paste
from retrolife.dos.keyboard import BACKSPACE, BREAK, ENTER, ESC, EXTENDED, Key
from retrolife.dos.screen import Console
from retrolife.dos.surface import Surface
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
)
from retrolife.dos.viewport import viewport

_LONGEST_LINE = 126  # the size of ReadLn's buffer
_TIGHT_LOOP, _REST = 2, 10  # ms


class Crt(Console):
    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self.wants_mouse = True
        self.check_break = True  # as Crt's CheckBreak; when it is off, Ctrl+C and Ctrl+Z are ordinary keys
        self.last_read = b""  # the bytes ReadKey gave for the latest key
        self.before_wait: Callable[[], None] = lambda: None  # for a program that does not know of windows
        self._polled: tuple[int, Frame | None] = (0, None)
        self._typed_ahead: deque[int] = deque()
        self._postponed: deque[Event] = deque()
        super().__init__()

    def text_mode(self, mode: Size) -> None:
        super().text_mode(mode)
        self.spare_rows: tuple[int, ...] = ()
        self.focus: Position | None = None  # None follows the cursor
        self.least_window = LEAST_TO_PAN
        self.pixels: Pixels | None = None
        self.wide_rows = 0
        self.buttons: dict[Position, Key] = {}  # a click on one of these cells stands for a key
        self.takes_files = False  # whether this screen may be sent a Dropped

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
        self._put_at_cursor(" ")

    def read_key(self) -> int:
        """One byte. An extended key takes two calls: 0, then its scan code."""
        while not self._typed_ahead:
            self._wait(None)
        code = self._typed_ahead.popleft()
        prefix = self.last_read if self.last_read == bytes([EXTENDED]) else b""
        self.last_read = prefix + bytes([code])
        return code

    def read_character(self) -> str:
        code = self.read_key()
        is_scan_code = len(self.last_read) == 2
        return chr(code) if is_scan_code else bytes([code]).decode("cp866")

    # What the terminal's window adds

    def now(self) -> int:
        return self.backend.now()

    @property
    def is_real_time(self) -> bool:
        return self.backend.is_real_time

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

    def hand_over(self, other: "Crt", is_wanted: Callable[[Event], object] = lambda _: True) -> None:
        """Have another reader of the same keyboard get what `glance` has kept. The rest is lost."""
        other._postponed += filter(is_wanted, self._postponed)
        self._postponed.clear()

    def press(self, key: Key) -> None:
        """Put it in the keyboard's buffer."""
        self._typed_ahead.extend(bytes(key))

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
        if frame.graphics:
            from retrolife.dos.scaling import in_standard_colours, monitor_size, resized

            columns, rows = self.fitted_mode(least=least)
            picture = resized(frame.graphics, monitor_size(Size(columns, 2 * rows)))
            self.video.put_picture(in_standard_colours(picture))
            return self.mode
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
            self.cursor if self.cursor_shown and not self.surface else None,
            self.spare_rows,
            self.focus or self.cursor,
            self.least_window,
            self.wants_mouse,
            self.pixels,
            self.wide_rows,
            self.bells,
            self.check_break,
            self.surface.picture() if self.surface else None,
            self.tone,
        )

    def restore(self, frame: Frame) -> None:
        """Put back what a frame shows, text or graphics. The speaker and the keyboard stay as they are."""
        self.text_mode(frame.mode)
        self.video.characters[:], self.video.attributes[:] = frame.characters, frame.attributes
        self.cursor, self.cursor_shown = frame.cursor or self.cursor, frame.cursor is not None
        self.spare_rows, self.focus, self.least_window = frame.spare_rows, frame.focus, frame.least_window
        self.pixels, self.wide_rows = frame.pixels, frame.wide_rows
        self.surface = Surface.of(frame.graphics) if frame.graphics else None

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
