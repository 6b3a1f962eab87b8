"""A backend with no terminal: a virtual clock, and a blocking program stepped from outside.

The program has a thread of its own, but it and its driver never run at once, so every run is the same.
"""

import threading
from collections.abc import Callable
from time import monotonic

from retrolife.dos.backend import InputEnded
from retrolife.dos.crt import Crt
from retrolife.dos.events import GLANCE, Event, Mouse, Resize
from retrolife.dos.keyboard import BREAK
from retrolife.dos.video import BRAILLE, MODE_80X50, Frame, Size

EVENT_TIME = 1  # ms that pass before each event, and in each poll
_TIDYING_TIME = 5.0  # real seconds for a program to unwind once its input has ended


class Overdue(TimeoutError):
    """The wall clock passed the deadline."""


class Headless:
    """`start`, `send`, `advance`, `resize` and `close` are the driver's side; the rest is the Backend.

    Each returns once the program waits again or has ended, and raises whatever the program raised.
    """

    is_real_time = False

    def __init__(self, window: Size = MODE_80X50) -> None:
        self.frame = Crt(self).frame()
        self.status: int | None = None  # None until the program ends
        self.due: int | None = None  # when the waiting program wakes by itself
        self.deadline: float | None = None  # by time.monotonic
        self.tones = [0]  # all that the speaker has played while time passed; the last is the present one
        self._window = window
        self._now = self._horizon = 0
        self._event: Event | None = None
        self._error: BaseException | None = None
        self._thread: threading.Thread | None = None
        self._busy = self._input_ended = False
        self._programs_turn, self._drivers_turn = threading.Lock(), threading.Lock()
        self._programs_turn.acquire()
        self._drivers_turn.acquire()

    def start(self, program: Callable[[], int]) -> None:
        self._thread = threading.Thread(target=self._run, args=(program,), daemon=True)
        self._thread.start()
        self._resume()

    def send(self, event: Event) -> None:
        self.advance(EVENT_TIME)
        if self._thread and self._reaches_program(event):
            self._event = event
            self._resume()

    def advance(self, milliseconds: int) -> None:
        self._horizon = self._now + milliseconds
        if self.due is not None and self.due <= self._horizon:
            self._resume()
        self._now = self._horizon

    def resize(self, window: Size) -> None:
        self._window = window
        self.send(Resize())

    def close(self) -> None:
        """End the program, even one that never waits."""
        thread, self._thread = self._thread, None
        self._input_ended, self.due = True, None
        if thread is None:
            return
        if self._programs_turn.locked():
            self._programs_turn.release()
        thread.join(0 if self._busy else _TIDYING_TIME)
        if thread.is_alive():
            _interrupt(thread)
            thread.join(_TIDYING_TIME)

    def show(self, frame: Frame) -> None:
        if not self._input_ended:
            self.frame = frame

    def wait(self, until: int | None) -> Event | None:
        if until == GLANCE and not self._input_ended:
            return None
        self._listen()
        self.due = None if until is None else max(until, self._now + EVENT_TIME)
        while not self._input_ended:
            if self._event is not None:
                event, self._event = self._event, None
                return event
            if self.due is not None and self.due <= self._horizon:
                self._now = self.due
                return None
            self._drivers_turn.release()
            self._programs_turn.acquire()
        raise InputEnded

    def now(self) -> int:
        return self._now

    def window(self) -> Size:
        return self._window

    def dots(self) -> Size:
        return BRAILLE

    def copy(self, text: str) -> None:
        """A test leaves the system's clipboard alone."""

    def _listen(self) -> None:
        if self.frame.tone != self.tones[-1]:
            self.tones.append(self.frame.tone)

    def _reaches_program(self, event: Event) -> bool:
        """As on a terminal: no mouse unless it is wanted, and no input under the too-small message."""
        if isinstance(event, Resize) or event == BREAK:
            return True
        unwanted = isinstance(event, Mouse) and not self.frame.wants_mouse
        return self._window.holds(self.frame.least_window) and not unwanted

    def _run(self, program: Callable[[], int]) -> None:
        try:
            self._programs_turn.acquire()
            self.status = program()
        except InputEnded:
            return
        except BaseException as error:
            self._error = error
        self._listen()
        self.due = None
        if not self._input_ended:
            self._drivers_turn.release()

    def _resume(self) -> None:
        patience = -1 if self.deadline is None else max(0, self.deadline - monotonic())
        self._busy = True
        self._programs_turn.release()
        if not self._drivers_turn.acquire(timeout=patience):
            self.close()
            raise Overdue("the program was still busy when the time limit ran out")
        self._busy = False
        if self._error or self.status is not None:
            self.close()
        if self._error:
            raise self._error


def _interrupt(thread: threading.Thread) -> None:
    """Raise InputEnded in a running thread. Python offers this only through its C API."""
    import ctypes

    ctypes.pythonapi.PyThreadState_SetAsyncExc(
        ctypes.c_ulong(thread.ident or 0), ctypes.py_object(InputEnded)
    )
