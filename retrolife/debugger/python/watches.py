"""Working out an expression on copies, without a wrong answer and without an endless wait."""

import ast
import builtins
import math
import operator
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from retrolife.debugger.inspector import NoValue
from retrolife.debugger.python.standing_in import STAND_INS, Thing

_HARMLESS = """abs all any bin bool chr dict divmod enumerate float format frozenset hex int isinstance len
    list map max min ord pow range repr reversed round set sorted str sum tuple type zip"""
_GROWING = (pow, math.factorial, math.comb, math.perm)
_INSIDES = ("__", "gi_", "tofile", "dump")  # attributes that lead out of the copies
_LARGEST = 2_000_000  # items, bits, or turns of a comprehension
_LARGEST_POWER = 5000
_OPERATORS = {ast.Pow: "pow", ast.LShift: "lshift", ast.Mult: "mul"}
_CALL, _COUNTED, _OPERATE = "call#", "counted#", "operate#"


def evaluated(expression: str, meaning: Callable[[str], list[object]]) -> object:
    """Or NoValue. `meaning` gives none or one for a name."""
    guesses, names = Thing.guesses, dict[str, Any]()
    try:
        tree = ast.parse(expression.strip(), mode="eval")
        nodes = list(ast.walk(tree))
        if any(map(_is_beyond_copies, nodes)):
            raise NoValue("not_kept")
        wanted = {node.id for node in nodes if isinstance(node, ast.Name)}
        names = {name: value for name in wanted for value in meaning(name)}
        guards = {"__builtins__": {}, _CALL: _call, _COUNTED: _Counter().counted, _OPERATE: _operate}
        is_path = all(isinstance(node, ast.Name | ast.Attribute | ast.Load) for node in nodes[1:])
        value = eval(compile(ast.fix_missing_locations(_Guard().visit(tree)), "", "eval"), names | guards)
    except NoValue:
        raise
    except Exception as error:
        raise NoValue("not_kept") if Thing.guesses != guesses else _absence(error) from None
    if (Thing.guesses != guesses and not is_path) or (isinstance(value, type) and value in STAND_INS):
        raise NoValue("not_kept")
    return value


def built_in(name: str) -> list[object]:
    if not hasattr(builtins, name):
        return []
    return [getattr(builtins, name) if name in _HARMLESS.split() else Thing("", "<function>")]


def _absence(error: Exception) -> NoValue:
    words = f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"
    if isinstance(error, MemoryError | RecursionError) or any(kind.__name__ in words for kind in STAND_INS):
        return NoValue("not_kept")
    if isinstance(error, NameError):
        return NoValue("unknown")
    return NoValue("index" if isinstance(error, IndexError) else "error", words)


def _is_beyond_copies(node: ast.AST) -> bool:
    """They cannot tell whether two values were one."""
    match node:
        case ast.Compare(ops=[ast.Is() | ast.IsNot()], comparators=[ast.Constant(None | True | False)]):
            return False
        case ast.Compare(ops=signs):
            return any(isinstance(sign, ast.Is | ast.IsNot) for sign in signs)
    return isinstance(node, ast.Attribute) and node.attr.startswith(_INSIDES)


class _Guard(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> Any:
        match self.generic_visit(node):
            case ast.Call(function, arguments, keywords):
                return ast.Call(ast.Name(_CALL, ast.Load()), [function, *arguments], keywords)
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
                word = ast.Constant(_OPERATORS[type(sign)])
                return ast.Call(ast.Name(_OPERATE, ast.Load()), [word, left, right], [])
            case ast.comprehension() as loop:
                loop.iter = ast.Call(ast.Name(_COUNTED, ast.Load()), [loop.iter], [])
        return node


class _Counter:
    turns = 0

    def counted(self, items: Iterable[object]) -> Iterator[object]:
        for item in items:
            self.turns += 1
            if self.turns > _LARGEST:
                raise NoValue("not_kept")
            yield item


def _call(function: Any, /, *arguments: Any, **options: Any) -> object:
    if function is type or function is isinstance:
        if any(isinstance(one, STAND_INS) for one in arguments):
            raise NoValue("not_kept")
    elif any(function is one for one in _GROWING):
        counts = arguments[1:] if function is pow else arguments
        if len(arguments) < 3 and any(isinstance(one, int) and one > _LARGEST_POWER for one in counts):
            raise NoValue("not_kept")
    result = function(*arguments, **options)
    if isinstance(result, range) and result[_LARGEST:]:
        raise NoValue("not_kept")
    return result


def _operate(word: str, left: Any, right: Any) -> object:
    size = 0
    match word, left, right:
        case "pow", int(), int():
            size = (abs(left) - 1).bit_length() * right
        case "lshift", int(), int():
            size = right
        case ("mul", list() | tuple() | str(), int()):
            size = len(left) * right
        case ("mul", int(), list() | tuple() | str()):
            size = left * len(right)
    if size > _LARGEST:
        raise NoValue("not_kept")
    return getattr(operator, word)(left, right)
