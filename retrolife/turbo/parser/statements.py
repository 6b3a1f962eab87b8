"""Statements. Each becomes a list of the tree's simpler ones."""

from collections.abc import Callable

from retrolife.turbo.errors import CompileError
from retrolife.turbo.lexer import Token
from retrolife.turbo.parser.denoters import denoter
from retrolife.turbo.parser.expressions import (
    address,
    as_variable,
    call,
    condition,
    designator,
    expression,
    ordinal_constant,
    result_of,
    value_of,
    variable,
)
from retrolife.turbo.parser.scope import Members
from retrolife.turbo.parser.state import Parser
from retrolife.turbo.rules import places
from retrolife.turbo.rules.assignments import assignment, characters_assigned, found_once
from retrolife.turbo.rules.conversions import converted
from retrolife.turbo.rules.numbers import TRUE, number, ordinal
from retrolife.turbo.rules.operators import among, binary
from retrolife.turbo.tree import (
    Assign,
    At,
    Branch,
    Break,
    Constant,
    Evaluate,
    Expression,
    Goto,
    If,
    Label,
    Loop,
    Operation,
    Routine,
    Statement,
    Variable,
)
from retrolife.turbo.types import (
    BOOLEAN,
    INTEGER,
    LONGINT,
    STRING,
    Ordinal,
    Procedural,
    Record,
    Set,
    String,
    Type,
    is_characters,
    is_of,
    is_text,
    set_of,
    subrange,
)

_ASSIGNMENTS = (":=", "+=", "-=", "*=", "/=")
_FOLLOWERS = (";", "end", "else", "until", "stop")


def statements_until(parser: Parser, closing: str) -> list[Statement]:
    """The closing word is taken too. A variable that is declared among them is theirs alone."""
    with parser.inside():
        body = [one for group in parser.listed(statement, ";") for one in group]
    if parser.at("else") and parser.taken.kind == ";":
        raise parser.unexpected("semicolon_before_else")
    if parser.at("end", "until") and not parser.at(closing):
        raise parser.unexpected(f"expected {closing}")
    if not parser.at(closing):
        raise parser.unexpected("expected ;")
    parser.take()
    return body


def statement(parser: Parser) -> list[Statement]:
    with parser.blaming():
        if parser.at(*_FOLLOWERS):
            return []
        parser.note_scope(parser.token)
        if parser.token.kind in _OPENED_BY:
            return _OPENED_BY[parser.take().kind](parser, parser.line)
        if parser.at("integer") or isinstance(parser.scope.find(parser.token.word), Label):
            return _labelled(parser)
        if parser.at("procedure", "function"):
            raise parser.unexpected("routine_among_statements")
        if parser.accept("("):
            parser.accept("name")
            if parser.at(","):
                raise CompileError("abc", absent="(a, b) := ...")
            raise CompileError("no_statement", found="(")
        if not parser.at("name", "inherited", "string", "@"):
            raise parser.unexpected("no_statement")
        return _simple(parser, parser.line_of(parser.token))


def _simple(parser: Parser, line: int) -> list[Statement]:
    """An assignment or a call."""
    found = address(parser) if parser.accept("@") else designator(parser)
    if isinstance(found, list):
        return found
    if parser.at("="):
        raise parser.unexpected("equals_for_assignment")
    if parser.at(*_ASSIGNMENTS):
        if isinstance(found, Routine) and not result_of(parser, found):
            raise CompileError("routine_assigned", name=found.name)
        if isinstance(found, Constant):
            raise CompileError("constant_assigned", name=parser.taken.text)
        return _assignment(parser, line, places.variable(as_variable(parser, found)))
    if isinstance(found, Type | Constant):
        raise CompileError("no_statement", found=parser.taken.text)
    if not isinstance(found, Expression) or isinstance(found.type, Procedural):
        found = call(parser, found)
    if isinstance(found, Variable | At):
        raise parser.unexpected("expected :=")
    return [Evaluate(line, found)]


