"""The values of typed constants, as the assignments that give them."""

from struct import pack

from retrolife.turbo.errors import CompileError
from retrolife.turbo.parser.expressions import constant, value_of
from retrolife.turbo.parser.state import Parser
from retrolife.turbo.rules.assignments import characters_assigned
from retrolife.turbo.rules.conversions import as_string
from retrolife.turbo.rules.objects import link_of, table_of
from retrolife.turbo.rules.places import address_of, field_of, seen_as
from retrolife.turbo.tree import (
    Address,
    Assign,
    At,
    Call,
    Constant,
    Evaluate,
    Expression,
    Object,
    Operation,
    Retyped,
    RoutineValue,
    Statement,
    Variable,
    Wrapped,
)
from retrolife.turbo.types import (
    DOUBLE,
    REAL,
    STRING,
    UNTYPED,
    Array,
    Ordinal,
    Pointer,
    Procedural,
    Record,
    Type,
    is_characters,
)


def preset(parser: Parser, target: Variable | At) -> list[Statement]:
    kind = target.type
    with parser.blaming():
        if is_characters(kind) and not parser.at("("):
            characters = as_string(constant(parser))
            assert isinstance(characters, Constant)
            if len(characters.value) > kind.size:
                raise CompileError("length_mismatch", size=kind.size)
            return [characters_assigned(parser.line, target, characters)]
        if isinstance(kind, Array):
            return _elements(parser, target, kind)
        if isinstance(kind, Record):
            return _fields(parser, target, kind)
        return [Assign(parser.line, target, _value(parser, kind))]


def _constant(parser: Parser, kind: Type) -> Constant:
    place, value = parser.token.place, value_of(parser, kind)
    if not isinstance(value, Constant):
        raise CompileError("not_constant", place)
    return value


def _value(parser: Parser, kind: Type) -> Expression:
    """The address of what lasts as long as the program is a constant here too."""
    value = value_of(parser, kind)
    if not (isinstance(value, Constant) or (isinstance(kind, Pointer | Procedural) and _is_lasting(value))):
        raise CompileError("not_constant")
    return value


def _is_lasting(address: Expression) -> bool:
    match address:
        case (
            Constant() | RoutineValue() | Call(callee="lasting_text") | Address(variable=Variable(owner=None))
        ):
            return True
        case Operation(left=inner, right=Constant()) | Retyped(operand=inner) | Wrapped(operand=inner):
            return _is_lasting(inner)
    return False


def _elements(parser: Parser, target: Variable | At, kind: Array) -> list[Statement]:
    """A table of numbers may be long, and is put in place at one go."""
    count, element = kind.index.high - kind.index.low + 1, kind.element
    statements: list[Statement] = []
    numbers = []
    parser.expect("(")
    for index in range(count):
        if index and not parser.accept(","):
            raise _miscounted(parser, count) if parser.at(")") else parser.unexpected("expected ,")
        if isinstance(element, Ordinal) or element in (REAL, DOUBLE):
            numbers.append(_constant(parser, element).value)
        else:
            statements += preset(parser, seen_as(target, element, index * element.size))
    if parser.at(","):
        raise _miscounted(parser, count)
    parser.expect(")")
    if not numbers:
        return statements
    content = Constant(STRING, pack(f"<{len(numbers)}{element.format}", *numbers))
    return [Evaluate(parser.line, Call(UNTYPED, "put_bytes", [address_of(target), content]))]


def _miscounted(parser: Parser, count: int) -> CompileError:
    cause = "too_few_elements" if parser.at(")") else "too_many_elements"
    return CompileError(cause, parser.token.place, count=count)


def _fields(parser: Parser, target: Variable | At, kind: Record) -> list[Statement]:
    statements: list[Statement] = []
    if isinstance(kind, Object) and (link := link_of(target)):
        statements.append(Assign(parser.line, link, table_of(kind)))
    parser.expect("(")
    while not parser.at(")"):
        name = parser.name()
        if name.word not in kind.fields:
            raise CompileError("no_field", name.place, name=name.text, type=kind.name)
        parser.expect(":")
        statements += preset(parser, field_of(target, kind.fields[name.word]))
        if not parser.accept(";"):
            break
    parser.expect(")")
    return statements
