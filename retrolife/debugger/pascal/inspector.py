"""Keeping a Pascal program's variables at each step, and looking at them later.

A variable or a watch is compiled as the program's own expressions are, and run on a copy of the memory.
"""

import ast
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import copy
from functools import cached_property, partial
from types import CodeType, FrameType
from typing import Any, NamedTuple

from retrolife.debugger.inspector import Cause, Inspector, Moment, NoValue, Step, Value
from retrolife.debugger.pascal.journal import Journal
from retrolife.debugger.pascal.past import Past
from retrolife.debugger.pascal.values import Values
from retrolife.debugger.tracer import Tracer
from retrolife.turbo.code.expressions import Expressions
from retrolife.turbo.code.nodes import on_line
from retrolife.turbo.errors import OUT_OF_RANGE, CompileError
from retrolife.turbo.lexer import Budget, Lexer
from retrolife.turbo.library import PACKINGS, library, methods_of
from retrolife.turbo.memory import STATICS
from retrolife.turbo.parser.expressions import expression
from retrolife.turbo.parser.scope import Members, Scope
from retrolife.turbo.parser.state import Parser
from retrolife.turbo.process import Process, error_name
from retrolife.turbo.tree import At, Expression, Routine, Variable
from retrolife.turbo.types import Array, File, OpenArray, Record, subrange

_HARMLESS = [
    f"system.{name}"
    for name in ("Sqrt", "Sin", "Cos", "ArcTan", "Exp", "Ln", "Int", "Frac", "Copy", "Pos", "UpCase")
]
_CAUSES: dict[str, Cause] = {"unknown": "unknown", "misspelt": "unknown", "constant_out_of_range": "index"}
_READERS = ("bytes_at", "string_at", "text_at", "set_at")  # of the memory's methods
_BYTES_A_NAME, _BYTES_AN_ITEM = 40, 10


class _State(NamedTuple):
    own: dict[str, Any]  # the routine's variables that are Python's, and the address of its frame
    shared: list[Any]  # the program's
    changes: int  # to the memory, so far


