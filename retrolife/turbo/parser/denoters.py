"""Types as they are written, and routines' headings."""

from typing import Literal

from retrolife.turbo.errors import CompileError
from retrolife.turbo.lexer import Token
from retrolife.turbo.parser.expressions import constant, expression, ordinal_constant, variable
from retrolife.turbo.parser.scope import Standard
from retrolife.turbo.parser.state import Parser
from retrolife.turbo.rules.conversions import cast
from retrolife.turbo.rules.numbers import ordinal
from retrolife.turbo.tree import Constant, Expression, Unit
from retrolife.turbo.types import (
    LONGEST_STRING,
    OPEN_STRING,
    PCHAR,
    STRING,
    UNTYPED,
    UNTYPED_FILE,
    Field,
    File,
    OpenArray,
    Ordinal,
    Parameter,
    Pointer,
    Procedural,
    Record,
    String,
    Type,
    array_of,
    is_of,
    layer_on,
    pointer_to,
    set_of,
    subrange,
    within_limit,
)

_NO_COMPARISONS = 1  # the level of a subrange's bounds, since `=` may follow a type

Postponed = list[tuple[Pointer, Token]]  # pointers to types that may be declared later in the same `type`


def type_name(parser: Parser) -> Type:
    if parser.accept("string"):
        return STRING
    if parser.accept("file"):
        return UNTYPED_FILE
    if not parser.at("name"):
        raise parser.unexpected("type_name_expected")
    found = parser.symbol(is_type=True)
    if not isinstance(found, Type):
        raise CompileError("type_name_expected", parser.taken.place, found=parser.taken.text)
    return found


def denoter(parser: Parser, postponed: Postponed | None = None) -> Type:
    with parser.blaming():
        parser.accept("packed")
        if parser.accept("array"):
            return _array(parser, postponed)
        if parser.accept("record"):
            record = Record("record", 0)
            record.size = fields(parser, record, 0, postponed)
            parser.expect("end")
            return record
        if parser.accept("^"):
            return _pointer(parser, postponed)
        if parser.accept("string"):
            return _string(parser)
        if parser.accept("set"):
            return _set(parser)
        if parser.accept("file"):
            return _file(parser, postponed)
        if parser.accept("procedure", "function"):
            return heading(parser, is_function=parser.taken.kind == "function")
        if parser.accept("("):
            return _enumeration(parser)
        meaning = parser.meaning()
        if isinstance(meaning, Expression) and not isinstance(meaning, Constant):
            raise CompileError("variable_in_type", name=parser.token.text)
        if parser.at("name") and not isinstance(meaning, Constant | Standard):
            kind = type_name(parser)
            is_cast = isinstance(kind, Ordinal) and parser.at("(")
            return _subrange(parser, *_cast_constant(parser, kind)) if is_cast else kind
        if not parser.at("name", "integer", "real", "text", "+", "-"):
            raise parser.unexpected("no_type")
        return _subrange(parser, *ordinal_constant(parser, _NO_COMPARISONS))


def _cast_constant(parser: Parser, kind: Type) -> tuple[Ordinal, int]:
    """As in `Byte('a')..Byte('z')`, after the first name."""
    parser.expect("(")
    value = cast(constant(parser), kind)
    parser.expect(")")
    made = ordinal(value)
    assert isinstance(value, Constant)
    return made, value.value


def _subrange(parser: Parser, kind: Ordinal, low: int) -> Ordinal:
    parser.expect("..")
    if isinstance(meaning := parser.meaning(), Expression) and not isinstance(meaning, Constant):
        raise CompileError("variable_in_type", parser.token.place, name=parser.token.text)
    other, high = ordinal_constant(parser, _NO_COMPARISONS)
    if other.family != kind.family:
        raise CompileError("mismatch", given=other.name, wanted=kind.name)
    return subrange(low, high, kind.family)


def _enumeration(parser: Parser) -> Ordinal:
    names = parser.listed(Parser.name)
    if parser.at("=", ":="):
        raise CompileError("free_pascal", absent=f"({names[-1].text} = ...)")
    parser.expect(")")
    kind = subrange(0, len(names) - 1, tuple(name.text for name in names))
    for value, name in enumerate(names):
        parser.declare(name, Constant(kind, value))
    return kind


def _ordinal(parser: Parser) -> Ordinal:
    place, kind = parser.token.place, denoter(parser)
    if not isinstance(kind, Ordinal):
        raise CompileError("ordinal_type_expected", place, type=kind.name)
    return kind


def _array(parser: Parser, postponed: Postponed | None) -> Type:
    if parser.at("of"):
        raise CompileError("free_pascal", absent="array of")
    parser.expect("[")
    if parser.at(","):
        raise CompileError("abc", absent="array [,] of")
    indices = parser.listed(_ordinal)
    parser.expect("]")
    parser.expect("of")
    kind = denoter(parser, postponed)
    for index in reversed(indices):
        kind = array_of(index, kind)
    return kind


def _string(parser: Parser) -> String:
    if not parser.accept("["):
        return STRING
    capacity = constant(parser)
    if not (is_of(capacity.type, "integer") and 1 <= capacity.value <= LONGEST_STRING):
        raise CompileError("bad_capacity")
    parser.expect("]")
    if capacity.value == LONGEST_STRING:
        return STRING
    return String(f"string[{capacity.value}]", capacity.value + 1)


