"""Tasks 1 to 3 for any size: every shape of N cells, and its fate."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from retrolife.content import prose
from retrolife.errors import Refusal
from retrolife.life.board import NARROW
from retrolife.life.evolution import Ending, evolve
from retrolife.life.neighbours import AROUND
from retrolife.life.pattern import Cell, Pattern

Join = Literal["rook", "king"]
Progress = Callable[[int], None]  # is told how many shapes are done

MOST_CELLS: dict[Join, int] = {"rook": 12, "king": 8}
_MOVES: dict[Join, list[Cell]] = {"rook": [(1, 0), (0, 1), (-1, 0), (0, -1)], "king": AROUND}


class Fate(NamedTuple):
    shape: Pattern  # as it was run
    ending: Ending
    left: Pattern | None  # only when the run ends in a repeat


def every_shape(size: int, join: Join, progress: Progress) -> list[Pattern]:
    """One of each set of turns and reflections."""
    if not 1 <= size <= MOST_CELLS[join]:
        raise Refusal(prose("reports.shapes.out_of_range"), size=size, **MOST_CELLS)
    # A shape is kept with its eight images, each one int, so adding a cell is setting a bit in each.
    stride, reach = size + 2, range(-size, size + 1)
    axes = [(across, down) for across in (1, -1) for down in (stride, -stride)]
    axes += [pair[::-1] for pair in axes]
    centre = size * (stride + 1)
    bits = {
        (x, y): [1 << centre + x * across + y * down for across, down in axes] for x in reach for y in reach
    }
    shapes: list[tuple[tuple[Cell, ...], list[int]]] = [(((0, 0),), bits[0, 0])]
    for _ in range(size - 1):
        grown = {}
        for cells, images in shapes:
            for cell in {(x + dx, y + dy) for x, y in cells for dx, dy in _MOVES[join]}.difference(cells):
                larger = list(map(int.__or__, images, bits[cell]))
                key = min([image >> (image & -image).bit_length() - 1 for image in larger])
                if key not in grown:
                    grown[key] = ((*cells, cell), larger)
            progress(len(grown))
        shapes = list(grown.values())
    return [Pattern.from_cells(cells) for cells, _ in shapes]


def fate_of(shape: Pattern) -> Fate:
    """On the 40x21 board, upright or on its side, whichever runs longer."""
    shape = min(shape.orientations(), key=_order)
    run = evolve(shape, NARROW)
    if run.ending.end in ("width", "height"):  # otherwise turning it could only cut the run short
        turned = evolve(shape.turned(), NARROW)
        run = max(run, turned, key=lambda each: (each.ending.generation, each.ending.first is not None))
    return Fate(run.pattern(0), run.ending, run.last if run.ending.period else None)


def fates_of(shapes: list[Pattern], progress: Progress) -> list[Fate]:
    fates = []
    for shape in shapes:
        fates.append(fate_of(shape))
        progress(len(fates))
    return sorted(fates, key=lambda fate: _order(fate.shape))


def _order(shape: Pattern) -> tuple[int, list[int]]:
    """The flattest first, then the most top-heavy."""
    return shape.height, [-row for row in shape.rows]
