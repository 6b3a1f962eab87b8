"""What each operator means for each kind of operand. Constants are worked out at once."""

import operator
from collections.abc import Callable
from collections.abc import Set as Switches
from math import isinf
from typing import Any

from retrolife.turbo import arithmetic
from retrolife.turbo.errors import CompileError
from retrolife.turbo.rules.conversions import are_of_one_family, as_pchar, as_string
from retrolife.turbo.rules.numbers import (
    bounds,
    common_type,
    fits,
    number,
    ordinal,
    result,
    retyped,
    unwrapped,
    wrapped,
)
from retrolife.turbo.tree import Call, Constant, Expression, Not, Operation, Variable
from retrolife.turbo.types import (
    BOOLEAN,
    DOUBLE,
    INT64,
    LONGEST_STRING,
    LONGINT,
    REAL,
    SINGLE,
    STRING,
    UNTYPED,
    Ordinal,
    Pointer,
    Procedural,
    Set,
    Type,
    is_number,
    is_of,
    is_pchar,
    is_text,
    set_of,
)

COMPARISONS = {"=": "==", "<>": "!=", "<": "<", "<=": "<=", ">": ">", ">=": ">="}
_SHORT = 10  # values in a range
_BITWISE = {"and": "&", "or": "|", "xor": "^"}
_WORKED_OUT: dict[str, Callable[[Any, Any], Any]] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv},
    **{"==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le},
    **{">": operator.gt, ">=": operator.ge, "<<": operator.lshift, ">>": operator.rshift},
    **{"&": operator.and_, "|": operator.or_, "^": operator.xor, "and": operator.and_, "or": operator.or_},
    **{"div": arithmetic.div, "mod": arithmetic.mod},
}


def binary(
    sign: str, left: Expression, right: Expression, switches: Switches[str] = frozenset()
) -> Expression:
    if is_pchar(left.type) or is_pchar(right.type) or is_of(right.type, "integer"):
        left, right = as_pchar(left), as_pchar(right)
    a, b = left.type, right.type
    made: Expression | None = None
    if sign == "in":
        made = _membership(left, right)
    elif isinstance(a, Set) and isinstance(b, Set):
        made = _of_sets(sign, left, right) if are_of_one_family(a, b) else None
    elif sign in COMPARISONS:
        made = _comparison(COMPARISONS[sign], left, right)
    elif is_of(a, "integer") and is_of(b, "integer") and sign != "/":
        made = _of_integers(sign, left, right, switches)
    elif is_number(a) and is_number(b) and sign in ("+", "-", "*", "/"):
        made = _operation(DOUBLE if {a, b} & {DOUBLE, SINGLE} else REAL, sign, left, right)
    elif is_of(a, "boolean") and is_of(b, "boolean") and sign in _BITWISE:
        made = _operation(BOOLEAN, _BITWISE[sign] if sign == "xor" or "B" in switches else sign, left, right)
    elif is_text(a) and is_text(b) and sign == "+":
        made = _joined(as_string(left), as_string(right), switches)
    elif is_pchar(a) and is_pchar(b) and sign == "-":
        made = wrapped(Operation(LONGINT, sign, left, right, INT64.stored), LONGINT)
    elif is_pchar(a) and is_of(b, "integer") and sign in ("+", "-"):
        made = moved(left, sign, right)
    elif is_of(a, "integer") and is_pchar(b) and sign == "+":
        made = moved(right, sign, left)
    if made is None:
        raise _refusal(sign, a, b)
    return made


def unary(sign: str, operand: Expression, switches: Switches[str] = frozenset()) -> Expression:
    kind = operand.type
    if sign == "not" and is_of(kind, "boolean"):
        return (
            Constant(BOOLEAN, not operand.value) if isinstance(operand, Constant) else Not(BOOLEAN, operand)
        )
    if sign == "not" and isinstance(kind, Ordinal) and kind.family == "integer":
        if isinstance(operand, Constant):
            return number(~operand.value)
        return wrapped(Operation(kind, "^", operand, number(-1), INT64.stored), kind)
    if sign != "not" and is_number(kind):
        return binary("*", operand, number(-1), switches) if sign == "-" else operand
    raise CompileError("bad_operand", sign=sign, type=kind.name)