def _assignment(parser: Parser, line: int, target: Variable | At) -> list[Statement]:
    sign = parser.take()
    if sign.kind != ":=":
        finding, target = found_once(line, target, parser.new_variable)
        with parser.blaming(sign.place):
            value = binary(sign.kind[0], target, expression(parser), sign.switches)
            return [*finding, Assign(line, target, converted(value, target.type, sign.switches))]
    if not is_characters(target.type):
        return assignment(line, target, value_of(parser, target.type), parser.new_variable)
    with parser.blaming():
        value = expression(parser)
        if is_text(value.type) and not is_characters(value.type):
            return [characters_assigned(line, target, value)]
        return [Assign(line, target, converted(value, target.type))]


def _compound(parser: Parser, line: int) -> list[Statement]:
    body = statements_until(parser, "end")
    if parser.at("."):
        raise parser.unexpected("end_missing")
    return body


def _if(parser: Parser, line: int) -> list[Statement]:
    """A chain of `else if` stays flat, however long."""
    made = If(line, [])
    while True:
        test = condition(parser)
        parser.expect("then")
        made.branches.append(Branch(line, test, statement(parser)))
        if not parser.accept("else"):
            return [made]
        if not parser.accept("if"):
            made.otherwise = statement(parser)
            return [made]
        line = parser.line
        parser.note_scope(parser.taken)


def _case(parser: Parser, line: int) -> list[Statement]:
    with parser.blaming():
        value = expression(parser)
        if isinstance(value.type, String):
            raise CompileError("free_pascal", absent="case string of")
        selector = parser.new_variable(ordinal(value))
    parser.expect("of")
    made = If(line, [])
    while not parser.at("else", "end") and parser.token.word != "otherwise":
        labels_line, test = parser.line_of(parser.token), _case_labels(parser, selector)
        parser.expect(":")
        made.branches.append(Branch(labels_line, test, statement(parser), is_case=True))
        if not parser.at("else", "end"):
            parser.expect(";")
    if parser.take().kind != "end":
        made.otherwise = statements_until(parser, "end")
    return [Assign(line, selector, value), made]


def _case_labels(parser: Parser, selector: Variable) -> Expression:
    def value(parser: Parser) -> int:
        place, (kind, label) = parser.token.place, ordinal_constant(parser)
        if kind.family != ordinal(selector).family:
            raise CompileError("case_mismatch", place, given=kind.name, wanted=selector.type.name)
        return label

    def label(parser: Parser) -> range:
        low = value(parser)
        return range(low, (value(parser) if parser.accept("..") else low) + 1)

    return among(selector, parser.listed(label))


def _loop_body(parser: Parser, read: Callable[[Parser], list[Statement]] = statement) -> list[Statement]:
    parser.loops += 1
    body = read(parser)
    parser.loops -= 1
    return body


def _while(parser: Parser, line: int) -> list[Statement]:
    test = condition(parser)
    parser.expect("do")
    body = _loop_body(parser)
    parser.unit.loops.append(range(line, parser.line + 1))
    return [Loop(line, test, body, [])]


def _repeat(parser: Parser, line: int) -> list[Statement]:
    body = _loop_body(parser, lambda _: statements_until(parser, "until"))
    parser.unit.loops.append(range(line, parser.line + 1))
    parser.note_scope(parser.taken)
    return [Loop(line, TRUE, body, [_break_if(parser.line, condition(parser))])]


def _break_if(line: int, test: Expression) -> If:
    return If(line, [Branch(line, test, [Break(line)])])


def _for(parser: Parser, line: int) -> list[Statement]:
    """The limit is worked out once. The body may change the counter, and the loop goes on from there."""
    with parser.inside():
        if parser.accept("var"):
            names = [parser.name()]
            counter, first = declared_with_value(
                parser, names, denoter(parser) if parser.accept(":") else None
            )
        else:
            place, counter = parser.token.place, places.variable(variable(parser))
            if not isinstance(counter.type, Ordinal):
                raise CompileError("bad_counter", place, type=counter.type.name)
            _becomes(parser)
            first = value_of(parser, counter.type)
        if not parser.accept("to", "downto"):
            raise parser.unexpected("expected to")
        is_down, kind = parser.taken.kind == "downto", ordinal(counter)
        last = value_of(parser, kind)
        parser.expect("do")
        body = _loop_body(parser)
    setting: list[Statement] = []
    first, last = _held(parser, line, first, setting), _held(parser, line, last, setting)
    step = Assign(line, counter, Operation(kind, "-" if is_down else "+", counter, number(1)))
    is_over = Operation(BOOLEAN, "<=" if is_down else ">=", counter, last)
    turns = [Assign(line, counter, first), Loop(line, TRUE, body, [_break_if(line, is_over), step])]
    return [*setting, If(line, [Branch(line, binary(">=" if is_down else "<=", first, last), turns)])]


