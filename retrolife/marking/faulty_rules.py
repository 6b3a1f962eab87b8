"""The one catalogue of wrong rules. Each is played out, to see whether it explains a pupil's moves."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import permutations, product
from typing import Literal, NamedTuple

from retrolife.life.board import Board
from retrolife.life.neighbours import AROUND, neighbour_counts
from retrolife.life.pattern import Cell, Pattern, Placed

RuleFault = Literal["no-births", "counts-itself", "in-place"]
MoveFault = Literal[
    RuleFault, "wrong-neighbours", "no-deaths", "no-growth", "board-edge", "other-rule",
    "no-move", "two-moves", "side-lost",
]  # fmt: skip
Situation = tuple[bool, int]  # whether a cell is alive, and its neighbours
Rule = frozenset[Situation]  # the situations in which it is alive next
Move = tuple[Placed, Pattern]  # a generation where the file puts it, and the one that follows
Mover = Callable[[Placed], Placed]


class Way(NamedTuple):
    """One way of making a fault."""

    fault: MoveFault
    mover: Mover
    rule: Rule | None = None  # for other-rule
    counted: tuple[Cell, ...] = ()  # for wrong-neighbours: where the cells that it counts lie


def _rule(born: Iterable[int], survives: Iterable[int]) -> Rule:
    return frozenset({*((False, count) for count in born), *((True, count) for count in survives)})


LIFE = _rule([3], [2, 3])
NO_BIRTHS = _rule([], [2, 3])
NO_DEATHS = _rule([3], range(9))
_COUNTING_ITSELF = _rule([3], [1, 2])

# What a slip in a comparison makes of the numbers for birth and for survival.
_BIRTHS: Sequence[Iterable[int]] = ([], [2], [2, 3], [4], [3, 4], range(3, 9), range(4, 9), [1, 2, 3])
_SURVIVALS: Sequence[Iterable[int]] = ([], [2], [3], [1, 2, 3], [2, 3, 4], [3, 4], range(2, 9), range(4))
_SLIPPED_RULES = [
    *(_rule(born, [2, 3]) for born in _BIRTHS[1:]),
    *(_rule([3], survives) for survives in _SURVIVALS),
    *(_rule([2, 3], [3]), _rule([2], [3]), _rule([2], [2]), _rule([], [2]), _rule([], [3])),
    *(_rule([4], [3, 4]), _rule([2], [1, 2]), _rule(range(3, 9), range(2, 9))),
]

_MOST_CHANGES = 4


def fate(situation: Situation, rule: Rule) -> Literal["survives", "dies", "born", "empty"]:
    alive, _ = situation
    if situation in rule:
        return "survives" if alive else "born"
    return "dies" if alive else "empty"


def situations(cells: frozenset[Cell]) -> dict[Cell, Situation]:
    """The situation of every cell that is alive or has a live neighbour."""
    counts = neighbour_counts(cells)
    return {cell: (cell in cells, counts[cell]) for cell in cells | counts.keys()}


def fitting_ways(moves: Sequence[Move], board: Board) -> list[Way]:
    """Every known way that gives all these moves. It is quickest with a wrong move first."""
    return [way for way in _ways(board) if gives(way, moves)]


def gives(way: Way, moves: Sequence[Move]) -> bool:
    return all(way.mover(before).pattern == after for before, after in moves)


def has_classic_fault(moves: Sequence[Move], board: Board) -> bool:
    """Whether one of the three commonest faults gives every one of these moves."""
    return any(gives(way, moves) for way in _classic_ways(board))


def _classic_ways(board: Board) -> Iterator[Way]:
    yield Way("no-births", partial(by_rule, NO_BIRTHS))
    yield Way("counts-itself", partial(by_rule, _COUNTING_ITSELF))
    for scan in product((1, -1), (True, False), _SCANNED):
        yield Way("in-place", partial(_in_place, board, *scan))


def _ways(board: Board) -> Iterator[Way]:
    yield from _classic_ways(board)
    for counted in slipped_neighbourhoods():
        yield Way("wrong-neighbours", partial(_counting, counted), counted=counted)
    yield Way("no-deaths", partial(by_rule, NO_DEATHS))
    for sides in product((0, 1), repeat=4):
        if not all(sides):
            yield Way("no-growth", partial(_within_the_box, sides))
            if any(sides[:2]) and any(sides[2:]):  # the array that is stepped may not be the one written
                yield Way("board-edge", partial(_within_the_box, sides))
    yield Way("no-move", lambda before: before)
    yield Way("two-moves", lambda before: before.stepped().stepped())
    for lost in ((1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1), (0, 1, 0, 1), (1, 0, 1, 0)):
        yield Way("side-lost", partial(_less_a_side, lost))
    for margin in (0, 1):
        yield Way("board-edge", partial(_on_the_board, board, margin))
    yield from (Way("other-rule", partial(by_rule, rule), rule) for rule in _SLIPPED_RULES)


def slipped_neighbourhoods() -> Iterator[tuple[Cell, ...]]:
    """Where the cells lie that a faulty count takes for a cell's neighbours."""
    spans = ((-1, 0, 1), (-1, 0), (0, 1))
    for across, down in list(product(spans, spans))[1:]:  # a loop that is one short
        yield tuple((x, y) for x, y in AROUND if x in across and y in down)
    tests: list[Callable[[int, int], bool]] = [
        lambda x, y: x != y,
        lambda x, y: x != -y,
        lambda x, y: x != 0,
        lambda x, y: y != 0,
        lambda x, y: x != 0 and y != 0,
        lambda x, y: x == 0 or y == 0,
    ]
    for test in tests:  # a wrong test for the cell itself
        yield tuple(cell for cell in AROUND if test(*cell))
    for lost in AROUND:  # eight terms written out, and one forgotten
        yield tuple(cell for cell in AROUND if cell != lost)
    for lost, twice in permutations(AROUND, 2):  # or one sign mistyped
        if lost[0] == twice[0] or lost[1] == twice[1]:
            yield tuple(twice if cell == lost else cell for cell in AROUND)


