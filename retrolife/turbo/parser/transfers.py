"""Read and Write, and their kin Str and Val."""

from collections.abc import Iterator

from retrolife.turbo.errors import CompileError, Place
from retrolife.turbo.parser.expressions import expression, value_of, variable
from retrolife.turbo.parser.state import Parser
from retrolife.turbo.rules import places
from retrolife.turbo.rules.assignments import characters_assigned
from retrolife.turbo.rules.conversions import as_string, converted, mismatch
from retrolife.turbo.rules.numbers import number
from retrolife.turbo.tree import Assign, Call, Constant, Evaluate, Expression, Operation, Statement
from retrolife.turbo.types import (
    BOOLEAN,
    CHAR,
    DOUBLE,
    INT64,
    INTEGER,
    LONGINT,
    POINTER,
    REAL,
    STRING,
    TEXT,
    UNTYPED,
    WORD,
    File,
    Real,
    String,
    Type,
    are_alike,
    is_characters,
    is_number,
    is_of,
    is_pchar,
    is_text,
    is_zero_based,
)

_TOKENS_AN_ITEM = 3  # since each is as much work as a statement
_NEW_LINE = Constant(STRING, b"\r\n")


def _transfer(parser: Parser, kind: Type, function: str, *arguments: Expression) -> Call:
    return Call(kind, function, list(arguments), keeps_error="I" not in parser.switches)


def _arguments(parser: Parser) -> Iterator[Place]:
    """Stops at each, for the caller to read it."""
    if parser.accept("(") and not parser.accept(")"):
        yield parser.token.place
        while parser.accept(","):
            parser.budget.spend(_TOKENS_AN_ITEM, parser.token.place)
            yield parser.token.place
        parser.expect(")")


def _standard_file(parser: Parser, word: str) -> Expression:
    """System's own, whatever the program has given its name to."""
    return places.address_of(parser.system.exports[word])


def _file(parser: Parser, line: int, file: Expression, statements: list[Statement]) -> Expression:
    """Its address, worked out once."""
    address = parser.new_variable(POINTER)
    statements.append(Assign(line, address, places.address_of(file)))
    return address


def _element_type(file: Expression, has_lines: bool) -> Type | None:
    """None for a text."""
    assert isinstance(file.type, File)
    if file.type is not TEXT and (has_lines or not file.type.element):
        raise CompileError("bad_file", type=file.type.name)
    return file.type.element


def _record_moved(parser: Parser, line: int, function: str, file: Expression, value: Expression) -> Statement:
    return Evaluate(line, _transfer(parser, UNTYPED, function, file, places.address_of(value)))


def write(parser: Parser, ends_line: bool) -> list[Statement]:
    """Pieces go out together, but before any call that might itself write."""
    line, file, element = parser.line, _standard_file(parser, "output"), None
    statements: list[Statement] = []
    pieces: list[Expression] = []

    def flush() -> None:
        if pieces:
            statements.append(Evaluate(line, _transfer(parser, UNTYPED, "write", file, *pieces)))
            pieces.clear()

    for count, place in enumerate(_arguments(parser)):
        with parser.blaming(place):
            calls, value = parser.calls, expression(parser)
            if isinstance(value.type, File) and not count:
                file, element = _file(parser, line, value, statements), _element_type(value, ends_line)
            elif element:
                record = parser.new_variable(element)
                statements.append(Assign(line, record, converted(value, element, parser.switches)))
                statements.append(_record_moved(parser, line, "write_record", file, record))
            else:
                piece = _formatted(parser, value)
                if parser.calls > calls:
                    flush()
                pieces.append(piece)
    if ends_line:
        pieces.append(_NEW_LINE)
    flush()
    return statements


def _formatted(parser: Parser, value: Expression) -> Expression:
    """As text, with the width and the decimals that follow it."""
    kind = value.type
    width = value_of(parser, LONGINT) if parser.accept(":") else None
    if isinstance(kind, Real):
        decimals = value_of(parser, LONGINT) if width and parser.accept(":") else number(-1)
        is_long = Constant(BOOLEAN, kind is not REAL or "N" in parser.switches)
        return Call(STRING, "real_text", [value, width or Constant(UNTYPED, None), decimals, is_long])
    if parser.at(":"):
        raise parser.unexpected("decimals_not_real")
    text: Expression
    if is_characters(kind):
        text = Call(STRING, "bytes_at", [places.address_of(value), number(kind.size)])
        text = Call(STRING, "before_zero", [text]) if is_zero_based(kind) else text
    elif is_text(kind):
        text = as_string(value)
    elif is_pchar(kind):
        text = Call(STRING, "text_at", [value])
    elif is_of(kind, "integer"):
        text = Operation(STRING, "%", Constant(STRING, b"%d"), value)
    elif is_of(kind, "boolean"):
        text = Call(STRING, "boolean_text", [value])
    else:
        raise CompileError("cannot_transfer", type=kind.name)
    return Call(STRING, "padded", [text, width]) if width else text