def _becomes(parser: Parser) -> None:
    if parser.at("in"):
        raise CompileError("free_pascal", parser.token.place, absent="for ... in")
    if not parser.accept(":="):
        raise parser.unexpected("equals_for_assignment" if parser.at("=") else "expected :=")


def _held(parser: Parser, line: int, value: Expression, setting: list[Statement]) -> Expression:
    if isinstance(value, Constant):
        return value
    holder = parser.new_variable(value.type)
    setting.append(Assign(line, holder, value))
    return holder


def _with(parser: Parser, line: int) -> list[Statement]:
    """Each record after a comma begins a `with` within this one."""
    place, record = parser.token.place, variable(parser)
    if not isinstance(record.type, Record):
        raise CompileError("with_no_record", place, type=record.type.name)
    finding, record = found_once(line, places.in_memory(record), parser.new_variable)
    with parser.inside(Members(parser.scope, record, parser.unit)):
        if parser.accept(","):
            with parser.blaming():
                return finding + _with(parser, line)
        parser.expect("do")
        return finding + statement(parser)


def label_word(token: Token) -> str:
    return str(token.value) if token.kind == "integer" else token.word


def _label(parser: Parser) -> Label:
    token = parser.token
    label = parser.scope.find(label_word(token))
    if not isinstance(label, Label):
        raise parser.unexpected("unknown_label")
    if label.owner is not parser.routine:
        raise CompileError("outer_label", token.place, name=token.text)
    parser.take()
    return label


def _labelled(parser: Parser) -> list[Statement]:
    label = _label(parser)
    if label.is_placed:
        raise CompileError("label_twice", name=parser.taken.text)
    label.line, label.is_placed = parser.line, True
    parser.expect(":")
    return [label, *statement(parser)]


def _goto(parser: Parser, line: int) -> list[Statement]:
    label = _label(parser)
    parser.gotos.append((label, parser.taken))
    return [Goto(line, label)]


def _var(parser: Parser, line: int) -> list[Statement]:
    """As in PascalABC.NET."""
    if parser.at("("):
        raise CompileError("abc", absent="var (a, b)")
    names = parser.listed(Parser.name)
    kind = denoter(parser) if parser.accept(":") else None
    if kind and not parser.at(":="):
        for name in names:
            parser.declare(name, parser.new_variable(kind, name.text))
        return []
    return [Assign(line, *declared_with_value(parser, names, kind))]


def declared_with_value(
    parser: Parser, names: list[Token], kind: Type | None
) -> tuple[Variable | At, Expression]:
    if len(names) > 1:
        raise parser.unexpected("expected ;" if kind else "expected :")
    _becomes(parser)
    value = value_of(parser, kind) if kind else expression(parser)
    declared = parser.new_variable(kind or _inferred(value.type), names[0].text)
    parser.declare(names[0], declared)
    return declared, converted(value, declared.type)


def _inferred(kind: Type) -> Type:
    """Where `var x := 0` is written, a whole number has 32 bits."""
    if is_of(kind, "integer"):
        return kind if kind.size > INTEGER.size else LONGINT
    if isinstance(kind, Set) and kind.element:
        return set_of(subrange(0, 255, kind.element.family))
    if not kind.size:
        raise CompileError("no_type", found=kind.name)
    return STRING if isinstance(kind, String) else kind


_OPENED_BY: dict[str, Callable[[Parser, int], list[Statement]]] = {
    "begin": _compound,
    "if": _if,
    "case": _case,
    "with": _with,
    "goto": _goto,
    "var": _var,
    "while": _while,
    "repeat": _repeat,
    "for": _for,
}