class PascalInspector(Inspector):
    is_pascal = True

    def __init__(self, text: str, process: Process, tracer: Tracer) -> None:
        """The process's memory is a Journal. It is made to call the tracer."""
        self.text, self.process, self.layout = text, process, process.program.layout
        units, journal = process.program.units, process.memory.data
        assert isinstance(journal, Journal)
        self.unit, self.stops = units[-1], sorted(self.layout.stops)
        self.past = Past(journal, (STATICS, STATICS + sum(one.type.size for one in units[0].variables)))
        writers = {f"put {letter}": partial(journal.put, packing) for letter, packing in PACKINGS.items()}
        process.follow({"step": tracer.step, "turn": tracer.turn, **writers})
        self._routines = {
            self.layout.name_of(routine): routine
            for routine in _within([self.unit.main, *self.unit.routines])
        }
        lasting = [variable for unit in units for variable in unit.variables]
        local = [variable for routine in self._routines.values() for variable in routine.variables]
        self.shared_names = [self.layout.name_of(one) for one in lasting if not one.is_in_memory]
        self._unaddressed = [one for one in (*lasting, *local) if not one.is_in_memory]
        self._spent_on_names = 0
        self._codes: dict[Expression, CodeType] = {}
        self._watches: dict[tuple[str, Scope, frozenset[str]], Expression] = {}

    def state(self, frame: FrameType, line: int) -> _State:
        own, past = dict(frame.f_locals), self.past
        past.catch_up()
        shared = list(map(frame.f_globals.__getitem__, self.shared_names))
        self._spent_on_names += len(own) * _BYTES_A_NAME + len(shared) * _BYTES_AN_ITEM
        self.spent = past.spent + self._spent_on_names
        return _State(own, shared, past.count)

    def repeats(self, state: _State, earlier: _State) -> bool:
        """An error changes System's own variables, which do not count."""
        names = (name for name in state.own if name.find("#") > 0)
        is_same = all(state.own[name] == earlier.own.get(name) for name in names)
        return is_same and state.shared == earlier.shared and not self.past.has_changed(earlier.changes)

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

    def parsed(self, text: str, routine: Routine, scope: Scope, switches: frozenset[str]) -> Expression:
        """Or a CompileError."""
        if (text, scope, switches) not in self._watches:
            tokens = Lexer(lambda _: None, Budget(), switches).tokens(text)
            parser = Parser(tokens, self.unit, self.process.program.units[0], Budget())
            parser.routine, parser.scope, parser.globals = routine, scope, self.unit.exports
            with self._as_compiled(routine):
                node = expression(parser)
                if not parser.at("stop"):
                    raise parser.unexpected("no_expression")
            self._watches[text, scope, switches] = node
        return self._watches[text, scope, switches]

    @contextmanager
    def _as_compiled(self, routine: Routine) -> Iterator[None]:
        """Undo what parsing does to the program. A watch cannot have an address that the program lacks."""
        unit = self.unit
        own, lasting, uses_video = len(routine.variables), len(unit.variables), unit.uses_video
        try:
            yield
            added = (*self._unaddressed, *routine.variables[own:], *unit.variables[lasting:])
            if unit.uses_video != uses_video or any(variable.is_in_memory for variable in added):
                raise NoValue("not_kept")
        finally:
            del routine.variables[own:], unit.variables[lasting:]
            unit.uses_video = uses_video
            for variable in self._unaddressed:
                variable.is_addressed = False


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
        self._scope, self._switches = routine.scopes[line]

    def variables(self) -> dict[str, Value]:
        found: dict[str, Value] = {}
        for name, node in self._in_reach():
            with suppress(NoValue):
                found[name] = self._value(node)
        return found

    def evaluate(self, expression: str) -> Value:
        try:
            return self._value(self._inspector.parsed(expression, self._routine, self._scope, self._switches))
        except CompileError as error:
            raise NoValue(_CAUSES.get(error.cause, "error"), f"{error.words.en}\n{error.words.ru}") from None

    def _in_reach(self) -> Iterator[tuple[str, Expression]]:
        """The program's own, without its files, and without those that are declared further down."""
        lasting, scope = self._inspector.unit.exports, self._scope
        words: list[str] = []
        while scope.outer and scope.symbols is not lasting:
            words += scope.symbols
            if isinstance(scope, Members) and scope.instance is not self._scope.find("self"):  # a `with`
                words += scope.instance.type.fields if isinstance(scope.instance.type, Record) else ()
            scope = scope.outer
        words += list(lasting)[: self._routine.names_before]
        result = self._routine.result
        if result and result.name and self._scope.find("result") is not result:
            yield result.name, result
        for word in dict.fromkeys(words):
            symbol = self._scope.find(word)
            if isinstance(symbol, Variable | At) and not isinstance(symbol.type, File):
                yield self._name_of(word, symbol), symbol

    def _name_of(self, word: str, symbol: Variable | At) -> str:
        named = symbol.base if isinstance(symbol, At) else symbol
        if isinstance(named, Variable) and word in (named.name.lower(), "result"):
            return named.name
        return self._inspector.spellings.get(word, word.capitalize())

    @cached_property
    def _machine(self) -> tuple[Values, dict[str, Any]]:
        inspector, process = self._inspector, self._inspector.process
        memory = copy(process.memory)
        memory.data, (own, shared, _) = inspector.past.data, self._step.state
        writers = set(methods_of(memory)).difference(_READERS)
        names = {name: one for name, one in library(memory, None).items() if name not in writers}
        names |= {name: process.native(name) for name in _HARMLESS}
        names |= zip(inspector.shared_names, shared, strict=True)
        names |= {name: value for name, value in own.items() if not callable(value)}
        return Values(memory, inspector.spellings), names

    def _value(self, node: Expression) -> Value:
        (values, names), kind = self._machine, node.type
        self._inspector.past.go_to(self._step.state.changes)
        try:
            if isinstance(kind, OpenArray) and isinstance(node, At) and node.last:
                last = eval(self._inspector.code_of(node.last, self._routine), names)
                if last < 0:
                    return Value("()")
                kind = Array("", (last + 1) * kind.element.size, subrange(0, last), kind.element)
            return values.of(eval(self._inspector.code_of(node, self._routine), names), kind)
        except NameError as error:  # the compiler's own variables have no name before their number
            raise NoValue("unknown" if str(error.name).startswith("#") else "call") from None
        except Exception as error:
            if not (number := error_name(error)):
                raise NoValue("not_kept") from None
            raise NoValue(
                "index" if number == str(OUT_OF_RANGE) else "error", f"Runtime error {number}"
            ) from None
