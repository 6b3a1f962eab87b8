"""In the child: doing as each request asks, and reporting what happened. It knows no right answers."""

import os
import sys
import threading
from abc import ABC, abstractmethod
from contextlib import suppress
from math import inf
from time import monotonic
from traceback import walk_stack
from types import FrameType
from typing import TYPE_CHECKING, Any, NoReturn

from retrolife.child import protocol
from retrolife.child.limits import LimitKind, Limits, output_of
from retrolife.child.loop_watchdog import LoopWatchdog
from retrolife.child.mirror import Mirror, pieces
from retrolife.child.pipe import OwnScreen, Pipe, attach
from retrolife.child.streams import Printer, Streams
from retrolife.child.watchdog import Watchdog, lifetime_spent, limit_resources
from retrolife.dos.calls import CALLS
from retrolife.dos.video import MODE_40X25

if TYPE_CHECKING:
    from retrolife.debugger.tracer import Tracer

_OUTPUT_KEPT = 400  # characters
_TICK = 0.05  # seconds between sendings of files and redirected output, while the program is busy
_SLOWEST_CLOCK = 4  # times a step's processor time, for which it may run by the clock
SPENT = 1 / 8  # of its memory or its lifetime, after which a child takes no other program
_MOST_PROGRAMS = 40  # each stands on the stack of the one before


class WantsKeyboard(BaseException):
    """From a call that waits for a key which cannot come. A pupil's `except Exception` does not catch it."""


