"""What each operator means for each kind of operand. Constants are worked out at once."""

import operator
from collections.abc import Callable
from collections.abc import Set as Switches
from math import isinf
from typing import Any

from retrolife.turbo import arithmetic
from retrolife.turbo.errors import CompileError
from retrolife.turbo.rules.conversions import are_of_one_family, as_string
from retrolife.turbo.rules.numbers import bounds, common_type, fits, number, result, unwrapped, wrapped
from retrolife.turbo.tree import Call, Constant, Expression, Not, Operation
from retrolife.turbo.types import (
    BOOLEAN,
    DOUBLE,
    INT64,
    LONGEST_STRING,
    LONGINT,
    PCHAR,
    REAL,
    SINGLE,
    STRING,
    Ordinal,
    Pointer,
    Procedural,
    Set,
    Type,
    is_number,
    is_of,
    is_text,
    set_of,
)

COMPARISONS = {"=": "==", "<>": "!=", "<": "<", "<=": "<=", ">": ">", ">=": ">="}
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
    elif a is PCHAR and (b is PCHAR or is_of(b, "integer")) and sign in ("+", "-"):
        made = Operation(LONGINT if b is PCHAR else PCHAR, sign, left, right)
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


def _refusal(sign: str, a: Type, b: Type) -> CompileError:
    if sign in _BITWISE:
        return CompileError("needs_brackets", sign=sign, left=a.name, right=b.name)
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
    if are_addresses and (sign in ("==", "!=") or a is b is PCHAR):
        return _operation(BOOLEAN, sign, left, right)
    return None


def _of_integers(sign: str, left: Expression, right: Expression, switches: Switches[str]) -> Expression:
    kind = common_type(left, right)
    if sign in ("shl", "shr"):
        return _shifted(sign, left, right, kind)
    made = _operation(kind, _BITWISE.get(sign, sign), left, right)
    if isinstance(made, Constant):
        return made if kind.size > 2 and fits(made, *kind.stored) else number(made.value)
    assert isinstance(made, Operation)
    if sign in _BITWISE:
        return made
    if sign in ("div", "mod"):
        if fits(left, 0, INT64.high) and fits(right, 0, INT64.high):
            return Operation(kind, "//" if sign == "div" else "%", left, right)
        quotient = Call(kind, sign, [left, right])
        if sign == "mod" or bounds(right)[0] > 0:
            return quotient
        return result(Operation(kind, "+", quotient, number(0), (kind.low, kind.high + 1)), switches)
    if "Q" not in switches:
        made.left, made.right = unwrapped(left, kind), unwrapped(right, kind)
    corners = [_WORKED_OUT[sign](a, b) for a in bounds(made.left) for b in bounds(made.right)]
    made.bounds = min(corners), max(corners)
    return result(made, switches)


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
        return Call(BOOLEAN, "is_member", [value, members])
    listed = frozenset(bit for bit in range(256) if members.value >> bit & 1)
    if isinstance(value, Constant):
        return Constant(BOOLEAN, value.value in listed)
    return Operation(BOOLEAN, "in", value, Constant(kind, listed))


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
