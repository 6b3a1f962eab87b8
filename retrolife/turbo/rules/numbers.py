"""Whole numbers: how wide an expression is, and when it must be wrapped or checked."""

from collections.abc import Set

from retrolife.turbo.errors import OUT_OF_RANGE, OVERFLOW, CompileError
from retrolife.turbo.tree import Checked, Constant, Expression, Operation, Wrapped
from retrolife.turbo.types import BOOLEAN, INT64, INTEGER, INTEGERS, LONGINT, LONGWORD, WORD, Ordinal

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
    """The least and the most that it can be."""
    match value:
        case Constant():
            return value.value, value.value
        case Operation(bounds=(low, high)) | Checked(low=Constant(value=low), high=Constant(value=high)):
            return low, high
    return ordinal(value).stored


def fits(value: Expression, low: int, high: int) -> bool:
    least, most = bounds(value)
    return low <= least and most <= high


def common_type(*operands: Expression) -> Ordinal:
    """The narrowest of at least 16 bits that holds each operand. A small constant counts by its value."""
    spans = [
        bounds(one) if isinstance(one, Constant) and one.type.size <= 2 else ordinal(one).stored
        for one in operands
    ]
    low, high = min(low for low, _ in spans), max(high for _, high in spans)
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


def retyped(value: Expression, kind: Ordinal) -> Expression:
    """As `wrapped`, but the result always has this type."""
    value = wrapped(value, kind)
    return value if value.type is kind else Operation(kind, "+", value, number(0), bounds(value))


def within(value: Expression, low: int, high: int, error: int = OUT_OF_RANGE) -> Expression:
    if fits(value, low, high):
        return value
    if isinstance(value, Constant):
        raise CompileError("constant_out_of_range", value=value.value, low=low, high=high)
    return Checked(value.type, value, number(low), number(high), error)


def result(value: Expression, switches: Set[str]) -> Expression:
    """Of arithmetic, which wraps unless {$Q+}."""
    kind = ordinal(value)
    return within(value, *kind.stored, OVERFLOW) if "Q" in switches else wrapped(value, kind)
