"""A program's syntax tree, with a call of the tracer before each statement.

`sys.settrace` would stop at other places in each version of Python, and inside a statement of several lines.
"""

import ast
from collections.abc import Iterator
from typing import Any, TypeVar

from retrolife.debugger.python.scopes import Scope, declared_global, module_variables, scope_of

STEP, TURN, RETURN, END = "step#", "turn#", "return#", "end#"  # no program can spell these

Node = TypeVar("Node", bound=ast.AST)

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_DECLARATIONS = (*_FUNCTIONS, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Global, ast.Nonlocal)
_BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")
_HARMLESS = ("range", "len", "abs", "min", "max", "ord", "chr", "int", "str")
_NO_FUNCTION = Scope([], [])


class Stepped:
    """`tree` is changed in place."""

    def __init__(self, tree: ast.Module) -> None:
        self.variables = module_variables(tree)
        self.scopes: dict[tuple[int, str], Scope] = {}  # by a function's first line and its name
        self.stops: set[int] = set()
        self.firsts: dict[int, int] = {}  # the stop for each later line of a long statement
        self.changing: set[int] = set()  # the stops that may change more than a call's own names
        self.indexing: set[int] = set()  # those that would, if they read a defaultdict
        self._shared = set(declared_global(ast.walk(tree)))
        self._scope, self._header = _NO_FUNCTION, list[ast.stmt]()
        tree.body = self._block(tree.body)
        tree.body += [_hook(END, last) for last in tree.body[-1:]]

    def _block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        return [made for statement in statements for made in self._statement(statement)]

    def _statement(self, statement: ast.stmt) -> list[ast.stmt]:
        if isinstance(statement, (*_FUNCTIONS, ast.ClassDef)):
            self._define(statement)
        if isinstance(statement, _DECLARATIONS) or _is_docstring(statement):
            return [statement]
        if isinstance(statement, ast.Try | ast.TryStar):
            self._inner_blocks(statement)
            return [statement]
        line = statement.lineno
        self.stops.add(line)
        nodes = list(_own_nodes(statement))
        last = max((node.end_lineno or line for node in nodes if isinstance(node, ast.expr)), default=line)
        self.firsts |= dict.fromkeys(range(line + 1, last + 1), line)
        if self._scope is _NO_FUNCTION or any(map(self._changes, nodes)):
            self.changing.add(line)
        elif any(isinstance(node, ast.Subscript) for node in nodes):
            self.indexing.add(line)
        step = _hook(STEP, statement, line)
        match statement:
            case ast.For() | ast.AsyncFor() | ast.While():
                outer, self._header = self._header, [step]
                statement.body = [_hook(TURN, statement, line), *self._block(statement.body), step]
                self._header = outer
                statement.orelse = self._block(statement.orelse)
            case ast.Continue():
                return [step, *self._header, statement]
            case ast.Return(value=ast.expr() as value):
                statement.value = _call(RETURN, statement, value)
            case ast.Return():
                return [step, _hook(RETURN, statement, None), statement]
            case _:
                self._inner_blocks(statement)
        return [step, statement]

    def _inner_blocks(self, statement: ast.AST) -> None:
        for name, parts in ast.iter_fields(statement):
            if name in ("handlers", "cases"):
                for part in parts:
                    self._inner_blocks(part)
            elif name in _BLOCKS:
                setattr(statement, name, self._block(parts))

    def _define(self, definition: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) -> None:
        if isinstance(definition, ast.ClassDef):
            for member in definition.body:
                if isinstance(member, (*_FUNCTIONS, ast.ClassDef)):
                    self._define(member)
            return
        outer, self._scope = self._scope, scope_of(definition, self._scope)
        self.scopes[[*definition.decorator_list, definition][0].lineno, definition.name] = self._scope
        definition.body = [*self._block(definition.body), _hook(RETURN, definition, None)]
        self._scope = outer

    def _changes(self, node: ast.AST) -> bool:
        match node:
            case ast.Call(ast.Name(name), keywords=[]):
                return name not in _HARMLESS
            case ast.Name(name, ast.Store() | ast.Del()):
                return name in self._shared
            case ast.Subscript(ctx=ast.Load()) | ast.Attribute(ctx=ast.Load()):
                return False
        return isinstance(node, ast.Call | ast.AugAssign | ast.Subscript | ast.Attribute | ast.Match)


def _own_nodes(statement: ast.stmt) -> Iterator[ast.AST]:
    """Without the statements within it."""
    yield statement
    for name, value in ast.iter_fields(statement):
        for part in () if name in _BLOCKS else value if isinstance(value, list) else [value]:
            if isinstance(part, ast.AST):
                yield from ast.walk(part)


def _is_docstring(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(ast.Constant(str())):
            return True
    return False


def _call(name: str, at: ast.stmt, *arguments: ast.expr) -> ast.expr:
    return _placed(ast.Call(_placed(ast.Name(name, ast.Load()), at), list(arguments), []), at)


def _hook(name: str, at: ast.stmt, *values: Any) -> ast.stmt:
    return _placed(ast.Expr(_call(name, at, *(_placed(ast.Constant(value), at) for value in values))), at)


def _placed(node: Node, at: ast.stmt) -> Node:
    return ast.copy_location(node, at)
