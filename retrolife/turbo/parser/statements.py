"""Statements. Each becomes a list of the tree's simpler ones."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import reduce

from retrolife.turbo.errors import CompileError
from retrolife.turbo.lexer import Token
from retrolife.turbo.parser.denoters import denoter
from retrolife.turbo.parser.expressions import (
    call,
    condition,
    designator,
    expression,
    ordinal_constant,
    result_of,
    value_of,
    variable,
)
from retrolife.turbo.parser.scope import Method, Symbol
from retrolife.turbo.parser.state import Parser
from retrolife.turbo.rules import objects, places
from retrolife.turbo.rules.conversions import as_string, converted
from retrolife.turbo.rules.numbers import TRUE, number, ordinal
from retrolife.turbo.rules.operators import binary
from retrolife.turbo.tree import (
    Assign,
    At,
    Branch,
    Break,
    Call,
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
    POINTER,
    STRING,
    UNTYPED,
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
    with parser.blaming(parser.token.place):
        if parser.at(*_FOLLOWERS):
            return []
        if parser.token.kind in _OPENED_BY:
            line = parser.line
            return _OPENED_BY[parser.take().kind](parser, line)
        if parser.at("integer") or isinstance(parser.scope.find(parser.token.word), Label):
            return _labelled(parser)
        if parser.at("procedure", "function"):
            raise parser.unexpected("routine_among_statements")
        if not parser.at("name", "inherited", "string"):
            raise parser.unexpected("no_statement")
        return _simple(parser, parser.line)


def _simple(parser: Parser, line: int) -> list[Statement]:
    """An assignment or a call."""
    found = designator(parser)
    if isinstance(found, list):
        return found
    if parser.at(*_ASSIGNMENTS):
        if isinstance(found, Routine | Method):
            function = found.routine if isinstance(found, Method) else found
            if (result := result_of(parser, function)) is None:
                raise CompileError("routine_assigned", name=function.name)
            found = result
        if not isinstance(found, Expression):
            raise CompileError("variable_expected")
        return _assignment(parser, line, places.variable(found))
    if isinstance(found, Type | Constant):
        raise CompileError("no_statement", found=parser.taken.text)
    if not isinstance(found, Expression) or isinstance(found.type, Procedural):
        found = call(parser, found)
    if isinstance(found, Variable | At):
        raise parser.unexpected("equals_for_assignment" if parser.at("=") else "expected :=")
    return [Evaluate(line, found)]


def _assignment(parser: Parser, line: int, target: Variable | At) -> list[Statement]:
    sign = parser.take()
    if sign.kind != ":=":
        finding, target = found_once(parser, line, target)
        with parser.blaming(sign.place):
            value = binary(sign.kind[0], target, expression(parser), sign.switches)
            return [*finding, Assign(line, target, converted(value, target.type, sign.switches))]
    if is_characters(target.type):
        with parser.blaming(parser.token.place):
            return [_characters_assigned(line, target, expression(parser))]
    return objects.assignment(line, target, value_of(parser, target.type), parser.new_variable)


def _characters_assigned(line: int, target: Variable | At, value: Expression) -> Statement:
    """A string is cut, or filled up with zeros."""
    if is_characters(value.type) or not is_text(value.type):
        return Assign(line, target, converted(value, target.type))
    arguments = [places.address_of(target), number(target.type.size), as_string(value)]
    return Evaluate(line, Call(UNTYPED, "put_characters", arguments))


def found_once(parser: Parser, line: int, place: Variable | At) -> tuple[list[Statement], Variable | At]:
    """The statements that work out where a variable is, and the variable as it is then known."""
    if isinstance(place, Variable):
        return [], place
    base = parser.new_variable(POINTER)
    return [Assign(line, base, place.base)], At(place.type, base, place.offset, place.is_fixed, place.last)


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
        line = parser.line
        if not parser.accept("if"):
            made.otherwise = statement(parser)
            return [made]


def _case(parser: Parser, line: int) -> list[Statement]:
    with parser.blaming(parser.token.place):
        value = expression(parser)
        if isinstance(value.type, String):
            raise CompileError("free_pascal", absent="case string of")
        selector = parser.new_variable(ordinal(value))
    parser.expect("of")
    made = If(line, [])
    while not parser.at("else", "end") and parser.token.word != "otherwise":
        labels_line, test = parser.line, _case_labels(parser, selector)
        parser.expect(":")
        made.branches.append(Branch(labels_line, test, statement(parser)))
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

    singles: set[int] = set()
    tests = []
    for low, *rest in parser.listed(lambda _: parser.listed(value, "..")):
        high = rest[0] if rest else low
        if high - low < 256:
            singles.update(range(low, high + 1))
        else:
            tests.append(Operation(BOOLEAN, ">=", selector, number(low)))
            tests[-1] = Operation(BOOLEAN, "and", tests[-1], Operation(BOOLEAN, "<=", selector, number(high)))
    listed = Operation(BOOLEAN, "in", selector, Constant(UNTYPED, frozenset(singles)))
    return reduce(lambda left, right: Operation(BOOLEAN, "or", left, right), tests, listed)


def _loop_body(parser: Parser, read: Callable[[Parser], list[Statement]] = statement) -> list[Statement]:
    parser.loops += 1
    body = read(parser)
    parser.loops -= 1
    return body


def _while(parser: Parser, line: int) -> list[Statement]:
    test = condition(parser)
    parser.expect("do")
    body = _loop_body(parser)
    parser.unit.loops.append(range(line, parser.taken.place.line + 1))
    return [Loop(line, test, body, [])]


def _repeat(parser: Parser, line: int) -> list[Statement]:
    body = _loop_body(parser, lambda _: statements_until(parser, "until"))
    parser.unit.loops.append(range(line, parser.line + 1))
    return [Loop(line, TRUE, body, [_break_if(parser.line, condition(parser))])]


def _break_if(line: int, test: Expression) -> If:
    return If(line, [Branch(line, test, [Break(line)])])


def _for(parser: Parser, line: int) -> list[Statement]:
    """The limit is worked out once. The body may change the counter, and the loop goes on from there."""
    with parser.inside():
        if parser.accept("var"):
            name = parser.name()
            counter, first = _declared_with_value(
                parser, [name], denoter(parser) if parser.accept(":") else None
            )
        else:
            place, counter = parser.token.place, places.variable(variable(parser))
            if not isinstance(counter.type, Ordinal):
                raise CompileError("bad_counter", place, type=counter.type.name)
            if parser.at("in"):
                raise CompileError("free_pascal", absent="for ... in")
            if not parser.accept(":="):
                raise parser.unexpected("equals_for_assignment" if parser.at("=") else "expected :=")
            first = value_of(parser, counter.type)
        if not parser.accept("to", "downto"):
            raise parser.unexpected("expected to")
        is_down, kind = parser.taken.kind == "downto", ordinal(counter)
        last = value_of(parser, kind)
        parser.expect("do")
        body = _loop_body(parser)
    setting: list[Statement] = []
    first, last = (_held(parser, line, bound, setting) for bound in (first, last))
    step = Assign(line, counter, Operation(kind, "-" if is_down else "+", counter, number(1)))
    is_over = Operation(BOOLEAN, "<=" if is_down else ">=", counter, last)
    turns = [Assign(line, counter, first), Loop(line, TRUE, body, [_break_if(line, is_over), step])]
    return [*setting, If(line, [Branch(line, binary(">=" if is_down else "<=", first, last), turns)])]


def _held(parser: Parser, line: int, value: Expression, setting: list[Statement]) -> Expression:
    if isinstance(value, Constant):
        return value
    holder = parser.new_variable(value.type)
    setting.append(Assign(line, holder, value))
    return holder


def _with(parser: Parser, line: int) -> list[Statement]:
    finding: list[Statement] = []
    with ExitStack() as scopes:
        while True:
            place, record = parser.token.place, variable(parser)
            if not isinstance(record.type, Record):
                raise CompileError("with_no_record", place, type=record.type.name)
            found, record = found_once(parser, line, places.in_memory(record))
            finding += found
            scopes.enter_context(parser.inside(names_within(record)))
            parser.deepen()
            if not parser.accept(","):
                break
        parser.expect("do")
        return finding + statement(parser)


def names_within(record: Expression) -> dict[str, Symbol]:
    members = objects.members_of(record).items()
    return {word: Method(one, record) if isinstance(one, Routine) else one for word, one in members}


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
    line, label = parser.line, _label(parser)
    if label.line:
        raise CompileError("label_twice", name=parser.taken.text)
    label.line = line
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
    return [Assign(line, *_declared_with_value(parser, names, kind))]


def _declared_with_value(
    parser: Parser, names: list[Token], kind: Type | None
) -> tuple[Variable | At, Expression]:
    if parser.at("in"):
        raise CompileError("free_pascal", absent="for ... in")
    if len(names) > 1:
        raise parser.unexpected("expected ;" if kind else "expected :")
    parser.expect(":=")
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
    **{"begin": _compound, "if": _if, "case": _case, "with": _with, "goto": _goto, "var": _var},
    **{"while": _while, "repeat": _repeat, "for": _for},
}
