"""Keeping a Python program's variables at each step, and looking at them later."""

import ast
import builtins
import math
import re
import sys
from collections.abc import Iterable
from inspect import CO_VARARGS, CO_VARKEYWORDS
from types import BuiltinFunctionType, FrameType
from typing import Any, NamedTuple, TypeVar

from retrolife.debugger.inspector import Inspector, Moment, NoValue, Step, Value
from retrolife.debugger.python import steps
from retrolife.debugger.python.copies import Copier, Copy, whole_copy
from retrolife.debugger.python.scopes import Scope
from retrolife.debugger.python.standing_in import Long, Thing, is_code
from retrolife.debugger.python.values import value_of
from retrolife.debugger.python.watches import built_in, evaluated
from retrolife.debugger.tracer import Tracer

Result = TypeVar("Result")

_RESULT = "return"
_MODULE = "<module>"
_MANGLING = re.compile(r"^_[^_]\w*?(?=__)")  # in a method, `__x` is `_Class__x`
_ATOMS = (bool, float, type(None))
_LARGEST_ATOM, _LONGEST_ATOM = 1 << 64, 100  # of a number and a string
_BYTES_A_NAME = 40


class _State(NamedTuple):
    own: dict[str, object]  # each is the value itself, if that is small and cannot change, or else a Copy
    shared: dict[str, object]


class PythonInspector(Inspector):
    is_pascal = False

    def __init__(self, text: str, tree: ast.Module, tracer: Tracer) -> None:
        """The program's `tree` is made to call the tracer."""
        self.text, self._tracer = text, tracer
        stepped = steps.Stepped(tree)
        self.stops, self._variables, self._scopes = sorted(stepped.stops), stepped.variables, stepped.scopes
        self._changing, self._indexing, self._firsts = stepped.changing, stepped.indexing, stepped.firsts
        self._copier, self._names_kept = Copier(), 0
        self._module: dict[str, Any] = {}
        # These hold while no statement can have changed a value. Each value is held, so its id is its own.
        self._copies: dict[int, tuple[object, Copy]] = {}
        self._shared: dict[str, object] | None = None
        hooks = {steps.STEP: tracer.step, steps.TURN: tracer.turn, steps.RETURN: self._return}
        vars(builtins).update(hooks | {steps.END: self._end})

    def state(self, frame: FrameType, line: int) -> _State:
        if (shared := self._shared) is None:
            self._module = module = frame.f_globals
            variables = [(name, module[name]) for name in self._variables if name in module]
            self._shared = shared = self._kept(_MODULE, variables)
        routine = frame.f_code.co_name
        state = _State({} if routine == _MODULE else self._kept(routine, frame.f_locals.items()), shared)
        self.spent = self._copier.spent + self._names_kept * _BYTES_A_NAME
        if line in self._changing or (self._copier.has_defaults and line in self._indexing):
            self.change_frame()
        return state

    def stop_for(self, line: int) -> int:
        return self._firsts.get(line, line)

    def change_frame(self) -> None:
        self._copies.clear()
        self._shared = None

    def repeats(self, state: _State, earlier: _State) -> bool:
        return state == earlier

    def moment(self, step: Step, frame: FrameType | None) -> Moment:
        variables = set(self._variables)
        others = {name: one for name, one in list(self._module.items()) if name not in variables}
        scope = self._scopes.get((step.code.co_firstlineno, step.code.co_name), Scope([], []))
        return _Moment(step, scope, others, frame)

    def _kept(self, routine: str, variables: Iterable[tuple[str, Any]]) -> dict[str, object]:
        kept = {}
        for name, value in variables:
            kind = type(value)
            if (
                (kind is int and -_LARGEST_ATOM < value < _LARGEST_ATOM)
                or kind in _ATOMS
                or (kind is str and len(value) <= _LONGEST_ATOM)
            ):
                kept[name] = value
            elif known := self._copies.get(id(value)):
                kept[name] = known[1]
            else:
                kept[name] = copy = self._copier.copy((routine, name), value)
                self._copies[id(value)] = value, copy
        self._names_kept += len(kept)
        return kept

    def _return(self, result: Result) -> Result:
        frame = sys._getframe(1)

        def state(line: int) -> _State:
            own, shared = self.state(frame, line)
            return _State(self._kept(frame.f_code.co_name, [(_RESULT, result)]) | own, shared)

        self._tracer.leave(frame, state)
        return result

    def _end(self) -> None:
        frame = sys._getframe(1)
        self._tracer.leave(frame, lambda line: self.state(frame, line))


class _Moment(Moment):
    """`others` has the program's other names: its functions, and what it has from modules."""

    def __init__(self, step: Step, scope: Scope, others: dict[str, Any], frame: FrameType | None) -> None:
        code, (own, shared) = step.code, step.state
        self.routine = "" if code.co_name == _MODULE else code.co_qualname.replace("<locals>.", "")
        starred = bool(code.co_flags & CO_VARARGS) + bool(code.co_flags & CO_VARKEYWORDS)
        self.parameters = scope.own[: code.co_argcount + code.co_kwonlyargcount + starred]
        self._scope, self._own_names = scope, (_RESULT, *scope.own, *scope.outer)
        own = {_MANGLING.sub("", name): kept for name, kept in own.items()} | own
        self._kept = {name: own[name] for name in self._own_names if name in own}
        self._kept |= {name: kept for name, kept in shared.items() if name not in self._own_names}
        self._others, self._frame = others, frame

    def variables(self) -> dict[str, Value]:
        copies = {name: _restored(kept) for name, kept in self._kept.items()}
        return {name: value_of(copy, self._kept[name]) for name, copy in copies.items() if not is_code(copy)}

    def evaluate(self, expression: str) -> Value:
        return value_of(evaluated(expression, self._meaning), self._kept.get(expression.strip()))

    def _meaning(self, name: str) -> list[object]:
        """None or one. Nothing in it can change the program."""
        if name in self._kept:
            copy = _restored(self._kept[name])
            if isinstance(copy, Long) and self._frame:
                names = self._frame.f_locals if name in self._own_names else self._frame.f_globals
                copy = whole_copy(names[name]) if name in names else copy
            return [_harmless(copy)]
        if name in self._scope.own:
            return []
        if name in self._scope.outer:  # Python gives a function only those that it uses
            raise NoValue("not_kept")
        return [self._other(self._others[name])] if name in self._others else built_in(name)

    def _other(self, value: Any) -> object:
        """No copy of it has been kept."""
        kind = type(value)
        if value is math or (kind is BuiltinFunctionType and value.__self__ is math):
            return value
        copy = whole_copy(value)
        if not (self._frame or is_code(copy) or kind in (*_ATOMS, int, str)):
            raise NoValue("not_kept")
        return _harmless(copy)


def _restored(kept: object) -> Any:
    return kept.value() if isinstance(kept, Copy) else kept


def _harmless(copy: object) -> object:
    """A library's function might write a file, or tell the time."""
    return Thing("", "<function>") if is_code(copy) and not isinstance(copy, Thing) else copy
