"""Why the moves are wrong, as far as the file can prove it."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from retrolife.life.board import Board
from retrolife.life.evolution import limit_reached
from retrolife.life.pattern import Pattern, Placed
from retrolife.marking.faulty_rules import (
    LIFE,
    Move,
    MoveFault,
    Way,
    by_rule,
    fitting_ways,
    gives,
    other_rule,
)

# A fault that nobody has listed can pass for a listed one in a few small moves. So a fault is named only if
# it foretells this many live cells in wrong moves, and far more if it leaves the file's end unexplained.
ENOUGH_CELLS = 3
_ENOUGH_FOR_A_LOOSE_FIT = 12  # some other rule, or some lost side, most often fits by chance
_ENOUGH_WITHOUT_THE_END = 40
_MOST_NAMED = 3


class Diagnosis(NamedTuple):
    ways: list[Way]  # those that write the file's moves
    proven: bool  # whether the file is long enough to name them

    @property
    def fitting(self) -> tuple[MoveFault, ...]:
        return tuple(dict.fromkeys(way.fault for way in self.ways))

    @property
    def named(self) -> tuple[MoveFault, ...]:
        return self.fitting if self.proven and len(self.fitting) <= _MOST_NAMED else ()


def moves_in(generations: Sequence[Placed]) -> list[Move]:
    return [(before, after.pattern) for before, after in pairwise(generations)]


def is_right(move: Move) -> bool:
    return move[0].stepped().pattern == move[1]


def diagnose(generations: list[Placed], board: Board, *, whole: bool = True) -> Diagnosis:
    """The ways that write these moves. `whole` is false if the file broke off before the run's end."""
    moves = sorted(dict.fromkeys(moves_in(generations)), key=is_right)
    wrong = [move for move in moves if not is_right(move)]
    dying = [(generations[-1], Pattern())] if whole and not _has_ended(generations, board) else []
    # A small colony that does not change may be a stable one written in part, or a dead one's old array.
    telling = [
        after
        for before, after in wrong
        if after != before.pattern
        or (after.population >= _ENOUGH_FOR_A_LOOSE_FIT and before.stepped().pattern)
    ]
    cells = sum(after.population for after in telling)
    if not wrong:
        return Diagnosis(fitting_ways([*dying, *moves], board) if dying else [], proven=False)
    ways = fitting_ways(moves, board)
    if ways and ways[0].fault == "no-births":  # which covers a number for birth that is never met
        ways = [way for way in ways if not way.rule or any(alive for alive, _ in way.rule ^ LIFE)]
    if not ways and cells >= _ENOUGH_WITHOUT_THE_END and len(wrong) > 2 and (rule := other_rule(moves)):
        ways = [Way("other-rule", partial(by_rule, rule), rule)]
    if whole and (to_the_end := [way for way in ways if gives(way, dying)]):
        loose = [way.fault in ("other-rule", "side-lost") for way in to_the_end]
        is_loose = all(loose) or (any(loose) and len(wrong) == 1)  # one small move fits many faults
        return Diagnosis(to_the_end, cells >= (_ENOUGH_FOR_A_LOOSE_FIT if is_loose else ENOUGH_CELLS))
    return Diagnosis(ways, cells >= _ENOUGH_WITHOUT_THE_END)


def _has_ended(generations: list[Placed], board: Board) -> bool:
    """Whether a right program would stop here even if the colony lived on."""
    last = generations[-1].pattern
    repeats = any(each.pattern == last for each in generations[:-1])
    return repeats or not last or limit_reached(last.width, last.height, board) is not None
