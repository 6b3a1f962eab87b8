"""The parts of a screen that a golden leaves alone, such as a clock or an address."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple


class Area(NamedTuple):
    """Counted from 1, with its edges."""

    left: int
    top: int
    right: int
    bottom: int


Mask = re.Pattern[str] | Area
# For each cell of a screen's row, the golden's cell that it is compared with, from 0. None if it is masked.
Counterparts = list[int | None]


def counterparts(
    golden: Sequence[str], actual: Sequence[str], row: int, masks: Sequence[Mask]
) -> Counterparts:
    """The two rows are given as the texts of their cells."""
    patterns = [mask for mask in masks if not isinstance(mask, Area)]
    paired = _paired(golden, actual, patterns) or list(range(len(actual)))
    for mask in masks:
        if isinstance(mask, Area) and mask.top <= row <= mask.bottom:
            covered = slice(mask.left - 1, mask.right)
            paired[covered] = [None] * len(paired[covered])
    return paired


def _paired(
    golden: Sequence[str], actual: Sequence[str], patterns: Sequence[re.Pattern[str]]
) -> Counterparts | None:
    """Each match stands for the other row's, whatever its length. None if the rows do not pair off."""
    olds, news = _matched(golden, patterns), _matched(actual, patterns)
    if len(olds) != len(news):
        return None
    paired: Counterparts = []
    done = 0
    for old, new in zip(olds, news, strict=True):
        if len(old) != len(new):  # the program may pad it on either side
            old, new = _with_blanks(old, golden, done), _with_blanks(new, actual, len(paired))
        paired += range(done, old.start)
        if len(paired) != new.start:
            return None
        paired += [None] * len(new)
        done = old.stop
    paired += range(done, len(golden))
    # What follows a longer or a shorter match has moved, which may gain or lose only blanks.
    lost, gained = paired[len(actual) :], actual[len(paired) :]
    if "".join([*golden[len(golden) - len(lost) :], *gained]).strip():
        return None
    return paired[: len(actual)] + [None] * len(gained)


def _matched(cells: Sequence[str], patterns: Sequence[re.Pattern[str]]) -> list[range]:
    """The runs of cells that lie in a match."""
    text = "".join(cells).rstrip()
    inside = {at for pattern in patterns for match in pattern.finditer(text) for at in range(*match.span())}
    covered, end = [], 0
    for cell in cells:
        end += len(cell)
        covered.append(end - 1 in inside)  # the right half of a wide letter is empty, and follows the left
    runs, start = [], 0
    for is_covered, run in groupby(covered):
        stop = start + len(list(run))
        if is_covered:
            runs.append(range(start, stop))
        start = stop
    return runs


def _with_blanks(run: range, cells: Sequence[str], first: int) -> range:
    start, stop = run.start, run.stop
    while start > first and cells[start - 1] == " ":
        start -= 1
    while stop < len(cells) and cells[stop] == " ":
        stop += 1
    return range(start, stop)