class Server(ABC):
    """A language fills in the abstract methods. Those that run the program are called within its limits."""

    def __init__(self, pipe: Pipe, opening: protocol.Open) -> None:
        self._pipe, self._opening, self._limits = pipe, opening, Limits(*opening.limits)
        self._folder = os.getcwd()
        self._mirror: Mirror | None = None  # in a whole run that has the files beside its source
        self._printer = Printer(pipe.send)
        self._ticked, self._programs_left = 0.0, _MOST_PROGRAMS
        self._tracer: Tracer | None = None
        if opening.is_debugged:
            self._start_debugger()
        self._begin(opening)
        if sys.platform == "emscripten":
            self._watchdog: Watchdog | LoopWatchdog = LoopWatchdog(self._overdue, self._meanwhile)
        else:
            self._watchdog = Watchdog(self._limits, self._overdue, self._meanwhile)

    @abstractmethod
    def _clear(self) -> bool:
        """Leave no trace of the program. False if this process will not do for another."""

    @abstractmethod
    def _load(self, request: protocol.Load) -> list[str]:
        """Load the definitions, and send a `Declared` for each. Gives the steps that can be called."""

    @abstractmethod
    def _forget(self) -> None:
        """Put the program's variables back as they were once it was loaded."""

    @abstractmethod
    def _call(self, request: protocol.Call) -> object:
        """Add each call's result to `_values` as it comes. Gives the given board, if the calls changed it."""

    @abstractmethod
    def _compile(self) -> None:
        """Make the whole program ready for `_run`."""

    @abstractmethod
    def _run(self) -> int:
        """Run the whole program, and give its exit status."""

    @abstractmethod
    def _flush_files(self) -> None:
        """Write out the files that the program keeps open."""

    @abstractmethod
    def _failure(self, error: BaseException) -> protocol.Failed:
        """The message for whatever the methods above raise. WantsKeyboard's kind is "input"."""

    @abstractmethod
    def _line_of(self, frame: FrameType) -> int | None:
        """The line to blame for a frame that has met a limit; None if the frame is not the program's."""

    def serve(self) -> NoReturn:
        attach(self._perform, self._send_everything)
        limit_resources(self._limits)
        self._pipe.leave = self._leave
        self._serve_program()

    def _open(self) -> None:
        """Make ready for the program that `_opening` holds."""
        self._streams: Streams | None = None  # in a whole run that is redirected
        self._waiting = threading.RLock()  # for an answer; a program may have threads
        self._reserve = bytes(1 << 22)  # given up when memory runs out, so that we can say so
        self._programs_left -= 1

    def _leave(self) -> NoReturn:
        """The next program is served from here, so this one never goes on."""
        is_old = self._programs_left <= 0 or lifetime_spent() > SPENT
        try:
            if not (is_old or self._mirror) and self._clear():
                self._pipe.send(protocol.Left())
                opening = self._pipe.receive()
                assert isinstance(opening, protocol.Open)
                self._opening = opening
                self._serve_program()
        finally:
            os._exit(0)

    def _serve_program(self) -> NoReturn:
        self._open()
        self._pipe.send(protocol.Done([], None, ""))
        while True:
            self._begin(self._pipe.receive())
            try:
                board = self._obey(self._request)
                self._watchdog.disarm()
            except BaseException as error:
                self._reserve = b""
                self._watchdog.disarm()
                if self._tracer:
                    self._tracer.fail(error)
                self._end(self._failure(error))
            else:
                self._end(protocol.Done(self._values, board, self._output))

    def _begin(self, request: protocol.Request) -> None:
        self._request, self._output, self._seconds = request, "", 0.0
        self._values: list[object] = []
        self._screen: OwnScreen | None = None
        self._written = self._polls = 0

    def _end(self, event: protocol.Done | protocol.Failed) -> None:
        self._send_everything()
        if isinstance(event, protocol.Failed):
            event = event._replace(done=len(self._values), output=self._output)
            if event.kind in ("memory", "file"):
                self._programs_left = 0
        self._pipe.send(event)

    def _obey(self, request: protocol.Request) -> object:
        """The given board, if a call has changed it."""
        match request:
            case protocol.Load():
                self._arm(request.seconds)
                self._values += self._load(request)
            case protocol.Forget():
                self._flush_files()
                self._arm(self._limits.call)
                self._forget()
            case protocol.Call():
                if request.has_screen:
                    self._screen = OwnScreen(self._pipe, MODE_40X25._replace(columns=len(request.dirt[0])))
                self._arm(request.seconds)
                return self._call(request)
            case protocol.Compile():
                self._arm(self._limits.run)
                self._compile()
            case protocol.Run():
                self._run_whole(request)
            case protocol.ClearLife():
                self._flush_files()
                open(os.path.join(self._folder, "LIFE"), "wb").close()
            case protocol.SendLife():
                self._send_life()
                self._values += sorted(os.listdir(self._folder))[: protocol.MOST_ITEMS]
        return None

    def _run_whole(self, request: protocol.Run) -> None:
        if request.is_redirected:
            self._streams = Streams(
                lambda: self._ask(protocol.WantsInput(), idle=1),
                self._printer.put,
                self._printer.put_error,
                lambda time: self._ask(protocol.CrtCall("delay", [time]), idle=time / 1000),
            )
        else:
            self._screen = OwnScreen(self._pipe, is_watched=True)
        self._arm(self._limits.run)
        self._compile()
        if request.has_files:
            self._mirror = Mirror(self._opening.modules, self._limits.file, self._ask, self._pipe.send)
            self._mirror.install()
        self._pipe.send(protocol.Started())
        self._arm(self._limits.run)
        self._values.append(self._run())

    def _send_life(self) -> None:
        self._flush_files()
        with suppress(OSError), open(os.path.join(self._folder, "LIFE"), "rb") as file:
            for piece in pieces("LIFE", file.read(self._limits.file)):
                self._pipe.send(piece)

    # Under the debugger

    def _start_debugger(self) -> None:
        from retrolife.debugger.showing import sightings
        from retrolife.debugger.tracer import Tracer

        def pause(reason: str) -> None:
            """The limits begin again after it, so they stop only a statement that never ends."""
            self._watchdog.disarm()
            if self._screen:
                self._screen.send_all()
            self._ask(protocol.Paused(reason), idle=0 if reason == "busy" else inf)

        def answer(request: protocol.Aside) -> None:
            if isinstance(request, protocol.Aim):
                self._pipe.send(protocol.Done([tracer.aim(request)], None, ""))
                return
            self._send_files(idle=inf)  # Ctrl+C may have made a pause of a busy moment
            self._watchdog.arm(self._limits.run, self._limits.run)  # a watch may never end
            seen = list(sightings(tracer, request))
            self._watchdog.disarm()
            for event in (*seen, protocol.Done([], None, self._output)):
                self._pipe.send(event)

        self._tracer = tracer = Tracer(pause)
        self._pipe.aside = answer

    # While the pupil's code runs

    def _perform(self, name: str, *arguments: Any) -> Any:
        self._written += output_of(name, *arguments)
        if self._streams:
            return CALLS[name].perform(self._streams, *arguments)
        if self._screen is None:
            return self._without_screen(name, *arguments)
        is_step = isinstance(self._request, protocol.Call)
        if not CALLS[name].waits or (is_step and name == "delay"):
            if is_step and self._written > self._limits.flood:
                self._overdue(sys._getframe(), "output")
            return self._screen.perform(name, *arguments)
        if is_step and name == "read_ln":
            raise WantsKeyboard
        self._watchdog.disarm()
        if name == "delay":  # Ctrl+C may come during any wait
            self._send_files(idle=arguments[0] / 1000)
        else:
            self._send_files(idle=0 if name == "key_pressed" else inf)
        with self._waiting:
            answer = self._screen.perform(name, *arguments)
        if self._tracer:
            self._tracer.rest()
        self._arm(self._seconds)
        return answer

    def _ask(self, question: protocol.Event, idle: float = 0) -> Any:
        """The parent's answer, which may take `idle` seconds to come. The time limit then starts again."""
        self._watchdog.disarm()
        if idle:
            self._send_files(idle)
        self._printer.flush()
        with self._waiting:
            self._pipe.send(question)
            answer = self._pipe.receive()
        self._arm(self._seconds)
        assert isinstance(answer, protocol.Answer)
        return answer.value

    def _without_screen(self, name: str, *arguments: Any) -> Any:
        """Output is kept, and costs no time."""
        request = self._request
        if name == "write":
            self._output = (self._output + arguments[0])[-_OUTPUT_KEPT:]
        elif CALLS[name].waits and not isinstance(request, protocol.Call):
            raise WantsKeyboard
        elif name == "read_key" and isinstance(request, protocol.Call) and request.may_pause:
            return "\r"
        elif name in ("read_key", "read_ln"):
            raise WantsKeyboard
        elif name == "key_pressed":  # only a loop that waits for a key asks so often
            self._polls += 1
            return self._polls > self._limits.flood
        return 1

    def _arm(self, seconds: float) -> None:
        self._seconds, self._written = seconds, 0
        is_run = isinstance(self._request, protocol.Run)
        self._watchdog.arm(seconds, seconds if is_run else _SLOWEST_CLOCK * seconds)

    def _meanwhile(self) -> None:
        """From the watchdog. Ctrl+C ends a child without a word, so the parent is kept up to date."""
        if monotonic() - self._ticked > _TICK:
            self._ticked = monotonic()
            self._printer.flush()
            if self._mirror and self._mirror.is_due(idle=0):
                self._mirror.send_changes()
        if self._screen:
            self._screen.send_changes()

    def _send_everything(self) -> None:
        self._send_files(idle=inf)
        self._printer.flush()
        if self._screen:
            self._screen.send_changes()

    def _send_files(self, idle: float) -> None:
        if self._mirror and self._mirror.is_due(idle):
            self._flush_files()
            self._mirror.send_changes()

    def _overdue(self, frame: FrameType | None, limit: LimitKind) -> None:
        stack = walk_stack(frame) if frame else ()
        line = next(filter(None, (self._line_of(caller) for caller, _ in stack)), None)
        is_flood = limit == "time" and self._written > self._limits.flood
        self._end(protocol.Failed("output" if is_flood else limit, "", "", line))
        os._exit(1)