def read(parser: Parser, ends_line: bool) -> list[Statement]:
    line, file, element = parser.line, _standard_file(parser, "input"), None
    statements: list[Statement] = []
    for count, place in enumerate(_arguments(parser)):
        with parser.blaming(place):
            target = places.variable(variable(parser))
            if isinstance(target.type, File) and not count:
                file, element = _file(parser, line, target, statements), _element_type(target, ends_line)
            elif element is None:
                statements.append(_read_from_text(parser, line, file, target))
            elif are_alike(target.type, element):
                statements.append(_record_moved(parser, line, "read_record", file, target))
            else:
                raise mismatch(target.type, element)
    if ends_line:
        statements.append(Evaluate(line, _transfer(parser, UNTYPED, "skip_line", file)))
    return statements


def _read_from_text(parser: Parser, line: int, file: Expression, target: Expression) -> Statement:
    kind = target.type
    if is_characters(kind):
        return characters_assigned(
            line, target, _transfer(parser, STRING, "read_string", file, number(kind.size))
        )
    if isinstance(kind, String):
        value = _transfer(parser, STRING, "read_string", file, places.last_index(target))
    elif isinstance(kind, Real):
        value = _transfer(parser, DOUBLE, "read_real", file)
    elif is_of(kind, "integer"):
        value = _transfer(parser, INT64, "read_integer", file)
    elif is_of(kind, "char"):
        value = _transfer(parser, CHAR, "read_char", file)
    else:
        raise CompileError("cannot_transfer", type=kind.name)
    return Assign(line, places.variable(target), converted(value, kind, parser.switches))


def str_(parser: Parser) -> list[Statement]:
    line = parser.line
    parser.expect("(")
    value = expression(parser)
    if not is_number(value.type):
        raise CompileError("number_expected", type=value.type.name)
    text = _formatted(parser, value)
    parser.expect(",")
    target = places.variable(variable(parser))
    parser.expect(")")
    if is_characters(target.type):
        return [characters_assigned(line, target, text)]
    return [Assign(line, target, converted(text, target.type))]


def val(parser: Parser) -> list[Statement]:
    line, text = parser.line, parser.new_variable(STRING)
    parser.expect("(")
    given = value_of(parser, STRING)
    parser.expect(",")
    target = places.variable(variable(parser))
    if not is_number(target.type):
        raise CompileError("number_expected", type=target.type.name)
    parser.expect(",")
    code = places.variable(variable(parser))
    if not is_of(code.type, "integer"):
        raise mismatch(code.type, INTEGER)
    parser.expect(")")
    is_real = isinstance(target.type, Real)
    value = Call(DOUBLE, "real_in", [text]) if is_real else Call(INT64, "integer_in", [text])
    fault = Call(WORD, "fault_in", [text, Constant(BOOLEAN, is_real)])
    return [
        Assign(line, text, given),
        Assign(line, target, converted(value, target.type, parser.switches)),
        Assign(line, code, converted(fault, code.type)),
    ]


def open_file(parser: Parser, function: str) -> Expression:
    """Reset and Rewrite, which are told the size of a record."""
    parser.expect("(")
    file = variable(parser)
    if not isinstance(file.type, File):
        raise CompileError("file_expected", type=file.type.name)
    size: Expression = number(file.type.element.size if file.type.element else 0)
    if file.type is not TEXT and not file.type.element:
        size = value_of(parser, WORD) if parser.accept(",") else number(128)
    if parser.at(","):
        raise CompileError("abc", parser.token.place, absent=f"{function.capitalize()}(f, name)")
    parser.expect(")")
    kind = Constant(BOOLEAN, file.type is TEXT)
    return _transfer(parser, UNTYPED, function, places.address_of(file), kind, size)
