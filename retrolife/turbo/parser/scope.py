"""What names stand for."""

from collections.abc import Callable
from typing import Any, NamedTuple

from retrolife.turbo.rules.objects import member
from retrolife.turbo.tree import Expression, Label, Routine, Statement, Unit
from retrolife.turbo.types import Type


class Method(NamedTuple):
    routine: Routine
    instance: Expression
    is_exact: bool = False  # named by its type or by `inherited`, so no override is called in its place


class Standard(NamedTuple):
    """A routine that no heading could describe, such as Write. It reads its own arguments."""

    read: Callable[[Any], Expression | list[Statement]]  # given the Parser


# A constant and a variable are expressions, and so is a field inside `with`.
Symbol = Expression | Type | Routine | Method | Standard | Label | Unit


class Scope:
    def __init__(self, outer: "Scope | None" = None, symbols: dict[str, Symbol] | None = None) -> None:
        self.outer, self.symbols = outer, {} if symbols is None else symbols

    def find(self, word: str) -> Symbol | None:
        scope: Scope | None = self
        while scope:
            if (found := scope.own(word)) is not None:
                return found
            scope = scope.outer
        return None

    def own(self, word: str) -> Symbol | None:
        return self.symbols.get(word)

    def instances(self) -> list[Expression]:
        """Those whose members are in sight, the innermost first. In a method, Self is the last."""
        outer = self.outer.instances() if self.outer else []
        return [self.instance, *outer] if isinstance(self, Members) else outer

    def words(self) -> list[str]:
        """The innermost first."""
        return [*self.symbols, *(self.outer.words() if self.outer else ())]


class Members(Scope):
    """Of a record or an object: after its full stop, inside `with`, and inside its methods."""

    def __init__(self, outer: Scope | None, instance: Expression, unit: Unit) -> None:
        super().__init__(outer)
        self.instance, self._unit = instance, unit

    def own(self, word: str) -> Expression | Method | None:
        found = member(self.instance, word, self._unit)
        return Method(found, self.instance) if isinstance(found, Routine) else found
