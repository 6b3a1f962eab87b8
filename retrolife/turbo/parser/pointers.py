"""The standard routines of pointers, objects and addresses."""

from retrolife.turbo.errors import CompileError
from retrolife.turbo.memory import VIDEO, VIDEO_SEGMENT
from retrolife.turbo.parser.expressions import (
    address,
    arguments,
    as_variable,
    designator,
    expression,
    value_of,
    variable,
    video_memory,
)
from retrolife.turbo.parser.state import Parser
from retrolife.turbo.rules import objects, places
from retrolife.turbo.rules.conversions import cast
from retrolife.turbo.rules.numbers import (
    number,
    wrapped,
)
from retrolife.turbo.rules.operators import binary, moved
from retrolife.turbo.tree import (
    Assign,
    At,
    Call,
    Constant,
    Evaluate,
    Expression,
    Object,
    Operation,
    Saved,
    Statement,
)
from retrolife.turbo.types import (
    LONGINT,
    POINTER,
    UNTYPED,
    WORD,
    Pointer,
    Type,
)


def subject(parser: Parser) -> Expression:
    """A variable, or one of the type that is named."""
    if not parser.at("name", "string"):
        return expression(parser)
    found = designator(parser)
    if isinstance(found, Type):
        return At(found, objects.NIL)
    return as_variable(parser, found)


def _pointer_type(value: Expression | Type) -> Pointer:
    kind = value if isinstance(value, Type) else value.type
    if not isinstance(kind, Pointer):
        raise CompileError("not_a_pointer", type=kind.name)
    return kind


def _lifetime_call(parser: Parser, instance: Expression, word: str) -> Expression:
    """The constructor or the destructor that is named after the comma."""
    name = parser.name()
    method = instance.type.methods.get(name.word) if isinstance(instance.type, Object) else None
    if not method or method.kind != word:
        raise CompileError(f"{word}_expected", name.place, name=name.text)
    given = arguments(parser, method.type.parameters)
    return objects.method_call(method, instance, given, parser.new_variable, is_exact=False)


def new(parser: Parser) -> Expression | list[Statement]:
    """A procedure if it is given a variable, and a function if a type."""
    line = parser.line
    if not parser.accept("("):
        raise CompileError("abc", absent="new") if parser.at("name") else parser.unexpected("expected (")
    found = designator(parser)
    target = found if isinstance(found, Type) else places.variable(as_variable(parser, found))
    kind = _pointer_type(target)
    made: Expression = Call(kind, "allocate", [number(kind.target.size)])
    if parser.accept(","):  # after Fail, the memory is given back
        held = parser.new_variable(POINTER)
        made = _lifetime_call(parser, At(kind.target, Saved(POINTER, held, made)), "constructor")
        given_back = Operation(POINTER, "or", Call(UNTYPED, "release", [held]), objects.NIL)
        made = Operation(kind, "or", made, given_back)
    parser.expect(")")
    return made if isinstance(target, Type) else [Assign(line, target, made)]


def dispose(parser: Parser) -> list[Statement]:
    line, value = parser.line, expression(parser)
    held = parser.new_variable(_pointer_type(value))
    statements: list[Statement] = [Assign(line, held, value)]
    if parser.accept(","):
        statements.append(Evaluate(line, _lifetime_call(parser, places.target_of(held), "destructor")))
    return [*statements, Evaluate(line, Call(UNTYPED, "release", [held]))]


def assigned(parser: Parser) -> Expression:
    return binary("<>", variable(parser), objects.NIL)


def type_of(parser: Parser) -> Expression:
    value = subject(parser)
    if not isinstance(value.type, Object) or not (link := objects.link_of(value)):
        raise CompileError("not_an_object", type=value.type.name)
    return objects.table_of(value.type) if link.base is objects.NIL else link


def half_of_address(parser: Parser, shift: int) -> Expression:
    """Seg and Ofs. They can be shown, but lead nowhere."""
    return wrapped(binary("shr", cast(address(parser), LONGINT), number(shift)), WORD)


def ptr(parser: Parser) -> Expression:
    segment = expression(parser)
    if not (isinstance(segment, Constant) and segment.value == VIDEO_SEGMENT):
        raise CompileError("other_address", absent="Ptr")
    parser.expect(",")
    parser.unit.uses_video = True
    return moved(Constant(POINTER, VIDEO), "+", value_of(parser, WORD))


def mem(parser: Parser, kind: Type) -> Expression:
    parser.expect("[")
    place = video_memory(parser, kind)
    parser.expect("]")
    return place