def stepped(
    value: Expression, sign: str, step: Expression, switches: Switches[str] = frozenset()
) -> Expression:
    """An ordinal value that is so much further on, or back, within the bytes of its type."""
    made = _operation(ordinal(value), sign, value, step)
    if isinstance(made, Operation):
        made.bounds = _reach(sign, bounds(value), bounds(step))
    return result(made, switches)


def moved(pointer: Expression, sign: str, distance: Expression) -> Expression:
    """A pointer that is so many bytes further on, or back."""
    made = _operation(INT64, sign, pointer, distance)
    return retyped(made, pointer.type)


def _refusal(sign: str, a: Type, b: Type) -> CompileError:
    if sign in ("and", "or"):
        return CompileError("needs_brackets", sign=sign, left=a.name, right=b.name)
    if sign in ("div", "mod") and is_number(a) and is_number(b):
        return CompileError("real_divided", sign=sign)
    are_of_a_kind = type(a) is type(b) and not isinstance(a, Ordinal)
    cause = (
        "bad_operands" if are_of_a_kind or a is b or (is_number(a) and is_number(b)) else "unlike_operands"
    )
    return CompileError(cause, sign=sign, left=a.name, right=b.name)


def _operation(kind: Type, sign: str, left: Expression, right: Expression) -> Expression:
    if sign in ("/", "div", "mod") and isinstance(right, Constant) and right.value == 0:
        raise CompileError("division_by_zero")
    if not (isinstance(left, Constant) and isinstance(right, Constant)):
        return Operation(kind, sign, left, right)
    value = _WORKED_OUT[sign](left.value, right.value)
    if isinstance(value, float) and isinf(value):
        raise CompileError("bad_real")
    return Constant(kind, value)


def _comparison(sign: str, left: Expression, right: Expression) -> Expression | None:
    a, b = left.type, right.type
    if (is_number(a) and is_number(b)) or (
        isinstance(a, Ordinal) and isinstance(b, Ordinal) and a.family == b.family
    ):
        return _operation(BOOLEAN, sign, left, right)
    if is_text(a) and is_text(b):
        return _operation(BOOLEAN, sign, as_string(left), as_string(right))
    are_addresses = isinstance(a, Pointer | Procedural) and isinstance(b, Pointer | Procedural)
    if are_addresses and (sign in ("==", "!=") or (is_pchar(a) and is_pchar(b))):
        return _operation(BOOLEAN, sign, left, right)
    return None


def _of_integers(sign: str, left: Expression, right: Expression, switches: Switches[str]) -> Expression:
    kind = common_type([left, right], switches)
    if sign in ("shl", "shr"):
        return _shifted(sign, left, right, kind)
    made = _operation(kind, _BITWISE.get(sign, sign), left, right)
    if isinstance(made, Constant):
        return made if kind.size > 2 and fits(made, *kind.stored) else number(made.value)
    assert isinstance(made, Operation)
    if sign in ("+", "-", "*") and "Q" not in switches:
        made.left, made.right = unwrapped(left, kind), unwrapped(right, kind)
    made.bounds = _reach(sign, bounds(made.left), bounds(made.right))
    return result(made, switches)


def _reach(sign: str, left: tuple[int, int], right: tuple[int, int]) -> tuple[int, int] | None:
    """The bounds of a result, from those of its operands. None if all that is known is that it fits."""
    if sign in ("+", "-", "*") or (sign == "div" and right[0] > 0):
        corners = [_WORKED_OUT[sign](a, b) for a in left for b in right]
        return min(corners), max(corners)
    if sign == "div":
        return (0, left[1]) if min(*left, *right) >= 0 else (min(left[0], -left[1]), max(-left[0], left[1]))
    if sign == "mod":
        most = max(map(abs, right))
        return max(min(left[0], 0), -most), min(max(left[1], 0), most)
    return (0, right[1]) if sign == "and" and right[0] >= 0 else None


