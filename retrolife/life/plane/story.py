"""How a pattern's story ends: the search for the ending, and the ending in words."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from retrolife.content import prose
from retrolife.errors import Refusal
from retrolife.language import Text, counted
from retrolife.life.pattern import Pattern
from retrolife.life.plane.proof import PlaneForecast, prove
from retrolife.life.plane.tiles import LAST_GENERATION, LEAP, Plane, Work, finished
from retrolife.life.plane.timeline import Timeline
from retrolife.life.verdict import CELLS, GENERATIONS

LONGEST_PERIOD = 4096
MOST_CELLS = 50_000  # of a larger generation no proof is tried

_LOOK_EVERY = 4 * LEAP
_WINDOWS = (LONGEST_PERIOD, 1024, 256, 32)  # generations

_GLIDERS = Text("glider|gliders", "глайдер|глайдера|глайдеров")
_SHIPS = Text("spaceship|spaceships", "корабль|корабля|кораблей")


@dataclass(frozen=True, slots=True)
class Story:
    """A proved ending. For a gun, the ships are those of one period."""

    end: Literal["extinct", "settled", "spaceship", "gun"]
    generation: int | None  # the first from which every cell belongs to what is left; None for a gun
    population: int | None  # in that generation
    period: int  # of what stays in place, or of the lone spaceship
    gliders: int = 0
    spaceships: int = 0  # other than gliders

    @property
    def words(self) -> Text:
        kinds = ((self.gliders, _GLIDERS), (self.spaceships, _SHIPS))
        names = [counted(number, noun) for number, noun in kinds if number]
        ships = Text(" and ".join(name.en for name in names), " и ".join(name.ru for name in names))
        flying = self.gliders + self.spaceships
        if self.end == "extinct":
            words = prose("plane.dies")
        elif self.end == "gun":
            words = prose("plane.gun")
            if flying == 1:
                ships = Text("a glider", "глайдер") if self.gliders else Text("a spaceship", "корабль")
        elif self.end == "spaceship" and not self.generation:
            words = prose("plane.spaceship")
        elif flying:
            words = prose("plane.settles") + (prose("plane.fly") if flying > 1 else prose("plane.flies"))
        elif self.generation:
            words = prose("plane.settles") + (prose("plane.period") if self.period > 1 else ".")
        else:
            words = prose("plane.oscillator") if self.period > 1 else prose("plane.still_life")
        return words.format(
            generation=self.generation,
            cells=counted(self.population or 0, CELLS),
            period=self.period,
            generations=counted(self.period, GENERATIONS),
            ships=ships,
        )


def story_of(pattern: Pattern, most: int = 10_000) -> Text:
    """One sentence, from at most `most` generations."""
    timeline = Timeline(Plane.of(pattern))
    story = finished(search(timeline, most))
    return story.words if story else no_ending(timeline.plane)


def no_ending(plane: Plane) -> Text:
    return prose("plane.unknown", generation=plane.generation, cells=counted(plane.population, CELLS))


def search(timeline: Timeline, most: int = LAST_GENERATION) -> Work[Story | None]:
    """Run on until an ending is proved. The populations only say when a proof is worth trying."""
    next_try = 0
    with suppress(Refusal):  # it has grown too large
        while (generation := timeline.plane.generation) < most:
            yield from timeline.reach(min(most, generation + max(_LOOK_EVERY, generation // 64)))
            plane, populations = timeline.plane, timeline.populations
            if not plane.tiles:
                return Story("extinct", populations.index(0), 0, 1)
            if populations[-1] > MOST_CELLS or plane.generation < min(next_try, most):
                continue
            if rhythm := _rhythm(populations):
                if forecast := (yield from prove(plane, min(max(4 * rhythm, 64), LONGEST_PERIOD))):
                    return (yield from _story(forecast, timeline))
                next_try = plane.generation * 9 // 8 + 2 * rhythm
    return None


def _rhythm(populations: Sequence[int]) -> int | None:
    """The period with which the population has lately risen and fallen."""
    changes = "".join(chr((b - a) % 0x8000) for a, b in pairwise(populations[-2 * LONGEST_PERIOD - 1 :]))
    for window in _WINDOWS:
        lately = changes[-2 * window :]
        if (found := lately.rfind(lately[-window:], 0, -1)) >= 0:
            return len(lately) - window - found
    return None


def _story(forecast: PlaneForecast, timeline: Timeline) -> Work[Story]:
    ships = forecast.sent or forecast.ships
    gliders = sum(ship.is_glider for ship in ships)
    counts = (gliders, len(ships) - gliders)
    if forecast.sent:
        return Story("gun", None, None, forecast.period, *counts)
    generation = yield from _settling(forecast, timeline)
    population = timeline.populations[generation]
    if len(ships) == 1 and not forecast.core[0].tiles:
        return Story("spaceship", generation, population, ships[0].period, *counts)
    return Story("settled", generation, population, forecast.period, *counts)


def _settling(forecast: PlaneForecast, timeline: Timeline) -> Work[int]:
    """The generation after the last one that differs from the forecast run backwards."""
    for plane in reversed(timeline.kept):
        yield
        if not forecast.matches(plane):
            break
    settled = plane.generation
    while plane.generation < forecast.since:
        if not forecast.matches(plane):
            settled = plane.generation + 1
        plane, _ = yield from plane.leap(1)
    return settled
