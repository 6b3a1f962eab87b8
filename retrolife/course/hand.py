"""One move worked out as a pupil does it, by counting neighbours, on a board that is not re-centred."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from retrolife.content import prose
from retrolife.language import Text, counted
from retrolife.life.board import Board
from retrolife.life.evolution import Ending
from retrolife.life.neighbours import NEIGHBOURS, neighbour_counts
from retrolife.life.pattern import Cell, Placed

_NO_NEIGHBOURS = Text("no neighbours", "нет соседей")


@dataclass(frozen=True)
class Move:
    """What happens to `cells` in one move. Nothing is born beyond the edge."""

    cells: frozenset[Cell]
    board: Board

    @cached_property
    def after(self) -> frozenset[Cell]:
        unbounded = Placed.from_cells(self.cells).stepped().cells()
        columns, rows = self.board
        return frozenset((x, y) for x, y in unbounded if 0 <= x < columns and 0 <= y < rows)

    @cached_property
    def doomed(self) -> frozenset[Cell]:
        return self.cells - self.after

    @cached_property
    def births(self) -> frozenset[Cell]:
        return self.after - self.cells

    @cached_property
    def neighbours(self) -> Counter[Cell]:
        return neighbour_counts(self.cells)

    def rule(self, cell: Cell) -> Text:
        """Why this cell changes, or does not."""
        number = self.neighbours[cell]
        if cell in self.doomed:
            rule = prose("by_hand.rules.lonely") if number < 2 else prose("by_hand.rules.crowded")
        elif cell in self.cells:
            rule = prose("by_hand.rules.survives")
        else:
            rule = prose("by_hand.rules.born") if cell in self.births else prose("by_hand.rules.stays_empty")
        return rule.format(around=counted(number, NEIGHBOURS) if number else _NO_NEIGHBOURS)

    def mistakes(self, marked: set[Cell]) -> list[Cell]:
        """The wrongly marked or unmarked cells, in reading order. A mark means a death or a birth."""
        return sorted(marked ^ (self.doomed | self.births), key=lambda cell: cell[::-1])


class Game:
    """The generations of a game by hand, made as they are asked for."""

    def __init__(self, cells: frozenset[Cell], board: Board) -> None:
        self.board = board
        self._generations = [cells]
        self._numbers = {cells: 0}
        self._ending = None if cells else Ending("extinct", 0, 0)

    def move(self, number: int) -> Move:
        """The move that starts from this generation."""
        while len(self._generations) <= number:
            cells, latest = Move(self._generations[-1], self.board).after, len(self._generations)
            self._generations.append(cells)
            if self._ending is None and not cells:
                self._ending = Ending("extinct", latest, 0)
            elif self._ending is None and (first := self._numbers.setdefault(cells, latest)) != latest:
                self._ending = Ending.repeat(latest, len(cells), first, (0, 0))
        return Move(self._generations[number], self.board)

    def ending_by(self, number: int) -> Ending | None:
        """How the game ends, if it has shown that by this generation."""
        self.move(number)
        return self._ending if self._ending and self._ending.generation <= number else None
