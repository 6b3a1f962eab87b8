"""Taking a value for one of another type: in an assignment, and in a cast."""

from collections.abc import Set as Switches

from retrolife.turbo.errors import CompileError
from retrolife.turbo.rules.numbers import number, retyped, within, wrapped
from retrolife.turbo.rules.places import address_of, seen_as
from retrolife.turbo.tree import At, Call, Constant, Expression, Object, Retyped, Variable
from retrolife.turbo.types import (
    LONGEST_STRING,
    PCHAR,
    STRING,
    UNTYPED,
    Array,
    File,
    OpenArray,
    Ordinal,
    Pointer,
    Procedural,
    Real,
    Set,
    String,
    Type,
    are_alike,
    is_characters,
    is_of,
    is_pchar,
    is_text,
    is_zero_based,
)

_CASTABLE = (Ordinal, Pointer, Procedural)


def mismatch(given: Type, wanted: Type) -> CompileError:
    if isinstance(given, Real) and is_of(wanted, "integer"):
        return CompileError("real_for_integer")
    return CompileError("mismatch", given=given.name, wanted=wanted.name)


def as_string(value: Expression) -> Expression:
    if isinstance(value.type, String):
        return value
    if is_characters(value.type):
        return Call(STRING, "bytes_at", [address_of(value), number(min(value.type.size, LONGEST_STRING))])
    if not is_of(value.type, "char"):
        raise mismatch(value.type, STRING)
    if isinstance(value, Constant):
        return Constant(STRING, bytes([value.value]))
    return Call(STRING, "string_of", [value])


def converted(value: Expression, wanted: Type, switches: Switches[str] = frozenset()) -> Expression:
    """A value that can be stored in a variable of this type, or passed for a value parameter."""
    given = value.type
    match wanted, given:
        case Ordinal(), Ordinal() if wanted.family == given.family:
            if (isinstance(value, Constant) and given is not wanted) or "R" in switches:
                return within(value, wanted.low, wanted.high)
            return wrapped(value, wanted)
        case Ordinal(family="byte"), Ordinal():
            return wrapped(value, wanted)
        case Real(), Ordinal(family="integer"):
            if isinstance(value, Constant):
                return Constant(wanted, float(value.value))
            return Call(wanted, "float", [value])
        case Real(), Real():
            return value
        case String(), _ if is_text(given):
            return as_string(value)
        case Set(), Set() if are_of_one_family(wanted, given):
            return value
        case Pointer(), Pointer() if are_alike(wanted, given) or _descends(given.target, wanted.target):
            return value
        case Procedural(), Pointer() if isinstance(value, Constant):
            return value
        case Object(), Object() if given.descends_from(wanted):
            return value
        case File(), _:
            raise CompileError("file_assigned")
        case Pointer(), _ if is_pchar(wanted) and is_zero_based(given):
            return as_pchar(value)
        case Pointer(), _ if is_pchar(wanted) and is_text(given) and isinstance(value, Constant):
            return Call(PCHAR, "lasting_text", [as_string(value)])
        case Array(size=size), _ if is_characters(wanted) and size <= LONGEST_STRING and is_text(given):
            if isinstance(text := as_string(value), Constant):
                return At(
                    wanted, Call(PCHAR, "lasting_text", [Constant(STRING, text.value.ljust(size, b"\0"))])
                )
    if not are_alike(wanted, given) or wanted is UNTYPED or isinstance(wanted, OpenArray):
        raise mismatch(given, wanted)
    return value


def as_pchar(value: Expression) -> Expression:
    """An array of characters that begins at 0 becomes its address. Anything else stays as it is."""
    return Retyped(PCHAR, address_of(value)) if is_zero_based(value.type) else value


def are_of_one_family(one: Set, other: Set) -> bool:
    return not (one.element and other.element) or one.element.family == other.element.family


def _descends(given: Type, wanted: Type) -> bool:
    return given.descends_from(wanted) if isinstance(given, Object) else are_alike(given, wanted)


def cast(value: Expression, wanted: Type) -> Expression:
    """A variable of the same size stays a variable."""
    given = value.type
    if isinstance(value, Variable | At) and (given.size == wanted.size or given is UNTYPED):
        return seen_as(value, wanted)
    if is_pchar(wanted) and (isinstance(given, String) or is_zero_based(given)):
        return converted(value, wanted)
    if isinstance(given, _CASTABLE) and isinstance(wanted, _CASTABLE):
        return retyped(value, wanted)
    if isinstance(given, Object) and _descends(given, wanted):
        return seen_as(value, wanted)
    if isinstance(wanted, Real | String | Set):
        return converted(value, wanted)
    raise CompileError("bad_cast", given=given.name, wanted=wanted.name)
