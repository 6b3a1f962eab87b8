"""Expressions."""

from retrolife.turbo.errors import NOT_OWN_MEMORY, CompileError
from retrolife.turbo.memory import VIDEO, VIDEO_SEGMENT, VIDEO_SIZE
from retrolife.turbo.parser.foreign import refusal_of
from retrolife.turbo.parser.scope import Members, Method, Standard, Symbol
from retrolife.turbo.parser.state import Parser
from retrolife.turbo.rules import calls, objects, places
from retrolife.turbo.rules.conversions import cast, converted
from retrolife.turbo.rules.numbers import number, ordinal, within
from retrolife.turbo.rules.operators import COMPARISONS, binary, members, unary
from retrolife.turbo.tree import (
    At,
    Call,
    Checked,
    Constant,
    Expression,
    Object,
    Operation,
    Retyped,
    Routine,
    RoutineValue,
    Statement,
)
from retrolife.turbo.types import (
    BOOLEAN,
    CHAR,
    LONGEST_STRING,
    POINTER,
    REAL,
    STRING,
    UNTYPED,
    UNTYPED_FILE,
    WORD,
    Array,
    Ordinal,
    Parameter,
    Pointer,
    Procedural,
    Record,
    Type,
    is_of,
    pointer_to,
    set_of,
)

_LEVELS = ((*COMPARISONS, "in"), ("+", "-", "or", "xor"), ("*", "/", "div", "mod", "and", "shl", "shr"))
_LEVEL_OF = {sign: level for level, signs in enumerate(_LEVELS) for sign in signs}

Designated = Expression | Routine | Method | Type | list[Statement]


def expression(parser: Parser, least_level: int = 0) -> Expression:
    """Operators of one level go from left to right."""
    value, comparisons = _factor(parser), 0
    while (level := _LEVEL_OF.get(parser.token.kind, -1)) >= least_level:
        sign = parser.take()
        if sign.kind == "=" and parser.at("="):
            raise CompileError("c_sign", sign.place, character="==")
        with parser.blaming(sign.place):
            right = expression(parser, level + 1)
            comparisons += level == 0
            if comparisons > 1 and sign.kind != "in" and not is_of(right.type, "boolean"):
                raise CompileError("two_comparisons")
            value = binary(sign.kind, value, right, sign.switches)
    return value


def value_of(parser: Parser, wanted: Type) -> Expression:
    """An expression, made fit for a variable of this type."""
    with parser.blaming():
        if isinstance(wanted, Procedural) and not parser.at("nil"):
            parser.accept("@")
            return converted(_not_called(parser), wanted)
        return converted(expression(parser), wanted, parser.switches)


def condition(parser: Parser) -> Expression:
    with parser.blaming():
        value = expression(parser)
        if parser.at(":="):
            raise parser.unexpected("assignment_in_condition")
        if not is_of(value.type, "boolean"):
            raise CompileError("not_boolean")
        return value


def constant(parser: Parser, level: int = 0) -> Constant:
    with parser.blaming():
        value = expression(parser, level)
        if not isinstance(value, Constant):
            raise CompileError("not_constant")
        return value


def ordinal_constant(parser: Parser, level: int = 0) -> tuple[Ordinal, int]:
    with parser.blaming():
        value = constant(parser, level)
        return ordinal(value), value.value


def variable(parser: Parser) -> Expression:
    """A procedural one is not called."""
    with parser.blaming():
        if not parser.at("name", "string", "file"):
            raise parser.unexpected("variable_expected")
        return as_variable(parser, designator(parser))


def as_variable(parser: Parser, found: Designated) -> Expression:
    found = result_of(parser, found) or found
    if not isinstance(found, Expression):
        raise CompileError("variable_expected")
    return found


def result_of(parser: Parser, found: Designated) -> Expression | None:
    """The variable that a function's name stands for within it."""
    function = found.routine if isinstance(found, Method) else found
    if not (isinstance(function, Routine) and function.type.result):
        return None
    routine: Routine | None = parser.routine
    while routine and routine is not function:
        routine = routine.outer
    if routine is None:
        return None
    routine.sets_result = True
    return routine.result


def _own_result(parser: Parser, found: Designated) -> Expression | None:
    """Within a function that has parameters, its bare name is its result, as in Free Pascal."""
    function = found.routine if isinstance(found, Method) else found
    return result_of(parser, found) if isinstance(function, Routine) and function.type.parameters else None


def _factor(parser: Parser) -> Expression:
    with parser.blaming():
        if parser.at("name", "string", "inherited"):
            return _as_value(parser, designator(parser))
        if parser.at("text", "^"):
            return _text(parser)
        if parser.at("if") and parser.taken.kind == ":=" and parser.line == parser.line_of(parser.token):
            raise CompileError("abc", absent="x := if ...")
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
                if parser.at(":="):
                    raise parser.unexpected("assignment_in_condition")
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
        with parser.blaming():
            first = expression(parser)
            value = binary("+", members(first, expression(parser) if parser.accept("..") else None), value)
        if not parser.accept(","):
            break
    parser.expect("]")
    return value


