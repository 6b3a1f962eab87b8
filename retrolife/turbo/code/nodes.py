"""Short ways to make Python's nodes."""

import ast
from typing import Any, TypeVar

Node = TypeVar("Node", bound=ast.AST)

_LOAD, _STORE = ast.Load(), ast.Store()
_PLACED = (ast.expr, ast.stmt, ast.arguments, ast.arg, ast.match_case, ast.pattern)

_ARITHMETIC: dict[str, ast.operator] = {
    **{"+": ast.Add(), "-": ast.Sub(), "*": ast.Mult(), "/": ast.Div(), "//": ast.FloorDiv(), "%": ast.Mod()},
    **{"&": ast.BitAnd(), "|": ast.BitOr(), "^": ast.BitXor(), "<<": ast.LShift(), ">>": ast.RShift()},
}
_COMPARISONS: dict[str, ast.cmpop] = {
    **{"==": ast.Eq(), "!=": ast.NotEq(), "<": ast.Lt(), "<=": ast.LtE(), ">": ast.Gt(), ">=": ast.GtE()},
    "in": ast.In(),
}


def on_line(node: Node, line: int) -> Node:
    """Put it there, with all within it that is on no line yet. Python's -1 is our 0: no line at all."""
    place = {"lineno": line or -1, "end_lineno": line or -1, "col_offset": -1, "end_col_offset": -1}
    parts: list[object] = [node]
    for part in parts:  # which grows: this is several times faster than ast.fix_missing_locations
        if isinstance(part, list):
            parts += part
        elif isinstance(part, _PLACED) and "lineno" not in (fields := vars(part)):
            parts += fields.values()
            fields |= place
    return node


def constant(value: Any) -> ast.expr:
    return ast.Constant(value)


def name(word: str) -> ast.expr:
    return ast.Name(word, _LOAD)


def assign(word: str, value: ast.expr) -> ast.stmt:
    return ast.Assign([ast.Name(word, _STORE)], value)


def named(word: str, value: ast.expr) -> ast.expr:
    return ast.NamedExpr(ast.Name(word, _STORE), value)


def call(function: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(name(function), list(arguments), [])


def item(whole: ast.expr, index: ast.expr) -> ast.expr:
    return ast.Subscript(whole, index, _LOAD)


def assign_item(whole: ast.expr, index: ast.expr, value: ast.expr) -> ast.stmt:
    return ast.Assign([ast.Subscript(whole, index, _STORE)], value)


def operation(left: ast.expr, sign: str, right: ast.expr) -> ast.expr:
    if sign in ("and", "or"):
        return ast.BoolOp(ast.And() if sign == "and" else ast.Or(), [left, right])
    if sign in _COMPARISONS:
        return ast.Compare(left, [_COMPARISONS[sign]], [right])
    return ast.BinOp(left, _ARITHMETIC[sign], right)


def plus(value: ast.expr, number: int) -> ast.expr:
    """For whole numbers. Constants that are added one after another become one."""
    match value:
        case ast.Constant(int(other)):
            return constant(other + number)
        case ast.BinOp(left, ast.Add(), ast.Constant(int(other))):
            value, number = left, number + other
    return operation(value, "+", constant(number)) if number else value


def between(low: ast.expr | None, value: ast.expr, high: ast.expr | None) -> ast.expr:
    first, *rest = (one for one in (low, value, high) if one)
    return ast.Compare(first, [_COMPARISONS["<="]] * len(rest), rest)


def negated(value: ast.expr) -> ast.expr:
    return ast.UnaryOp(ast.USub(), value)


def function(word: str, parameters: list[str], body: list[ast.stmt]) -> ast.stmt:
    arguments = ast.arguments([], [ast.arg(one) for one in parameters], None, [], [], None, [])
    return ast.FunctionDef(word, arguments, body, [])
