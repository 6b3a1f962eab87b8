"""The Backend for a Windows console."""

from collections import deque
from time import perf_counter
from typing import Protocol

from retrolife.backends.terminal.decoder import LONGEST_PASTE
from retrolife.backends.terminal.output.display import Display
from retrolife.backends.terminal.output.painter import CLEAR, SHOW_CURSOR
from retrolife.backends.terminal.output.screen import PAINT_EVERY, TerminalScreen
from retrolife.backends.terminal.probe import Abilities
from retrolife.backends.windows.records import Record, Translator
from retrolife.dos.events import Event, Paste, Resize
from retrolife.dos.keyboard import NAMED
from retrolife.dos.video import Frame, Size

# The second screen, and no wrapping at the right edge.
_ENTER, _LEAVE = "\x1b[?1049h\x1b[?7l", "\x1b[?7h\x1b[?1049l"
_SIZE_CHECK_EVERY = 0.25  # seconds; a window that changes within its buffer sends no record
_AT_ONCE = 0.1  # seconds; what gathered for longer may have been typed ahead
_PASTE_PAUSE = 0.02  # a long paste comes in pieces
_PASTE_PIECE = 16  # records
_PASTE_KEY = NAMED["Ctrl+V"]


class ConsoleCalls(Protocol):
    """As `console.Console`, which only Windows can import."""

    def make_raw(self) -> None: ...

    def take_mouse(self, wanted: bool) -> None: ...

    def restore(self, last_words: str) -> None: ...

    def write(self, text: str) -> None: ...

    def copy(self, text: str) -> None: ...

    def copied(self) -> str: ...

    def size(self) -> Size: ...

    def read(self, timeout: float) -> list[Record]: ...


class ConsoleBackend:
    """The backend on a Windows console. It has no job control, so Ctrl+Z is an ordinary key, as in DOS."""

    is_real_time = True

    def __init__(self, console: ConsoleCalls, display: Display) -> None:
        self._console = console
        self._screen = TerminalScreen(display, console.size(), reports_viewport=False, switches_mouse=False)
        self._translator = Translator()
        self._events: deque[Event] = deque()
        self._taken_over = self._has_mouse = self._in_text_editor = False
        self._started = self._painted_at = perf_counter()
        self._read_at = float("-inf")

    def take_over(self) -> None:
        self._console.make_raw()
        self._taken_over = True
        self._console.write(_ENTER)

    def give_back(self) -> None:
        if self._taken_over:
            self._taken_over = False
            self._console.restore(CLEAR + _LEAVE + SHOW_CURSOR)

    def show(self, frame: Frame) -> None:
        if frame.wants_mouse != self._has_mouse:
            self._has_mouse = frame.wants_mouse
            self._console.take_mouse(frame.wants_mouse)
        self._in_text_editor = self._translator.in_text_editor = not frame.check_break
        self._screen.show(frame)

    def wait(self, until: int | None) -> Event | None:
        listened = False
        while True:
            if not self._events and (size := self._console.size()) != self._screen.window:
                self._screen.start_again(size, Abilities())
                return Resize()
            self._paint_if_due(until)
            if self._events:
                if event := self._screen.admitted(self._events.popleft()):
                    return self._pasted() if event == _PASTE_KEY and self._in_text_editor else event
                continue
            if listened and until is not None and self.now() >= until:
                return None
            left = _SIZE_CHECK_EVERY if until is None else self._started + until / 1000 - perf_counter()
            self._listen(min(left, _SIZE_CHECK_EVERY))
            listened = True

    def now(self) -> int:
        return int((perf_counter() - self._started) * 1000)

    def window(self) -> Size:
        return self._screen.window

    def dots(self) -> Size:
        return self._screen.dots

    def copy(self, text: str) -> None:
        self._console.copy(text)

    def _pasted(self) -> Event:
        """What Ctrl+V pastes. Windows Terminal takes that key itself; the plain console passes it on."""
        text = self._console.copied()[:LONGEST_PASTE]
        return Paste(text) if text else _PASTE_KEY

    def _paint_if_due(self, until: int | None) -> None:
        """A frame is dropped when the next is soon to come."""
        due = self._painted_at + PAINT_EVERY
        is_brief = self._screen.shows_graphics and until is not None and self._started + until / 1000 < due
        hurried = (self._events or is_brief) and perf_counter() < due
        if self._screen.stale and not hurried:
            self._console.write(self._screen.update())
            self._painted_at = perf_counter()

    def _listen(self, timeout: float) -> None:
        at_once = perf_counter() - self._read_at < _AT_ONCE
        records = self._console.read(timeout)
        if len(records) >= _PASTE_PIECE:
            while more := self._console.read(_PASTE_PAUSE):
                records += more
        self._read_at = perf_counter()
        self._events += self._translator.events(records, at_once=at_once)