def _set(parser: Parser) -> Type:
    parser.expect("of")
    element = _ordinal(parser)
    if element.low < 0 or element.high > 255:
        raise CompileError("bad_set")
    return set_of(element)


def _file(parser: Parser, postponed: Postponed | None) -> Type:
    if not parser.accept("of"):
        return UNTYPED_FILE
    element = denoter(parser, postponed)
    if isinstance(element, File) or not element.size:
        raise CompileError("file_of_files")
    return File(f"file of {element.name}", UNTYPED_FILE.size, element, layers=layer_on(element))


def _pointer(parser: Parser, postponed: Postponed | None) -> Pointer:
    if postponed is None or not parser.at("name") or isinstance(parser.scope.find(parser.token.word), Unit):
        return pointer_to(type_name(parser))
    name = parser.name()
    pointer = Pointer(f"^{name.text}", PCHAR.size, UNTYPED, format=PCHAR.format)
    postponed.append((pointer, name))
    return pointer


def fields(parser: Parser, record: Record, offset: int, postponed: Postponed | None) -> int:
    """Add them to a record from this offset on. The result is where they end."""
    while parser.at("name"):
        _, offset = field_group(parser, record, offset, postponed)
        if not parser.at("end", ")"):
            parser.expect(";")
    if parser.at("procedure", "function"):
        raise CompileError("free_pascal", parser.token.place, absent=f"record ... {parser.token.text}")
    return _variants(parser, record, offset, postponed) if parser.accept("case") else offset


def field_group(
    parser: Parser, record: Record, offset: int, postponed: Postponed | None
) -> tuple[list[Token], int]:
    """Their names, and where they end."""
    names = parser.listed(Parser.name)
    parser.expect(":")
    kind = denoter(parser, postponed)
    for name in names:
        offset = _added(record, name, kind, offset)
    return names, offset


def _added(record: Record, name: Token, kind: Type, offset: int) -> int:
    if name.word in record.fields:
        raise CompileError("duplicate", name.place, name=name.text)
    record.fields[name.word] = Field(kind, offset)
    return within_limit(offset + kind.size)


def _variants(parser: Parser, record: Record, offset: int, postponed: Postponed | None) -> int:
    """They share their bytes."""
    tag = parser.name()
    if parser.accept(":"):
        offset = _added(record, tag, _ordinal(parser), offset)
    elif not isinstance(parser.scope.find(tag.word), Ordinal):
        raise CompileError("ordinal_type_expected", tag.place, type=tag.text)
    parser.expect("of")
    end = offset
    while not parser.at("end", ")"):
        with parser.blaming():
            parser.listed(lambda _: parser.listed(ordinal_constant, ".."))
            parser.expect(":")
            parser.expect("(")
            end = max(end, fields(parser, record, offset, postponed))
            parser.expect(")")
        if not parser.accept(";"):
            break
    return end


def heading(parser: Parser, *, is_function: bool) -> Procedural:
    """What follows a routine's name, up to its semicolon."""
    parameters: list[Parameter] = []
    if parser.accept("(") and not parser.accept(")"):
        for group in parser.listed(_parameters, ";"):
            parameters += group
        parser.expect(")")
    if parser.at(":="):
        raise CompileError("abc", parser.token.place, absent="function ... :=")
    result = None
    if is_function:
        parser.expect(":")
        place, result = parser.token.place, type_name(parser)
        if isinstance(result, File):
            raise CompileError("bad_result", place, type=result.name)
    layers = layer_on(result or UNTYPED, *(parameter.type for parameter in parameters))
    word = "function" if is_function else "procedure"
    return Procedural(word, PCHAR.size, parameters, result, format=PCHAR.format, layers=layers)


def _parameters(parser: Parser) -> list[Parameter]:
    mode: Literal["value", "const", "var", "out"] = "value"
    if parser.accept("var", "const"):
        mode = "var" if parser.taken.kind == "var" else "const"
    elif parser.unit.is_native and parser.accept_word("out"):
        mode = "out"
    names = parser.listed(Parser.name)
    kind = UNTYPED
    if mode == "value" or parser.at(":"):
        parser.expect(":")
        kind = _parameter_type(parser)
    if isinstance(kind, File) and mode != "var":
        raise CompileError("file_by_value", names[0].place)
    if kind is STRING and mode == "var":  # as under {$P+}, so that no string overruns its neighbours
        kind = OPEN_STRING
    default = None
    if parser.accept("=", ":="):
        if not parser.unit.is_native:
            raise CompileError(
                "free_pascal", parser.taken.place, absent=f"({names[-1].text}: {kind.name} = ...)"
            )
        default = variable(parser) if mode == "var" and not parser.at("nil") else expression(parser)
    return [Parameter(name.text, kind, mode, default) for name in names]


def _parameter_type(parser: Parser) -> Type:
    if not parser.accept("array"):
        kind = type_name(parser)
        if parser.at("["):
            raise CompileError("type_name_expected", parser.taken.place, found=f"{parser.taken.text}[")
        return kind
    if parser.at("["):
        raise CompileError("type_name_expected", parser.taken.place, found="array[")
    parser.expect("of")
    element = type_name(parser)
    return OpenArray(f"array of {element.name}", 0, element)
