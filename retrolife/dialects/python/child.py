"""The child's side. It does as each line asks, and reports what happened; it knows no right answers."""

import errno
import io
import operator
import os
import sys
import time
import warnings
from binascii import b2a_base64
from collections.abc import Callable, Iterable
from contextlib import suppress
from types import FrameType
from typing import Any

from retrolife.child.client import Pipe, attach, connect
from retrolife.dialects.python.limits import LARGEST_FILE, Watchdog, limit_resources
from retrolife.dialects.python.loading import (
    Program,
    WantsKeyboard,
    loop_around,
    new_module,
)
from retrolife.dialects.python.loop_watchdog import LoopWatchdog
from retrolife.errors import is_out_of_memory

_OUTPUT_KEPT = 400  # characters
_FLOOD = 30_000  # writes, each counted again for every 40 characters
_LIFE_PIECE = 3 << 13
_MOST_ITEMS = 64  # of a list or a string; a board has fewer
_WAITS = ("read_key", "key_pressed", "read_ln", "delay")


class Child:
    def __init__(self, pipe: Pipe) -> None:
        self._pipe, self._folder = pipe, os.getcwd()
        self._path = self._text = self._doing = self._output = ""
        self._names: dict[str, Any] = {}
        self._results: list[Any] = []
        self._seconds, self._written, self._polls = 0.0, 0, 0
        self._life_sent: tuple[int, int] | None = None
        self._reserve = bytes(1 << 22)  # given up when memory runs out, so that we can say so
        in_browser = sys.platform == "emscripten"
        self._watchdog = LoopWatchdog(self._overdue, pipe.flush) if in_browser else Watchdog(self._overdue)

    def obey(self, request: str, *arguments: Any) -> None:
        self._output, self._results, self._written, self._polls = "", [], 0, 0
        try:
            result = getattr(self, request)(*arguments)
            self._watchdog.disarm()
        except BaseException as error:
            self._reserve = b""
            self._watchdog.disarm()
            self._report(error)
        else:
            self._pipe.send("result", *result)

    # The requests

    def open(self, name: str, text: str, folder: str | None) -> list[Any]:
        self._path, self._text = os.path.join(self._folder, name), text
        sys.path += [folder] if folder else []
        return []

    def load(self, steps: list[str], seconds: float) -> list[Any]:
        self._begin("load", seconds)
        self._program = Program(self._text, self._path, steps)
        self._names = names = self._program.load()
        for name, declaration in self._program.outline.items():
            value = names.get(name)
            number = value if type(value) is int and abs(value) < 1000 else None
            is_sound = self._program.makes_empty_board(name, names)
            self._pipe.send("declared", name, *declaration._replace(number=number, is_sound=is_sound))
        return [step for step in steps if callable(names.get(step))]

    def forget(self, seconds: float) -> list[Any]:
        self._flush()
        self._begin("load", seconds)
        self._names = self._program.load()
        return []

    def call(self, step: str, rows: list[str], numbers: list[int], seconds: float) -> list[Any]:
        function, gen = self._names[step], [list(row) for row in rows]
        self._begin(step, seconds)
        if step in ("near", "empty_line", "empty_col"):
            value = self._each(function, gen, [numbers] if numbers else _every_index(step, rows))
        else:
            value = _plain(function() if step == "start_gen" else function(gen, *numbers))
        unchanged = gen == [list(row) for row in rows]
        return [value, None if unchanged else _plain(gen), self._output]

    def run(self, seconds: float) -> list[Any]:
        self._begin("run", seconds)
        code = compile(self._text, self._path, "exec", dont_inherit=True)
        self._names = vars(new_module("__main__", self._path))
        self._pipe.send("started")
        with suppress(SystemExit):
            exec(code, self._names)
        return self.life()

    def clear_life(self) -> list[Any]:
        self._flush()
        with open(os.path.join(self._folder, "LIFE"), "wb"):
            return []

    def life(self) -> list[Any]:
        """Send the file, unless the parent has it already."""
        self._flush()
        with suppress(OSError):
            name = "LIFE"
            if self._doing == "run":  # DOS knew no difference of case
                name = min((one for one in self.files() if one.upper() == name), default=name)
            with open(os.path.join(self._folder, name), "rb") as file:
                state = os.fstat(file.fileno())
                if self._doing != "run" or self._life_sent != (state.st_mtime_ns, state.st_size):
                    self._life_sent, content = (state.st_mtime_ns, state.st_size), file.read(LARGEST_FILE)
                    for start in range(0, len(content) or 1, _LIFE_PIECE):
                        self._pipe.send(
                            "life", start, b2a_base64(content[start : start + _LIFE_PIECE]).decode()
                        )
        return []

    def files(self) -> list[str]:
        return sorted(os.listdir(self._folder))[:_MOST_ITEMS]

    def _flush(self) -> None:
        """A file that the program keeps open, as Python would on the way out."""
        for value in list(self._names.values()):
            if isinstance(value, io.TextIOWrapper | io.BufferedWriter):
                with suppress(OSError, ValueError, RuntimeError):
                    value.flush()

    # While the pupil's code runs

    def perform(self, name: str, *arguments: Any) -> Any:
        """Only `start_gen` and a whole run have a screen. Elsewhere, output is kept and costs no time."""
        self._written += 1 + (len(arguments[0]) // 40 if name == "write" else 0)
        if self._doing not in ("run", "start_gen"):
            return self._without_screen(name, *arguments)
        if name not in _WAITS or (name == "delay" and self._doing == "start_gen"):
            if self._written > _FLOOD and self._doing == "start_gen":
                self._overdue(sys._getframe())
            return self._pipe.perform(name, *arguments)
        if name == "read_ln" and self._doing == "start_gen":
            raise WantsKeyboard
        self._watchdog.disarm()
        if self._doing == "run" and name.startswith("read"):
            self.life()  # Ctrl+C may come next
        answer = self._pipe.perform(name, *arguments)
        self._begin(self._doing, self._seconds)
        return answer

    def _without_screen(self, name: str, *arguments: Any) -> Any:
        if name == "write":
            self._output = (self._output + arguments[0])[-_OUTPUT_KEPT:]
        elif name in _WAITS and self._doing == "load":
            raise WantsKeyboard
        elif name == "read_key" and self._doing == "evolve":  # the article's main loop ends so
            return "\r"
        elif name in ("read_key", "read_ln"):
            raise WantsKeyboard
        elif name == "key_pressed":  # only a loop that waits for a key asks so often
            self._polls += 1
            return self._polls > _FLOOD
        return 1

    def _begin(self, doing: str, seconds: float) -> None:
        self._doing, self._seconds, self._written = doing, seconds, 0
        self._watchdog.arm(seconds, seconds if doing == "run" else 4 * seconds)

    def _each(self, function: Callable[..., Any], gen: object, indices: Iterable[Iterable[int]]) -> list[Any]:
        for numbers in indices:
            value = function(*numbers, gen)
            self._results.append(value if type(value) is bool else _plain(value, 0))
        return self._results

    def _overdue(self, frame: FrameType | None, limit: str | None = None) -> None:
        while frame and frame.f_code.co_filename != self._path:
            frame = frame.f_back
        line = loop_around(self._text, frame.f_lineno) if frame else None
        self._send_fault(limit or ("output" if self._written > _FLOOD else "time"), line)
        os._exit(1)

    def _report(self, error: BaseException) -> None:
        line, column, trace = None, None, error.__traceback__
        while trace:
            line = trace.tb_lineno if trace.tb_frame.f_code.co_filename == self._path else line
            trace = trace.tb_next
        if isinstance(error, SyntaxError) and error.filename == self._path:
            line, column = error.lineno, error.offset
        if isinstance(error, WantsKeyboard | SystemExit):
            self._send_fault("exit" if isinstance(error, SystemExit) else "input", line)
        elif is_out_of_memory(error):
            self._send_fault("memory", line)
        elif isinstance(error, OSError) and error.errno == errno.EFBIG:
            self._send_fault("file", line)
        else:
            words = error.msg if isinstance(error, SyntaxError) else str(error)
            self._send_fault(
                "error", line, type(error).__name__, str(words)[:1000], column, _suggestion(error)
            )

    def _send_fault(self, kind: str, line: int | None, *details: object) -> None:
        if self._doing == "run":
            self.life()
        self._pipe.send("fault", kind, line, len(self._results), self._output, *details)


def _every_index(step: str, rows: list[str]) -> list[tuple[int, ...]]:
    every_row, every_column = range(len(rows)), range(len(rows[0]))
    if step == "near":
        return [(i, j) for i in every_row for j in every_column]
    return [(index,) for index in (every_row if step == "empty_line" else every_column)]


def _plain(value: Any, depth: int = 3) -> Any:
    """As JSON, kept small. A row becomes a string, and what is neither number nor list `{"is": its type}`."""
    if value is None or isinstance(value, bool | float):
        return value
    if isinstance(value, int):
        return max(-(10**9), min(operator.index(value), 10**9))
    if isinstance(value, str):
        return value[:_MOST_ITEMS] if 0 < depth < 3 else {"is": "str"}
    if hasattr(value, "tolist"):  # numpy's
        return _plain(value.tolist(), depth)
    if not isinstance(value, list | tuple) or not depth:
        return {"is": type(value).__name__[:_MOST_ITEMS]}
    items = value[:_MOST_ITEMS]
    with suppress(TypeError):
        if set(map(len, items)) == {1}:
            return "".join(items)
    if len({id(item) for item in items if isinstance(item, list)}) == 1 and len(items) > 4:
        return {"is": "list", "shared": [_plain(item, depth - 1) for item in items]}
    return [_plain(item, depth - 1) for item in items]


def _suggestion(error: BaseException) -> str | None:
    """A name in reach that is spelt nearly as the unknown one."""
    if not (isinstance(error, NameError) and error.name and (trace := error.__traceback__)):
        return None
    from difflib import get_close_matches

    while trace.tb_next:
        trace = trace.tb_next
    frame = trace.tb_frame
    known = {name.lower(): name for name in [*frame.f_builtins, *frame.f_globals, *frame.f_locals]}
    return next((known[name] for name in get_close_matches(error.name.lower(), known, 1, 0.8)), None)


def main(pipe: Pipe) -> None:
    child = Child(pipe)
    attach(child.perform)
    warnings.simplefilter("ignore")
    sys.dont_write_bytecode = True  # a module beside the source leaves no __pycache__ there
    time.sleep = lambda seconds: child.perform("delay", round(float(seconds) * 1000))
    limit_resources()
    while True:
        child.obey(*pipe.receive())


if __name__ == "__main__":
    main(connect())