def _counting(counted: tuple[Cell, ...], before: Placed) -> Placed:
    cells = before.cells()
    counts = Counter((x - right, y - down) for x, y in cells for right, down in counted)
    return Placed.from_cells(cell for cell, count in counts.items() if (cell in cells, count) in LIFE)


def _within_the_box(grows: tuple[int, ...], before: Placed) -> Placed:
    """The move when the loops cover the colony's box, and one cell more only on the sides in `grows`."""
    left, right, up, down = grows
    columns = range(before.left - left, before.left + before.pattern.width + right)
    return _stepped_in(columns, range(before.top - up, before.top + before.pattern.height + down), before)


def _less_a_side(lost: tuple[int, ...], before: Placed) -> Placed:
    """The right move, copied to the centre by a loop that is one short."""
    (left, right, up, down), due = lost, before.stepped()
    columns = range(due.left + left, due.left + due.pattern.width - right)
    return _stepped_in(columns, range(due.top + up, due.top + due.pattern.height - down), before)


def _on_the_board(board: Board, margin: int, before: Placed) -> Placed:
    return _stepped_in(range(margin, board.columns - margin), range(margin, board.rows - margin), before)


def _stepped_in(columns: range, rows: range, before: Placed) -> Placed:
    return Placed.from_cells((x, y) for x, y in before.stepped().cells() if x in columns and y in rows)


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
    """Places to try: centred first, then near where either edge would meet the other's."""
    yield start + slack // 2
    yield from sorted({start + edge + step for edge in (0, slack) for step in range(-2, 3)})


def by_rule(rule: Rule, before: Placed) -> Placed:
    return Placed.from_cells(cell for cell, state in situations(before.cells()).items() if state in rule)


# What the loops cover. In one array a birth can set off another, so the limits show.
_SCANNED = ("board", "inside the edge", "round the colony")


def _in_place(board: Board, down: int, row_by_row: bool, scanned: str, before: Placed) -> Placed:
    edge = int(scanned == "inside the edge")
    columns, rows = range(edge, board.columns - edge), range(edge, board.rows - edge)
    if scanned == "round the colony":
        columns = columns[max(0, before.left - 1) : before.left + before.pattern.width + 1]
        rows = rows[max(0, before.top - 1) : before.top + before.pattern.height + 1]
    cells, rows = set(before.cells()), rows[::down]
    counts = neighbour_counts(cells)
    for cell in ((x, y) for y in rows for x in columns) if row_by_row else product(columns, rows):
        alive = cell in cells
        if ((alive, counts.get(cell, 0)) in LIFE) != alive:
            cells ^= {cell}
            for dx, dy in AROUND:
                counts[cell[0] + dx, cell[1] + dy] += -1 if alive else 1
    return Placed.from_cells(cells)
