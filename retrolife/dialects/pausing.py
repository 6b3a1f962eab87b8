"""The parent's side of a program under the debugger. `run`, `call` and `go_on` raise Pause when it pauses."""

from collections.abc import Sequence
from typing import NamedTuple

from retrolife.child import protocol
from retrolife.child.fault import Fault, stopped
from retrolife.dialects.pascal.runner import PascalRunner
from retrolife.dialects.python.runner import PythonRunner
from retrolife.dialects.runner import Pause, Reason
from retrolife.dialects.served import ServedRunner
from retrolife.dos.screen import Console

_MOST_SIGHTINGS = 1000


class Sight(NamedTuple):
    """All that there is to see at one step."""

    place: protocol.Seen
    values: list[protocol.Shown]  # the watches, and then the variables
    boards: list[protocol.Cells]
    calls: list[protocol.Called]
    output: str  # of a call that has no screen


class PausingRunner(ServedRunner):
    is_debugged = True
    is_interrupted = False  # it is to pause as soon as it can
    console: Console
    _held: protocol.Event | None = None  # that the child waits to have answered
    _sightings: list[protocol.Sighting]

    @property
    def is_alive(self) -> bool:
        """It can be looked at, even if its program has ended."""
        return self._conversation is not None

    def aim(self, aim: protocol.Aim) -> int | None:
        """The kept step that this leads to. If there is none, the program must go on."""
        match self._aside(aim).values:
            case [int(step)]:
                return step
        return None

    def look(self, step: int, watches: Sequence[str], *, has_calls: bool = False) -> Sight | None:
        """None if the program has made no step."""
        self._sightings = seen = list[protocol.Sighting]()
        output = self._aside(protocol.Look(step, list(watches), has_calls)).output
        if not (seen and isinstance(place := seen[0], protocol.Seen)):
            return None
        return Sight(
            place,
            [one for one in seen if isinstance(one, protocol.Shown)],
            [one for one in seen if isinstance(one, protocol.Cells) and one.rows],
            [one for one in seen if isinstance(one, protocol.Called)],
            output,
        )

    def start(self, aim: protocol.Aim) -> None:
        """As `run`."""
        self._open()
        self.aim(aim)
        self._run(self.console)

    def go_on(self) -> None:
        """Until the run or the call ends."""
        held, self._held, self.is_interrupted = self._held, None, False
        if isinstance(held, protocol.Paused):
            self._send(protocol.Answer(None))
        elif held:
            self._take(held, self.console)
        self._result(self._limits.run, self.console)

    def _aside(self, request: protocol.Aside) -> protocol.Done:
        self._send(request)
        return self._result(self._limits.run, self.console)

    def _take(self, event: protocol.Event, console: Console | None) -> None:
        if isinstance(event, protocol.Sighting):
            self._sightings.append(event)
            if len(self._sightings) > _MOST_SIGHTINGS:
                raise stopped("crash")
        elif isinstance(event, protocol.Paused) and event.reason != "busy":
            self._pause(event, "endless" if event.reason == "endless" else "goal")
        elif self.is_interrupted and protocol.pauses(event):
            self._pause(event, "interrupted")
        elif isinstance(event, protocol.Paused):
            self._send(protocol.Answer(None))
        else:
            try:
                super()._take(event, console)
            except KeyboardInterrupt:  # at a wait for a key, which will begin again
                self._pause(event, "interrupted")

    def _pause(self, event: protocol.Event, reason: Reason) -> None:
        self._held = event
        raise Pause(reason)

    def _survives(self, fault: Fault) -> bool:
        return fault.kind not in ("time", "output", "crash")


class PausingPascal(PausingRunner, PascalRunner):
    pass


class PausingPython(PausingRunner, PythonRunner):
    pass
