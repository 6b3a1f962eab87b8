"""The places in a run where something is amiss, found in the background and kept in bounded memory."""

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import islice

from retrolife.formats.life_file.reader import Packed

_MOST_STRETCHES = 512
_STEP = 200_000  # bytes' worth of work: a few milliseconds
_NEAR = 32  # generations


def stride_for(columns: int) -> int:
    """With rows this far apart, two packed colonies are the same shape only if `shape` says so."""
    return 2 * columns + 4


def empty_end(cells: int) -> int:
    """How many bits follow the last live cell."""
    return max((cells & -cells).bit_length() - 1, 0)


def shape(cells: int) -> int:
    return cells >> empty_end(cells)


def work(generation: Packed, *, parsed: bool) -> int:
    return 8 * generation.size + 8000 if parsed else generation.size + 150


class Findings(ABC):
    """Places are numbers that grow along the run. Among very many, near ones merge into stretches."""

    def __init__(self) -> None:
        self.count = 0
        self.stretches: list[tuple[int, int]] = []  # the first and the last place of each
        self.reached = -1  # the last place looked at
        self.done = False
        self._gap = 0  # places no further apart than this share a stretch
        self._steps = self._scan()

    @abstractmethod
    def _scan(self) -> Iterator[tuple[int, bool, int]]:
        """Every place in order, whether it is amiss, and the `work` that it took."""

    @abstractmethod
    def _walk(self, place: int, way: int) -> Iterator[tuple[int, bool]]:
        """The places after one, or before it if `way` is negative, and whether each is amiss."""

    @property
    def first(self) -> int | None:
        return self.stretches[0][0] if self.stretches else None

    def advance(self) -> None:
        """A few milliseconds' work."""
        spent = 0
        for self.reached, is_amiss, cost in self._steps:  # noqa: B020
            if is_amiss:
                self.count += 1
                self._add(self.reached, self.reached)
            if (spent := spent + cost) >= _STEP:
                break
        else:
            self.done = True
        while len(self.stretches) > _MOST_STRETCHES:
            earlier, self.stretches, self._gap = self.stretches, [], 2 * self._gap + 1
            for stretch in earlier:
                self._add(*stretch)

    def search(self, place: int, way: int) -> Iterator[int | None]:
        """The nearest finding after a place or before it, in steps that give None until it is found."""
        if not self.done:  # it may be close by, where the scan has yet to come
            yield from (
                near if is_amiss else None for near, is_amiss in islice(self._walk(place, way), _NEAR)
            )
        while not self.done and (self.reached < place or (way > 0 and not self._stretch(place, way))):
            self.advance()
            yield None
        if stretch := self._stretch(place, way):
            if stretch[0] <= place <= stretch[1]:
                yield from (near if is_amiss else None for near, is_amiss in self._walk(place, way))
            else:
                yield stretch[way < 0]

    def _stretch(self, place: int, way: int) -> tuple[int, int] | None:
        if way > 0:
            index = bisect_right(self.stretches, place, key=lambda stretch: stretch[1])
        else:
            index = bisect_left(self.stretches, place, key=lambda stretch: stretch[0]) - 1
        return self.stretches[index] if 0 <= index < len(self.stretches) else None

    def _add(self, first: int, last: int) -> None:
        if self.stretches and first - self.stretches[-1][1] <= self._gap:
            first = self.stretches.pop()[0]
        self.stretches.append((first, last))
