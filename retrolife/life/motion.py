"""What centring hides: where a generation really lies, and so which cells were born and which died."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from retrolife.life.board import Board
from retrolife.life.evolution import Run
from retrolife.life.pattern import Cell, Pattern, Placed

_MOST_PAIRS = 40_000  # of cells, for every shift to be tried


class Change(NamedTuple):
    """From one generation to the next."""

    shift: Cell  # of the bounding box's top-left corner
    births: int
    deaths: int


def _common_cells(one: Placed, other: Placed) -> int:
    if one.left + one.pattern.width > other.left + other.pattern.width:
        one, other = other, one
    overhang = other.left + other.pattern.width - one.left - one.pattern.width
    down = other.top - one.top
    pairs = zip(one.pattern.rows[max(down, 0) :], other.pattern.rows[max(-down, 0) :], strict=False)
    return sum((row << overhang & other_row).bit_count() for row, other_row in pairs)


@lru_cache(maxsize=16)
def change(before: Pattern, after: Pattern) -> Change:
    """A generation that breaks the rules is laid where it best matches the one that they give."""
    old = Placed(before)
    new = due = old.stepped()
    if due.pattern != after:
        lefts = (due.left, due.left + due.pattern.width - after.width, 0, -1, 1)
        tops = (due.top, due.top + due.pattern.height - after.height, 0, -1, 1)
        new = max(
            (Placed(after, left, top) for left, top in product(lefts, tops)),
            key=lambda tried: _common_cells(due, tried) + _common_cells(old, tried),
        )
    survivors = _common_cells(old, new)
    return Change((new.left, new.top), after.population - survivors, before.population - survivors)


def lined_up(pattern: Pattern, model: Placed, earlier: Placed) -> Placed:
    """The pattern laid on the model so that the fewest cells differ; of equal ways, most like `earlier`.

    Large colonies are tried only with their edges or their middles together, give or take a cell.
    """
    wider, taller = model.pattern.width - pattern.width, model.pattern.height - pattern.height
    middle = model.left + wider // 2, model.top + taller // 2
    if pattern.population * model.pattern.population <= _MOST_PAIRS:
        pairs = product(model.cells(), pattern.cells())
        votes = Counter([(x - own_x, y - own_y) for (x, y), (own_x, own_y) in pairs])
    else:
        lefts, tops = (
            {start + edge + near for edge in (0, spare // 2, spare) for near in (-1, 0, 1)}
            for start, spare in ((model.left, wider), (model.top, taller))
        )
        votes = Counter({at: _common_cells(model, Placed(pattern, *at)) for at in product(lefts, tops)})
    most = max(votes.values(), default=0)
    return max(
        (Placed(pattern, *at) for at in sorted(votes) if votes[at] == most),
        key=lambda at: (_common_cells(earlier, at), -abs(at.left - middle[0]) - abs(at.top - middle[1])),
        default=Placed(pattern, *middle),
    )


def following(placed: Placed, after: Pattern) -> Placed:
    right, down = change(placed.pattern, after).shift
    return Placed(after, placed.left + right, placed.top + down)


def preceding(placed: Placed, before: Pattern) -> Placed:
    right, down = change(before, placed.pattern).shift
    return Placed(before, placed.left - right, placed.top - down)


def true_places(placed: Placed, later: Iterable[Pattern], board: Board | None = None) -> Iterator[Placed]:
    """A generation, then where each later one lies. Given a board, they are kept on it."""
    yield placed
    for pattern in later:
        placed = following(placed, pattern)
        placed = board.kept_on(placed) if board else placed
        yield placed


class Track:
    """A run on its board. The view stays still until the colony would leave, then gives way a little."""

    def __init__(self, run: Run, corner: Cell) -> None:
        self._run = run
        self._origins = [corner]  # for each generation so far, where the true plane's origin lies

    def cells(self, number: int) -> frozenset[Cell]:
        """A generation's live cells.

        Past the end a spaceship leaves by one edge and comes back by the other.
        """
        run, origins, board = self._run, self._origins, self._run.board
        latest = min(number, len(run) - 1)
        while len(origins) <= latest:
            placed = run.placed(len(origins))
            kept = board.kept_on(_shifted(placed, *origins[-1]))
            origins.append((kept.left - placed.left, kept.top - placed.top))
        cells = _shifted(run.placed(number), *origins[latest]).cells()
        return frozenset((x % board.columns, y % board.rows) for x, y in cells)


def centred_together(places: list[Placed], board: Board) -> list[Placed]:
    """The ground that they cover is centred as a whole."""
    columns, rows = ground_covered(places)
    right = (board.columns - len(columns)) // 2 - columns.start
    down = (board.rows - len(rows)) // 2 - rows.start
    return [board.kept_on(_shifted(placed, right, down)) for placed in places]


def _shifted(placed: Placed, right: int, down: int) -> Placed:
    return Placed(placed.pattern, placed.left + right, placed.top + down)


def ground_covered(places: list[Placed]) -> tuple[range, range]:
    """Its columns and rows."""
    boxes = [box for box in places if box.pattern] or places
    return (
        range(min(box.left for box in boxes), max(box.left + box.pattern.width for box in boxes)),
        range(min(box.top for box in boxes), max(box.top + box.pattern.height for box in boxes)),
    )
