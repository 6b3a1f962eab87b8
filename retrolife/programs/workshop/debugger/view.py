"""Which boards the debugger shows, and which rows and columns. They stay still for as long as they can."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from retrolife.child.protocol import Cells
from retrolife.paper.figure import Places

_FEW = 4  # rows or columns with live cells, all of which are worth showing however far away


@dataclass
class Axis:
    places: Places = ()
    _chosen_for: object = None

    def follow(self, span: range, room: int, lit: Collection[int], busy: Collection[int]) -> Places:
        """As much of `span` as there is `room` for, round the `lit` places and then the `busy` ones."""
        if self._chosen_for != (span, room) or any(place not in self.places for place in lit):
            self._chosen_for, self.places = (span, room), _nearest(span, room, lit, busy)
        return self.places


@dataclass
class View:
    rows: Axis = field(default_factory=Axis)
    columns: Axis = field(default_factory=Axis)
    _names: list[str] = field(default_factory=list)

    def boards(self, boards: Sequence[Cells], most: int) -> list[Cells]:
        """Those that the line names or has changed come first, and then those that were showing."""

        def dullness(board: Cells) -> tuple[bool, ...]:
            return not board.named, not board.named_rows, not board.changed, board.name not in self._names

        self._names = [board.name for board in sorted(boards, key=dullness)[:most]]
        return [board for board in boards if board.name in self._names]


def _nearest(span: range, room: int, lit: Collection[int], busy: Collection[int]) -> Places:
    few = busy if len(busy) <= _FEW else () if lit else [min(busy) + room // 2 - 1]

    def distance(place: int) -> float:
        distances = [*(abs(place - one) for one in lit), *(abs(place - one) + 0.5 for one in few)]
        return min(distances, default=place)

    kept: list[int] = []
    for place in sorted(span, key=distance):
        if len(_with_gaps([*kept, place])) <= room:
            kept.append(place)
    return _with_gaps(kept)


def _with_gaps(kept: list[int]) -> Places:
    places: list[int | None] = [min(kept)] if kept else []
    for before, place in pairwise(sorted(kept)):
        if place - before > 1:
            places.append(before + 1 if place - before == 2 else None)
        places.append(place)
    return places
