"""Routines, and the blocks that they and the program have."""

from retrolife.turbo.errors import CompileError
from retrolife.turbo.lexer import Token
from retrolife.turbo.parser import declarations
from retrolife.turbo.parser.denoters import heading
from retrolife.turbo.parser.objects import ROUTINE_WORDS
from retrolife.turbo.parser.scope import Members, Scope
from retrolife.turbo.parser.state import Parser
from retrolife.turbo.parser.statements import statements_until
from retrolife.turbo.rules import calls, objects
from retrolife.turbo.rules.numbers import number
from retrolife.turbo.tree import Assign, At, Branch, Expression, If, Object, Operation, Routine, Variable
from retrolife.turbo.types import (
    BOOLEAN,
    LONGINT,
    POINTER,
    Array,
    OpenArray,
    Parameter,
    Record,
    Type,
    are_alike,
)

_SECTIONS = {
    "label": declarations.labels,
    "const": declarations.constants,
    "type": declarations.types,
    "var": declarations.variables,
}
_NOT_BEGIN = {"end": "end_too_many", "uses": "late_uses"}


def declaration_part(parser: Parser, *, is_interface: bool = False) -> None:
    while True:
        if parser.at(*_SECTIONS):
            with parser.blaming():
                _SECTIONS[parser.take().kind](parser)
        elif parser.at(*ROUTINE_WORDS):
            with parser.blaming():
                _routine(parser, is_interface)
        else:
            return


def statement_part(parser: Parser, declared: list[Routine]) -> None:
    """From `begin` to `end`. Each routine that was declared before it must have its body by now."""
    if not parser.at("begin"):
        raise parser.unexpected(_NOT_BEGIN.get(parser.token.kind, "expected begin"))
    require_bodies(declared)
    parser.take()
    parser.gotos, parser.routine.first_line = [], parser.line
    parser.routine.body = statements_until(parser, "end")
    parser.routine.last_line, parser.routine.names_before = parser.line, len(parser.globals)
    parser.note_scope(parser.taken)
    for label, token in parser.gotos:
        if not label.is_placed:
            raise CompileError("label_unplaced", token.place, name=token.text)


def require_bodies(declared: list[Routine]) -> None:
    for routine in declared:
        if routine.body is None:
            raise CompileError("no_body", routine.place, name=routine.name)


def _routine(parser: Parser, is_interface: bool) -> None:
    word, name = parser.take().kind, parser.name()
    routine = _announced(parser, name, word)
    if routine is None:
        outer = None if parser.routine is parser.unit.main else parser.routine
        routine = Routine(name.text, heading(parser, is_function=word == "function"), name.place, outer, word)
        parser.declare(name, routine)
        if parser.unit.is_native:
            routine.native = f"{parser.unit.name}.{name.text}"
        else:
            (outer or parser.unit).routines.append(routine)
    elif not parser.at(";"):
        again = heading(parser, is_function=word == "function")
        again.parameters = again.parameters or routine.type.parameters
        if not are_alike(again, routine.type):
            raise CompileError("other_heading", name.place, name=routine.name)
        routine.type = again  # for the names of its parameters
    parser.expect(";")
    while parser.accept_word("far", "near"):
        parser.expect(";")
    if parser.accept_word("forward"):
        parser.expect(";")
    elif not is_interface:
        _block(parser, routine)
        if parser.at("."):
            raise parser.unexpected("end_missing")
        parser.expect(";")


def _announced(parser: Parser, name: Token, word: str) -> Routine | None:
    """The routine whose heading has been seen: in an object, in the interface, or with `forward`."""
    found = parser.scope.symbols.get(name.word)
    if parser.accept("."):
        owner, name = found, parser.name()
        found = owner.methods.get(name.word) if isinstance(owner, Object) else None
        if not (found and found.of_object is owner):
            raise CompileError("no_method", name.place, name=name.text)
    elif word in ("constructor", "destructor"):
        raise CompileError("no_method", name.place, name=name.text)
    if not isinstance(found, Routine):
        return None
    if found.body is not None or found.native:
        raise CompileError("duplicate", name.place, name=name.text)
    if found.kind != word:
        raise CompileError("other_heading", name.place, name=name.text)
    return found


def _block(parser: Parser, routine: Routine) -> None:
    # Python goes through all of the outer names for each function.
    parser.budget.spend(len(parser.scope.symbols) // 200, routine.place)
    outer, parser.routine = parser.routine, routine
    routine.line = parser.line_of(parser.token)
    with parser.inside(Scope(_implicit_names(parser, routine))):
        for parameter in routine.type.parameters:
            name = parser.taken._replace(text=parameter.name, place=routine.place)
            parser.declare(name, _received(parser, parameter))
        declaration_part(parser)
        statement_part(parser, routine.routines)
    parser.routine = outer


def _implicit_names(parser: Parser, routine: Routine) -> Scope:
    """Result, and in a method Self and its members. A declaration may hide any of them."""
    scope = Scope(parser.scope)
    if routine.of_object:
        own = At(routine.of_object, _receiver(parser, POINTER))
        scope = Scope(Members(parser.scope, own, parser.unit), {"self": own})
        if routine.kind == "constructor":
            _open_constructor(parser, routine, own)
    if routine.type.result:
        routine.result = parser.new_variable(routine.type.result, routine.name)
        # A pupil's own Result, outside the function, is not hidden.
        if scope.find("result") in (None, routine.outer and routine.outer.result):
            scope.symbols["result"] = routine.result
    return scope


def _open_constructor(parser: Parser, routine: Routine, own: At) -> None:
    table, link = _receiver(parser, POINTER), objects.link_of(own)
    assert link
    routine.result = parser.new_variable(POINTER)
    linking = Branch(0, Operation(BOOLEAN, "!=", table, objects.NIL), [Assign(0, link, table)])
    routine.opening += [Assign(0, routine.result, own.base), If(0, [linking])]


def _receiver(parser: Parser, kind: Type, name: str = "") -> Variable:
    parser.routine.received.append(parser.new_variable(kind, name))
    return parser.routine.received[-1]


def _received(parser: Parser, parameter: Parameter) -> Expression:
    name, kind, mode, _ = parameter
    is_fixed = mode == "const"
    if calls.is_by_value(parameter) and not (is_fixed and isinstance(kind, Array | Record)):
        variable = _receiver(parser, kind, name)
        variable.is_fixed = is_fixed
        return variable
    address = _receiver(parser, POINTER, name)
    last = _receiver(parser, LONGINT) if calls.has_last_index(parameter) else None
    if last and isinstance(kind, OpenArray) and mode == "value":
        count = Operation(LONGINT, "+", last, number(1))
        parser.routine.copied.append((address, Operation(LONGINT, "*", count, number(kind.element.size))))
    return At(kind, address, 0, is_fixed, last)
