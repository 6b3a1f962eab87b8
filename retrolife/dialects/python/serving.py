"""In the child: loading, calling and running a Python program."""

import ast
import builtins
import io
import os
import random
import sys
import time
import warnings
from contextlib import suppress
from functools import partial
from types import FrameType
from typing import Any

from retrolife.child import protocol
from retrolife.child.clean_slate import CleanSlate
from retrolife.child.mirror import Mirror
from retrolife.child.streams import Streams
from retrolife.dialects.python.failing import FILE, failure
from retrolife.dialects.python.loading import Program, loop_around, new_module
from retrolife.dialects.python.own_work import hide_retrolife
from retrolife.dialects.python.values import plain
from retrolife.dialects.serving import SPENT, Server
from retrolife.dos.calls import KeyboardInput, ScreenOutput

_TREE_DEPTH = 5000  # calls; a long chain of `elif` is as deep as it is long


class PythonServer(Server):
    _slate: CleanSlate | None = None

    def _open(self) -> None:
        super()._open()
        opening = self._opening
        if opening.is_marked and not self._slate:
            hide_retrolife()
            self._slate = CleanSlate(int(self._limits.memory * SPENT))
        if opening.is_marked or opening.seed is not None:
            random.seed(opening.seed)
        if opening.is_marked:
            sys.stdout, sys.stdin = ScreenOutput(self._perform), KeyboardInput(self._perform)  # `exit` closes
        self._text, self._path = opening.text, os.path.abspath(FILE)
        self._names: dict[str, Any] = {}
        if opening.modules:
            sys.path.append(opening.modules)
        warnings.simplefilter("ignore")
        sys.dont_write_bytecode = True  # a module beside the source leaves no __pycache__ there
        time.sleep = lambda seconds: self._perform("delay", round(float(seconds) * 1000))

    def _clear(self) -> bool:
        return bool(self._slate and self._slate.restore())

    def _load(self, request: protocol.Load) -> list[str]:
        self._program = program = Program(
            self._text, self._path, request.steps, request.computing, self._stepped
        )
        self._names = names = program.load()
        for name, (line, uses, is_routine, is_blank, _) in program.outline.items():
            value = plain(program.constant_value(name, names), depth=2)
            self._pipe.send(protocol.Declared(name, line, list(uses), is_routine, is_blank, value))
        return [step for step in request.steps if callable(names.get(step))]

    def _forget(self) -> None:
        self._names = self._program.load()

    def _call(self, request: protocol.Call) -> object:
        function, board = self._names[request.step], list(map(list, request.board))
        if not board:
            self._values.append(plain(function()))
        elif request.asks_places:
            for numbers in request.numbers:
                self._values.append(plain(function(*numbers, board), depth=0))
        else:
            self._values.append(plain(function(board, *request.numbers[0])))
        return None if board == list(map(list, request.board)) else plain(board)

    def _compile(self) -> None:
        self._code = compile(self._text, self._path, "exec", dont_inherit=True)
        if self._tracer:
            from retrolife.debugger.tracer import more_depth

            with more_depth(_TREE_DEPTH):
                tree = self._stepped(ast.parse(self._text))
                self._code = compile(tree, self._path, "exec", dont_inherit=True)

    def _stepped(self, tree: ast.Module) -> ast.Module:
        """As the debugger needs it, if there is one."""
        if self._tracer:
            from retrolife.debugger.python.inspector import PythonInspector

            self._tracer.inspector = PythonInspector(self._text, tree, self._tracer)
        return tree

    def _run(self) -> int:
        own_file = os.path.abspath(self._opening.name) if self._mirror else self._path
        self._names = vars(new_module("__main__", own_file))
        if self._mirror:
            sys.addaudithook(partial(_fetch_database, self._mirror))
        if self._streams:
            _redirect(self._streams)
        try:
            exec(self._code, self._names)
        except SystemExit as ending:
            if isinstance(ending.code, int | None):
                return int(ending.code or 0)
            print(ending.code, file=sys.stderr if self._streams else sys.stdout)
            return 1
        return 0

    def _flush_files(self) -> None:
        """As Python would on the way out."""
        for value in list(self._names.values()):
            if issubclass(type(value), io.TextIOWrapper | io.BufferedWriter):  # isinstance may run its code
                with suppress(OSError, ValueError, RuntimeError):
                    value.flush()

    def _failure(self, error: BaseException) -> protocol.Failed:
        return failure(error, self._path)

    def _line_of(self, frame: FrameType) -> int | None:
        return loop_around(self._text, frame.f_lineno) if frame.f_code.co_filename == self._path else None


def _fetch_database(mirror: Mirror, event: str, arguments: tuple[Any, ...]) -> None:
    """sqlite3 opens its file without Python."""
    if event == "sqlite3.connect":
        mirror.ready(arguments[0], changes=True)


def _redirect(streams: Streams) -> None:
    """Standard error, and standard input, which olympiad programs also reach as `open(0)`."""
    lines, other_open = io.TextIOWrapper(io.BufferedReader(_RedirectedInput(streams)), "utf-8"), open

    def open_any(file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
        if file == 0:
            return lines.buffer if "b" in mode else lines
        return other_open(file, mode, *arguments, **options)

    sys.stdin, vars(builtins)["open"] = lines, open_any
    sys.stderr = ScreenOutput(lambda _, text: streams.put_error(text))


class _RedirectedInput(io.RawIOBase):
    """A line at a time, so that Crt's own reading may go on from where `input` has stopped."""

    def __init__(self, streams: Streams) -> None:
        self._streams, self._rest = streams, memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self._rest and (line := self._streams.read_ln()) is not None:
            self._rest = memoryview(f"{line}\n".encode())
        size = min(len(buffer), len(self._rest))
        buffer[:size], self._rest = self._rest[:size], self._rest[size:]
        return size
