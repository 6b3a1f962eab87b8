"""Records and objects: their members, and calling methods.

A method is given the instance's address first. A constructor is also given the table of virtual methods to
link the instance to, or nil; it returns the instance's address, or nil after Fail.
"""

from collections.abc import Callable

from retrolife.turbo.errors import NOT_CONSTRUCTED
from retrolife.turbo.memory import FIRST_ADDRESS
from retrolife.turbo.rules.numbers import number
from retrolife.turbo.rules.places import address_of, field_of, seen_as
from retrolife.turbo.tree import (
    At,
    Call,
    Checked,
    Constant,
    Expression,
    Object,
    Routine,
    Saved,
    Unit,
    Variable,
)
from retrolife.turbo.types import LONGWORD, POINTER, UNTYPED, Record, Type

NewVariable = Callable[[Type], Variable]

NIL = Constant(POINTER, 0)


def member(instance: Expression, word: str, unit: Unit) -> Expression | Routine | None:
    """A field or a method, if this unit may see it."""
    kind = instance.type
    assert isinstance(kind, Record)
    if isinstance(kind, Object) and kind.private.get(word, unit) is not unit:
        return None
    if word in kind.fields:
        return field_of(instance, kind.fields[word])
    return kind.methods.get(word) if isinstance(kind, Object) else None


def table_of(kind: Object) -> Expression:
    return address_of(kind.table) if kind.table else NIL


def link_of(instance: Expression) -> At | None:
    """Where it keeps the address of its table, if it has one."""
    kind = instance.type
    if not isinstance(kind, Object) or kind.link is None:
        return None
    return seen_as(instance, POINTER, kind.link)


def in_table(instance: Expression, kind: Type, slot: int) -> At:
    """An entry of the table that a constructor has linked it to."""
    link = link_of(instance)
    assert link
    table = Checked(POINTER, link, number(FIRST_ADDRESS), number(LONGWORD.high), NOT_CONSTRUCTED)
    return At(kind, table, POINTER.size * slot)


def method_call(
    method: Routine,
    instance: Expression,
    arguments: list[Expression],
    new_variable: NewVariable,
    is_exact: bool,
) -> Call:
    kind, address = instance.type, address_of(instance)
    assert isinstance(kind, Object)
    if method.kind == "constructor":
        return Call(POINTER, method, [address, NIL if is_exact else table_of(kind), *arguments])
    if is_exact or not method.slot:
        return Call(method.type.result or UNTYPED, method, [address, *arguments])
    own = new_variable(POINTER)
    entry = in_table(At(kind, Saved(POINTER, own, address)), method.type, method.slot)
    return Call(method.type.result or UNTYPED, entry, [own, *arguments])
