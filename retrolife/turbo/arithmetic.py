"""What Python's own operators do otherwise than Pascal's. The compiler and compiled programs both use it."""

import math

from retrolife.turbo.errors import BAD_REAL_OPERATION, RunError

_MOST_WHOLE = 2**31


def div(dividend: int, divisor: int) -> int:
    """Towards zero."""
    return dividend // divisor if (dividend < 0) == (divisor < 0) else -(-dividend // divisor)


def mod(dividend: int, divisor: int) -> int:
    """With the dividend's sign."""
    return dividend % abs(divisor) if dividend >= 0 else -(-dividend % abs(divisor))


def trunc(value: float) -> int:
    if not -_MOST_WHOLE - 1 < value < _MOST_WHOLE:
        raise RunError(BAD_REAL_OPERATION)
    return int(value)


def rounded(value: float) -> int:
    """A half goes away from zero."""
    return trunc(value + math.copysign(0.5, value))


def sqrt(value: float) -> float:
    if value < 0:
        raise RunError(BAD_REAL_OPERATION)
    return math.sqrt(value)


def ln(value: float) -> float:
    if value <= 0:
        raise RunError(BAD_REAL_OPERATION)
    return math.log(value)


def swapped(word: int) -> int:
    return word >> 8 | (word & 0xFF) << 8


def span(first: int, last: int | None = None) -> int:
    """The bits of the set [first..last], or [first]. A single member counts by its low byte."""
    if last is None:
        return 1 << (first & 255)
    first, last = max(first, 0), min(last, 255)
    return (2 << last) - (1 << first) if first <= last else 0


def is_member(value: int, members: int) -> int:
    return value >= 0 and members >> value & 1


def before_zero(characters: bytes) -> bytes:
    return characters.partition(b"\0")[0]
