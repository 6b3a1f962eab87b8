"""Which generations of a run are exported."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from retrolife.content import prose
from retrolife.errors import Refusal
from retrolife.formats.life_file.reader import Generation, LifeFile
from retrolife.language import Text
from retrolife.life.board import Board
from retrolife.life.motion import centred_together, preceding, true_places
from retrolife.life.pattern import Placed

_QUICKLY_COUNTED = 1 << 23  # bytes
_FEW_SKIPPED = 64  # beyond this, the index is quicker than reading through


Progress = Callable[[int], None]


class PlacedGeneration(NamedTuple):
    """A generation on the board, and if changes are coloured, the one before it."""

    number: int
    placed: Placed
    before: Placed | None


class GenerationRange:
    """Generations of a run.

    By the headers' numbers. A range may reach past the run's ends. A cut-off generation is left out.
    """

    def __init__(self, life: LifeFile, start: int | None, stop: int | None, every: int = 1) -> None:
        self.life, self.every = life, every
        first, last = life.first(), life.last()
        whole = life.before(last) if last.cut_off else last
        if whole is None:
            raise Refusal(prose("export.none_whole"), name=life.name)

        def find(number: int, otherwise: Generation | None) -> Generation:
            found = life.find(number)
            if chosen := found if found and not found.cut_off else otherwise:
                return chosen
            raise Refusal(
                prose("export.no_such"), name=life.name, number=number, first=first.number, last=whole.number
            )

        is_range = start != stop
        self.first, self.last = first, whole
        if start is not None:
            self.first = find(start, first if is_range and start < first.number else None)
        if stop is not None:
            self.last = find(stop, whole if is_range and stop > whole.number else None)
        if self.last.offset < self.first.offset:
            raise Refusal(
                prose("export.out_of_order"), name=life.name, first=self.first.number, last=self.last.number
            )
        self.is_single = self.first.offset == self.last.offset
        self.reaches_cut = life.cut_off and (stop is None or stop > whole.number)

    @cached_property
    def _ordinals(self) -> range:
        return range(self.life.ordinal(self.first), self.life.ordinal(self.last) + 1, self.every)

    def __len__(self) -> int:
        return 1 if self.is_single else len(self._ordinals)

    def limit_to(self, most: int, what: Text, *, surely: int | None = None) -> None:
        """Refuse more than `most` generations. `surely` fit even at worst, while `most` is still a hope.

        A long file is judged by its headers' numbers first, since counting would take seconds.
        """
        length = self.last.number - self.first.number + 1
        if self.last.offset <= _QUICKLY_COUNTED or length <= most * self.every:
            if len(self) <= most:
                return
            length = self._ordinals.stop - self._ordinals.start
        most = surely or most
        count, every = -(-length // self.every), -(-length // most)
        raise Refusal(
            prose("export.too_many"), name=self.life.name, count=count, what=what, most=most, every=every
        )

    def with_earlier(self) -> Iterator[tuple[Generation | None, Generation]]:
        """Each chosen generation, after the one that precedes it in the file."""
        pairs: Iterator[tuple[Generation | None, Generation]]
        if self.every > _FEW_SKIPPED and not self.is_single:
            chosen = filter(None, map(self.life.nth, self._ordinals))
            pairs = ((self.life.before(generation), generation) for generation in chosen)
        else:
            pairs = islice(self._all(), 0, None, self.every)
        for before, generation in pairs:
            self.life.check(generation)
            yield before, generation

    def scenes(
        self, progress: Progress, *, in_place: bool, changes: bool
    ) -> tuple[list[PlacedGeneration], Board]:
        """The chosen generations in their places, and a board that holds them all."""
        pairs = []
        board = self.life.board
        for before, generation in self.with_earlier():
            board = generation.board_holding(board)
            pairs.append((before.placed.pattern if before and changes else None, generation))
            progress(len(pairs))
        if in_place:
            patterns = (generation.placed.pattern for _, generation in self._all())
            every_place = true_places(Placed(next(patterns)), patterns)
            places = centred_together(list(islice(every_place, 0, None, self.every)), board)
        else:
            places = [generation.as_written(board) for _, generation in pairs]
        scenes = [
            PlacedGeneration(generation.number, placed, None if before is None else preceding(placed, before))
            for (before, generation), placed in zip(pairs, places, strict=False)
        ]
        return scenes, board

    def _all(self) -> Iterator[tuple[Generation | None, Generation]]:
        before = self.life.before(self.first)
        for generation in self.life.onward(self.first.offset):
            yield before, generation
            if generation.offset >= self.last.offset:
                return
            before = generation
