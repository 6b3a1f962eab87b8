"""In the child, in a browser: the time limit, kept without threads.

What is no loop in their code, such as 9**9**9, meets the later limit that the parent keeps.
"""

import sys
from collections.abc import Callable
from math import inf
from traceback import walk_stack
from types import CodeType, FrameType

from retrolife.child.stopwatch import Stopwatch
from retrolife.child.watchdog import Overdue

_SLOWNESS = 3  # times the usual limit, since WebAssembly is slower
_TURNS_A_LOOK = 64
_GRACE = 0.3  # seconds after the limit, in which calls that are not to blame return
_LIBRARY = ("/lib/", "<")


class LoopWatchdog:
    """Stands for the Watchdog. Python calls it at every turn of a loop in the pupil's files."""

    def __init__(self, overdue: Overdue, meanwhile: Callable[[], None]) -> None:
        self._overdue, self._meanwhile = overdue, meanwhile
        self._stopwatch, self._limit = Stopwatch(), inf
        self._turns = 0
        self._stack_at_deadline: list[FrameType] = []
        self._monitoring = monitoring = sys.monitoring  # type: ignore[attr-defined, unused-ignore]
        monitoring.use_tool_id(monitoring.DEBUGGER_ID, "retrolife")
        monitoring.register_callback(monitoring.DEBUGGER_ID, monitoring.events.JUMP, self._jumped)
        monitoring.set_events(monitoring.DEBUGGER_ID, monitoring.events.JUMP)

    def arm(self, seconds: float, by_the_clock: float) -> None:
        self._limit, self._stack_at_deadline = seconds * _SLOWNESS, []
        self._stopwatch.restart()

    def disarm(self) -> None:
        self._limit = inf

    def _jumped(self, code: CodeType, source: int, target: int) -> object:
        self._turns += 1
        if self._turns % _TURNS_A_LOOK:
            return None
        if target > source or code.co_filename.startswith(_LIBRARY):
            self._turns -= 1  # so that the next jump is looked at
            return self._monitoring.DISABLE
        self._meanwhile()
        if (late := self._stopwatch.read() - self._limit) > 0:
            stack = [frame for frame, _ in walk_stack(sys._getframe(1))]
            self._stack_at_deadline = self._stack_at_deadline or stack
            if late > _GRACE:
                stuck = next((frame for frame in stack if frame in self._stack_at_deadline), None)
                self._overdue(stuck, "time")
        return None
