"""The sections `label`, `const`, `type` and `var`."""

from retrolife.turbo.errors import CompileError
from retrolife.turbo.lexer import Token
from retrolife.turbo.parser.denoters import Postponed, denoter, field_group, heading, type_name
from retrolife.turbo.parser.expressions import constant, variable, video_memory
from retrolife.turbo.parser.presets import preset
from retrolife.turbo.parser.state import Parser
from retrolife.turbo.parser.statements import label_word
from retrolife.turbo.rules.places import seen_as
from retrolife.turbo.tree import Assign, Constant, Expression, Label, Routine, RoutineValue
from retrolife.turbo.types import POINTER, Object, Type, are_alike, array_of, subrange

ROUTINE_WORDS = ("procedure", "function", "constructor", "destructor")


def labels(parser: Parser) -> None:
    def label(parser: Parser) -> None:
        token = parser.take() if parser.at("integer") else parser.name()
        parser.declare(token._replace(text=label_word(token)), Label(0, parser.routine))

    parser.listed(label)
    parser.expect(";")


def constants(parser: Parser) -> None:
    """One that has a type is a variable that lasts as long as the program."""
    while True:
        name = parser.name()
        if parser.accept(":"):
            declared = parser.new_variable(denoter(parser), name.text, lasts=True)
            parser.expect("=")
            parser.unit.main.opening += preset(parser, declared)
            parser.declare(name, declared)
        else:
            parser.expect("=")
            parser.declare(name, constant(parser))
        parser.expect(";")
        if not parser.at("name"):
            return


def variables(parser: Parser) -> None:
    while True:
        names = parser.listed(Parser.name)
        if parser.at(":="):
            raise parser.unexpected("begin_missing")
        parser.expect(":")
        kind = denoter(parser)
        overlaid = _overlaid(parser, kind) if parser.accept_word("absolute") else None
        for name in names:
            parser.declare(name, overlaid or parser.new_variable(kind, name.text))
        if len(names) == 1 and not overlaid and parser.accept("=", ":="):
            _first_value(parser)
        parser.expect(";")
        if not parser.at("name"):
            return


def _overlaid(parser: Parser, kind: Type) -> Expression:
    with parser.blaming(parser.token.place):
        if parser.at("name") and not isinstance(parser.scope.find(parser.token.word), Constant):
            return seen_as(variable(parser), kind)
        return video_memory(parser, kind)


def _first_value(parser: Parser) -> None:
    """As in later Pascals. The variable is the latest, and gets it each time that its routine is entered."""
    routine = parser.routine
    declared = (parser.unit if routine is parser.unit.main else routine).variables[-1]
    parser.routine.opening += preset(parser, declared)


def types(parser: Parser) -> None:
    postponed: Postponed = []
    while True:
        name = parser.name()
        parser.expect("=")
        if parser.accept("object"):
            with parser.blaming(name.place):
                _object(parser, name, postponed)
        else:
            is_new = not parser.at("name", "string", "file")
            kind = denoter(parser, postponed)
            if is_new:
                kind.name = name.text
            parser.declare(name, kind)
        parser.expect(";")
        if not parser.at("name"):
            break
    for pointer, name in postponed:
        target = parser.scope.find(name.word)
        if not isinstance(target, Type):
            raise CompileError("unknown_target", name.place, name=name.text)
        pointer.target = target


def _object(parser: Parser, name: Token, postponed: Postponed) -> None:
    if parser.routine is not parser.unit.main:
        raise CompileError("local_object")
    kind = Object(name.text, 0)
    if parser.accept("("):
        parent = type_name(parser)
        if not isinstance(parent, Object):
            raise CompileError("not_an_object", type=parent.name)
        parser.expect(")")
        kind = Object(
            name.text, parent.size, {**parent.fields}, parent, {**parent.methods}, [*parent.virtuals]
        )
        kind.link = parent.link
    parser.declare(name, kind)
    while not parser.accept("end"):
        if parser.at(*ROUTINE_WORDS):
            _method(parser, kind)
        elif not parser.accept_word("private", "public"):
            kind.size = field_group(parser, kind, kind.size, postponed)
            if not parser.at("end"):
                parser.expect(";")
    if kind.virtuals or any(method.kind == "constructor" for method in kind.methods.values()):
        _make_table(parser, kind)


def _method(parser: Parser, kind: Object) -> None:
    word, name = parser.take().kind, parser.name()
    method = Routine(name.text, heading(parser, is_function=word == "function"), name.place, None, word, kind)
    parser.expect(";")
    is_virtual, before = parser.accept_word("virtual"), kind.methods.get(name.word)
    if is_virtual and word == "constructor":
        raise CompileError("virtual_constructor", name.place)
    if is_virtual:
        parser.expect(";")
    if name.word in kind.fields or (before and before.of_object is kind):
        raise CompileError("duplicate", name.place, name=name.text)
    if name.word in kind.virtuals:
        if not (is_virtual and before and are_alike(before.type, method.type) and before.kind == word):
            raise CompileError(
                "other_heading" if is_virtual else "virtual_expected", name.place, name=name.text
            )
    elif is_virtual:
        kind.virtuals.append(name.word)
    kind.methods[name.word] = method
    parser.unit.routines.append(method)


def _make_table(parser: Parser, kind: Object) -> None:
    if kind.link is None:
        kind.link, kind.size = kind.size, kind.size + POINTER.size
    kind.table = parser.new_variable(array_of(subrange(0, len(kind.virtuals)), POINTER), lasts=True)
    for slot, word in enumerate(kind.virtuals):
        entry = seen_as(kind.table, POINTER, slot * POINTER.size)
        parser.unit.main.opening.append(Assign(parser.line, entry, RoutineValue(POINTER, kind.methods[word])))
