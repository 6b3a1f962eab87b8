"""A generation as expected and as found."""

from typing import NamedTuple

from retrolife.life.pattern import Cell
from retrolife.paper.figure import EXTRA, MISSING, Figure, comparison

__all__ = ["EXTRA", "MISSING", "Comparison", "as_figure"]


class Comparison(NamedTuple):
    expected: frozenset[Cell]
    found: frozenset[Cell]
    before: frozenset[Cell] = frozenset()


def as_figure(shown: Comparison | Figure) -> Figure:
    return shown if isinstance(shown, Figure) else comparison(*shown)
