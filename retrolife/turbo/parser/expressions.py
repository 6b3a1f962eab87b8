"""Expressions."""

from retrolife.turbo.errors import CompileError
from retrolife.turbo.memory import VIDEO, VIDEO_SEGMENT, VIDEO_SIZE
from retrolife.turbo.parser.scope import Method, Standard, Symbol
from retrolife.turbo.parser.state import Parser
from retrolife.turbo.rules import calls, objects, places
from retrolife.turbo.rules.conversions import cast, converted
from retrolife.turbo.rules.numbers import number, ordinal, within
from retrolife.turbo.rules.operators import COMPARISONS, binary, members, unary
from retrolife.turbo.tree import At, Call, Constant, Expression, Operation, Routine, RoutineValue, Statement
from retrolife.turbo.types import (
    BOOLEAN,
    CHAR,
    LONGEST_STRING,
    POINTER,
    REAL,
    STRING,
    UNTYPED,
    Object,
    Ordinal,
    Parameter,
    Procedural,
    Record,
    Type,
    is_of,
    pointer_to,
    set_of,
)

_LEVELS = ((*COMPARISONS, "in"), ("+", "-", "or", "xor"), ("*", "/", "div", "mod", "and", "shl", "shr"))

Designated = Expression | Routine | Method | Type | list[Statement]


def expression(parser: Parser, level: int = 0) -> Expression:
    """Operators of one level go from left to right."""
    if level == len(_LEVELS):
        return _factor(parser)
    value = expression(parser, level + 1)
    depth = parser.depth
    while parser.at(*_LEVELS[level]):
        sign = parser.take()
        with parser.blaming(sign.place):
            value = binary(sign.kind, value, expression(parser, level + 1), sign.switches)
        if not isinstance(value, Constant):
            parser.deepen()
    parser.depth = depth
    return value


def value_of(parser: Parser, wanted: Type) -> Expression:
    """An expression, made fit for a variable of this type."""
    with parser.blaming(parser.token.place):
        if isinstance(wanted, Procedural) and not parser.at("nil"):
            parser.accept("@")
            return converted(_not_called(parser), wanted)
        return converted(expression(parser), wanted, parser.switches)


def condition(parser: Parser) -> Expression:
    with parser.blaming(parser.token.place):
        value = expression(parser)
        if not is_of(value.type, "boolean"):
            raise (
                parser.unexpected("assignment_in_condition")
                if parser.at(":=")
                else CompileError("not_boolean")
            )
        return value


def constant(parser: Parser, level: int = 0) -> Constant:
    with parser.blaming(parser.token.place):
        value = expression(parser, level)
        if not isinstance(value, Constant):
            raise CompileError("not_constant")
        return value


def ordinal_constant(parser: Parser, level: int = 0) -> tuple[Ordinal, int]:
    with parser.blaming(parser.token.place):
        value = constant(parser, level)
        return ordinal(value), value.value


def variable(parser: Parser) -> Expression:
    """A procedural one is not called."""
    with parser.blaming(parser.token.place):
        if not parser.at("name", "string"):
            raise parser.unexpected("variable_expected")
        found = designator(parser)
        if isinstance(found, Routine) and (result := result_of(parser, found)):
            return result
        if not isinstance(found, Expression):
            raise CompileError("variable_expected")
        return found


def result_of(parser: Parser, function: Routine) -> Expression | None:
    """The variable that a function's name stands for within it."""
    routine: Routine | None = parser.routine
    while routine and routine is not function:
        routine = routine.outer
    if routine is None:
        return None
    routine.sets_result = True
    return routine.result


def _factor(parser: Parser) -> Expression:
    with parser.blaming(parser.token.place):
        if parser.at("name", "string", "inherited"):
            return _as_value(parser, designator(parser))
        if parser.at("text", "^"):
            return _text(parser)
        if not parser.at("integer", "real", "nil", "not", "+", "-", "(", "[", "@"):
            raise parser.unexpected("no_expression")
        token = parser.take()
        match token.kind, token.value:
            case "integer", int(whole):
                return number(whole)
            case "real", real:
                return Constant(REAL, real)
            case "nil", _:
                return Constant(POINTER, 0)
            case "[", _:
                return _set(parser)
            case "@", _:
                return address(parser)
            case "(", _:
                value = expression(parser)
                parser.expect(")")
                return _as_value(parser, _qualified(parser, value))
        return unary(token.kind, _factor(parser), token.switches)


