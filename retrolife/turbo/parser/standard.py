"""The types and routines of System that Pascal itself cannot declare. The rest are in units/system.pas."""

from collections.abc import Callable
from functools import partial, reduce

from retrolife.turbo import arithmetic, types
from retrolife.turbo.errors import CompileError, RunError
from retrolife.turbo.parser import pointers, transfers
from retrolife.turbo.parser.expressions import (
    address,
    expression,
    value_of,
    variable,
)
from retrolife.turbo.parser.scope import Standard, Symbol
from retrolife.turbo.parser.state import Parser
from retrolife.turbo.rules import objects, places
from retrolife.turbo.rules.assignments import found_once
from retrolife.turbo.rules.conversions import as_string, converted
from retrolife.turbo.rules.numbers import (
    bounds,
    common_type,
    number,
    ordinal,
    result,
    retyped,
    wrapped,
)
from retrolife.turbo.rules.operators import binary, members, moved, stepped
from retrolife.turbo.tree import (
    Assign,
    At,
    Break,
    Call,
    Constant,
    Continue,
    Exit,
    Expression,
    Retyped,
    Saved,
    Statement,
    Variable,
)
from retrolife.turbo.types import (
    BOOLEAN,
    BYTE,
    CHAR,
    DOUBLE,
    INT64,
    INTEGER,
    LONGINT,
    REAL,
    STRING,
    WORD,
    Array,
    OpenArray,
    Ordinal,
    Pointer,
    Real,
    String,
    is_number,
    is_of,
    subrange,
)

Made = Expression | list[Statement]


def _bracketed(read: Callable[[Parser], Made]) -> Standard:
    def in_brackets(parser: Parser) -> Made:
        parser.expect("(")
        with parser.blaming():
            made = read(parser)
        parser.expect(")")
        return made

    return Standard(in_brackets)


# Ordinals and numbers


def _ord(parser: Parser) -> Expression:
    value = expression(parser)
    kind = ordinal(value)
    return value if kind.family == "integer" else retyped(value, subrange(*kind.stored))


def _neighbour(parser: Parser, sign: str) -> Expression:
    """Succ and Pred, whose result has their argument's type."""
    value = expression(parser)
    if is_of(value.type, "integer") and isinstance(value, Constant):
        return binary(sign, value, number(1))
    return stepped(value, sign, number(1), parser.switches)


def _step(parser: Parser, sign: str) -> list[Statement]:
    """Inc and Dec, which wrap whatever the switches."""
    line = parser.line
    finding, target = found_once(line, places.variable(variable(parser)), parser.new_variable)
    step = value_of(parser, INT64) if parser.accept(",") else number(1)
    if isinstance(kind := target.type, Pointer):
        value = moved(target, sign, binary("*", retyped(step, LONGINT), number(max(kind.target.size, 1))))
    else:
        value = stepped(target, sign, step)
    return [*finding, Assign(line, target, value)]


def _odd(parser: Parser) -> Expression:
    return binary("=", binary("and", value_of(parser, INT64), number(1)), number(1))


def _a_number(parser: Parser) -> Expression:
    value = expression(parser)
    if not is_number(value.type):
        raise CompileError("number_expected", type=value.type.name)
    return value


def _abs(parser: Parser) -> Expression:
    value = _a_number(parser)
    if isinstance(value.type, Real):
        if isinstance(value, Constant):
            return Constant(value.type, abs(value.value))
        return Call(value.type, "abs", [value])
    if isinstance(value, Constant):
        return number(abs(value.value))
    kind, most = common_type([value], parser.switches), max(map(abs, bounds(value)))
    return result(Retyped(kind, Call(kind, "abs", [value]), (0, most)), parser.switches)


def _sqr(parser: Parser) -> Expression:
    value = _a_number(parser)
    if isinstance(value, Constant | Variable):
        return binary("*", value, value, parser.switches)
    held = parser.new_variable(DOUBLE if value.type is types.SINGLE else value.type)
    return binary("*", Saved(held.type, held, value), held, parser.switches)


def _to_whole(parser: Parser, function: str) -> Expression:
    value = _a_number(parser)
    if not isinstance(value, Constant):
        return Call(LONGINT, function, [value])
    try:
        return Constant(LONGINT, getattr(arithmetic, function)(value.value))
    except RunError:
        raise CompileError("bad_integer") from None


def _byte(parser: Parser, shift: int) -> Expression:
    return wrapped(binary("shr", value_of(parser, INT64), number(shift)), BYTE)


def _swap(parser: Parser) -> Expression:
    value = expression(parser)
    if parser.at(","):
        raise CompileError("abc", absent="Swap(a, b)")
    kind = INTEGER if ordinal(value).stored[0] < 0 else WORD
    word = retyped(converted(value, INT64), WORD)
    if isinstance(word, Constant):
        return retyped(number(arithmetic.swapped(word.value)), kind)
    return retyped(Call(WORD, "swapped", [word]), kind)


def _random(parser: Parser) -> Expression:
    parser.calls += 1
    if not parser.accept("(") or parser.accept(")"):
        return Call(REAL, "random_real", [])
    limit = value_of(parser, INT64)
    if parser.at(","):
        raise CompileError("abc", absent="Random(a, b)")
    parser.expect(")")
    kind = WORD if limit.type.size <= WORD.size else LONGINT
    return retyped(
        Call(kind, "random", [wrapped(limit, kind)]), LONGINT
    )  # so that Random(9) - 4 can be negative


# Types and sizes


