"""What names stand for."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from retrolife.turbo.errors import CompileError
from retrolife.turbo.tree import Expression, Label, Routine, Statement, Unit
from retrolife.turbo.types import Type

if TYPE_CHECKING:
    from retrolife.turbo.parser.state import Parser


class Method(NamedTuple):
    routine: Routine
    instance: Expression
    is_exact: bool = False  # named by its type or by `inherited`, so no override is called in its place


class Standard(NamedTuple):
    """A routine that no heading could describe, such as Write. It reads its own arguments."""

    read: "Callable[[Parser], Expression | list[Statement]]"


# A constant and a variable are expressions, and so is a field inside `with`.
Symbol = Expression | Type | Routine | Method | Standard | Label | Unit


class Scope:
    def __init__(self, outer: "Scope | None" = None, symbols: dict[str, Symbol] | None = None) -> None:
        self.outer, self.symbols = outer, {} if symbols is None else symbols

    def declare(self, name: str, symbol: Symbol) -> None:
        if name.lower() in self.symbols:
            raise CompileError("duplicate", name=name)
        self.symbols[name.lower()] = symbol

    def find(self, word: str) -> Symbol | None:
        return next((scope.symbols[word] for scope in self._outwards() if word in scope.symbols), None)

    def words(self) -> list[str]:
        return [word for scope in self._outwards() for word in scope.symbols]

    def _outwards(self) -> "Iterator[Scope]":
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.outer
