"""Variables, and their parts: elements, fields, and what pointers point at."""

from retrolife.turbo.errors import NOT_OWN_MEMORY, OUT_OF_RANGE, CompileError
from retrolife.turbo.memory import FIRST_ADDRESS
from retrolife.turbo.rules.numbers import number, within
from retrolife.turbo.tree import (
    Address,
    At,
    Call,
    Checked,
    Constant,
    Expression,
    Operation,
    Variable,
)
from retrolife.turbo.types import (
    CHAR,
    INTEGER,
    LARGEST,
    LONGINT,
    LONGWORD,
    POINTER,
    STRING,
    Array,
    Field,
    OpenArray,
    Ordinal,
    Pointer,
    String,
    Type,
    is_number,
    is_pchar,
    subrange,
)


def variable(value: Expression) -> Variable | At:
    """What may be assigned to."""
    if not isinstance(value, Variable | At):
        raise CompileError("variable_expected")
    if value.is_fixed:
        raise CompileError("const_parameter")
    return value


def in_memory(value: Expression) -> At:
    if isinstance(value, At):
        return value
    if not isinstance(value, Variable):
        raise CompileError("variable_expected")
    value.is_addressed = True
    return At(value.type, Address(POINTER, value), 0, value.is_fixed)


def address_of(value: Expression) -> Expression:
    place = in_memory(value)
    return Operation(POINTER, "+", place.base, number(place.offset))


def is_settled(place: At) -> bool:
    """Whether its address needs no working out: it is a declared variable's, or a parameter's."""
    base = place.base
    return isinstance(base, Address | Constant) or (isinstance(base, Variable) and base.type is POINTER)


def seen_as(value: Expression, kind: Type, offset: int = 0) -> At:
    """A variable's bytes, from an offset on, as a variable of another type."""
    place = in_memory(value)
    return At(kind, place.base, place.offset + offset, place.is_fixed)


def field_of(record: Expression, field: Field) -> At:
    return seen_as(record, field.type, field.offset)


def target_of(pointer: Expression) -> At:
    if not isinstance(pointer.type, Pointer):
        raise CompileError("no_power" if is_number(pointer.type) else "not_a_pointer", type=pointer.type.name)
    checked = Checked(POINTER, pointer, number(FIRST_ADDRESS), number(LONGWORD.high), NOT_OWN_MEMORY)
    return At(pointer.type.target, checked)


def last_index(value: Expression) -> Expression:
    """Of a string, which is its capacity, or of an array."""
    if isinstance(value, At) and value.last:
        return value.last
    match value.type:
        case String(capacity=last) | Array(index=Ordinal(high=last)):
            return number(last)
    raise CompileError("not_an_array", type=value.type.name)


def element_of(whole: Expression, index: Expression, slack: int) -> Expression:
    kind = whole.type
    if isinstance(whole, Constant) and kind is CHAR:
        whole, kind = Constant(STRING, bytes([whole.value])), STRING
    elif is_pchar(kind):
        whole, kind = target_of(whole), Array("", 0, subrange(-LARGEST, LARGEST), CHAR)
        whole.offset = -LARGEST
    match kind:
        case Array():
            bounds, element = kind.index, kind.element
        case OpenArray():
            bounds, element = subrange(0, LONGINT.high), kind.element
        case String():
            bounds, element = subrange(0, kind.capacity), CHAR
        case _:
            raise CompileError("not_an_array", type=kind.name)
    if not (isinstance(index.type, Ordinal) and index.type.family == bounds.family):
        wanted = INTEGER if bounds.family == "integer" else bounds
        raise CompileError("mismatch", given=index.type.name, wanted=wanted.name)
    if isinstance(kind, String) and not isinstance(whole, Variable | At):
        return Call(CHAR, "character_at", [whole, index])
    place = in_memory(whole)
    if place.last:
        index = Checked(bounds, index, number(0), place.last, OUT_OF_RANGE)
    elif bounds.low == bounds.high and is_reached(place):  # ^array[0..0], sized by GetMem
        index = within(index, bounds.low, max(bounds.high, LARGEST))
    else:
        index = within(index, bounds.low - slack, bounds.high + slack)
    if isinstance(index, Constant):
        return seen_as(place, element, (index.value - bounds.low) * element.size)
    offset = place.offset - bounds.low * element.size
    if abs(offset) > LONGINT.high:  # an array with huge bounds
        index, offset = Operation(LONGINT, "-", index, number(bounds.low)), place.offset
    distance = index if element.size == 1 else Operation(LONGINT, "*", index, number(element.size))
    return At(element, Operation(POINTER, "+", place.base, distance), offset, place.is_fixed)


def is_reached(place: At) -> bool:
    """Whether a pointer or a parameter leads to it, so that it may be larger than its type tells."""
    address = place.base
    while isinstance(address, Operation):
        address = address.left
    return isinstance(address, Variable | Checked)
