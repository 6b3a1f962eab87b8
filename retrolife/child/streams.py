"""The console of a program whose input or output is redirected: two streams of plain text."""

import threading
from collections import deque
from collections.abc import Callable
from itertools import cycle

from retrolife.child.protocol import Printed
from retrolife.child.scripted import POLLS
from retrolife.dos.screen import Console
from retrolife.dos.video import Position

_KEYS_AFTER_THE_END = "\r\x1b"  # most loops that wait for a key wait for one of these
_PIECE = 4096  # characters in a message


class Streams(Console):
    """`read` gives some whole lines, or none at the end. What is only drawn goes on an unseen screen."""

    def __init__(
        self,
        read: Callable[[], str],
        put: Callable[[str], None],
        put_error: Callable[[str], None],
        sleep: Callable[[int], object],
    ) -> None:
        super().__init__()
        self.read, self.put, self.put_error, self._sleep = read, put, put_error, sleep
        self._lines: deque[str] = deque()  # without their ends
        self._has_ended = False
        self._last_keys, self._polls = cycle(_KEYS_AFTER_THE_END), 0

    def write(self, text: str) -> None:
        """Nothing wraps. The cursor keeps to its row, for a program that lines text up by WhereX."""
        self.put(text.replace("\r\n", "\n"))
        _, line_end, rest = text.rpartition("\n")
        column = self.wind_min.column if line_end else self.cursor.column
        self.cursor = Position(min(column + len(rest), self.wind_max.column), self.cursor.row)

    def read_ln(self) -> str | None:  # type: ignore[override, unused-ignore]
        """None at the end of the input."""
        if not self._lines and not self._has_ended:
            text = self.read().replace("\r\n", "\n")
            self._has_ended = not text
            self._lines += text.removesuffix("\n").split("\n") if text else ()
        return self._lines.popleft() if self._lines else None

    def read_character(self) -> str:
        """The input's next character. A line's end is Enter."""
        line, self._polls = self.read_ln(), 0
        if line is None:
            return next(self._last_keys)
        if line:
            self._lines.appendleft(line[1:])
        return line[:1] or "\r"

    def key_pressed(self) -> bool:
        """A key comes after a few polls, so that neither waiting for one nor discarding them is endless."""
        self._polls += 1
        return self._polls >= POLLS

    def delay(self, milliseconds: int) -> None:
        self._sleep(milliseconds)


class Printer:
    """In the child: gathers redirected output into few messages. Any thread may flush it."""

    def __init__(self, send: Callable[[Printed], None]) -> None:
        self._send, self._lock = send, threading.RLock()
        self._held = ""

    def put(self, text: str) -> None:
        with self._lock:
            self._held += text
            if len(self._held) >= _PIECE:
                self.flush()

    def put_error(self, text: str) -> None:
        with self._lock:
            self.flush()
            self._send_pieces(text, is_error=True)

    def flush(self) -> None:
        with self._lock:
            text, self._held = self._held, ""
            self._send_pieces(text, is_error=False)

    def _send_pieces(self, text: str, *, is_error: bool) -> None:
        for start in range(0, len(text), _PIECE):
            self._send(Printed(text[start : start + _PIECE], is_error))
