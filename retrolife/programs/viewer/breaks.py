"""The generations that break the rules."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from retrolife.formats.life_file.reader import Generation, LifeFile
from retrolife.language import Text
from retrolife.life.pattern import Pattern, Placed
from retrolife.life.rules import step
from retrolife.programs.viewer.findings import Findings, shape, stride_for, work

BREAKS_RULES = Text("breaks the rules", "не по правилам")


@lru_cache(maxsize=4)
def _due(pattern: Pattern) -> Pattern:
    return Placed(pattern).stepped().pattern


def breaks_rules(life: LifeFile, before: Generation | None, generation: Generation) -> bool:
    """Its shape is not what the one before gives. Cells that are damaged, joined or cut off prove nothing."""
    if not before or before.flaw or generation.flaw or generation.cut_off or life.has_joined_rows:
        return False
    return _due(before.placed.pattern) != generation.placed.pattern


class RuleBreaks(Findings):
    """Its places are offsets in the file."""

    def __init__(self, life: LifeFile) -> None:
        super().__init__()
        self._life = life

    def _scan(self) -> Iterator[tuple[int, bool, int]]:
        life, stride = self._life, stride_for(self._life.layout.columns)
        if life.has_joined_rows:
            return
        parsed = lru_cache(maxsize=2)(life.at)
        for before, now in pairwise(life.packed(stride)):
            if before.cells is None or now.cells is None:
                is_amiss = breaks_rules(life, parsed(before.offset), parsed(now.offset))
                yield now.offset, is_amiss, work(now, parsed=True)
            else:
                due = step(before.cells << stride + 1, stride)
                yield now.offset, shape(due) != shape(now.cells), work(now, parsed=False)

    def _walk(self, place: int, way: int) -> Iterator[tuple[int, bool]]:
        if way > 0:
            pairs: Iterator[tuple[Generation, Generation]] = pairwise(self._life.onward(place))
        else:
            pairs = ((before, now) for now, before in pairwise(self._life.backward(place)))
        return ((now.offset, breaks_rules(self._life, before, now)) for before, now in pairs)
