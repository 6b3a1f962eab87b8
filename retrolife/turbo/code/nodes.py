"""Short ways to make Python's nodes."""

import ast
from typing import Any, TypeVar

Node = TypeVar("Node", ast.stmt, ast.expr)

_ARITHMETIC: dict[str, ast.operator] = {
    **{"+": ast.Add(), "-": ast.Sub(), "*": ast.Mult(), "/": ast.Div(), "//": ast.FloorDiv(), "%": ast.Mod()},
    **{"&": ast.BitAnd(), "|": ast.BitOr(), "^": ast.BitXor(), "<<": ast.LShift(), ">>": ast.RShift()},
}
_COMPARISONS: dict[str, ast.cmpop] = {
    **{"==": ast.Eq(), "!=": ast.NotEq(), "<": ast.Lt(), "<=": ast.LtE(), ">": ast.Gt(), ">=": ast.GtE()},
    "in": ast.In(),
}


def on_line(node: Node, line: int) -> Node:
    node.lineno = node.end_lineno = line
    node.col_offset = node.end_col_offset = 0
    return node


def constant(value: Any) -> ast.expr:
    return ast.Constant(value)


def name(word: str) -> ast.expr:
    return ast.Name(word, ast.Load())


def assign(word: str, value: ast.expr) -> ast.stmt:
    return ast.Assign([ast.Name(word, ast.Store())], value)


def named(word: str, value: ast.expr) -> ast.expr:
    return ast.NamedExpr(ast.Name(word, ast.Store()), value)


def call(function: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(name(function), list(arguments), [])


def item(whole: ast.expr, index: ast.expr) -> ast.expr:
    return ast.Subscript(whole, index, ast.Load())


def assign_item(whole: ast.expr, index: ast.expr, value: ast.expr) -> ast.stmt:
    return ast.Assign([ast.Subscript(whole, index, ast.Store())], value)


def operation(left: ast.expr, sign: str, right: ast.expr) -> ast.expr:
    if sign in ("and", "or"):
        return ast.BoolOp(ast.And() if sign == "and" else ast.Or(), [left, right])
    if sign in _COMPARISONS:
        return ast.Compare(left, [_COMPARISONS[sign]], [right])
    if sign == "+" and isinstance(right, ast.Constant) and right.value == 0 and isinstance(right.value, int):
        return left
    return ast.BinOp(left, _ARITHMETIC[sign], right)


def plus(value: ast.expr, number: int) -> ast.expr:
    return operation(value, "+", constant(number))


def between(low: ast.expr, value: ast.expr, high: ast.expr) -> ast.expr:
    return ast.Compare(low, [ast.LtE(), ast.LtE()], [value, high])


def function(word: str, parameters: list[str], body: list[ast.stmt]) -> ast.stmt:
    arguments = ast.arguments([], [ast.arg(one) for one in parameters], None, [], [], None, [])
    return ast.FunctionDef(word, arguments, body, [])
