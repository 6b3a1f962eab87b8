"""Whole numbers: how wide an expression is, and when it must be wrapped or checked."""

from collections.abc import Set

from retrolife.turbo.errors import OUT_OF_RANGE, OVERFLOW, CompileError
from retrolife.turbo.tree import Checked, Constant, Expression, Operation, Retyped, Wrapped
from retrolife.turbo.types import BOOLEAN, INT64, INTEGER, INTEGERS, LONGINT, LONGWORD, WORD, Ordinal, Type

TRUE = Constant(BOOLEAN, 1)


def number(value: int) -> Constant:
    for kind in INTEGERS:
        if kind.low <= value <= kind.high:
            return Constant(kind, value)
    raise CompileError("bad_integer")


def ordinal(value: Expression) -> Ordinal:
    if not isinstance(value.type, Ordinal):
        raise CompileError("ordinal_expected", type=value.type.name)
    return value.type


def bounds(value: Expression) -> tuple[int, int]:
    """The least and the most that an ordinal value, or an address, can be."""
    match value:
        case Constant():
            return value.value, value.value
        case Operation(bounds=(low, high)) | Retyped(bounds=(low, high)):
            return low, high
        case Checked(low=Constant(value=low), high=Constant(value=high)):
            return low, high
    return (value.type if isinstance(value.type, Ordinal) else LONGWORD).stored


def fits(value: Expression, low: int, high: int) -> bool:
    least, most = bounds(value)
    return low <= least and most <= high


def common_type(operands: list[Expression], switches: Set[str]) -> Ordinal:
    """The narrowest of at least 16 bits that holds each operand. A small constant counts by its value."""
    low, high = LONGINT.stored if "wide" in switches else (0, 0)
    for one in operands:
        least, most = bounds(one) if isinstance(one, Constant) and one.type.size <= 2 else ordinal(one).stored
        low, high = min(low, least), max(high, most)
    return next(
        one for one in (INTEGER, WORD, LONGINT, LONGWORD, INT64) if one.low <= low and high <= one.high
    )


def unwrapped(value: Expression, kind: Ordinal) -> Expression:
    """For a result that will be wrapped to `kind`, which makes a wrap that is no narrower needless."""
    return value.operand if isinstance(value, Wrapped) and value.type.size >= kind.size else value


def wrapped(value: Expression, kind: Ordinal) -> Expression:
    low, high = kind.stored
    if isinstance(value, Constant):
        return Constant(kind, (value.value - low) % (high - low + 1) + low)
    return value if fits(value, low, high) else Wrapped(kind, unwrapped(value, kind))


def retyped(value: Expression, kind: Type) -> Expression:
    """An ordinal value or an address, as one of another such type. It is wrapped if it does not fit."""
    value = wrapped(value, kind if isinstance(kind, Ordinal) else LONGWORD)
    return Constant(kind, value.value) if isinstance(value, Constant) else Retyped(kind, value, bounds(value))


def within(value: Expression, low: int, high: int, error: int = OUT_OF_RANGE) -> Expression:
    if fits(value, low, high):
        return value
    if isinstance(value, Constant):
        raise CompileError("constant_out_of_range", value=value.value, low=low, high=high)
    kind = value.type
    if isinstance(value, Wrapped) and _gains_nothing(value, low, high):
        value = value.operand
    return Checked(kind, value, number(low), number(high), error)


def _gains_nothing(value: Wrapped, low: int, high: int) -> bool:
    """Whether it is in this range just when its operand is, as with the index of `A[I + 1]`."""
    (least, most), (first, last) = bounds(value.operand), value.type.stored
    turn = last - first + 1
    return first <= low and high <= last and most - turn < low and high < least + turn


def result(value: Expression, switches: Set[str]) -> Expression:
    """Of arithmetic, which wraps unless {$Q+}."""
    kind = ordinal(value)
    return within(value, *kind.stored, OVERFLOW) if "Q" in switches else wrapped(value, kind)
