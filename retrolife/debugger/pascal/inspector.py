"""Keeping a Pascal program's variables at each step, and looking at them later.

A variable or a watch is compiled as the program's own expressions are, and run on a copy of the memory.
"""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from functools import cached_property
from types import CodeType, FrameType
from typing import Any, NamedTuple

from retrolife.debugger.inspector import Cause, Inspector, Moment, NoValue, Step, Value
from retrolife.debugger.pascal.past import Past
from retrolife.debugger.pascal.values import Values
from retrolife.turbo.code.expressions import TOP, Expressions
from retrolife.turbo.code.nodes import on_line
from retrolife.turbo.errors import OUT_OF_RANGE, CompileError
from retrolife.turbo.lexer import Budget, Lexer
from retrolife.turbo.library import library
from retrolife.turbo.memory import STACK, STATICS, VIDEO
from retrolife.turbo.parser.expressions import expression
from retrolife.turbo.parser.scope import Scope
from retrolife.turbo.parser.state import Parser
from retrolife.turbo.process import Process, error_name
from retrolife.turbo.tree import At, Expression, Routine, Variable
from retrolife.turbo.types import Array, File, OpenArray, subrange

_HARMLESS = [
    f"system.{name}"
    for name in ("Sqrt", "Sin", "Cos", "ArcTan", "Exp", "Ln", "Int", "Frac", "Copy", "Pos", "UpCase")
]
_CAUSES: dict[str, Cause] = {"unknown": "unknown", "misspelt": "unknown", "constant_out_of_range": "index"}
_BYTES_A_NAME = 60


class _State(NamedTuple):
    own: dict[str, Any]  # the routine's variables that are Python's, and the address of its frame
    shared: list[Any]  # the program's
    changes: int  # to the memory, so far


class PascalInspector(Inspector):
    ignores_case = True

    def __init__(self, text: str, process: Process) -> None:
        self.text, self.process, self.layout = text, process, process.program.layout
        units = process.program.units
        self.unit, self.stops = units[-1], sorted(self.layout.stops)
        self.past = Past(process.memory.data)
        self._bottom = VIDEO if any(unit.uses_video for unit in units) else STACK
        self._routines = {
            self.layout.name_of(routine): routine
            for routine in _within([self.unit.main, *self.unit.routines])
        }
        lasting = [variable for unit in units for variable in unit.variables]
        local = [variable for routine in self._routines.values() for variable in routine.variables]
        self.shared_names = [self.layout.name_of(one) for one in lasting if not one.is_in_memory]
        self._unaddressed = [one for one in (*lasting, *local) if not one.is_in_memory]
        self._names_kept = 0
        self._codes: dict[Expression, CodeType] = {}
        self._watches: dict[tuple[str, Scope], Expression] = {}

    def state(self, frame: FrameType, line: int) -> _State:
        own, past = dict(frame.f_locals), self.past
        past.note(self._bottom, own[TOP])
        past.note(STATICS, self.process.memory.mark())
        shared = list(map(frame.f_globals.__getitem__, self.shared_names))
        self._names_kept += len(own) + len(shared)
        self.spent = past.spent + self._names_kept * _BYTES_A_NAME
        return _State(own, shared, past.count)

    def repeats(self, state: _State, earlier: _State) -> bool:
        names = (name for name in state.own if "#" in name)
        is_same = all(state.own[name] == earlier.own.get(name) for name in names)
        return is_same and (state.shared, state.changes) == (earlier.shared, earlier.changes)

    def moment(self, step: Step, frame: FrameType | None) -> Moment:
        return _Moment(self, self._routines[step.code.co_name], step)

    @cached_property
    def spellings(self) -> dict[str, str]:
        return {word.lower(): word for word in reversed(re.findall(r"\w+", self.text))}

    def code_of(self, node: Expression, routine: Routine) -> CodeType:
        if node not in self._codes:
            value = on_line(Expressions(self.layout, routine).value(node), 1)
            self._codes[node] = compile(ast.Expression(value), "<watch>", "eval")
        return self._codes[node]

    def parsed(self, text: str, routine: Routine, scope: Scope) -> Expression:
        """Or a CompileError."""
        if (text, scope) not in self._watches:
            tokens = Lexer(lambda _: None, Budget()).tokens(text)
            parser = Parser(tokens, self.unit, self.process.program.units[0], Budget())
            parser.routine, parser.scope, parser.globals = routine, scope, self.unit.exports
            try:
                node = expression(parser)
                if not parser.at("stop"):
                    raise parser.unexpected("no_expression")
            finally:  # such a variable has no address, and the program is already compiled
                addressed = [variable for variable in self._unaddressed if variable.is_addressed]
                for variable in addressed:
                    variable.is_addressed = False
            if addressed:
                raise NoValue("not_kept")
            self._watches[text, scope] = node
        return self._watches[text, scope]


