"""Passing arguments. A reference is an address; an open array or string has its last index after it."""

from collections.abc import Set as Switches

from retrolife.turbo.errors import CompileError
from retrolife.turbo.rules.conversions import as_string, mismatch
from retrolife.turbo.rules.numbers import number
from retrolife.turbo.rules.places import address_of, last_index, variable
from retrolife.turbo.tree import At, Call, Constant, Expression, Object, Routine, Variable
from retrolife.turbo.types import (
    ANY_FILE,
    CHAR,
    PCHAR,
    UNTYPED,
    Array,
    File,
    OpenArray,
    Parameter,
    Procedural,
    Set,
    String,
    Type,
    are_alike,
    is_text,
)


def is_by_value(parameter: Parameter) -> bool:
    """A value that is not one number, a set or a string travels as its address, and the routine copies it."""
    kind = parameter.type
    return (
        parameter.mode in ("value", "const")
        and kind is not UNTYPED
        and not isinstance(kind, OpenArray | File)
    )


def has_last_index(parameter: Parameter) -> bool:
    kind = parameter.type
    return isinstance(kind, OpenArray) or (
        isinstance(kind, String) and kind.is_open and parameter.mode == "var"
    )


def passed(value: Expression, parameter: Parameter, switches: Switches[str]) -> list[Expression]:
    given, wanted = value.type, parameter.type
    if is_by_value(parameter):
        return [value]
    if parameter.mode in ("var", "out"):
        variable(value)
    if isinstance(wanted, OpenArray):
        return _open_array(value, wanted)
    if wanted is UNTYPED and isinstance(value, Constant) and is_text(given):
        return [Call(PCHAR, "lasting_text", [as_string(value)])]
    if has_last_index(parameter) and isinstance(given, String):
        return [address_of(value), last_index(value)]
    if not _may_refer(wanted, given, switches):
        raise CompileError("var_mismatch", given=given.name, wanted=wanted.name)
    return [address_of(value)]


def _may_refer(wanted: Type, given: Type, switches: Switches[str]) -> bool:
    if wanted is ANY_FILE:
        return isinstance(given, File)
    if isinstance(given, Object):
        return wanted is UNTYPED or given.descends_from(wanted)
    if isinstance(given, String) and isinstance(wanted, String):
        return given.size >= wanted.size or "V" not in switches
    return wanted is UNTYPED or are_alike(wanted, given)


def _open_array(value: Expression, wanted: OpenArray) -> list[Expression]:
    given = value.type
    if isinstance(given, Array) and are_alike(given.element, wanted.element):
        return [address_of(value), number(given.index.high - given.index.low)]
    if are_alike(given, wanted):
        return [address_of(value), last_index(value)]
    if isinstance(value, Constant) and isinstance(given, String) and wanted.element is CHAR:
        return [Call(PCHAR, "lasting_text", [value]), number(len(value.value) - 1)]
    if isinstance(given, Set) and not isinstance(value, Variable | At):
        raise CompileError("free_pascal", absent="[...]")
    if are_alike(given, wanted.element):
        return [address_of(value), number(0)]
    raise mismatch(given, wanted)


def call(callee: Routine | Expression, arguments: list[Expression], switches: Switches[str]) -> Call:
    heading = callee.type
    assert isinstance(heading, Procedural)
    is_native = isinstance(callee, Routine) and bool(callee.native)
    has_file = any(isinstance(one.type, File) for one in heading.parameters)
    return Call(heading.result or UNTYPED, callee, arguments, is_native and has_file and "I" not in switches)