def _text(parser: Parser) -> Constant:
    """^M is a way to write #13."""
    characters = b""
    while parser.at("^") or (parser.at("text") and (not characters or parser.taken.kind != "text")):
        token = parser.take()
        if isinstance(token.value, bytes):
            characters += token.value
        elif len(parser.token.text) == 1:
            characters += bytes([ord(parser.take().text.upper()) ^ 0x40])
        else:
            raise CompileError("no_expression", found="^")
    if len(characters) > LONGEST_STRING:
        raise CompileError("long_text")
    return Constant(CHAR, characters[0]) if len(characters) == 1 else Constant(STRING, characters)


def _set(parser: Parser) -> Expression:
    value: Expression = Constant(set_of(None), 0)
    while not parser.at("]"):
        with parser.blaming(parser.token.place):
            first = expression(parser)
            value = binary("+", members(first, expression(parser) if parser.accept("..") else None), value)
        if not isinstance(value, Constant):
            parser.deepen()
        if not parser.accept(","):
            break
    parser.expect("]")
    return value


def address(parser: Parser) -> Expression:
    """After `@`. That of a procedural variable is the routine that it holds."""
    value = _not_called(parser)
    if isinstance(value.type, Procedural):
        return Operation(POINTER, "+", value, number(0))
    made = places.address_of(value)
    made.type = pointer_to(value.type) if "T" in parser.switches else POINTER
    return made


def _not_called(parser: Parser) -> Expression:
    found = designator(parser)
    if isinstance(found, Routine):
        if found.outer or found.native:
            raise CompileError("bad_routine_value", name=found.name)
        return RoutineValue(found.type, found)
    if not isinstance(found, Expression):
        raise CompileError("variable_expected")
    return found


# Names, and what may follow them


def designator(parser: Parser) -> Designated:
    """A routine that has no brackets after it is not yet called."""
    found: Symbol
    if parser.accept("string"):
        found = STRING
    elif parser.accept("inherited"):
        own = parser.scope.find("self")
        if not (isinstance(own, Expression) and isinstance(own.type, Object) and own.type.parent):
            raise CompileError("no_ancestor")
        found = _ancestors_method(parser, own.type.parent)
    else:
        found = parser.symbol()
    if isinstance(found, Standard):
        made = found.read(parser)
        return _qualified(parser, made) if isinstance(made, Expression) else made
    if isinstance(found, Object) and parser.accept("."):
        found = _ancestors_method(parser, found)
    if not isinstance(found, Expression | Routine | Method | Type):
        raise CompileError("no_expression", found=parser.taken.text)
    if parser.routine.result is found:
        parser.routine.sets_result = True
    return _qualified(parser, found)


def _ancestors_method(parser: Parser, ancestor: Object) -> Method:
    own, name = parser.scope.find("self"), parser.name()
    if not (
        isinstance(own, Expression) and isinstance(own.type, Object) and own.type.descends_from(ancestor)
    ):
        raise CompileError("no_ancestor")
    if name.word not in ancestor.methods:
        raise CompileError("no_field", name.place, name=name.text, type=ancestor.name)
    return Method(ancestor.methods[name.word], own, is_exact=True)


def _qualified(parser: Parser, found: Expression | Routine | Method | Type) -> Designated:
    while parser.at("(", "[", ".", "^"):
        parser.deepen()
        if isinstance(found, Type):
            parser.expect("(")
            found = cast(expression(parser), found)
            parser.expect(")")
            continue
        if isinstance(found, Routine) and parser.at("[") and (result := result_of(parser, found)):
            found = result
        if not isinstance(found, Expression) or (isinstance(found.type, Procedural) and parser.at("(")):
            found = call(parser, found)
        elif parser.at("(") or (parser.at(".") and _is_statement(found)):
            break
        else:
            with parser.blaming(parser.token.place):
                found = _part(parser, found)
    return found


