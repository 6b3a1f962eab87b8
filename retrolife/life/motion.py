"""What centring hides: where a generation really lies, and so which cells were born and which died."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

from retrolife.life.pattern import Cell, Pattern, Placed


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


def following(placed: Placed, after: Pattern) -> Placed:
    right, down = change(placed.pattern, after).shift
    return Placed(after, placed.left + right, placed.top + down)


def preceding(placed: Placed, before: Pattern) -> Placed:
    right, down = change(before, placed.pattern).shift
    return Placed(before, placed.left - right, placed.top - down)
