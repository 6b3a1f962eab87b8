"""The moves that pupils' programs make by mistake, played out to see whether they explain a file."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import Literal

from retrolife.classroom.neighbours import AROUND, neighbour_counts
from retrolife.life.board import Board
from retrolife.life.pattern import Cell, Pattern, Placed

RuleFault = Literal["no-births", "counts-itself", "in-place"]
Situation = tuple[bool, int]  # whether a cell is alive, and its neighbours
Rule = frozenset[Situation]  # the situations in which it is alive next
Move = tuple[Placed, Pattern]  # a generation where the file puts it, and the one that follows
Mover = Callable[[Placed], Placed]

LIFE: Rule = frozenset({(False, 3), (True, 2), (True, 3)})
_NO_BIRTHS: Rule = frozenset({(True, 2), (True, 3)})
_COUNTING_ITSELF: Rule = frozenset({(False, 3), (True, 1), (True, 2)})

_MOST_CHANGES = 4


def situations(cells: frozenset[Cell]) -> dict[Cell, Situation]:
    """Of every cell that is alive or has a live neighbour."""
    counts = neighbour_counts(cells)
    return {cell: (cell in cells, counts[cell]) for cell in cells | counts.keys()}


def reproducing(moves: Sequence[Move], board: Board) -> dict[RuleFault, Mover]:
    """The faults that give every one of these moves, each with its way of moving."""
    ways: list[tuple[RuleFault, Mover]] = [
        ("no-births", partial(by_rule, _NO_BIRTHS)),
        ("counts-itself", partial(by_rule, _COUNTING_ITSELF)),
    ]
    ways += [("in-place", partial(_in_place, board, *scan)) for scan in product((True, False), _SCANNED)]
    fitting: dict[RuleFault, Mover] = {}
    for fault, mover in ways:
        if fault not in fitting and all(mover(before).pattern == after for before, after in moves):
            fitting[fault] = mover
    return fitting


def other_rule(moves: Sequence[Move]) -> Rule | None:
    """A rule a little different from Life's that gives every one of these moves."""
    rule, changed = LIFE, set[Situation]()
    while failed := next((move for move in moves if by_rule(rule, move[0]).pattern != move[1]), None):
        known = situations(failed[0].cells())
        made = frozenset(cell for cell, situation in known.items() if situation in rule)
        differing = made ^ overlaid(failed[1], made)
        wrong = {known.get(cell, (False, 0)) for cell in differing}
        if wrong & changed or len(wrong | changed) > _MOST_CHANGES:
            return None
        rule, changed = rule ^ wrong, changed | wrong
    return rule


def overlaid(pattern: Pattern, cells: frozenset[Cell]) -> frozenset[Cell]:
    """The pattern where it covers most of the cells: one wrong cell can make centring move all the rest."""
    box, own = Placed.from_cells(cells), list(pattern.cells())
    shifts = product(
        _nearby(box.left, box.pattern.width - pattern.width),
        _nearby(box.top, box.pattern.height - pattern.height),
    )
    left, top = max(shifts, key=lambda at: sum((x + at[0], y + at[1]) in cells for x, y in own))
    return Placed(pattern, left, top).cells()


def _nearby(start: int, slack: int) -> Iterator[int]:
    """Centred first; then near where either edge would meet the other's."""
    yield start + slack // 2
    yield from sorted({start + edge + step for edge in (0, slack) for step in range(-2, 3)})


def by_rule(rule: Rule, before: Placed) -> Placed:
    return Placed.from_cells(cell for cell, state in situations(before.cells()).items() if state in rule)


# What the loops cover. In one array a birth can set off another, so the limits show.
_SCANNED = ("board", "inside the edge", "round the colony")


def _in_place(board: Board, row_by_row: bool, scanned: str, before: Placed) -> Placed:
    edge = int(scanned == "inside the edge")
    columns, rows = range(edge, board.columns - edge), range(edge, board.rows - edge)
    if scanned == "round the colony":
        columns = columns[max(0, before.left - 1) : before.left + before.pattern.width + 1]
        rows = rows[max(0, before.top - 1) : before.top + before.pattern.height + 1]
    cells = set(before.cells())
    counts = neighbour_counts(cells)
    for cell in ((x, y) for y in rows for x in columns) if row_by_row else product(columns, rows):
        alive = cell in cells
        if ((alive, counts.get(cell, 0)) in LIFE) != alive:
            cells ^= {cell}
            for dx, dy in AROUND:
                counts[cell[0] + dx, cell[1] + dy] += -1 if alive else 1
    return Placed.from_cells(cells)
