"""Any generation of a square, forwards or back, and its cycle, in bounded memory."""

from hashlib import blake2b
from typing import NamedTuple

from retrolife.life.square import Square

_MOST_KEPT = 1024  # generations
_MOST_KEPT_CELLS = 400_000_000
_MOST_FINGERPRINTS = 50_000


class Cycle(NamedTuple):
    first: int
    repeat: int  # the generation that equals `first`

    @property
    def period(self) -> int:
        return self.repeat - self.first


class History:
    """Keeps every generation at first, then every second, every fourth and so on; the rest are made again.

    Fingerprints thin out in the same way, so a very late cycle is noticed some steps after it begins.
    """

    def __init__(self, square: Square, start: int) -> None:
        self.square = square
        self.generation = 0
        self.cells = start
        self.cycle: Cycle | None = None
        self._furthest = 0
        self._most_kept = min(_MOST_KEPT, _MOST_KEPT_CELLS // square.size**2)
        self._kept, self._kept_every = [start], 1
        self._seen, self._seen_every = {self._fingerprint(): 0}, 1

    def approach(self, target: int, most_steps: int) -> None:
        """Go to a generation, or as near as that much work allows."""
        for _ in range(most_steps):
            self._leap_towards(target)
            if self.generation == target:
                return
            self.cells = self.square.after(self.cells)
            self.generation += 1
            if self.generation > self._furthest and not self.cycle:
                self._furthest = self.generation
                self._note()

    def _leap_towards(self, target: int) -> None:
        skipped = 0
        if self.cycle and target >= self.cycle.repeat:
            skipped = (target - self.cycle.first) // self.cycle.period * self.cycle.period
        place = min((target - skipped) // self._kept_every, len(self._kept) - 1)
        nearest = place * self._kept_every + skipped
        # A kept generation from before the cycle is not what lies that far on, so nothing is skipped yet.
        if self.cycle and nearest - skipped < self.cycle.first:
            if self.cycle.first <= self.generation <= target:
                self.generation += (target - self.generation) // self.cycle.period * self.cycle.period
                return
            nearest -= skipped
        if not nearest <= self.generation <= target:
            self.generation, self.cells = nearest, self._kept[place]

    def _note(self) -> None:
        if self.generation % self._kept_every == 0:
            self._kept.append(self.cells)
            if len(self._kept) > self._most_kept:
                self._kept, self._kept_every = self._kept[::2], self._kept_every * 2
        fingerprint = self._fingerprint()
        if fingerprint in self._seen:
            self.cycle = Cycle(self._seen[fingerprint], self.generation)
            self._seen.clear()
        elif self.generation % self._seen_every == 0:
            self._seen[fingerprint] = self.generation
            if len(self._seen) > _MOST_FINGERPRINTS:
                self._seen_every *= 2
                self._seen = {mark: at for mark, at in self._seen.items() if at % self._seen_every == 0}

    def _fingerprint(self) -> bytes:
        return blake2b(self.square.as_bytes(self.cells), digest_size=16).digest()
