"""In the child, in a browser: the time limit, kept without threads. The worker sends a signal at each tick.

What lets no signal in meets the later limit that the parent keeps.
"""

import signal
from collections.abc import Callable
from math import inf
from traceback import walk_stack
from types import FrameType

from retrolife.child.stopwatch import Stopwatch
from retrolife.child.watchdog import Overdue

_SLOWNESS = 3  # times the usual limit, since WebAssembly is slower
_GRACE = 0.3  # seconds after the limit, in which calls that are not to blame return
LIBRARY = ("/lib/", "<")


class LoopWatchdog:
    """Stands for the Watchdog."""

    def __init__(self, overdue: Overdue, meanwhile: Callable[[], None]) -> None:
        self._overdue, self._meanwhile = overdue, meanwhile
        self._stopwatch, self._limit = Stopwatch(), inf
        self._is_looking = False
        self._stack_at_deadline: list[FrameType] = []
        signal.signal(signal.SIGPROF, self._tick)

    def arm(self, seconds: float, by_the_clock: float) -> None:
        self._stopwatch.restart()
        self._limit, self._stack_at_deadline = seconds * _SLOWNESS, []

    def disarm(self) -> None:
        self._limit = inf

    def _tick(self, _: int, frame: FrameType | None) -> None:
        if frame and self._limit < inf and not self._is_looking:
            self._is_looking = True
            try:
                self._look(frame)
            finally:
                self._is_looking = False

    def _look(self, frame: FrameType) -> None:
        if not frame.f_code.co_filename.startswith(LIBRARY):  # ours may be in the middle of a change
            self._meanwhile()
        if (late := self._stopwatch.read() - self._limit) > 0:
            stack = [caller for caller, _ in walk_stack(frame)]
            self._stack_at_deadline = self._stack_at_deadline or stack
            if late > _GRACE:
                self._overdue(next((each for each in stack if each in self._stack_at_deadline), None), "time")
