"""In the child: a pupil's definitions, loaded without the main part, guarded or not.

A statement that calls a step or asks for input is passed over, unless it fills a table that the steps use.
"""

import __future__

import ast
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import CodeType, ModuleType
from typing import Any

from retrolife.dialects.outline import Declaration, reached
from retrolife.dialects.serving import WantsKeyboard

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
_INPUT = ("input", "read_key", "read_ln")


class Program:
    """`adapt` may change the syntax tree's statements in place, before they are compiled."""

    def __init__(
        self,
        text: str,
        path: str,
        steps: list[str],
        computing: list[str],
        adapt: Callable[[ast.Module], object],
    ) -> None:
        whole = compile(text, path, "exec", dont_inherit=True)
        flags = whole.co_flags & __future__.annotations.compiler_flag
        statements = ast.parse(text, path).body
        self.path = path
        self.outline = _outline(statements)
        self._steps, self._computing = set(steps), set(computing)
        self._functions = {one.name: one for one in statements if isinstance(one, ast.FunctionDef)}
        self._tables = [one for one in statements if self._note_table(one)]
        self._statements: list[tuple[ast.stmt, CodeType | None]] = []
        run = {one for one in statements if one in self._tables or not self._is_main_part(one)}
        adapt(ast.Module(list(statements), []))
        for one in statements:
            code = compile(ast.Module([one], []), path, "exec", flags, True) if one in run else None
            self._statements.append((one, code))

    def load(self) -> dict[str, Any]:
        """Statements that call a step, read a key or exit are passed over, as are those that need them."""
        module, skipped = new_module("__pupil__", self.path), False
        for statement, code in self._statements:
            if code is None:
                skipped = True
                continue
            try:
                exec(code, vars(module))
            except (WantsKeyboard, SystemExit):
                skipped = True
            except Exception:
                skipped |= statement in self._tables  # the step that it calls will be blamed
                if not skipped or isinstance(statement, _DEFINITIONS):
                    raise
        return vars(module)

    def constant_value(self, name: str, names: dict[str, Any]) -> object:
        """That of a number or a string, or the list that a helper makes of nothing but those."""
        helper = self._functions.get(name)
        if helper is None:
            return names[name] if type(names.get(name)) in (int, str) else None
        is_constant = all(type(names.get(used)) in (int, str) for used in _used(helper) - {"range", "list"})
        if is_constant and not any(isinstance(node, ast.While | ast.Global) for node in ast.walk(helper)):
            with suppress(Exception):
                return made if isinstance(made := names[name](), list) else None
        return None

    def _called(self, statement: ast.stmt) -> set[str]:
        calls = (node for node in _outside_functions(statement) if isinstance(node, ast.Call))
        return reached(self.outline, {name for call in calls for name in _used(call.func)})

    def _is_main_part(self, statement: ast.stmt) -> bool:
        if isinstance(statement, _DEFINITIONS) or set(_bound(statement)) & self._steps:
            return False
        # A loop that asks again after a bare `except` would swallow WantsKeyboard for ever.
        asks = _INPUT if isinstance(statement, ast.While | ast.Expr | ast.Assign) else ()
        return bool(self._called(statement) & {*self._steps, *asks})

    def _note_table(self, statement: ast.stmt) -> bool:
        """Whether it calls a step to work out a value that steps use. The outline then says so too."""
        called = self._called(statement)
        steps = called & self._steps
        if isinstance(statement, (*_DEFINITIONS, ast.While)) or not steps:
            return False
        if steps - self._computing or called.intersection(_INPUT):
            return False
        helpers = [self._functions[name] for name in called - steps if name in self._functions]
        changed = set(_bound(statement)).union(*map(_changed, [statement, *helpers]))
        needed = changed & (reached(self.outline, self._steps) - self._steps)
        for name in needed:
            before = self.outline.get(name, Declaration(statement.lineno, ()))
            self.outline[name] = before._replace(uses=sorted({*before.uses, *steps}))
        return bool(needed)


def new_module(name: str, path: str) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)
    module.__file__, sys.argv = path, [os.path.basename(path)]
    return module


def loop_around(text: str, line: int) -> int:
    """The line of the innermost `while` that holds this one, or else the line itself."""
    loops = (node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.While))
    return max((loop.lineno for loop in loops if loop.lineno <= line <= (loop.end_lineno or 0)), default=line)


def _outline(statements: list[ast.stmt]) -> dict[str, Declaration]:
    outline: dict[str, Declaration] = {}
    for statement in statements:
        if isinstance(statement, ast.FunctionDef):
            blank = all(map(_does_nothing, statement.body))
            outline[statement.name] = Declaration(statement.lineno, sorted(_used(statement)), True, blank)
        elif isinstance(statement, ast.Assign | ast.AnnAssign | ast.ClassDef):
            is_routine = isinstance(getattr(statement, "value", None), ast.Lambda)
            for name in _bound(statement):
                before = outline[name].uses if name in outline else ()
                uses = sorted({*before, *_used(statement)})
                outline[name] = Declaration(statement.lineno, uses, is_routine)
    return outline


def _does_nothing(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant()):
            return True
        case ast.Raise(ast.Name("NotImplementedError") | ast.Call(ast.Name("NotImplementedError"))):
            return True
    return False


def _outside_functions(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    if not isinstance(node, (*_FUNCTIONS, ast.ClassDef)):
        for child in ast.iter_child_nodes(node):
            yield from _outside_functions(child)


def _bound(node: ast.AST) -> Iterator[str]:
    """The names that this gives a value in the scope where it stands."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        yield node.name
    elif isinstance(node, ast.arg):
        yield node.arg
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    elif not isinstance(node, (*_FUNCTIONS, *_COMPREHENSIONS)):
        for child in ast.iter_child_nodes(node):
            yield from _bound(child)


def _changed(statement: ast.stmt) -> Iterator[str]:
    """The outside names whose values it may change: by `global`, by an item or by a method."""
    outside = _used(statement)
    for node in ast.walk(statement):
        match node:
            case ast.Global(names):
                yield from names
            case ast.Subscript(owner, ctx=ast.Store()) | ast.Call(ast.Attribute(owner)):
                while isinstance(owner, ast.Subscript):
                    owner = owner.value
                if isinstance(owner, ast.Name) and owner.id in outside:
                    yield owner.id


def _used(node: ast.AST) -> set[str]:
    """The names that it takes from outside. A local variable called `out` is not the step."""
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    children = list(ast.iter_child_nodes(node))
    names = {name for child in children for name in _used(child)}
    if isinstance(node, (*_FUNCTIONS, *_COMPREHENSIONS)):
        names -= {name for child in children for name in _bound(child)}
    return names
