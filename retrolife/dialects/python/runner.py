"""The parent's side of a Python program. Its source, its LIFE and its errors all travel as lines."""

import os
import re
import signal
from binascii import a2b_base64
from collections.abc import Sequence
from typing import Any

from retrolife.assignment.verdict import STEP_NAMES, Rows
from retrolife.child.launcher import Child
from retrolife.child.server import answer
from retrolife.dialects import runner
from retrolife.dialects.outline import Declaration
from retrolife.dialects.python.errors import in_pupils_words
from retrolife.dialects.runner import LARGEST_LIFE, Fault, Runner, Screen
from retrolife.errors import SIGNALLED

_CHILD = "retrolife.dialects.python.child"
_NAME = "life.py"  # in the scratch folder, where no such file is written
_DUMPED_LINE = re.compile(rf'{_NAME}", line (\d+)')  # from faulthandler
_TIMED_OUT = "Timeout ("  # how it begins on Windows, where it ends the program itself
_IMPORTS = 3  # times the usual limit, since a library may be slow to load


class PythonRunner(Runner):
    _life = b""
    _declared: dict[str, Declaration]

    def load(self) -> None:
        self._open()
        self._declared = {}
        seconds = runner.CALL_SECONDS * _IMPORTS
        present = self._ask("load", STEP_NAMES, seconds, seconds=seconds)
        for step in STEP_NAMES:
            if step not in present:
                self._declared.pop(step, None)
            elif step not in self._declared:  # imported, or defined under an `if`
                self._declared[step] = Declaration(0, ())
        self.outline = self._declared

    def run(self, screen: Screen) -> None:
        answer(self._open(), ["run", runner.RUN_SECONDS])
        self._result(runner.RUN_SECONDS, screen)

    def forget(self) -> None:
        self._ask("forget", runner.CALL_SECONDS)

    def clear_life(self) -> None:
        self._ask("clear_life")

    def life(self) -> bytes:
        if not self.has_started:  # a whole run sends it unasked
            self._life = b""
            self._ask("life")
        return self._life

    def files(self) -> list[str]:
        return list(map(str, self._ask("files")))

    def _open(self) -> Child:
        child = self._start(self._launcher.python(_CHILD, self._scratch, self.language))
        self._ask("open", _NAME, self.source.text, self._folder and os.path.abspath(self._folder))
        return child

    def _send(self, *request: object) -> None:
        if self._child is None:
            self.load()
        assert self._child
        answer(self._child, request)

    def _ask(self, *request: object, seconds: float = runner.CALL_SECONDS) -> list[Any]:
        self._send(*request)
        return self._result(seconds)

    def _request(self, step: str, board: Rows, numbers: Sequence[int], dirt: Rows, seconds: float) -> None:
        self._send("call", step, board, numbers, seconds)

    def _take(self, name: str, arguments: list[Any], screen: Screen | None) -> None:
        match name, arguments:
            case "declared", [str(named), int(line), list(uses), routine, blank, int() | None as size, sound]:
                uses = list(map(str, uses))
                self._declared[named] = Declaration(line, uses, bool(routine), bool(blank), size, sound)
            case "life", [int(start), str(piece)] if len(self._life[:start]) < LARGEST_LIFE:
                try:
                    self._life = self._life[:start] + a2b_base64(piece)
                except ValueError:
                    raise Fault("crash") from None
            case "started", [] if screen:
                self.has_started = True
            case _:
                super()._take(name, arguments, screen)

    def _error(self, line: int | None, *details: Any) -> Fault:
        match details:
            case (str(kind), str(words), int() | None as column, str() | None as suggestion):
                said = in_pupils_words(kind, words, suggestion)
                return Fault("index" if kind == "IndexError" else "error", said, line, column)
        return Fault("crash")

    def _survives(self, fault: Fault) -> bool:
        return not fault.is_costly

    def _ended(self, child: Child) -> list[Any]:
        if self.has_started and child.status == 0:
            return []
        dumped = _DUMPED_LINE.search(child.errors)
        overdue = child.status == SIGNALLED + getattr(signal, "SIGPROF", 0) or _TIMED_OUT in child.errors
        raise Fault("time" if overdue else "crash", line=int(dumped[1]) if dumped else None)
