"""The place in two runs that are shown in step."""

from collections.abc import Iterator

from retrolife.programs.viewer.compare.differences import Differences, Pair
from retrolife.programs.viewer.compare.sides import Side
from retrolife.ui.frames import Area
from retrolife.ui.player import Player

_STEPS_AT_ONCE = 8  # short runs are compared before they are shown


class ComparedRuns(Player):
    def __init__(self, one: Side, other: Side) -> None:
        super().__init__(rate=8)
        self.sides = one, other
        self.differences = Differences(one, other)
        first = self.differences.pair(0)
        assert first, "a run has a generation"
        self.pair: Pair = first
        self.first_number = first.number
        self.zoom: int | None = None  # None: the largest that holds the two colonies
        self.fitted: int | None = None  # it only shrinks from step to step, so that the picture stays calm
        self.pan_right = self.pan_down = 0
        self.track = Area()
        self._awaits_first = True  # until the user moves, the first difference is shown once it is found
        for _ in range(_STEPS_AT_ONCE):
            self.work()

    @property
    def is_measured(self) -> bool:
        return all(side.share_known == 1 for side in self.sides)

    @property
    def last(self) -> int:
        """The last ordinal of the longer run; an estimate until `is_measured`."""
        lengths = (side.known / (side.share_known or 1) for side in self.sides)
        longest = self.sides[1].known if self.sides[1].is_abridged else round(max(lengths))
        return max(longest - 1, self.pair.ordinal, self.differences.reached)

    def has_work(self) -> bool:
        return not (self.differences.done and self.is_measured)

    def work(self) -> None:
        """The first difference comes first, then the lengths, then the other differences."""
        differences = self.differences
        if not differences.done and (differences.first is None or self.is_measured):
            differences.advance()
        else:
            for side in self.sides:
                side.measure()
        if self._awaits_first and differences.first is not None:
            self.go(differences.first)

    def reach(self, ordinal: int | None) -> Iterator[int | None]:
        """Measure the runs as far as an ordinal, or to the end, in steps. The last gives where to go."""
        for side in self.sides:
            while side.share_known < 1 and (ordinal is None or side.known <= ordinal):
                side.measure()
                yield None
        yield self.last if ordinal is None else min(ordinal, self.last)

    def go(self, ordinal: int) -> None:
        if self._show(ordinal):
            self.fitted, self.pan_right, self.pan_down = None, 0, 0

    def move(self, generations: int) -> bool:
        return self._show(self.pair.ordinal + generations)

    def toggle(self, now: int) -> None:
        """At the end it starts over."""
        if not self.playing and not self.differences.pair(self.pair.ordinal + 1):
            self.go(0)
        super().toggle(now)

    def play_frame(self, generations: int) -> None:
        if not self.move(generations):
            self.pause()

    def _show(self, ordinal: int) -> bool:
        pair = self.differences.pair(ordinal) if ordinal >= 0 else None
        self.pair, self._awaits_first = pair or self.pair, False
        return bool(pair)