def _shifted(sign: str, value: Expression, count: Expression, kind: Ordinal) -> Expression:
    """Zeros come in from either side. The processor looks only at the count's low bits."""
    if isinstance(value, Constant) and isinstance(count, Constant) and kind.size < LONGINT.size:
        kind = LONGINT
    count = _operation(kind, "&", count, number(63 if kind is INT64 else 31))
    if sign == "shr":
        value = _operation(kind, "&", value, Constant(kind, (1 << 8 * kind.size) - 1))
    made = _operation(kind, "<<" if sign == "shl" else ">>", value, count)
    if isinstance(made, Operation):
        made.bounds = -1 << 128, 1 << 128
    made = wrapped(made, kind)
    return number(made.value) if isinstance(made, Constant) else made


def _joined(left: Expression, right: Expression, switches: Switches[str]) -> Expression:
    if isinstance(left, Constant) and isinstance(right, Constant) and "H" not in switches:
        return Constant(STRING, (left.value + right.value)[:LONGEST_STRING])
    return Call(STRING, "joined_whole" if "H" in switches else "joined", [left, right])


def _membership(value: Expression, members: Expression) -> Expression | None:
    kind = members.type
    if not (isinstance(value.type, Ordinal) and isinstance(kind, Set)):
        return None
    if kind.element and kind.element.family != value.type.family:
        return None
    if not isinstance(members, Constant):
        if fits(value, 0, INT64.high):
            return Operation(BOOLEAN, "&", Operation(kind, ">>", members, value), number(1))
        return Call(BOOLEAN, "is_member", [value, members])
    listed = frozenset(bit for bit in range(256) if members.value >> bit & 1)
    if isinstance(value, Constant):
        return Constant(BOOLEAN, value.value in listed)
    return Operation(BOOLEAN, "in", value, Constant(kind, listed))


def among(value: Variable, labels: list[range]) -> Expression:
    """Whether it has one of the labels of a `case`. Short ranges are looked up, and long ones compared."""
    listed = frozenset(one for label in labels if label.stop - label.start <= _SHORT for one in label)
    tests: list[Expression] = [Operation(BOOLEAN, "in", value, Constant(UNTYPED, listed))] if listed else []
    for label in labels:
        if label.stop - label.start > _SHORT:
            ends = (
                binary(">=", value, Constant(value.type, label[0])),
                binary("<=", value, Constant(value.type, label[-1])),
            )
            tests.append(binary("and", *ends))
    return _any_of(tests)


def _any_of(tests: list[Expression]) -> Expression:
    """By halves, so that a long list is not deep."""
    if len(tests) <= 1:
        return tests[0] if tests else Constant(BOOLEAN, 0)
    half = len(tests) // 2
    return binary("or", _any_of(tests[:half]), _any_of(tests[half:]))


def _of_sets(sign: str, left: Expression, right: Expression) -> Expression | None:
    kind = max(left.type, right.type, key=lambda one: one.size)
    match sign:
        case "+" | "*":
            return _operation(kind, "|" if sign == "+" else "&", left, right)
        case "-":
            return _operation(kind, "&", left, _operation(kind, "^", right, number(-1)))
        case "=" | "<>":
            return _operation(BOOLEAN, COMPARISONS[sign], left, right)
        case "<=" | ">=":
            left_over = _of_sets("-", left, right) if sign == "<=" else _of_sets("-", right, left)
            return left_over and _operation(BOOLEAN, "==", left_over, number(0))
    return None


def members(first: Expression, last: Expression | None) -> Expression:
    """The set [first..last], or [first]."""
    kind, ends = first.type, [first] if last is None else [first, last]
    if not isinstance(kind, Ordinal):
        raise CompileError("ordinal_expected", type=kind.name)
    if last and not (isinstance(last.type, Ordinal) and last.type.family == kind.family):
        raise CompileError("mismatch", given=last.type.name, wanted=kind.name)
    constants = [end.value for end in ends if isinstance(end, Constant)]
    for value in constants:
        if not 0 <= value <= 255:
            raise CompileError("constant_out_of_range", value=value, low=0, high=255)
    if len(constants) == len(ends):
        return Constant(set_of(kind), arithmetic.span(*constants))
    return Call(set_of(kind), "span", ends)
