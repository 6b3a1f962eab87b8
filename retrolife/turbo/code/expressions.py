"""The code that gives a value, and the code that stores one."""

import ast

from retrolife.turbo import tree
from retrolife.turbo.code import nodes
from retrolife.turbo.code.layout import Layout
from retrolife.turbo.code.nodes import call, constant, name, operation, plus
from retrolife.turbo.rules.numbers import bounds
from retrolife.turbo.rules.places import in_memory, last_index
from retrolife.turbo.types import POINTER, Procedural, Set, String

MEMORY = "memory"
TOP = "top"  # the first address beyond this routine's frame, which is where a callee's begins
_HELD = "held"  # a value that is needed twice in a row
_FOR_POSITIVES = {"div": "//", "mod": "%"}


class Expressions:
    """For one routine."""

    def __init__(self, layout: Layout, routine: tree.Routine) -> None:
        self._layout, self._routine = layout, routine
        self.outer_stored: set[tree.Variable] = set()  # Python must be told of these

    def value(self, node: tree.Expression) -> ast.expr:
        match node:
            case tree.Constant():
                return constant(node.value)
            case tree.Variable() if not node.is_in_memory:
                return name(self._layout.name_of(node))
            case tree.Variable() | tree.At():
                return self._loaded(in_memory(node))
            case tree.Address(variable=variable) if variable.owner:
                return plus(name(self._layout.base_of(variable.owner)), self._layout.offsets[variable])
            case tree.Address(variable=variable):
                return constant(self._layout.offsets[variable])
            case tree.Operation():
                return self._operation(node)
            case tree.Retyped():
                return self.value(node.operand)
            case tree.Not():
                return ast.UnaryOp(ast.Not(), self.value(node.operand))
            case tree.Wrapped():
                return self._wrapped(node)
            case tree.Checked():
                return self._checked(node)
            case tree.Saved():
                return nodes.named(self._layout.name_of(node.variable), self.value(node.operand))
            case tree.RoutineValue():
                return constant(self._layout.value_of(node.routine))
        assert isinstance(node, tree.Call)
        return self._call(node)

    def stored(self, target: tree.Variable | tree.At, value: ast.expr) -> ast.stmt:
        if isinstance(target, tree.Variable) and not target.is_in_memory:
            if target.owner is not self._routine:
                self.outer_stored.add(target)
            return nodes.assign(self._layout.name_of(target), value)
        kind, address = target.type, self._address(in_memory(target))
        if kind.format == "B":
            return nodes.assign_item(name(MEMORY), address, value)
        if kind.format:
            return ast.Expr(call(f"put {kind.format}", name(MEMORY), address, value))
        if isinstance(kind, String):
            return ast.Expr(call("put_string", address, self.value(last_index(target)), value))
        if isinstance(kind, Set):
            return ast.Expr(call("put_set", address, constant(kind.size), value))
        return ast.Expr(call("move", value, address, constant(kind.size)))

    def _address(self, place: tree.At) -> ast.expr:
        return plus(self.value(place.base), place.offset)

    def _loaded(self, place: tree.At) -> ast.expr:
        kind, address = place.type, self._address(place)
        if kind.format == "B":
            return nodes.item(name(MEMORY), address)
        if kind.format:
            return nodes.item(call(f"get {kind.format}", name(MEMORY), address), constant(0))
        if isinstance(kind, String):
            first, again = _twice(address)
            end = operation(plus(again, 1), "+", nodes.item(name(MEMORY), again))
            return nodes.item(name(MEMORY), ast.Slice(plus(first, 1), end))
        if isinstance(kind, Set):
            return call("set_at", address, constant(kind.size))
        return address

    def _operation(self, node: tree.Operation) -> ast.expr:
        left, right = self.value(node.left), self.value(node.right)
        if node.operator in _FOR_POSITIVES:
            return _divided(node, left, right)
        if node.type is POINTER and node.operator == "+":
            return _sum(left, right)
        return operation(left, node.operator, right)

    def _wrapped(self, node: tree.Wrapped) -> ast.expr:
        """A signed number is seldom outside its range, and looking is cheaper than wrapping."""
        (low, high), value = node.type.stored, self.value(node.operand)
        if low == 0:
            return operation(value, "&", constant(high))
        first, again = _twice(value)
        wrapped = plus(operation(plus(again, -low), "&", constant(high - low)), low)
        return ast.IfExp(_is_between(constant(low), node.operand, first, constant(high)), again, wrapped)

    def _checked(self, node: tree.Checked) -> ast.expr:
        first, again = _twice(self.value(node.operand))
        is_right = _is_between(self.value(node.low), node.operand, first, self.value(node.high))
        return ast.IfExp(is_right, again, call("fail", constant(node.error)))

    def _call(self, node: tree.Call) -> ast.expr:
        callee, arguments = node.callee, [self.value(one) for one in node.arguments]
        if isinstance(callee, tree.Expression):
            assert isinstance(callee.type, Procedural)
            key = ast.Tuple([self.value(callee), constant(callee.type.shape)], ast.Load())
            function, arguments = nodes.item(name("routines"), key), [name(TOP), *arguments]
        elif isinstance(callee, str):
            function = name(callee)
        else:
            function = name(self._layout.name_of(callee))
            arguments = arguments if callee.native else [name(TOP), *arguments]
        if node.keeps_error:
            failed = constant(b"" if isinstance(node.type, String) else 0)
            return call("keeping_error", failed, function, *arguments)
        return ast.Call(function, arguments, [])


def _sum(address: ast.expr, distance: ast.expr) -> ast.expr:
    """With its constants last, where `plus` can gather them."""
    match address, distance:
        case _, ast.Constant(int(number)):
            return plus(address, number)
        case ast.Constant(int(number)), _:
            return plus(distance, number)
        case ast.BinOp(left, ast.Add(), ast.Constant(int(number))), _:
            return plus(operation(left, "+", distance), number)
    return operation(address, "+", distance)


def _divided(node: tree.Operation, left: ast.expr, right: ast.expr) -> ast.expr:
    """Python rounds down and Pascal towards zero, so they agree while nothing is negative."""
    sign = _FOR_POSITIVES[node.operator]
    if bounds(node.right)[0] >= 0 and bounds(node.left)[0] >= 0:
        return operation(left, sign, right)
    if bounds(node.right)[0] < 0 or not isinstance(right, ast.Constant):
        return call(node.operator, left, right)
    first, again = _twice(left)
    mirrored = nodes.negated(operation(nodes.negated(again), sign, right))
    return ast.IfExp(operation(first, ">=", constant(0)), operation(again, sign, right), mirrored)


def _is_between(low: ast.expr, operand: tree.Expression, value: ast.expr, high: ast.expr) -> ast.expr:
    """An end that the operand cannot pass is not looked at."""
    least, most = bounds(operand)
    match low, high:
        case _, ast.Constant(int(last)) if most <= last:
            return nodes.between(low, value, None)
        case ast.Constant(int(first)), _ if first <= least:
            return nodes.between(None, value, high)
    return nodes.between(low, value, high)


def _twice(value: ast.expr) -> tuple[ast.expr, ast.expr]:
    """For its first use, and for those that follow with nothing worked out between."""
    if isinstance(value, ast.Name | ast.Constant):
        return value, value
    return nodes.named(_HELD, value), name(_HELD)
