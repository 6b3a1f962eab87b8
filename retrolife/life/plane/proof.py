"""Proving what a generation will do for ever.

A forecast has a core that repeats in place, ships, and the ships that the core sends out each period. A
cell's fate depends on its neighbours alone, so the forecast is true if it is true of every neighbourhood:

- Near the core, the real plane is run beside the forecast until every ship has left the core's box for
  good, and for a whole period more. From then on the same neighbourhoods come round again.
- Elsewhere there are only ships. Those of one velocity are run together for a period. Those of different
  velocities must be on courses that never bring them within reach of each other.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import combinations, product
from math import lcm

from retrolife.life.pattern import Cell
from retrolife.life.plane.box import Box
from retrolife.life.plane.ships import Ship, cells_of, split
from retrolife.life.plane.tiles import MOST_TILES, Plane, Work

_NOTHING = Plane({})
_MOST_SHIP_CELLS = 300_000  # in all the phases of a large spaceship
_LONGEST_WAIT = 512  # generations, or else four periods, for ships to leave the core's box


@dataclass(frozen=True)
class PlaneForecast:
    since: int
    core: list[Plane]  # its phases, from `since` on
    ships: list[Ship]
    sent: list[Ship] = field(default_factory=list)  # by the end of the first period

    @property
    def period(self) -> int:
        return len(self.core)

    def ships_at(self, generation: int) -> list[Ship]:
        delays = range(0, generation - self.since - self.period + 1, self.period) if self.sent else ()
        return self.ships + [
            ship._replace(since=ship.since + delay) for delay in delays for ship in self.sent
        ]

    def matches(self, plane: Plane) -> bool:
        core = self.core[(plane.generation - self.since) % self.period]
        return (
            plane.tiles == core.with_cells(cells_of(self.ships_at(plane.generation), plane.generation)).tiles
        )


def prove(plane: Plane, longest_period: int) -> Work[PlaneForecast | None]:
    """A proved forecast. None means only that nothing could be shown yet."""
    ships, others = yield from split(plane)
    leaving = yield from _leaving(ships, others, plane.generation)
    # What looks like a ship may be the escort of a larger one, so the whole is tried as well.
    for free in (leaving, []) if leaving else ([],):
        forecast = yield from _guess(plane, free, longest_period)
        if forecast and (yield from _comes_true(forecast, plane)):
            return forecast
    return None


def _leaving(ships: list[Ship], others: list[Cell], generation: int) -> Work[list[Ship]]:
    """A ship that is inside the box of the other cells, or on its way there, counts as one of them."""
    if not others:
        return ships
    core = Box.of(others)
    while True:
        leaving = []
        for ship in ships:
            if ship.box(generation).never_meets(core, ship.shift):
                leaving.append(ship)
            else:
                core = Box.around([core, Box.of(ship.cells(generation))])
            yield
        if len(leaving) == len(ships):
            return leaving
        ships = leaving


def _guess(plane: Plane, ships: list[Ship], longest_period: int) -> Work[PlaneForecast | None]:
    """Run all but the ships until it comes back: in place, shifted, or with new ships."""
    since = plane.generation
    core = later = plane.without(_NOTHING.with_cells(cells_of(ships, since)))
    box, population, phases = core.box, core.population, [core]
    if not box:
        return PlaneForecast(since, phases, ships)
    for period in range(1, min(longest_period, 2 * MOST_TILES // len(core.tiles)) + 1):
        later, (count,) = yield from later.leap(1)
        if later.holds(core):
            sent, others = yield from split(later.without(core))
            if not others:
                return PlaneForecast(since, phases, ships, sent)
        elif count == population and count * period <= _MOST_SHIP_CELLS and (moved := later.box):
            across, down = shift = moved.left - box.left, moved.top - box.top
            if moved == box.moved(*shift) and all(
                (x + across, y + down) == cell
                for (x, y), cell in zip(core.cells(), later.cells(), strict=True)
            ):
                whole = Ship(tuple(frozenset(phase.cells()) for phase in phases), shift, since)
                return PlaneForecast(since, [_NOTHING], [*ships, whole])
        phases.append(later)
    return None


def _comes_true(forecast: PlaneForecast, plane: Plane) -> Work[bool]:
    clear = yield from _when_clear(forecast)
    if clear is None:
        return False
    while plane.generation < clear + 2 * forecast.period:
        plane, _ = yield from plane.leap(1)
        if not forecast.matches(plane):
            return False
    fleets = defaultdict(list)
    for ship in forecast.ships_at(plane.generation):
        fleets[ship.velocity].append(ship)
    for fleet in fleets.values():
        if not (yield from _fly_together(fleet, plane.generation)):
            return False
    return (yield from _courses_never_cross(forecast, plane.generation))


def _when_clear(forecast: PlaneForecast) -> Work[int | None]:
    """The generation by which the ships, and the first ones sent, have left the core's box for good."""
    boxes = [ship.box(ship.since) for ship in forecast.sent]
    for phase in forecast.core:
        boxes += filter(None, [phase.box])
        yield
    if not boxes:
        return forecast.since
    core, period = Box.around(boxes), forecast.period
    generation = forecast.since + period
    for ship in forecast.ships + forecast.sent:
        while not ship.box(generation).never_meets(core, ship.shift):
            generation += period
            if generation - forecast.since > max(_LONGEST_WAIT, 4 * period):
                return None
        yield
    return generation


def _fly_together(fleet: list[Ship], generation: int) -> Work[bool]:
    plane = Plane({}, generation).with_cells(cells_of(fleet, generation))
    for _ in range(lcm(*(ship.period for ship in fleet))):
        plane, _counts = yield from plane.leap(1)
        if plane.tiles != _NOTHING.with_cells(cells_of(fleet, plane.generation)).tiles:
            return False
    return True


def _courses_never_cross(forecast: PlaneForecast, generation: int) -> Work[bool]:
    """A stream has ships all along its course, so nothing else may touch that course at any time."""
    ships = [(ship, ship.box(generation)) for ship in forecast.ships]
    streams = [(ship, ship.box(ship.since)) for ship in forecast.sent]
    for count, ((one, box), (other, other_box)) in enumerate(combinations(ships, 2)):
        x, y = (a * other.period - b * one.period for a, b in zip(one.shift, other.shift, strict=True))
        if (x or y) and not box.never_meets(other_box, (x, y)):
            return False
        if not count % 256:
            yield
    for (one, box), (other, other_box) in product(ships + streams, streams):
        back = (-other.shift[0], -other.shift[1])
        if one.velocity != other.velocity and not box.never_meets(other_box, one.shift, back):
            return False
        yield
    return True
