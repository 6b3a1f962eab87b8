"""Going to any generation, forwards or back, in bounded memory."""

from array import array

from retrolife.life.plane.tiles import LEAP, MOST_TILES, Plane, Work

_MOST_KEPT = 256


class Timeline:
    """A run of which evenly spaced generations are kept, twice as far apart when room runs out."""

    def __init__(self, start: Plane) -> None:
        self.plane = start  # the generation reached
        self.populations = array("I", [start.population])  # of every generation so far
        self.kept = [start]
        self._spacing = LEAP

    def reach(self, generation: int) -> Work[None]:
        """The work may be dropped at any point."""
        nearest = self.kept[min(generation // self._spacing, len(self.kept) - 1)]
        if not nearest.generation <= self.plane.generation <= generation:
            self.plane = nearest
        while (now := self.plane.generation) < generation:
            self.plane, populations = yield from self.plane.leap(min(LEAP - now % LEAP, generation - now))
            self.populations.extend(populations[len(self.populations) - now - 1 :])
            if self.plane.generation == len(self.kept) * self._spacing:
                self._keep()

    def _keep(self) -> None:
        self.kept.append(self.plane)
        while len(self.kept) > _MOST_KEPT or sum(len(plane.tiles) for plane in self.kept[1:]) > MOST_TILES:
            self.kept = self.kept[::2]
            self._spacing *= 2
