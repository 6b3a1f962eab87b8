"""How a step is called, in no language in particular. Its heading and its harness follow from that."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import Literal, NamedTuple

from retrolife.life.board import NARROW, Board

Rows = tuple[str, ...]  # a board, of "*" and "."
EMPTY: Rows = ("." * NARROW.columns,) * NARROW.rows
MAIN_BLOCK = "(main)"  # in place of a routine's name: Pascal's main block does the step
Kind = Literal["board", "row", "column", "number", "truth"]


class Name(NamedTuple):
    python: str
    pascal: str


class Value(NamedTuple):
    kind: Kind
    name: Name = Name("", "")  # a result that has none is a function's own

    @property
    def is_index(self) -> bool:
        """Whether a dialect counts it from its own first number."""
        return self.kind in ("row", "column")


@dataclass(frozen=True)
class Signature:
    names: Name
    given: tuple[Value, ...]
    results: tuple[Value, ...]
    asks_places: bool = False  # it answers for a row, a column or a cell, and may be asked about all at once
    # It finds LIFE open and leaves it so, or it plays a whole game, or it has the screen and the keyboard.
    needs: Literal["open-life", "own-life", "console"] | None = None
    aliases: tuple[Name, ...] = ()  # the article's names for it, the likeliest first
    # As one source has it:
    own: str = field(default="", compare=False)  # the routine's name
    board: Board = field(default=NARROW, compare=False)

    @property
    def name(self) -> str:
        """The same in every dialect, and in JSON."""
        return self.names.python

    @property
    def routine(self) -> str:
        """What a child calls it."""
        return self.own or self.name

    @property
    def numbers(self) -> list[Value]:
        """What it is given besides a board."""
        return [value for value in self.given if value.kind != "board"]

    @cached_property
    def places(self) -> list[tuple[int, ...]]:
        """All that it can be asked about, if it asks places, in the order of its answers."""
        sizes = (self.board.rows if value.kind == "row" else self.board.columns for value in self.numbers)
        return list(product(*map(range, sizes)))
