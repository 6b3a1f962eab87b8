"""Object types."""

from retrolife.turbo.errors import CompileError
from retrolife.turbo.lexer import Token
from retrolife.turbo.parser.denoters import Postponed, field_group, heading, type_name
from retrolife.turbo.parser.expressions import ordinal_constant
from retrolife.turbo.parser.state import Parser
from retrolife.turbo.rules.numbers import number
from retrolife.turbo.rules.places import seen_as
from retrolife.turbo.tree import Assign, Object, Routine, RoutineValue
from retrolife.turbo.types import POINTER, are_alike, array_of, layer_on, subrange

ROUTINE_WORDS = ("procedure", "function", "constructor", "destructor")


def object_type(parser: Parser, name: Token, postponed: Postponed) -> None:
    """After the word `object`."""
    if parser.routine is not parser.unit.main:
        raise CompileError("local_object")
    kind = Object(name.text, 0)
    if parser.accept("("):
        _inherit(parser, kind)
        parser.expect(")")
    parser.declare(name, kind)
    is_private = False
    while not parser.accept("end"):
        if parser.accept_word("private", "public"):
            is_private = parser.taken.word == "private"
            continue
        if parser.at(*ROUTINE_WORDS):
            names = [_method(parser, kind)]
        else:
            names, kind.size = field_group(parser, kind, kind.size, postponed)
            if not parser.at("end"):
                parser.expect(";")
        if is_private:
            kind.private |= {name.word: parser.unit for name in names}
    has_lifetime = any(method.kind in ("constructor", "destructor") for method in kind.methods.values())
    if kind.link is None and (kind.virtuals or has_lifetime):
        kind.link, kind.size = kind.size, kind.size + POINTER.size
    if kind.link is not None:
        _make_table(parser, kind)


def _inherit(parser: Parser, kind: Object) -> None:
    """What is private to another unit keeps its bytes, but not its name."""
    place, parent = parser.token.place, type_name(parser)
    if not isinstance(parent, Object):
        raise CompileError("not_an_object", place, type=parent.name)
    parser.budget.spend((len(parent.fields) + len(parent.methods)) // 10 + 2 * len(parent.virtuals), place)
    kind.parent, kind.size, kind.link, kind.layers = parent, parent.size, parent.link, layer_on(parent)
    kind.private = {word: unit for word, unit in parent.private.items() if unit is parser.unit}
    hidden = parent.private.keys() - kind.private.keys()
    kind.fields = {word: field for word, field in parent.fields.items() if word not in hidden}
    kind.methods = {word: method for word, method in parent.methods.items() if word not in hidden}
    kind.virtuals = [*parent.virtuals]


def _method(parser: Parser, kind: Object) -> Token:
    """The result is its name."""
    word, name = parser.take().kind, parser.name()
    method = Routine(name.text, heading(parser, is_function=word == "function"), name.place, None, word, kind)
    parser.expect(";")
    before = kind.methods.get(name.word)
    if name.word in kind.fields or (before and before.of_object is kind):
        raise CompileError("duplicate", name.place, name=name.text)
    overridden = before if before and before.slot else None
    if parser.accept_word("virtual"):
        _make_virtual(kind, method, overridden)
        if not parser.at(";"):
            ordinal_constant(parser)  # a dynamic method, which differs only in its table
        parser.expect(";")
    elif overridden:
        raise parser.unexpected("virtual_expected")
    kind.methods[name.word] = method
    kind.private.pop(name.word, None)
    parser.unit.routines.append(method)
    return name


def _make_virtual(kind: Object, method: Routine, overridden: Routine | None) -> None:
    if method.kind == "constructor":
        raise CompileError("virtual_constructor", method.place)
    if overridden is None:
        kind.virtuals.append(method)
        method.slot = len(kind.virtuals)
    elif overridden.kind == method.kind and are_alike(overridden.type, method.type):
        kind.virtuals[overridden.slot - 1], method.slot = method, overridden.slot
    else:
        raise CompileError("other_heading", method.place, name=method.name)


def _make_table(parser: Parser, kind: Object) -> None:
    entries = [number(kind.size), *(RoutineValue(POINTER, method) for method in kind.virtuals)]
    kind.table = parser.new_variable(array_of(subrange(1, len(entries)), POINTER), lasts=True)
    for slot, entry in enumerate(entries):
        parser.unit.presets.append(
            Assign(parser.line, seen_as(kind.table, POINTER, slot * POINTER.size), entry)
        )
