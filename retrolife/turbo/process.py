"""A compiled program at work: its memory, its units, its start and its end."""

import struct
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from typing import Any

from retrolife.dos.calls import Perform
from retrolife.turbo import errors
from retrolife.turbo.clock import Clock
from retrolife.turbo.compiler import Program
from retrolife.turbo.console import Console
from retrolife.turbo.errors import Halt, InOutError, LongString, RunError
from retrolife.turbo.files import Files
from retrolife.turbo.folder import Folder
from retrolife.turbo.library import library, methods_of
from retrolife.turbo.memory import STACK, Memory
from retrolife.turbo.tree import Routine, Unit
from retrolife.turbo.types import Procedural
from retrolife.turbo.video import with_video_memory

_DEEPEST_CALLS = 100_000
_PROCEDURE = Procedural("procedure", 0, [], None)
_ERRORS = (
    (LongString, "{$H+}"),
    (ZeroDivisionError, errors.DIVISION_BY_ZERO),
    (OverflowError, errors.REAL_OVERFLOW),
    (RecursionError, errors.STACK_OVERFLOW),
    # What comes of a wild pointer, or of a procedural variable that holds no routine of its type.
    ((LookupError, struct.error, TypeError, ValueError), errors.NOT_OWN_MEMORY),
)


@dataclass(frozen=True)
class Computer:
    """All that a program has of the world."""

    perform: Perform
    folder: Folder
    encoding: str = "cp866"  # of the texts that it writes, wherever that loses nothing
    seed: int | None = None  # for Randomize, in place of the clock
    is_redirected: bool = False
    units: dict[str, Callable[["Process"], object]] = field(default_factory=dict)  # besides our own


class Process:
    def __init__(self, program: Program, computer: Computer, memory: type[bytearray] = bytearray) -> None:
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _DEEPEST_CALLS))
        self.program, self.computer = program, computer
        self._variables = {
            f"{unit.name}.{variable.name.lower()}": variable
            for unit in program.units
            if unit.is_native
            for variable in unit.variables
        }
        self.memory, self._perform = Memory(program.layout.heap, memory), computer.perform
        if any(unit.uses_video for unit in program.units):
            self._perform = with_video_memory(computer.perform, self.memory)
        self.console, self.clock = Console(self._perform), Clock(self._perform)
        self.files = Files(self.memory, self.console, computer.folder, computer.encoding, self.address)
        self.units: dict[str, Any] = {}  # those that are written in Python
        self._names = library(self.memory, self.files)
        self.set_junk(0)
        for unit, code in zip(program.units, program.codes, strict=True):
            exec(code, self._names)
            if unit.is_native:
                self._link(unit)
        values = program.layout.values.items()
        self._names["routines"] = {
            (value, routine.type.shape): self._function(routine) for routine, value in values
        }

    def run(self) -> int:
        """The exit status. An error is raised after the exit procedures, unless they clear ErrorAddr."""
        error = self._attempt(self._run_units)
        while exit_procedure := self.get("system.exitproc"):
            self.put("system.exitproc", 0)
            error = self._attempt(partial(self._run_routine, exit_procedure)) or error
        self._perform("where_x")  # so that what was put in video memory is seen
        with suppress(InOutError):  # of all files, only Output need not be closed
            self.files.flush(self.address("system.output"))
        if error and self.get("system.erroraddr"):
            raise error
        status: int = self.get("system.exitcode")
        return status

    def _run_units(self) -> None:
        for unit in self.program.units:
            self.call(unit.main)

    def _run_routine(self, value: int) -> None:
        self._names["routines"][value, _PROCEDURE.shape](STACK)

    def _attempt(self, part: Callable[[], None]) -> Exception | None:
        """Its run-time error, if it has one."""
        try:
            part()
        except Halt:
            self.put("system.erroraddr", 0)
        except Exception as error:
            if not (number := error_name(error) or "").isdecimal():
                raise
            self.put("system.exitcode", int(number))
            self.put("system.erroraddr", STACK)
            self.put("system.inoutres", 0)
            return error
        return None

    def close(self) -> None:
        self.files.abandon()
        self.memory.data.clear()

    def call(self, routine: Routine) -> None:
        self._function(routine)(STACK)

    def native(self, name: str) -> Any:
        """A routine of one of our units, such as "system.Pos"."""
        return self._names[name]

    def follow(self, hooks: dict[str, Callable[..., None]]) -> None:
        """A debugger's `step` and `turn`, and whatever it has in place of the library's functions."""
        self._names |= hooks

    def set_junk(self, byte: int) -> None:
        """What a routine's variables hold before they are given values. On DOS it could be anything."""
        self._names |= {"junk": byte, "junk_real": float(byte), "junk_byte": bytes([byte])}

    # The variables of our own units, by names such as "crt.textattr"

    def address(self, name: str) -> int:
        return self.program.layout.offsets[self._variables[name]]

    def get(self, name: str) -> Any:
        return self.memory.get(self.address(name), self._variables[name].type)

    def put(self, name: str, value: object) -> None:
        self.memory.put(self.address(name), self._variables[name].type, value)

    # Linking

    def _function(self, routine: Routine) -> Any:
        return self._names[self.program.layout.name_of(routine)]

    def _link(self, unit: Unit) -> None:
        """Each routine of the interface is the method of the same name, but for case and underscores."""
        kind = self.computer.units.get(unit.name) or getattr(
            import_module(f"retrolife.turbo.units.{unit.name}"), unit.name.capitalize()
        )
        made: Any = kind(self)
        self.units[unit.name] = made
        methods = {
            name.replace("_", ""): method
            for part in (*getattr(made, "helpers", ()), made)
            for name, method in methods_of(part).items()
        }
        for word, routine in unit.exports.items():
            if isinstance(routine, Routine):
                self._names[routine.native] = self._with_results(routine, methods[word])
        if unit.name == "system":
            self._names |= {"random": made.random, "random_real": made.random_real}

    def _with_results(self, routine: Routine, method: Callable[..., Any]) -> Callable[..., Any]:
        """The method is not given the `out` parameters, which come last. It returns their values."""
        kinds = [parameter.type for parameter in routine.type.parameters if parameter.mode == "out"]

        def storing(*arguments: Any) -> None:
            results = method(*arguments[: -len(kinds)])
            values = results if len(kinds) > 1 else [results]
            for address, kind, value in zip(arguments[-len(kinds) :], kinds, values, strict=True):
                self.memory.put(address, kind, value)

        return storing if kinds else method


def error_name(error: BaseException) -> str | None:
    """Turbo Pascal's number or words for what a running program has raised; None if the fault is ours."""
    if isinstance(error, RunError):
        return str(error.number)
    if type(error).__name__ == "NotInitialized":  # by name, so as not to import Graph
        return "BGI Error: Graphics not initialized"
    return next((str(name) for kinds, name in _ERRORS if isinstance(error, kinds)), None)
