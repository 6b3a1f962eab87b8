"""What takes a whole file to learn: the ending, the populations, the breaks of the rules."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from retrolife.formats.life_file.reader import Generation, LifeFile, Slice
from retrolife.language import Text
from retrolife.life.evolution import Ending
from retrolife.life.verdict import verdict
from retrolife.programs.viewer.breaks import RuleBreaks

_MOST_STOPS = 2048
_PARTED_BAR = 3  # columns; bars this wide have a gap between them
_READ_AT_ONCE = 1 << 18  # bytes; a file this short is surveyed before its first page is shown


class Survey:
    """The run's time line is cut at stops, equally many generations apart. They thin out as it grows."""

    def __init__(self, life: LifeFile) -> None:
        self._life = life
        self.first, self.last = life.first(), life.last()
        self.least_number, self.most_number = sorted((self.first.number, self.last.number))
        self.ending: Ending | None = None
        self.verdict: Text | None = None
        self.cycle_start: Generation | None = None  # the one that the last repeats
        self.peak = 0  # the largest population
        self.share_read = 0.0
        self.breaks = RuleBreaks(life)
        self.done = False
        self._stops: list[int] = []  # offsets
        self._peaks: list[int] = []  # the largest population from each stop to the next
        self._stride = 1
        self._count = 0
        self._steps = self._work()
        while life.size <= _READ_AT_ONCE and not self.done:
            self.advance()

    def advance(self) -> None:
        """A few milliseconds' work."""
        next(self._steps, None)

    def span(self, offset: int) -> tuple[float, float]:
        """Where the stretch of the time line that holds an offset begins and ends, from 0 to 1."""
        share = offset / self._life.size
        if share >= self.share_read or not self._stops:
            return (1.0, 1.0) if offset >= self.last.offset else (share, share)
        stop, length = bisect_right(self._stops, offset), self.share_read / len(self._stops)
        return (stop - 1) * length, stop * length

    def progress(self, offset: int) -> float:
        """0 at the first generation and 1 at the last."""
        start, end = self.span(offset)
        return 1.0 if offset >= self.last.offset else start / max(1 - (end - start), start, 1e-9)

    def generation_at(self, share: float) -> Generation:
        if share >= 1:
            return self.last
        if share >= self.share_read or not self._stops:
            return self._life.at(int(share * self._life.size))
        return self._life.at(self._stops[int(share / self.share_read * len(self._stops))])

    def populations(self, columns: int) -> list[int]:
        """The plot's columns, as far as the file has been read."""
        known, peaks = int(columns * self.share_read), self._peaks
        if known >= len(peaks):
            stops = [(2 * n + 1) * len(peaks) // (2 * known) for n in range(known if peaks else 0)]
            is_parted = known >= _PARTED_BAR * len(peaks)
            return [
                0 if is_parted and stop != before else peaks[stop] for before, stop in pairwise([0, *stops])
            ]
        return [max(peaks[n * len(peaks) // known : (n + 1) * len(peaks) // known]) for n in range(known)]

    def _work(self) -> Iterator[None]:
        life = self._life
        for ending in life.search_ending():
            if ending:
                self.ending, self.verdict = ending, verdict(ending, self.last.placed.pattern)
            yield
        if self.ending and self.ending.period:
            for twin in life.search_twin(self.last):
                if twin:
                    self.cycle_start = twin
                    break
                yield
        for piece in life.slices():
            self._take(piece)
            yield
        while not self.breaks.done:
            self.breaks.advance()
            yield
        self.done = True

    def _take(self, piece: Slice) -> None:
        offsets, numbers, populations, end = piece
        lead = -self._count % self._stride  # these belong to the last stop
        if populations[:lead]:
            self._peaks[-1] = max(self._peaks[-1], *populations[:lead])
        self._stops += offsets[lead :: self._stride]
        self._peaks += (
            max(populations[n : n + self._stride]) for n in range(lead, len(offsets), self._stride)
        )
        self._count += len(offsets)
        while len(self._stops) > _MOST_STOPS:
            self._stops = self._stops[::2]
            self._peaks = [max(self._peaks[n : n + 2]) for n in range(0, len(self._peaks), 2)]
            self._stride *= 2
        self.peak = max([self.peak, *populations])
        self.least_number = min([self.least_number, *numbers])
        self.most_number = max([self.most_number, *numbers])
        self.share_read = end / self._life.size