def _is_statement(value: Expression) -> bool:
    return isinstance(value, Call) and value.type is UNTYPED


def _part(parser: Parser, whole: Expression) -> Expression | Method:
    if parser.accept("^"):
        return places.target_of(whole)
    if parser.accept("["):
        while True:
            parser.deepen()
            with parser.blaming(parser.token.place):
                whole = places.element_of(whole, expression(parser))
            if not parser.accept(","):
                break
        parser.expect("]")
        return whole
    parser.take()
    if not isinstance(whole.type, Record):
        if parser.at("name") and parser.token.place.column == parser.taken.place.column + 1:
            is_pointer = whole.type.format == POINTER.format
            raise CompileError("no_caret" if is_pointer else "abc", absent=f".{parser.token.text}")
        raise CompileError("not_a_record", type=whole.type.name)
    name = parser.name()
    if (found := objects.members_of(whole).get(name.word)) is None:
        raise CompileError("no_field", name.place, name=name.text, type=whole.type.name)
    return Method(found, whole) if isinstance(found, Routine) else found


def video_memory(parser: Parser, kind: Type) -> At:
    """After `Mem[` or `absolute`: a segment and an offset."""
    segment = expression(parser)
    if not (isinstance(segment, Constant) and segment.value == VIDEO_SEGMENT):
        raise CompileError("other_address", absent="Mem")
    parser.expect(":")
    offset = within(value_of(parser, number(0xFFFF).type), 0, VIDEO_SIZE - 1)
    parser.unit.uses_video = True
    return At(kind, offset, VIDEO)


# Calls


def _as_value(parser: Parser, found: Designated) -> Expression:
    """Within a function that has parameters, its bare name is its result, as in Free Pascal."""
    if isinstance(found, Type | list):
        raise CompileError("not_a_value")
    if isinstance(found, Routine) and found.type.parameters and (result := result_of(parser, found)):
        return result
    if not isinstance(found, Expression) or (
        isinstance(found.type, Procedural) and found.type.result and not found.type.parameters
    ):
        found = call(parser, found)
    if _is_statement(found):
        raise CompileError("not_a_value")
    return found


def call(parser: Parser, callee: Expression | Routine | Method) -> Expression:
    heading = callee.routine.type if isinstance(callee, Method) else callee.type
    assert isinstance(heading, Procedural)
    parser.calls += 1
    given = arguments(parser, heading.parameters)
    if isinstance(callee, Method):
        made = objects.method_call(
            callee.routine, callee.instance, given, parser.new_variable, callee.is_exact
        )
        if callee.routine.kind == "constructor":
            return Operation(BOOLEAN, "!=", made, number(0))
        return made
    return calls.call(callee, given, parser.switches)


def arguments(parser: Parser, parameters: list[Parameter]) -> list[Expression]:
    given: list[Expression] = []
    count = 0
    if parser.accept("("):
        while not parser.at(")") and (not count or parser.accept(",")):
            if count == len(parameters):
                raise CompileError("too_many_arguments", parser.token.place, count=count)
            given += _argument(parser, parameters[count])
            count += 1
        if not parser.at(")"):
            raise parser.unexpected("expected ," if count < len(parameters) else "expected )")
        parser.take()
    for parameter in parameters[count:]:
        if parameter.default is None:
            cause = "too_few_arguments" if count else "no_arguments"
            raise CompileError(cause, parser.taken.place, count=len(parameters))
        default = parameter.default
        given += [default] if isinstance(default, Constant) else calls.passed(default, parameter)
    return given


def _argument(parser: Parser, parameter: Parameter) -> list[Expression]:
    with parser.blaming(parser.token.place):
        if calls.is_by_value(parameter):
            return [value_of(parser, parameter.type)]
        if parameter.mode == "const" or parameter.mode == "value":
            return calls.passed(expression(parser), parameter)
        value = variable(parser)
        if parser.at(*_LEVELS[1], *_LEVELS[2]):
            raise CompileError("variable_expected")
        return calls.passed(value, parameter)
