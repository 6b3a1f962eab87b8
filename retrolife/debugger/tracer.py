"""Following a program that is compiled to call `step` before each statement, and pausing it at its goal."""

import os
import sys
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from threading import get_ident
from time import monotonic
from traceback import walk_tb
from types import FrameType

from retrolife.child.protocol import Aim
from retrolife.debugger.history import History
from retrolife.debugger.inspector import Inspector, Kind, Moment, NoValue, Step

# Without a look at the keyboard, before a loop is suspected of being endless. Steps are counted, and not
# seconds, so that the pause comes at the same place on any computer.
PATIENCE = 1_000_000
_GROWTH = 4  # of that, each time that the pupil goes on all the same
_ENDLESS_TURNS = 1000  # of a loop that is known to be endless
_BUSY = 0.05  # seconds between askings whether Ctrl+C has been pressed
_STEPS_A_LOOK = 16  # at the clock
_OWN_DEPTH = 200  # calls that a pause may need, beyond the program's deepest


@dataclass(slots=True)
class _Call:
    frame: FrameType | None
    depth: int
    number: int
    line: int = 0
    turned: int = 0  # the line of a loop that has just turned; the next statement is a step even on that line
    turns: int = 0


class Tracer:
    """`wait` tells the parent why the program has paused, and returns when it may go on."""

    inspector: Inspector

    def __init__(self, wait: Callable[[str], object]) -> None:
        self.history = History()
        self.is_awake = False  # until the first `aim`
        self._wait, self._thread = wait, get_ident()
        self._calls: list[_Call] = []  # those under way, and any that have ended since the last step
        self._depths: dict[FrameType | None, int] = {}
        self._nowhere = self._top = _Call(None, -1, 0)
        self._count = self._calls_made = self._rested = 0
        self._patience, self._asked_at = PATIENCE, 0.0
        self._loop_depth: int | None = None  # at which a long run is about to be paused
        self._breaks: dict[int, str] = {}  # the condition for each line, if it has one
        self._endless_line: int | None = None
        self._is_goal: Callable[[Step], bool] = lambda _: True
        if sys.platform != "win32" and hasattr(os, "register_at_fork"):  # only this process may pause
            os.register_at_fork(after_in_child=self._sleep)

    def moment(self, number: int) -> Moment:
        step = self.history[number]
        is_now = number == self._count and step.call == self._top.number
        return self.inspector.moment(step, self._top.frame if is_now else None)

    def aim(self, aim: Aim) -> int | None:
        """The kept step that is the goal, if there is one. Otherwise the program will pause when it comes."""
        history, self.is_awake = self.history, True
        if aim.how == "back":
            return history.back_over(aim.step) or history.first
        wanted = [(aim.to_line, aim.condition)] if aim.to_line else []
        wanted += [(line, "") for line in aim.breakpoints]
        stops = self.inspector.stops if wanted else []
        self._breaks = {
            stops[at]: when for line, when in wanted if (at := bisect_left(stops, line)) < len(stops)
        }
        self._endless_line, self._loop_depth = aim.endless_line, None
        self._is_goal = _over(history[aim.step]) if aim.how == "over" else lambda _: aim.how == "into"
        self.rest()
        onward = enumerate(history.after(aim.step), aim.step + 1)
        return next((number for number, step in onward if self._stops_at(step, number)), None)

    @contextmanager
    def asleep(self) -> Iterator[None]:
        was_awake, self.is_awake = self.is_awake, False
        try:
            yield
        finally:
            self.is_awake = was_awake

    def _sleep(self) -> None:
        self.is_awake, self._top = False, self._nowhere

    def rest(self) -> None:
        """The program has looked at the keyboard or the clock, so it is not stuck."""
        self._rested, self._loop_depth = self._count, None

    # What the program calls

    def step(self, line: int) -> None:
        """Statements that follow each other on one line are one step."""
        frame, call = sys._getframe(1), self._top
        if frame is not call.frame:
            call = self._call_of(frame)
        if (line != call.line or call.turned) and call is not self._nowhere:
            kind: Kind = "turn" if call.turned == line else "plain"
            call.line, call.turned = line, 0
            self._take(call, self.inspector.state(frame, line), kind)

    def turn(self, line: int) -> None:
        """Of the loop that begins on this line."""
        call = self._call_of(sys._getframe(1))
        call.turned = line
        if line == self._endless_line and call is not self._nowhere:
            call.turns += 1
            if call.turns >= _ENDLESS_TURNS:
                self._loop_depth = call.depth

    def leave(self, frame: FrameType, state: Callable[[int], object]) -> None:
        """A last step, for a language that has no `end`. `state` is given its line."""
        call = self._call_of(frame)
        if call is not self._nowhere:
            if call.line:
                self._take(call, state(call.line), "last")
            self._return_to(call.depth - 1)  # a frame that is held keeps its unclosed files open

    # What the server calls

    def fail(self, error: BaseException) -> None:
        """Have the last step be that of the call which raised it, with the values that it had then.

        Steps that were made since, as in a `finally` or an exit procedure, are forgotten.
        """
        history, places = self.history, list(walk_tb(error.__traceback__))
        if not history.steps:
            return
        hook = next((at for at, (frame, _) in enumerate(places) if frame.f_globals is globals()), None)
        if hook and places[hook - 1][0] not in self._depths:  # the stack ran out before its first step
            del places[hook - 1 :]
        steps = enumerate(history.steps, history.first)
        latest = {(id(step.code), step.line): number for number, step in steps if step.kind != "last"}
        for frame, line in reversed(places):
            stop = self.inspector.stop_for(max(line or 0, 0))
            number = latest.get((id(frame.f_code), stop))
            if frame in self._depths and (self._calls[self._depths[frame]].line == stop or not number):
                with suppress(MemoryError):
                    self._record_again(frame, stop)
                return
            if number:
                history.end_at(number)
                self._count = number
                self._return_to(-1)
                return

    def _record_again(self, frame: FrameType, line: int) -> None:
        """Unless the last step is this one, and nothing has changed."""
        call, last = self._call_of(frame), self.history.steps[-1]
        self.inspector.change_frame()
        call.line = line or call.line  # it may be one that has no step, such as an `import`
        state = self.inspector.state(frame, call.line)
        if (last.call, last.line) != (call.number, call.line) or not self.inspector.repeats(
            state, last.state
        ):
            self._record(call, state, "plain")

    def _call_of(self, frame: FrameType) -> _Call:
        if frame is self._top.frame:
            return self._top
        if not self.is_awake:
            return self._nowhere
        if get_ident() != self._thread:  # it is not followed, but may change any value
            self.inspector.change_frame()
            return self._nowhere
        known: FrameType | None = frame
        while known and known not in self._depths:
            known = known.f_back
        self._return_to(self._depths.get(known, -1))
        if known is not frame:
            self._calls_made += 1
            self._top = _Call(frame, len(self._calls), self._calls_made)
            self._depths[frame] = self._top.depth
            self._calls.append(self._top)
        return self._top

    def _return_to(self, depth: int) -> None:
        while len(self._calls) > depth + 1:
            del self._depths[self._calls.pop().frame]
        self._top = self._calls[-1] if self._calls else self._nowhere
        self.inspector.change_frame()

    def _record(self, call: _Call, state: object, kind: Kind) -> Step:
        assert call.frame
        step = Step(call.line, call.depth, call.number, call.frame.f_code, state, self.inspector.spent, kind)
        self.history.add(step)
        self._count += 1
        return step

    def _stops_at(self, step: Step, number: int) -> bool:
        if step.line in self._breaks and step.kind != "last":
            return self._holds(self._breaks[step.line], number) or self._is_goal(step)
        return self._is_goal(step)

    def _holds(self, condition: str, number: int) -> bool:
        try:
            return not condition or bool(self.moment(number).evaluate(condition).is_true)
        except NoValue:
            return False

    def _take(self, call: _Call, state: object, kind: Kind) -> None:
        step = self._record(call, state, kind)
        if self._stops_at(step, self._count):
            self._pause("goal")
        elif self._loop_depth is not None and step.depth <= self._loop_depth:
            self._patience *= _GROWTH
            self._pause("endless")
        elif not self._count % _STEPS_A_LOOK:
            self._look_around(step)

    def _look_around(self, step: Step) -> None:
        """A loop is in the outermost call that is at work, and not in those that it makes."""
        overdue = self._count - self._rested - self._patience
        if overdue >= 0 and self._loop_depth is None:
            self._loop_depth = min(one.depth for one in self.history.steps[-self._patience // 2 :])
        elif overdue >= len(self.history.steps):  # that call has not come back
            self._loop_depth = step.depth
        if monotonic() - self._asked_at > _BUSY:
            self._pause("busy")

    def _pause(self, reason: str) -> None:
        with more_depth(_OWN_DEPTH):
            self._wait(reason)
        self._asked_at = monotonic()


@contextmanager
def more_depth(calls: int) -> Iterator[None]:
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + calls)
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


def _over(start: Step) -> Callable[[Step], bool]:
    """Another line of the same call, or else whatever comes after that call."""
    return lambda step: step.line != start.line if step.call == start.call else step.depth <= start.depth