def _within(routines: list[Routine]) -> Iterator[Routine]:
    for routine in routines:
        yield from [routine, *_within(routine.routines)]


class _Moment(Moment):
    def __init__(self, inspector: PascalInspector, routine: Routine, step: Step) -> None:
        self._inspector, self._routine, self._step = inspector, routine, step
        owner = f"{routine.of_object.name}." if routine.of_object else ""
        self.routine = owner + routine.name
        self.parameters = [parameter.name for parameter in routine.type.parameters]
        line = max((line for line in routine.scopes if line <= step.line), default=min(routine.scopes))
        self._scope: Scope = routine.scopes[line]

    def variables(self) -> dict[str, Value]:
        found: dict[str, Value] = {}
        for name, node in self._in_reach():
            with suppress(NoValue):
                found[name] = self._value(node)
        return found

    def evaluate(self, expression: str) -> Value:
        try:
            return self._value(self._inspector.parsed(expression, self._routine, self._scope))
        except CompileError as error:
            raise NoValue(_CAUSES.get(error.cause, "error"), f"{error.words.en}\n{error.words.ru}") from None

    def _in_reach(self) -> Iterator[tuple[str, Expression]]:
        """The program's own, without its files, and without those that are declared further down."""
        lasting, scope = self._inspector.unit.exports, self._scope
        symbols: list[tuple[str, object]] = []
        while scope.outer and scope.symbols is not lasting:
            symbols += scope.symbols.items()
            scope = scope.outer
        symbols += list(lasting.items())[: self._routine.names_before]
        result = self._routine.result
        if result and result.name and ("result", result) not in symbols:
            yield result.name, result
        seen: set[str] = set()
        for word, symbol in symbols:
            if word not in seen and isinstance(symbol, Variable | At) and not isinstance(symbol.type, File):
                yield self._name_of(word, symbol), symbol
            seen.add(word)

    def _name_of(self, word: str, symbol: Variable | At) -> str:
        named = symbol.base if isinstance(symbol, At) else symbol
        if isinstance(named, Variable) and word in (named.name.lower(), "result"):
            return named.name
        return self._inspector.spellings.get(word, word.capitalize())

    @cached_property
    def _machine(self) -> tuple[Values, dict[str, Any]]:
        inspector, process = self._inspector, self._inspector.process
        memory = copy(process.memory)
        own, shared, changes = self._step.state
        memory.data = inspector.past.at(changes)
        names = library(memory, None) | {name: process.native(name) for name in _HARMLESS}
        names |= zip(inspector.shared_names, shared, strict=True)
        names |= {name: value for name, value in own.items() if not callable(value)}
        return Values(memory, inspector.spellings), names

    def _value(self, node: Expression) -> Value:
        (values, names), kind = self._machine, node.type
        try:
            if isinstance(kind, OpenArray) and isinstance(node, At) and node.last:
                last = eval(self._inspector.code_of(node.last, self._routine), names)
                kind = Array("", (last + 1) * kind.element.size, subrange(0, max(last, 0)), kind.element)
            return values.of(eval(self._inspector.code_of(node, self._routine), names), kind)
        except NameError as error:  # the compiler's own variables have no name before their number
            raise NoValue("unknown" if str(error.name).startswith("#") else "call") from None
        except Exception as error:
            number = error_name(error)
            raise NoValue(
                "index" if number == str(OUT_OF_RANGE) else "error", f"Runtime error {number}"
            ) from None
