"""A figure: what was given, what was expected and what came. Every cell is (x, y), counted from 0."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from retrolife.language import Text
from retrolife.life.pattern import Cell

Side = Literal["top", "bottom", "left", "right"]
Places = Sequence[int | None]  # the rows or columns to draw; None stands for some that are left out

GIVEN = Text("Given", "Дано")
EXPECTED = Text("Expected", "Должно быть")
FOUND = Text("Found", "В файле")
MISSING, EXTRA, LEFT_OUT = "O", "X", "~"
LONGEST_WHOLE = 12  # rows or columns; a longer panel may be cut down

_BEFORE = Text("Before", "Было")
_CALL, _GOT = Text("Call", "Вызов"), Text("Got", "Получилось")


@dataclass(frozen=True, slots=True)
class Panel:
    """The part of a board that lies in `columns` and `rows`."""

    caption: Text
    cells: frozenset[Cell]  # the live ones
    columns: range
    rows: range
    marked: frozenset[Cell] = frozenset()
    first: int | None = None  # the number shown for row 0 and column 0; None for no numbers
    edges: frozenset[Side] = frozenset()  # the sides at which the board itself ends
    strays: Mapping[Cell, str] = field(default_factory=dict, hash=False)  # neither "*" nor ".", on a screen
    sign: str = "*"  # plain text's letter for a live cell that is marked

    def at(self, cell: Cell) -> str:
        return "*" if cell in self.cells else self.strays.get(cell, ".")

    def busy(self) -> set[Cell]:
        """The cells in view that hold something or are marked."""
        every = self.cells.union(self.marked, self.strays)
        return {(x, y) for x, y in every if x in self.columns and y in self.rows}


@dataclass(frozen=True, slots=True)
class Listing:
    """Some lines of a file."""

    caption: Text
    lines: tuple[str, ...]
    marked: frozenset[Cell] = frozenset()


@dataclass(frozen=True, slots=True)
class Figure:
    panels: tuple[Panel | Listing, ...]  # what was given, then what is expected, then what came
    call: Text | None = None  # such as near(0, 0, gen)
    expected: Text | None = None  # None where the panels say it all
    got: Text | None = None
    board: tuple[str, ...] = ()  # the whole of the board that the call was given, as rows of "*" and "."

    def results(self) -> list[tuple[Text, Text | None]]:
        """The call, what is expected and what came, each after its label."""
        return [(_CALL + ":", self.call), (EXPECTED + ":", self.expected), (_GOT + ":", self.got)]


def listing(caption: Text, lines: Iterable[str], marked: Iterable[Cell] = ()) -> Listing:
    """A `Listing` of at least one character, with its lines made equally long."""
    listed = list(lines) or [""]
    width = max(1, *map(len, listed))
    return Listing(caption, tuple(line.ljust(width) for line in listed), frozenset(marked))


def comparison(expected: frozenset[Cell], found: frozenset[Cell], before: Collection[Cell] = ()) -> Figure:
    """A generation as it should be and as a file has it, with the cells that differ marked."""
    columns, rows = bounds(expected.union(found, before), margin=1)
    differing = expected ^ found
    panels = [
        Panel(EXPECTED, expected, columns, rows, differing, sign=MISSING),
        Panel(FOUND, found, columns, rows, differing, sign=EXTRA),
    ]
    if before:
        panels.insert(0, Panel(_BEFORE, frozenset(before), columns, rows, differing))
    return Figure(tuple(panels))


def bounds(cells: Collection[Cell], margin: int = 0) -> tuple[range, range]:
    """The columns and the rows that hold these cells."""
    xs, ys = zip(*(cells or [(0, 0)]), strict=True)
    return range(min(xs) - margin, max(xs) + margin + 1), range(min(ys) - margin, max(ys) + margin + 1)


def shown_places(panel: Panel, figure: Figure) -> tuple[Places, Places]:
    """A panel's columns and rows, less long empty stretches. Panels of the same part are cut down alike."""
    corner = panel.columns.start, panel.rows.start
    busy = {
        cell
        for other in figure.panels
        if isinstance(other, Panel) and (other.columns.start, other.rows.start) == corner
        for cell in other.busy()
    }
    return kept_places(panel.columns, {x for x, _ in busy}), kept_places(panel.rows, {y for _, y in busy})


def kept_places(span: range, busy: set[int], shortest: int = 3) -> Places:
    """`span`, less each stretch of `shortest` or more that is neither at an end nor beside a busy place."""
    if len(span) <= LONGEST_WHOLE:
        return span
    kept = {span[0], span[-1]} | {place + step for place in busy for step in (-1, 0, 1)}
    places: list[int | None] = []
    for is_kept, run in groupby(span, kept.__contains__):
        stretch = list(run)
        places += stretch if is_kept or len(stretch) < shortest else [None]
    return places
