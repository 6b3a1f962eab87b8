"""Programs and units, and the units that they use."""

from retrolife.turbo.errors import CompileError, Place
from retrolife.turbo.lexer import Finder, Lexer, Token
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
        self.units: list[Unit] = []  # in the order in which they start
        self._find = find
        self._interfaces = {
            path.stem: path.read_text("ascii") for path in INTERFACES.glob("*.pas")
        } | interfaces
        self._always = ["system", *interfaces]
        self._begun: dict[str, Unit] = {}

    def program(self, text: str) -> None:
        program = _new_unit(Place(1, 1))
        parser = self._parser(text, program, self._always)
        if parser.at("unit"):
            raise CompileError("unit_run", parser.token.place)
        if parser.accept("program"):
            parser.name()
            if parser.accept("("):
                parser.listed(Parser.name)
                parser.expect(")")
            parser.expect(";")
        parser.scope = Scope(self._uses(parser, parser.scope), program.exports)
        declaration_part(parser)
        statement_part(parser, program.routines)
        self._finish(parser)

    def _parser(self, text: str, unit: Unit, implied: list[str]) -> Parser:
        start = unit.main.place
        units = [self._unit(Token("name", word, start, frozenset())) for word in implied]
        parser = Parser(Lexer(self._find).tokens(text, start.file, start.origin), unit, self._begun["system"])
        parser.scope = Scope(Scope(None, {used.name: used for used in units}), parser.system.exports)
        if "wide" in parser.token.switches:
            parser.scope = Scope(parser.scope, {"integer": LONGINT})
        return parser

    def _uses(self, parser: Parser, scope: Scope) -> Scope:
        """A later unit's names hide an earlier one's."""
        if parser.accept("uses"):
            for name in parser.listed(Parser.name):
                unit = self._unit(name)
                scope = Scope(Scope(scope, unit.exports), {name.word: unit})
            parser.expect(";")
        return scope

    def _unit(self, name: Token) -> Unit:
        if name.word in self._begun:
            if not self._begun[name.word].has_interface:
                raise CompileError("circular_units", name.place, name=name.text)
            return self._begun[name.word]
        if len(self._begun) > _MOST_UNITS:
            raise CompileError("too_many_units", name.place.in_program, most=_MOST_UNITS)
        is_native, file = name.word in self._interfaces, f"{name.text}.pas"
        text = self._interfaces[name.word] if is_native else self._find(file) or self._find(f"{name.text}.pp")
        if text is None:
            raise refusal_of(name.text, name.place) or CompileError("no_unit", name.place, absent=name.text)
        unit = self._begun[name.word] = _new_unit(Place(1, 1, file, name.place))
        unit.is_native = is_native
        self._read_unit(self._parser(text, unit, [] if name.word == "system" else ["system"]), name.word)
        return unit

    def _read_unit(self, parser: Parser, word: str) -> None:
        unit = parser.unit
        parser.expect("unit")
        unit.name = parser.name().word
        if unit.name != word:
            raise CompileError("other_unit", parser.taken.place, name=parser.taken.text)
        parser.expect(";")
        parser.expect("interface")
        used = self._uses(parser, parser.scope)
        parser.scope = Scope(Scope(used, {word: unit}), _predefined(unit))
        declaration_part(parser, is_interface=True)
        unit.exports, unit.has_interface = dict(parser.scope.symbols), True
        parser.expect("implementation")
        parser.scope = Scope(Scope(self._uses(parser, used), {word: unit}), parser.scope.symbols)
        declaration_part(parser)
        if parser.at("end"):
            require_bodies(unit.routines)
            parser.take()
            unit.main.body = []
        else:
            statement_part(parser, unit.routines)
        self._finish(parser)

    def _finish(self, parser: Parser) -> None:
        """The full stop is not taken, so nothing after it is read."""
        if not parser.at("."):
            raise parser.unexpected("end_too_many_in_main" if parser.at(";") else "expected .")
        self.units.append(parser.unit)


def _new_unit(start: Place) -> Unit:
    return Unit("", Routine("", Procedural("", 0, [], None), start))


def _predefined(unit: Unit) -> dict[str, Symbol]:
    """What a unit of ours has besides its interface."""
    if unit.name == "graph":
        from retrolife.dos.bgi import constants

        return {
            name.replace("_", "").lower(): Constant(BOOLEAN, value)
            if isinstance(value, bool)
            else number(value)
            for name, value in vars(constants).items()
            if name.isupper()
        }
    return {**PREDEFINED} if unit.name == "system" else {}
