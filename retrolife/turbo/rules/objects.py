"""Records and objects: their members, calling methods, and assignment.

A method is given the instance's address first. A constructor is also given the table of virtual methods to
link the instance to, or nil; it returns the instance's address, or nil after Fail.
"""

from collections.abc import Callable

from retrolife.turbo.errors import NOT_CONSTRUCTED
from retrolife.turbo.memory import FIRST_ADDRESS
from retrolife.turbo.rules.numbers import number
from retrolife.turbo.rules.places import address_of, field_of, seen_as
from retrolife.turbo.tree import (
    Assign,
    At,
    Call,
    Checked,
    Constant,
    Expression,
    Routine,
    Saved,
    Statement,
    Variable,
)
from retrolife.turbo.types import LONGWORD, POINTER, UNTYPED, Object, Record, Type

NewVariable = Callable[[Type], Variable]

NIL = Constant(POINTER, 0)


def members_of(instance: Expression) -> dict[str, Expression | Routine]:
    kind = instance.type
    assert isinstance(kind, Record)
    fields = {word: field_of(instance, field) for word, field in kind.fields.items()}
    return {**fields, **(kind.methods if isinstance(kind, Object) else {})}


def table_of(kind: Object) -> Expression:
    return address_of(kind.table) if kind.table else NIL


def link_of(instance: Expression) -> At | None:
    kind = instance.type
    return (
        seen_as(instance, POINTER, kind.link) if isinstance(kind, Object) and kind.link is not None else None
    )


def method_call(
    method: Routine,
    instance: Expression,
    arguments: list[Expression],
    new_variable: NewVariable,
    is_exact: bool,
) -> Call:
    kind, address, word = instance.type, address_of(instance), method.name.lower()
    assert isinstance(kind, Object)
    if method.kind == "constructor":
        return Call(POINTER, method, [address, NIL if is_exact else table_of(kind), *arguments])
    if is_exact or word not in kind.virtuals:
        return Call(method.type.result or UNTYPED, method, [address, *arguments])
    own = new_variable(POINTER)
    link = link_of(At(kind, Saved(POINTER, own, address)))
    assert link
    table = Checked(POINTER, link, number(FIRST_ADDRESS), number(LONGWORD.high), NOT_CONSTRUCTED)
    entry = At(method.type, table, POINTER.size * kind.virtuals.index(word))
    return Call(method.type.result or UNTYPED, entry, [own, *arguments])


def assignment(
    line: int, target: Variable | At, value: Expression, new_variable: NewVariable
) -> list[Statement]:
    """An object keeps its own virtual methods."""
    link = link_of(target)
    if link is None:
        return [Assign(line, target, value)]
    kept = new_variable(POINTER)
    return [Assign(line, kept, link), Assign(line, target, value), Assign(line, link, kept)]
