"""The sections `label`, `const`, `type` and `var`."""

from collections.abc import Iterator

from retrolife.turbo.errors import CompileError
from retrolife.turbo.lexer import Token
from retrolife.turbo.parser.denoters import Postponed, denoter
from retrolife.turbo.parser.expressions import constant, variable, video_memory
from retrolife.turbo.parser.objects import object_type
from retrolife.turbo.parser.presets import preset
from retrolife.turbo.parser.state import Parser
from retrolife.turbo.parser.statements import declared_with_value, label_word
from retrolife.turbo.rules.places import is_settled, seen_as
from retrolife.turbo.tree import Assign, Constant, Expression, Label, Unit
from retrolife.turbo.types import Type


def labels(parser: Parser) -> None:
    def label(parser: Parser) -> None:
        token = parser.take() if parser.at("integer") else parser.name()
        parser.declare(token._replace(text=label_word(token)), Label(0, parser.routine))

    parser.listed(label)
    parser.expect(";")


def _entries(parser: Parser) -> Iterator[Token]:
    """The name that each entry of a section begins with. The caller reads on to its semicolon."""
    while True:
        name = parser.name()
        is_known = not isinstance(parser.scope.find(name.word), Unit | None)
        if is_known and parser.at(":=", "(", "[", ";", "."):
            raise CompileError("begin_missing", parser.token.place)
        yield name
        parser.expect(";")
        if not parser.at("name"):
            return


def constants(parser: Parser) -> None:
    """One that has a type is a variable that lasts as long as the program."""
    for name in _entries(parser):
        if parser.accept(":"):
            declared = parser.new_variable(denoter(parser), name.text, lasts=True)
            parser.declare(name, declared)
            parser.expect("=")
            parser.unit.presets += preset(parser, declared)
        else:
            parser.expect("=")
            parser.declare(name, constant(parser))


def variables(parser: Parser) -> None:
    """As in later Pascals, one may have a value, which it gets each time that its routine is entered."""
    for first in _entries(parser):
        names = [first, *(parser.listed(Parser.name) if parser.accept(",") else ())]
        if parser.at(":="):
            parser.routine.opening.append(Assign(parser.line, *declared_with_value(parser, names, None)))
            continue
        parser.expect(":")
        kind = denoter(parser)
        overlaid = _overlaid(parser, kind) if parser.accept_word("absolute") else None
        if len(names) == 1 and not overlaid and parser.accept("=", ":="):
            parser.declare(first, declared := parser.new_variable(kind, first.text))
            (parser.routine.opening if declared.owner else parser.unit.presets).extend(
                preset(parser, declared)
            )
            continue
        for name in names:
            parser.declare(name, overlaid or parser.new_variable(kind, name.text))


def _overlaid(parser: Parser, kind: Type) -> Expression:
    with parser.blaming():
        is_variable = parser.at("name") and not isinstance(parser.meaning(), Constant)
        place = seen_as(variable(parser), kind) if is_variable else video_memory(parser, kind)
        if not is_settled(place):
            raise CompileError("not_constant")
        return place


def types(parser: Parser) -> None:
    postponed: Postponed = []
    for name in _entries(parser):
        parser.expect("=")
        parser.accept("packed")
        if parser.accept("object"):
            with parser.blaming(name.place):
                object_type(parser, name, postponed)
            continue
        is_shared = parser.at("string", "file") or isinstance(parser.meaning(), Type)
        kind = denoter(parser, postponed)
        if not is_shared:
            kind.name = name.text
        parser.declare(name, kind)
    for pointer, name in postponed:
        target = parser.scope.find(name.word)
        if not isinstance(target, Type):
            raise CompileError("unknown_target", name.place, name=name.text)
        pointer.target = target
