"""Where the parser is: in the tokens, among the scopes, and in which routine."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from retrolife.turbo.errors import CompileError, Place
from retrolife.turbo.lexer import RESERVED, Token
from retrolife.turbo.parser.foreign import refusal_of, unit_with
from retrolife.turbo.parser.scope import Scope, Symbol
from retrolife.turbo.tree import Label, Routine, Unit, Variable
from retrolife.turbo.types import Type

Item = TypeVar("Item")

DEEPEST = 150  # statements, types, brackets and operators, one inside another


class Parser:
    def __init__(self, tokens: Iterator[Token], unit: Unit, system: Unit) -> None:
        self._tokens, self.token = tokens, next(tokens)
        self.taken = self.token  # the one before
        self.unit, self.system, self.scope = unit, system, Scope()
        self.routine: Routine = unit.main
        self.gotos: list[tuple[Label, Token]] = []  # in this routine
        self.loops = 0  # around this statement
        self.calls = 0  # so far, of what may read or write
        self.depth = 0

    @property
    def line(self) -> int:
        """In the unit's own file, even within an include."""
        place = self.token.place
        while place.origin and place.file != self.unit.main.place.file:
            place = place.origin
        return place.line

    @property
    def switches(self) -> frozenset[str]:
        return self.taken.switches

    # Tokens

    def at(self, *kinds: str) -> bool:
        return self.token.kind in kinds

    def take(self) -> Token:
        self.taken = self.token
        if self.token.kind != "stop":
            self.token = next(self._tokens)
        return self.taken

    def accept(self, *kinds: str) -> bool:
        is_there = self.token.kind in kinds
        if is_there:
            self.take()
        return is_there

    def accept_word(self, *words: str) -> bool:
        """One that is special only in its place, such as `forward`."""
        return self.token.word in words and self.accept("name")

    def expect(self, kind: str) -> Token:
        if not self.at(kind):
            raise self.unexpected(f"expected {kind}")
        return self.take()

    def unexpected(self, cause: str) -> CompileError:
        token = self.token
        if token.kind == "stop":
            return CompileError("ends_too_soon", self.taken.place)
        if token.kind in ("**", "->"):
            return CompileError("abc", token.place, absent=token.text)
        if cause == "expected name" and token.kind in RESERVED:
            cause = "reserved"
        is_foreign = token.kind in ("asm", "inline") or (
            token.kind == "name" and not self.scope.find(token.word)
        )
        refusal = refusal_of(token.text, token.place) if is_foreign else None
        return refusal or CompileError(cause, token.place, found=token.text)

    def listed(self, read: "Callable[[Parser], Item]", separator: str = ",") -> list[Item]:
        items = [read(self)]
        while self.accept(separator):
            items.append(read(self))
        return items

    # Names

    def name(self) -> Token:
        return self.expect("name")

    def declare(self, name: Token, symbol: Symbol) -> None:
        with self.blaming(name.place):
            self.scope.declare(name.text, symbol)

    def symbol(self) -> Symbol:
        """What the next name stands for. It may have its unit's name before it."""
        found = self._found(self.name(), self.scope)
        if isinstance(found, Unit):
            self.expect(".")
            return self._found(self.name(), Scope(None, found.exports))
        return found

    def _found(self, name: Token, scope: Scope) -> Symbol:
        if (found := scope.find(name.word)) is not None:
            return found
        raise self.unknown(name, scope.words())

    def unknown(self, name: Token, known: list[str]) -> CompileError:
        from difflib import get_close_matches

        if not self.at(":=") and (refusal := refusal_of(name.text, name.place)):
            return refusal
        if unit := unit_with(name.word):
            return CompileError("needs_unit", name.place, name=name.text, unit=unit.capitalize())
        for meant in get_close_matches(name.word[:64], known, 1, 0.8):
            return CompileError("misspelt", name.place, name=name.text, meant=meant)
        return CompileError("unknown", name.place, name=name.text)

    def new_variable(self, kind: Type, name: str = "", *, lasts: bool = False) -> Variable:
        """One with no name is the compiler's own."""
        is_global = lasts or (bool(name) and self.routine is self.unit.main)
        variable = Variable(kind, name, None if is_global else self.routine, self.unit.is_native)
        (self.unit if is_global else self.routine).variables.append(variable)
        return variable

    # Nesting

    @contextmanager
    def inside(self, symbols: dict[str, Symbol] | None = None) -> Iterator[None]:
        outer, self.scope = self.scope, Scope(self.scope, symbols)
        yield
        self.scope = outer

    @contextmanager
    def blaming(self, place: Place) -> Iterator[None]:
        """Read something nested. An error in it that has no place gets this one."""
        depth = self.depth
        self.deepen()
        try:
            yield
        except CompileError as error:
            error.place = error.place or place
            raise
        self.depth = depth

    def deepen(self) -> None:
        """Until the innermost `blaming` ends."""
        self.depth += 1
        if self.depth > DEEPEST:
            raise CompileError("too_deep", self.token.place)
