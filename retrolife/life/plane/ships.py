"""Finding the spaceships in a generation, and where they will be."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import gcd
from typing import NamedTuple

from retrolife.life.pattern import Cell, Pattern, Placed
from retrolife.life.plane.box import REACH, Box
from retrolife.life.plane.tiles import Plane, Work

_LONGEST_PERIOD = 32
_LARGEST = 400  # cells
_NEAR = [(x, y) for x in range(-REACH, REACH + 1) for y in range(-REACH, REACH + 1) if x or y]


class Ship(NamedTuple):
    """Cells that come back shifted when they are left alone."""

    phases: tuple[frozenset[Cell], ...]
    shift: Cell
    since: int = 0  # the generation of its first phase
    corner: Cell = (0, 0)  # the phases are measured from here

    @property
    def period(self) -> int:
        return len(self.phases)

    @property
    def velocity(self) -> tuple[int, int, int]:
        """Across, down and generations, in lowest terms."""
        common = gcd(*self.shift, self.period)
        return self.shift[0] // common, self.shift[1] // common, self.period // common

    @property
    def is_glider(self) -> bool:
        return len(self.phases[0]) == 5

    def cells(self, generation: int) -> list[Cell]:
        laps, phase = divmod(generation - self.since, self.period)
        left, top = self.corner[0] + laps * self.shift[0], self.corner[1] + laps * self.shift[1]
        return [(left + x, top + y) for x, y in self.phases[phase]]

    def box(self, generation: int) -> Box:
        """A box that holds it from this generation on, if the box glides at the ship's velocity."""
        lap = Box.around(Box.of(self.cells(generation + n)) for n in range(self.period))
        return Box.around([lap, lap.moved(-self.shift[0], -self.shift[1])])


def cells_of(ships: Iterable[Ship], generation: int) -> Iterator[Cell]:
    return (cell for ship in ships for cell in ship.cells(generation))


def split(plane: Plane) -> Work[tuple[list[Ship], list[Cell]]]:
    """The groups of cells that would be spaceships if they were alone, and all the other cells."""
    unseen, ships, others = set(plane.cells()), [], []
    while unseen:
        group = [unseen.pop()]
        for count, (x, y) in enumerate(group):
            near = unseen.intersection([(x + across, y + down) for across, down in _NEAR])
            unseen -= near
            group += near
            if not count % 256:
                yield
        placed = Placed.from_cells(group) if len(group) <= _LARGEST else None
        if placed and (ship := _as_ship(placed.pattern)):
            ships.append(ship._replace(since=plane.generation, corner=(placed.left, placed.top)))
        else:
            others += group
    return ships, others


@lru_cache(1024)
def _as_ship(pattern: Pattern) -> Ship | None:
    lap = [Placed(pattern)]
    while len(lap) <= _LONGEST_PERIOD and (following := lap[-1].stepped()).pattern:
        if following.pattern == pattern:
            shift = (following.left, following.top)
            return Ship(tuple(phase.cells() for phase in lap), shift) if any(shift) else None
        lap.append(following)
    return None
