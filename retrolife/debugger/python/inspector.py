"""Keeping a Python program's variables at each step, and looking at them later."""

import ast
import builtins
import math
import sys
from collections.abc import Iterable
from inspect import CO_VARARGS, CO_VARKEYWORDS
from types import FrameType
from typing import Any, NamedTuple, TypeVar

from retrolife.debugger.inspector import Inspector, Moment, NoValue, Step, Value
from retrolife.debugger.python import steps
from retrolife.debugger.python.copies import Copier, Copy, Long, Thing, whole_copy
from retrolife.debugger.python.values import value_of
from retrolife.debugger.tracer import Tracer

Result = TypeVar("Result")

_RESULT = "return"
_MODULE = "<module>"
_ATOMS = (bool, float, type(None))
_LARGEST_ATOM, _LONGEST_ATOM = 1 << 64, 100  # of a number and a string
_BYTES_A_NAME = 60
_HARMLESS = """abs all any bin bool chr dict divmod enumerate float format hex int isinstance len list map max
    min ord pow range repr reversed round set sorted str sum tuple type zip"""


class _State(NamedTuple):
    own: dict[str, object]  # each is the value itself, if that is small and cannot change, or else a Copy
    shared: dict[str, object]


class PythonInspector(Inspector):
    ignores_case = False

    def __init__(self, text: str, tree: ast.Module, tracer: Tracer) -> None:
        """The program's `tree` is made to call the tracer."""
        self.text, self._tracer = text, tracer
        stepped = steps.Stepped(tree)
        self.stops, self._changing, self._variables = (
            sorted(stepped.stops),
            stepped.changing,
            stepped.variables,
        )
        self._copier, self._names_kept = Copier(), 0
        self._module: dict[str, Any] = {}
        # These hold while no statement can have changed a value. Each value is held, so its id is its own.
        self._copies: dict[int, tuple[object, Copy]] = {}
        self._shared: dict[str, object] | None = None
        hooks = {steps.STEP: tracer.step, steps.TURN: tracer.turn, steps.RETURN: self._return}
        vars(builtins).update(hooks | {steps.END: self._end})

    def state(self, frame: FrameType, line: int) -> _State:
        if self._shared is None:
            self._module = module = frame.f_globals
            self._shared = self._kept((name, module[name]) for name in self._variables if name in module)
        own = {} if frame.f_code.co_name == _MODULE else self._kept(frame.f_locals.items())
        state = _State(own, self._shared)
        self.spent = self._copier.spent + self._names_kept * _BYTES_A_NAME
        if line in self._changing:
            self.change_frame()
        return state

    def change_frame(self) -> None:
        self._copies.clear()
        self._shared = None

    def repeats(self, state: _State, earlier: _State) -> bool:
        return state == earlier

    def moment(self, step: Step, frame: FrameType | None) -> Moment:
        variables = set(self._variables)
        imported = {name: one for name, one in self._module.items() if name not in variables or callable(one)}
        return _Moment(step, imported, frame)

    def _kept(self, variables: Iterable[tuple[str, Any]]) -> dict[str, object]:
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
                kept[name] = copy = self._copier.copy(name, value)
                self._copies[id(value)] = value, copy
        self._names_kept += len(kept)
        return kept

    def _return(self, result: Result) -> Result:
        frame = sys._getframe(1)

        def state(line: int) -> _State:
            own, shared = self.state(frame, line)
            return _State(self._kept([(_RESULT, result)]) | own, shared)

        self._tracer.leave(frame, state)
        return result

    def _end(self) -> None:
        frame = sys._getframe(1)
        self._tracer.leave(frame, lambda line: self.state(frame, line))


class _Moment(Moment):
    """`imported` has the program's other names: its functions, and what it has from modules."""

    def __init__(self, step: Step, imported: dict[str, Any], frame: FrameType | None) -> None:
        code, (own, shared) = step.code, step.state
        self.routine = "" if code.co_name == _MODULE else code.co_qualname.replace("<locals>.", "")
        starred = bool(code.co_flags & CO_VARARGS) + bool(code.co_flags & CO_VARKEYWORDS)
        self.parameters = list(code.co_varnames[: code.co_argcount + code.co_kwonlyargcount + starred])
        self._own_names = (_RESULT, *code.co_varnames, *code.co_cellvars, *code.co_freevars)
        self._kept = {name: own[name] for name in self._own_names if name in own}
        self._kept |= {name: kept for name, kept in shared.items() if name not in self._own_names}
        self._imported, self._frame = imported, frame

    def variables(self) -> dict[str, Value]:
        copies = {name: _restored(kept) for name, kept in self._kept.items()}
        return {name: value_of(copy) for name, copy in copies.items() if not _is_code(copy)}

    def evaluate(self, expression: str) -> Value:
        try:
            tree = ast.parse(expression.strip(), mode="eval")
            names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
            if any(map(_asks_identity, ast.walk(tree))):
                raise NoValue("not_kept")
            known = {name: value for name in names for value in self._meaning(name)}
            return value_of(eval(compile(tree, "<watch>", "eval"), known | {"__builtins__": {}}))
        except NoValue:
            raise
        except Exception as error:
            words = f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"
            if isinstance(error, AttributeError) and isinstance(error.obj, Thing):
                raise NoValue("not_kept") from None
            if isinstance(error, NameError):
                raise NoValue("unknown") from None
            raise NoValue("index" if isinstance(error, IndexError) else "error", words) from None

    def _meaning(self, name: str) -> list[object]:
        """None or one. Nothing in it can change the program."""
        if name in self._kept:
            copy = _restored(self._kept[name])
            if isinstance(copy, Long) and self._frame:
                names = self._frame.f_locals if name in self._own_names else self._frame.f_globals
                copy = whole_copy(names[name])
            return [copy]
        if name in self._own_names:
            return []
        if name in self._imported:
            value = self._imported[name]
            is_math = value is math or getattr(value, "__module__", "") == "math"
            return [value if is_math else whole_copy(value)]
        if hasattr(builtins, name):
            return [getattr(builtins, name) if name in _HARMLESS.split() else Thing("")]
        return []


def _restored(kept: object) -> Any:
    return kept.value() if isinstance(kept, Copy) else kept


def _is_code(copy: object) -> bool:
    """A function, a class or a module."""
    return not vars(copy)["#"][0] if isinstance(copy, Thing) else callable(copy)


def _asks_identity(node: ast.AST) -> bool:
    """Copies cannot tell whether two values were one."""
    match node:
        case ast.Compare(ops=[ast.Is() | ast.IsNot()], comparators=[ast.Constant()]):
            return False
        case ast.Compare(ops=signs):
            return any(isinstance(sign, ast.Is | ast.IsNot) for sign in signs)
    return False
