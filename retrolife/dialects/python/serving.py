"""In the child: doing as each request asks, and reporting what happened. It knows no right answers."""

import io
import os
import sys
import time
import warnings
from binascii import b2a_base64
from contextlib import suppress
from types import FrameType
from typing import Any, NoReturn

from retrolife.child import protocol
from retrolife.child.limits import LimitKind, Limits, output_of
from retrolife.child.loop_watchdog import LoopWatchdog
from retrolife.child.pipe import OwnScreen, Pipe, attach
from retrolife.child.watchdog import Watchdog, limit_resources
from retrolife.dialects.python.failing import FILE, WantsKeyboard, failure
from retrolife.dialects.python.loading import Program, loop_around, new_module
from retrolife.dialects.python.values import plain
from retrolife.dos.calls import CALLS
from retrolife.dos.video import MODE_40X25

_OUTPUT_KEPT = 400  # characters
_LIFE_PIECE = 3 << 13
_SLOWEST_CLOCK = 4  # times a step's processor time, for which it may run by the clock


class Server:
    def __init__(self, pipe: Pipe, opening: protocol.Open) -> None:
        self._pipe, self._text, self._limits = pipe, opening.text, Limits(*opening.limits)
        self._folder, self._path = os.getcwd(), os.path.abspath(FILE)
        self._names: dict[str, Any] = {}
        self._life_sent: tuple[int, int] | None = None
        self._reserve = bytes(1 << 22)  # given up when memory runs out, so that we can say so
        self._begin(opening)
        if sys.platform == "emscripten":
            self._watchdog: Watchdog | LoopWatchdog = LoopWatchdog(self._overdue, self._send_changes)
        else:
            self._watchdog = Watchdog(self._limits, self._overdue, self._send_changes)
        if opening.modules:
            sys.path.append(opening.modules)

    def serve(self) -> NoReturn:
        attach(self._perform, self._send_changes)
        warnings.simplefilter("ignore")
        sys.dont_write_bytecode = True  # a module beside the source leaves no __pycache__ there
        time.sleep = lambda seconds: self._perform("delay", round(float(seconds) * 1000))
        limit_resources(self._limits)
        self._pipe.send(protocol.Done([], None, ""))
        while True:
            self._begin(self._pipe.receive())
            try:
                board = self._obey(self._request)
                self._watchdog.disarm()
            except BaseException as error:
                self._reserve = b""
                self._watchdog.disarm()
                self._end(failure(error, self._path))
            else:
                self._end(protocol.Done(self._values, board, self._output))

    def _begin(self, request: protocol.Request) -> None:
        self._request, self._output, self._seconds = request, "", 0.0
        self._values: list[object] = []
        self._screen: OwnScreen | None = None
        self._written = self._polls = 0

    def _end(self, event: protocol.Done | protocol.Failed) -> None:
        self._send_changes()
        if isinstance(self._request, protocol.Run):
            self._send_life()
        if isinstance(event, protocol.Failed):
            event = event._replace(done=len(self._values), output=self._output)
        self._pipe.send(event)

    def _obey(self, request: protocol.Request) -> object:
        """The given board, if a call has changed it."""
        match request:
            case protocol.Load():
                self._load(request)
            case protocol.Forget():
                self._flush_files()
                self._arm(self._limits.call)
                self._names = self._program.load()
            case protocol.Call():
                return self._call(request)
            case protocol.Run():
                self._run()
            case protocol.ClearLife():
                self._flush_files()
                open(os.path.join(self._folder, "LIFE"), "wb").close()
            case protocol.SendLife():
                self._send_life()
                self._values += self._files()
        return None

    def _load(self, request: protocol.Load) -> None:
        self._arm(request.seconds)
        self._program = program = Program(self._text, self._path, request.steps, request.computing)
        self._names = names = program.load()
        for name, (line, uses, is_routine, is_blank, _) in program.outline.items():
            value = plain(program.constant_value(name, names), depth=2)
            self._pipe.send(protocol.Declared(name, line, list(uses), is_routine, is_blank, value))
        self._values += [step for step in request.steps if callable(names.get(step))]

    def _call(self, request: protocol.Call) -> object:
        function, board = self._names[request.step], list(map(list, request.board))
        if request.has_screen:
            self._screen = OwnScreen(self._pipe, MODE_40X25)
        self._arm(request.seconds)
        if not board:
            self._values.append(plain(function()))
        elif request.asks_places:
            for numbers in request.numbers:
                self._values.append(plain(function(*numbers, board), depth=0))
        else:
            self._values.append(plain(function(board, *request.numbers[0])))
        return None if board == list(map(list, request.board)) else plain(board)

    def _run(self) -> None:
        self._screen = OwnScreen(self._pipe, is_watched=True)
        self._arm(self._limits.run)
        code = compile(self._text, self._path, "exec", dont_inherit=True)
        self._names = vars(new_module("__main__", self._path))
        self._pipe.send(protocol.Started())
        with suppress(SystemExit):
            exec(code, self._names)

    # LIFE

    def _files(self) -> list[str]:
        return sorted(os.listdir(self._folder))[: protocol.MOST_ITEMS]

    def _send_life(self) -> None:
        """In a whole run, under a name in any case, as on DOS, and only if the parent lacks it."""
        self._flush_files()
        is_run = isinstance(self._request, protocol.Run)
        with suppress(OSError):
            name = min((one for one in self._files() if is_run and one.upper() == "LIFE"), default="LIFE")
            with open(os.path.join(self._folder, name), "rb") as file:
                state = os.fstat(file.fileno())
                if is_run and self._life_sent == (state.st_mtime_ns, state.st_size):
                    return
                self._life_sent, content = (state.st_mtime_ns, state.st_size), file.read(self._limits.file)
            for start in range(0, len(content) or 1, _LIFE_PIECE):
                piece = b2a_base64(content[start : start + _LIFE_PIECE]).decode()
                self._pipe.send(protocol.LifePiece(start, piece))

    def _flush_files(self) -> None:
        """Those that the program keeps open, as Python would on the way out."""
        for value in list(self._names.values()):
            if isinstance(value, io.TextIOWrapper | io.BufferedWriter):
                with suppress(OSError, ValueError, RuntimeError):
                    value.flush()

    # While the pupil's code runs

    def _perform(self, name: str, *arguments: Any) -> Any:
        self._written += output_of(name, *arguments)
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
        if not is_step and name in ("read_key", "read_ln"):
            self._send_life()  # Ctrl+C may come next
        answer = self._screen.perform(name, *arguments)
        self._arm(self._seconds)
        return answer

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

    def _send_changes(self) -> None:
        if self._screen:
            self._screen.send_changes()

    def _overdue(self, frame: FrameType | None, limit: LimitKind) -> None:
        while frame and frame.f_code.co_filename != self._path:
            frame = frame.f_back
        line = loop_around(self._text, frame.f_lineno) if frame else None
        is_flood = limit == "time" and self._written > self._limits.flood
        self._end(protocol.Failed("output" if is_flood else limit, "", "", line))
        os._exit(1)