def _size_of(parser: Parser) -> Expression:
    value = pointers.subject(parser)
    if isinstance(value, At) and places.is_reached(value) and objects.link_of(value):
        return objects.in_table(value, LONGINT, 0)  # it may be of a descendant
    if not (isinstance(value, At) and value.last):
        return number(value.type.size)
    each = value.type.element.size if isinstance(value.type, OpenArray) else 1
    return binary("*", binary("+", value.last, number(1)), number(each))


def _bound(parser: Parser, is_high: bool) -> Expression:
    value = pointers.subject(parser)
    kind = value.type.index if isinstance(value.type, Array) else value.type
    if isinstance(kind, Ordinal):
        bound = kind.high if is_high else kind.low
        return number(bound) if kind.family == "integer" else Constant(kind, bound)
    last = places.last_index(value)
    return last if is_high else number(0)


def _length(parser: Parser) -> Expression:
    value = expression(parser)
    if isinstance(value.type, Array):
        return number(value.type.index.high - value.type.index.low + 1)
    if isinstance(value.type, OpenArray):
        return binary("+", places.last_index(value), number(1))
    if isinstance(value.type, String) and isinstance(value, Variable | At):
        return retyped(places.seen_as(value, BYTE), INTEGER)
    value = as_string(value)
    return number(len(value.value)) if isinstance(value, Constant) else Call(BYTE, "len", [value])


def _concat(parser: Parser) -> Expression:
    texts = parser.listed(lambda _: value_of(parser, STRING))
    return reduce(lambda left, right: binary("+", left, right, parser.switches), texts)


def _change_set(parser: Parser, sign: str) -> list[Statement]:
    line = parser.line
    finding, target = found_once(line, places.variable(variable(parser)), parser.new_variable)
    parser.expect(",")
    return [*finding, Assign(line, target, binary(sign, target, members(expression(parser), None)))]


# Leaving


def _exit(parser: Parser) -> list[Statement]:
    line, routine = parser.line, parser.routine
    if not parser.accept("(") or parser.accept(")"):
        return [Exit(line)]
    if not (routine.result and routine.type.result):
        raise CompileError("exit_with_value")
    routine.sets_result, value = True, value_of(parser, routine.type.result)
    parser.expect(")")
    return [Assign(line, routine.result, value), Exit(line)]


def _fail(parser: Parser) -> list[Statement]:
    if not (parser.routine.kind == "constructor" and parser.routine.result):
        raise CompileError("fail_outside")
    return [Assign(parser.line, parser.routine.result, objects.NIL), Exit(parser.line)]


def _leave_turn(parser: Parser, kind: type[Statement]) -> list[Statement]:
    if not parser.loops:
        raise CompileError("no_loop", name=parser.taken.text)
    return [kind(parser.line)]


PREDEFINED: dict[str, Symbol] = {
    **{kind.name.lower(): kind for kind in types.NAMED},
    "anyfile": types.ANY_FILE,
    "anybyte": types.ANY_BYTE,
    "false": Constant(BOOLEAN, 0),
    "true": Constant(BOOLEAN, 1),
    "write": Standard(partial(transfers.write, ends_line=False)),
    "writeln": Standard(partial(transfers.write, ends_line=True)),
    "read": Standard(partial(transfers.read, ends_line=False)),
    "readln": Standard(partial(transfers.read, ends_line=True)),
    "reset": Standard(partial(transfers.open_file, function="reset")),
    "rewrite": Standard(partial(transfers.open_file, function="rewrite")),
    "str": Standard(transfers.str_),
    "val": Standard(transfers.val),
    "ord": _bracketed(_ord),
    "chr": _bracketed(lambda parser: retyped(value_of(parser, INT64), CHAR)),
    "succ": _bracketed(partial(_neighbour, sign="+")),
    "pred": _bracketed(partial(_neighbour, sign="-")),
    "inc": _bracketed(partial(_step, sign="+")),
    "dec": _bracketed(partial(_step, sign="-")),
    "odd": _bracketed(_odd),
    "abs": _bracketed(_abs),
    "sqr": _bracketed(_sqr),
    "trunc": _bracketed(partial(_to_whole, function="trunc")),
    "round": _bracketed(partial(_to_whole, function="rounded")),
    "lo": _bracketed(partial(_byte, shift=0)),
    "hi": _bracketed(partial(_byte, shift=8)),
    "swap": _bracketed(_swap),
    "random": Standard(_random),
    "sizeof": _bracketed(_size_of),
    "low": _bracketed(partial(_bound, is_high=False)),
    "high": _bracketed(partial(_bound, is_high=True)),
    "length": _bracketed(_length),
    "concat": _bracketed(_concat),
    "include": _bracketed(partial(_change_set, sign="+")),
    "exclude": _bracketed(partial(_change_set, sign="-")),
    "new": Standard(pointers.new),
    "dispose": _bracketed(pointers.dispose),
    "assigned": _bracketed(pointers.assigned),
    "addr": _bracketed(address),
    "seg": _bracketed(partial(pointers.half_of_address, shift=16)),
    "ofs": _bracketed(partial(pointers.half_of_address, shift=0)),
    "typeof": _bracketed(pointers.type_of),
    "ptr": _bracketed(pointers.ptr),
    "mem": Standard(partial(pointers.mem, kind=BYTE)),
    "memw": Standard(partial(pointers.mem, kind=WORD)),
    "meml": Standard(partial(pointers.mem, kind=LONGINT)),
    "exit": Standard(_exit),
    "fail": Standard(_fail),
    "break": Standard(partial(_leave_turn, kind=Break)),
    "continue": Standard(partial(_leave_turn, kind=Continue)),
}
