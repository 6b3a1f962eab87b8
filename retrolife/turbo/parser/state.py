"""Where the parser is: in the tokens, among the scopes, and in which routine."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from retrolife.turbo.errors import CompileError, Place
from retrolife.turbo.lexer import RESERVED, Budget, Token
from retrolife.turbo.parser.foreign import refusal_before, refusal_of, unit_with
from retrolife.turbo.parser.scope import Scope, Symbol
from retrolife.turbo.tree import Label, Routine, Unit, Variable
from retrolife.turbo.types import Type

Item = TypeVar("Item")

DEEPEST = 150  # statements, types and brackets, one inside another
_MOST_GUESSES = 1000  # names that a misspelt one is compared with


class Parser:
    def __init__(self, tokens: Iterator[Token], unit: Unit, system: Unit, budget: Budget) -> None:
        self._tokens, self.token = tokens, next(tokens)
        self.taken = self.token  # the one before
        self.unit, self.system, self.budget = unit, system, budget
        self.scope = Scope()
        self.globals: dict[str, Symbol] = {}  # the unit's own, with those of its implementation
        self._qualifier: Scope | None = None  # the unit whose name stands before the next one
        self.routine: Routine = unit.main
        self.gotos: list[tuple[Label, Token]] = []  # in this routine
        self.loops = 0  # around this statement
        self.calls = 0  # so far, of what may read or write
        self.depth = 0

    @property
    def line(self) -> int:
        """Of the token that has just been taken."""
        return self.line_of(self.taken)

    def line_of(self, token: Token) -> int:
        """In the unit's own file, even within an include."""
        place = token.place
        while place.origin and place.origin is not self.unit.main.place.origin:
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
        """The error for the next token, unless it or the one before it tells of another Pascal."""
        token = self.token
        if token.kind == "stop":
            return CompileError("ends_too_soon", self.taken.place)
        if token.kind in ("**", "->"):
            return CompileError("abc", token.place, absent=token.text)
        is_declaring = cause in ("expected :", "expected =")  # as in `(out X: Byte)`
        for word in (self.taken, token) if is_declaring else (token,):
            is_unknown = word.kind in ("name", "asm", "inline") and not self.scope.find(word.word)
            if is_unknown and (refusal := refusal_of(word, "anywhere", "keyword")):
                return refusal
        if cause == "expected name" and token.kind in RESERVED:
            cause = "reserved"
        if cause == "expected ;" and token.place.line > self.taken.place.line:
            cause = "semicolon_above"
        return CompileError(cause, token.place, found=token.text)

    def listed(self, read: "Callable[[Parser], Item]", separator: str = ",") -> list[Item]:
        items = [read(self)]
        while self.accept(separator):
            items.append(read(self))
        return items

    # Names

    def name(self) -> Token:
        return self.expect("name")

    def declare(self, name: Token, symbol: Symbol) -> None:
        if name.word in self.scope.symbols:
            raise CompileError("duplicate", name.place, name=name.text)
        self.scope.symbols[name.word] = symbol

    def meaning(self) -> Symbol | None:
        """What the next name stands for. It is not taken, but a unit's name before it is."""
        if self._qualifier:
            return self._qualifier.find(self.token.word)
        found = self.scope.find(self.token.word) if self.at("name") else None
        if not isinstance(found, Unit):
            return found
        name = self.take()
        if not self.accept("."):
            raise CompileError("unit_as_name", name.place, name=name.text)
        self._qualifier = Scope(None, self.globals if found is self.unit else found.exports)
        return self.meaning()

    def symbol(self, *, is_type: bool = False) -> Symbol:
        """Take the next name, which must have been declared."""
        found = self.meaning()
        scope, self._qualifier = self._qualifier or self.scope, None
        name = self.name()
        if found is None:
            raise refusal_before(name, self.token, is_type=is_type) or _unknown(name, scope.words())
        return found

    def new_variable(self, kind: Type, name: str = "", *, lasts: bool = False) -> Variable:
        """One with no name is the compiler's own."""
        is_global = lasts or (bool(name) and self.routine is self.unit.main)
        variable = Variable(kind, name, None if is_global else self.routine, self.unit.is_native)
        (self.unit if is_global else self.routine).variables.append(variable)
        return variable

    def note_scope(self, token: Token) -> None:
        """For a debugger, which may stop on this token's line."""
        self.routine.scopes.setdefault(self.line_of(token), (self.scope, token.switches))

    # Nesting

    @contextmanager
    def inside(self, scope: Scope | None = None) -> Iterator[None]:
        """This scope, or else an empty one."""
        outer, self.scope = self.scope, scope or Scope(self.scope)
        yield
        self.scope = outer

    def blaming(self, place: Place | None = None) -> "_Blame":
        """Read something nested. An error in it that has no place gets this one, or else its beginning."""
        return _Blame(self, place or self.token.place)


class _Blame:
    def __init__(self, parser: Parser, place: Place) -> None:
        self._parser, self._place = parser, place

    def __enter__(self) -> None:
        self._parser.depth += 1
        if self._parser.depth > DEEPEST:
            raise CompileError("too_deep", self._place)

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        self._parser.depth -= 1
        if isinstance(error, CompileError):
            error.place = error.place or self._place


def _unknown(name: Token, known: list[str]) -> CompileError:
    from difflib import get_close_matches

    if unit := unit_with(name.word):
        return CompileError("needs_unit", name.place, name=name.text, unit=unit.capitalize())
    for meant in get_close_matches(name.word, known[:_MOST_GUESSES], 1, 0.8):
        return CompileError("misspelt", name.place, name=name.text, meant=meant)
    return CompileError("unknown", name.place, name=name.text)
