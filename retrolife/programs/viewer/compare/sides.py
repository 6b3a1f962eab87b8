"""The two kinds of run that can be compared: a file, and the right run from a start."""

from collections.abc import Iterator
from functools import lru_cache
from hashlib import blake2b
from itertools import count
from typing import NamedTuple

from retrolife.formats.life_file.reader import Generation, LifeFile, Packed
from retrolife.language import Text, printable
from retrolife.life.board import Board
from retrolife.life.evolution import limit_reached
from retrolife.life.pattern import Pattern, Placed

LONGEST_RIGHT_RUN = 500_000
_KEPT_EVERY = 16  # generations; the rest are made again
_ROWS_A_STEP = 2000
_RIGHT_RUN = Text("the right run", "верная запись")


class Still(NamedTuple):
    """One generation of either kind of run."""

    number: int
    pattern: Pattern
    left: int
    damage: tuple[str, ...] = ()  # its text, if its cells cannot be trusted
    cut_off: bool = False


def _still(generation: Generation) -> Still:
    placed, damage = generation.placed, generation.lines[1:] if generation.flaw else ()
    return Still(generation.number, placed.pattern, placed.left, damage, generation.cut_off)


class FileSide:
    """A generation is asked for by its ordinal, which `measure` must have reached."""

    is_abridged = False

    def __init__(self, life: LifeFile, name: Text | str) -> None:
        self.name = printable(name) if isinstance(name, str) else name
        self.columns = life.layout.columns
        self._life = life
        self._steps = life.search_length()
        self._near: dict[int, Generation] = {}

    @property
    def known(self) -> int:
        """How many generations are known to be there."""
        return next(self._life.search_length())[0]

    @property
    def share_known(self) -> float:
        return next(self._life.search_length())[1]

    def measure(self) -> None:
        """A few milliseconds' work towards the length."""
        next(self._steps, None)

    def still(self, ordinal: int) -> Still | None:
        life, near = self._life, self._near
        if ordinal in near:
            return _still(near[ordinal])
        if ordinal - 1 in near:
            found = life.after(near[ordinal - 1])
        else:
            found = life.before(near[ordinal + 1]) if ordinal + 1 in near else life.nth(ordinal)
        if not found:
            return None
        self._near = {at: kept for at, kept in near.items() if abs(at - ordinal) < 3} | {ordinal: found}
        return _still(found)

    def packed(self, stride: int) -> Iterator[Packed]:
        return self._life.packed(stride)

    def parsed(self, packed: Packed) -> Still:
        return _still(self._life.at(packed.offset))


class RightSide:
    """What `evolve` gives, but worked out a little at a time, and kept in part."""

    def __init__(self, start: Pattern, board: Board) -> None:
        self.name: Text | str = _RIGHT_RUN + f" {board}"
        self.columns = board.columns
        self.known, self.share_known = 0, 0.0
        self.is_abridged = False  # it goes on past LONGEST_RIGHT_RUN
        self._board = board
        self._kept: list[Pattern] = []
        self._steps = self._run(start)
        self._pattern = lru_cache(maxsize=2 * _KEPT_EVERY)(self._made_again)

    def measure(self) -> None:
        rows = 0
        for pattern in self._steps:
            if (rows := rows + pattern.height + 10) > _ROWS_A_STEP:
                return
        self.share_known = 1.0

    def still(self, ordinal: int) -> Still | None:
        while ordinal >= self.known and self.share_known < 1:
            self.measure()
        if ordinal >= self.known:
            return None
        pattern = self._pattern(ordinal)
        return Still(ordinal, pattern, self._board.centred(pattern).left)

    def packed(self, stride: int) -> Iterator[Packed]:
        for ordinal in count():
            if not (still := self.still(ordinal)):
                return
            yield Packed(ordinal, ordinal, still.pattern.height * self.columns, None)

    def parsed(self, packed: Packed) -> Still:
        pattern = self._pattern(packed.offset)
        return Still(packed.number, pattern, self._board.centred(pattern).left)

    def _made_again(self, ordinal: int) -> Pattern:
        if ordinal % _KEPT_EVERY:
            return Placed(self._pattern(ordinal - 1)).stepped().pattern
        return self._kept[ordinal // _KEPT_EVERY]

    def _run(self, pattern: Pattern) -> Iterator[Pattern]:
        seen: set[bytes] = set()
        while pattern:
            if self.known == LONGEST_RIGHT_RUN:
                self.is_abridged = True
                return
            if not self.known % _KEPT_EVERY:
                self._kept.append(pattern)
            self.known += 1
            yield pattern
            fingerprint = blake2b(repr(pattern.rows).encode(), digest_size=15).digest()
            if fingerprint in seen or limit_reached(pattern.width, pattern.height, self._board):
                return
            seen.add(fingerprint)
            pattern = Placed(pattern).stepped().pattern


Side = FileSide | RightSide