def address(parser: Parser) -> Expression:
    """After `@`. That of a procedural variable is the routine that it holds, and `@@` gives its own."""
    is_twice = parser.accept("@")
    value = _not_called(parser)
    if isinstance(value, RoutineValue):
        return Retyped(POINTER, value)
    if isinstance(value.type, Procedural) and not is_twice:
        return places.seen_as(value, POINTER)
    match value:
        case At(base=Checked(operand=pointer, error=error), offset=0) if error == NOT_OWN_MEMORY:
            value = At(value.type, pointer)  # @P^ is P, even if that is nil
    return Retyped(pointer_to(value.type) if "T" in parser.switches else POINTER, places.address_of(value))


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
    if parser.accept("string", "file"):
        found = STRING if parser.taken.kind == "string" else UNTYPED_FILE
    elif parser.accept("inherited"):
        found = _inherited(parser)
    else:
        found = parser.symbol()
    if isinstance(found, Standard):
        made = found.read(parser)
        return _qualified(parser, made) if isinstance(made, Expression) else made
    if isinstance(found, Object) and parser.accept("."):
        found = _method_of(parser, found, parser.scope.instances())
    if not isinstance(found, Expression | Routine | Method | Type):
        raise CompileError("no_expression", found=parser.taken.text)
    if parser.routine.result is found:
        parser.routine.sets_result = True
    return _qualified(parser, found)


def _inherited(parser: Parser) -> Method:
    own = parser.scope.instances()[-1:]
    if not (own and isinstance(own[0].type, Object) and own[0].type.parent):
        raise CompileError("no_ancestor")
    return _method_of(parser, own[0].type.parent, own)


def _method_of(parser: Parser, ancestor: Object, instances: list[Expression]) -> Method:
    """This type's own, for the first of the instances that descends from it."""
    heirs = [one for one in instances if isinstance(one.type, Object) and one.type.descends_from(ancestor)]
    if not heirs:
        raise CompileError("no_ancestor")
    name = parser.name()
    if name.word not in ancestor.methods:
        raise CompileError("no_field", name.place, name=name.text, type=ancestor.name)
    return Method(ancestor.methods[name.word], heirs[0], is_exact=True)


def _qualified(parser: Parser, found: Expression | Routine | Method | Type) -> Designated:
    while parser.at("(", "[", ".", "^"):
        if isinstance(found, Type):
            if parser.accept("."):
                raise _no_members(parser, found)
            parser.expect("(")
            found = cast(expression(parser), found)
            parser.expect(")")
        elif parser.at("("):
            if isinstance(found, Expression) and not isinstance(found.type, Procedural):
                break
            found = call(parser, found)
        else:
            if not isinstance(found, Expression):
                result = result_of(parser, found) if parser.at("[") else _own_result(parser, found)
                found = result or call(parser, found)
            if _is_statement(found):
                break
            with parser.blaming():
                found = _part(parser, _kept(parser, found))
    return found


def _kept(parser: Parser, value: Expression) -> Expression:
    """As in Free Pascal, a function may return an array or a record. It is copied out of the frame."""
    if not (isinstance(value, Call) and isinstance(value.type, Array | Record)):
        return value
    copy = places.address_of(parser.new_variable(value.type))
    copying = Call(UNTYPED, "move", [value, copy, number(value.type.size)])
    return At(value.type, Operation(POINTER, "or", copying, copy))


def _is_statement(value: Expression) -> bool:
    return isinstance(value, Call) and value.type is UNTYPED


def _part(parser: Parser, whole: Expression) -> Expression | Method:
    if parser.accept("^"):
        return places.target_of(whole)
    if parser.accept("["):
        while True:
            with parser.blaming():
                whole = places.element_of(whole, expression(parser), slack=int("slack" in parser.switches))
            if not parser.accept(","):
                break
        parser.expect("]")
        return whole
    parser.take()
    if not isinstance(whole.type, Record):
        raise _no_members(parser, whole.type)
    name = parser.name()
    if (found := Members(None, whole, parser.unit).own(name.word)) is None:
        raise CompileError("no_field", name.place, name=name.text, type=whole.type.name)
    return found


def _no_members(parser: Parser, kind: Type) -> CompileError:
    """After a full stop."""
    if isinstance(kind, Pointer):
        return CompileError("no_caret")
    lacks_index = isinstance(kind, Array) and isinstance(kind.element, Record)
    refusal = None if lacks_index else refusal_of(parser.token, "member")
    return refusal or CompileError("not_a_record", type=kind.name)


def video_memory(parser: Parser, kind: Type) -> At:
    """After `Mem[` or `absolute`: a segment and an offset."""
    segment = expression(parser)
    if not (isinstance(segment, Constant) and segment.value == VIDEO_SEGMENT):
        raise CompileError("other_address", absent="Mem")
    parser.expect(":")
    offset = within(value_of(parser, WORD), 0, VIDEO_SIZE - 1)
    parser.unit.uses_video = True
    return At(kind, offset, VIDEO)


# Calls


def _as_value(parser: Parser, found: Designated) -> Expression:
    if isinstance(found, Type | list):
        raise CompileError("not_a_value")
    if result := _own_result(parser, found):
        return result
    if not isinstance(found, Expression) or _needs_no_arguments(found.type):
        found = call(parser, found)
    if _is_statement(found):
        raise CompileError("not_a_value")
    return _kept(parser, found)


def _needs_no_arguments(kind: Type) -> bool:
    return isinstance(kind, Procedural) and kind.result is not None and not kind.parameters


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
        given += (
            [default] if isinstance(default, Constant) else calls.passed(default, parameter, parser.switches)
        )
    return given


def _argument(parser: Parser, parameter: Parameter) -> list[Expression]:
    with parser.blaming():
        if calls.is_by_value(parameter):
            return [value_of(parser, parameter.type)]
        if parameter.mode in ("const", "value"):
            return calls.passed(expression(parser), parameter, parser.switches)
        value = variable(parser)
        if parser.at(*_LEVEL_OF):
            raise CompileError("variable_expected")
        return calls.passed(value, parameter, parser.switches)
