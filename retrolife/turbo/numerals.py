"""Numbers as text, and back."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from math import isfinite

from retrolife.turbo.errors import REAL_OVERFLOW, RunError

_WHOLE = re.compile(rb" *[-+]?(?:\$([0-9A-Fa-f]{0,16})|([0-9]{0,18}))")
_REAL = re.compile(rb" *[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?(?P<power>[0-9]*))?")
_DIGITS = 15  # that a double surely has
_WIDEST = 4096  # a program may clear the screen by writing a blank this wide
_MOST_DECIMALS = 255
_EXACT = Context(prec=1000, rounding=ROUND_HALF_UP)


def padded(text: bytes, width: int) -> bytes:
    return text.rjust(min(width, _WIDEST))


def boolean_text(value: int) -> bytes:
    return b"TRUE" if value else b"FALSE"


def real_text(value: float, width: int | None, decimals: int, is_long: bool) -> bytes:
    """Without decimals, ` 1.5000000000E+00`, or for the coprocessor's types, ` 1.50000000000000E+0000`."""
    if not isfinite(value):
        raise RunError(REAL_OVERFLOW)
    number = Decimal(f"{value + 0.0:.{_DIGITS - 1}e}")
    if decimals >= 0:
        fixed = _EXACT.quantize(number, Decimal(10) ** -min(decimals, _MOST_DECIMALS))
        return padded(f"{fixed:f}".encode(), width or 0)
    most, exponent_size = (14, 4) if is_long else (10, 2)
    decimals = most if width is None else min(max(width - exponent_size - 5, 1), most)
    rounded = Context(decimals + 1, ROUND_HALF_UP).plus(number)
    mantissa, _, exponent = f"{rounded: .{decimals}e}".partition("e")
    return padded(f"{mantissa}E{int(exponent) if value else 0:+0{exponent_size + 1}}".encode(), width or 0)


def fault_in(text: bytes, is_real: bool) -> int:
    """Val's code: the place of the first character that does not belong to a number, or 0."""
    if len(text) <= _DIGITS and text.isdigit():
        return 0
    found = (_REAL if is_real else _WHOLE).match(text)
    if found is None:
        return len(text) - len(text.lstrip(b" +-")) + 1
    is_number = found["power"] != b"" and isfinite(float(found[0])) if is_real else found[1] or found[2]
    return 0 if is_number and found.end() == len(text) else found.end() + 1


def integer_in(text: bytes) -> int:
    if fault_in(text, is_real=False):
        return 0
    return int(text.replace(b"$", b""), 16 if b"$" in text else 10)


def real_in(text: bytes) -> float:
    return 0.0 if fault_in(text, is_real=True) else float(text)
