"""Programs and units, and the units that they use."""

from functools import cache

from retrolife.turbo.errors import CompileError, Place
from retrolife.turbo.lexer import Budget, Finder, Lexer, Token
from retrolife.turbo.parser.foreign import INTERFACES, refusal_of
from retrolife.turbo.parser.routines import declaration_part, require_bodies, statement_part
from retrolife.turbo.parser.scope import Scope, Symbol
from retrolife.turbo.parser.standard import PREDEFINED
from retrolife.turbo.parser.state import Parser
from retrolife.turbo.rules.numbers import number
from retrolife.turbo.tree import Constant, Routine, Unit
from retrolife.turbo.types import BOOLEAN, LONGINT, Procedural

_MOST_UNITS = 32


class Reader:
    """`interfaces` has the text of each unit that is written in Python, besides our own.

    A program reaches these by their full names, with no `uses`.
    """

    def __init__(self, find: Finder, interfaces: dict[str, str]) -> None:
        self._find, self._interfaces, self._budget = find, interfaces, Budget()
        self._begun: dict[str, Unit] = {}
        self._ready: list[Unit] = []  # whose interface has been read
        self._waiting: list[tuple[Parser, Scope]] = []  # at `implementation`, with what the interface uses

    def program(self, text: str) -> list[Unit]:
        """Its units in the order in which they start, and then itself."""
        program = _new_unit(Place(1, 1))
        parser = self._parser(text, program, ["system", *self._interfaces])
        if parser.at("unit"):
            raise CompileError("unit_run", parser.token.place)
        if parser.accept("program"):
            program.name = parser.name().word
            if parser.accept("("):
                parser.listed(Parser.name)
                parser.expect(")")
            parser.expect(";")
        parser.globals = program.exports
        parser.scope = Scope(self._uses(parser, _outermost(parser)), parser.globals)
        while self._waiting:  # not sooner, since an implementation may use a unit that uses its own
            self._implementation(*self._waiting.pop(0))
        declaration_part(parser)
        statement_part(parser, program.routines)
        _full_stop(parser)
        return _in_starting_order(program, set())

    def _parser(self, text: str, unit: Unit, implied: list[str]) -> Parser:
        start = unit.main.place
        unit.used = [self._unit(Token("name", word, start, frozenset())) for word in implied]
        tokens = Lexer(self._find, self._budget).tokens(text, start.file, start.origin)
        return Parser(tokens, unit, self._begun["system"], self._budget)

    def _uses(self, parser: Parser, scope: Scope) -> Scope:
        """A later unit's names hide an earlier one's."""
        if parser.accept("uses"):
            names = parser.listed(Parser.name)
            if parser.at("in"):
                raise CompileError("free_pascal", parser.token.place, absent="uses ... in")
            for name in {name.word: name for name in names}.values():
                parser.unit.used.append(unit := self._unit(name))
                scope = Scope(Scope(scope, {name.word: unit}), unit.exports)
            parser.expect(";")
        return scope

    def _unit(self, name: Token) -> Unit:
        if unit := self._begun.get(name.word):
            if unit not in self._ready:
                raise CompileError("circular_units", name.place, name=name.text)
            return unit
        if len(self._begun) > _MOST_UNITS:
            raise CompileError("too_many_units", name.place.in_program, most=_MOST_UNITS)
        unit = self._begun[name.word] = _new_unit(Place(1, 1, f"{name.text}.pas", name.place))
        text = self._interfaces.get(name.word) or _our_interfaces().get(name.word)
        unit.name, unit.is_native = name.word, bool(text)
        text = text or self._find(f"{name.text}.pas") or self._find(f"{name.text}.pp")
        if text is None:
            raise _absence_of(name)
        self._interface(self._parser(text, unit, [] if name.word == "system" else ["system"]))
        return unit

    def _interface(self, parser: Parser) -> None:
        unit = parser.unit
        parser.expect("unit")
        if parser.name().word != unit.name:
            raise CompileError("other_unit", parser.taken.place, name=parser.taken.text)
        parser.expect(";")
        parser.expect("interface")
        unit.exports = _predefined(unit)
        used = self._uses(parser, _outermost(parser))
        parser.scope = Scope(Scope(used, unit.exports), parser.globals)
        declaration_part(parser, is_interface=True)
        unit.exports = parser.globals | unit.exports
        parser.expect("implementation")
        self._ready.append(unit)
        self._waiting.append((parser, used))

    def _implementation(self, parser: Parser, used: Scope) -> None:
        main = parser.unit.main
        parser.scope = Scope(self._uses(parser, used), parser.globals)
        declaration_part(parser)
        if parser.accept("end"):
            require_bodies(parser.unit.routines)
            main.first_line = main.last_line = parser.line
        else:
            statement_part(parser, parser.unit.routines)
        _full_stop(parser)


def _outermost(parser: Parser) -> Scope:
    """The names that need no `uses`: of the unit itself, of those that it always has, and System's."""
    units: dict[str, Symbol] = {unit.name: unit for unit in (parser.unit, *parser.unit.used)}
    scope = Scope(Scope(None, units), parser.system.exports)
    if "wide" in parser.token.switches:
        return Scope(scope, {"integer": LONGINT, "maxint": number(LONGINT.high)})
    return scope


def _full_stop(parser: Parser) -> None:
    """It is not taken, so nothing after it is read."""
    if not parser.at(".", ".."):
        raise parser.unexpected("end_too_many_in_main" if parser.at(";", "end") else "expected .")


def _in_starting_order(unit: Unit, seen: set[Unit]) -> list[Unit]:
    if unit in seen:
        return []
    seen.add(unit)
    return [*(one for used in unit.used for one in _in_starting_order(used, seen)), unit]


@cache
def _our_interfaces() -> dict[str, str]:
    return {path.stem: path.read_text("ascii") for path in INTERFACES.glob("*.pas")}


def _absence_of(name: Token) -> CompileError:
    for meant in _our_interfaces():
        if sorted(name.word.replace("f", "ph")) == sorted(meant):  # Ctr, Graf
            return CompileError("misspelt", name.place, name=name.text, meant=meant.capitalize())
    return refusal_of(name, "unit") or CompileError("no_unit", name.place, absent=name.text)


def _new_unit(start: Place) -> Unit:
    return Unit("", Routine("", Procedural("", 0, [], None), start))


def _predefined(unit: Unit) -> dict[str, Symbol]:
    """What a unit of ours has besides its interface."""
    if unit.name == "graph":
        from retrolife.dos.bgi import constants

        values = {
            name.replace("_", "").lower(): one for name, one in vars(constants).items() if name.isupper()
        }
        return {
            word: Constant(BOOLEAN, value) if isinstance(value, bool) else number(value)
            for word, value in values.items()
        }
    return {**PREDEFINED} if unit.name == "system" else {}
