"""The two kinds of run that can be compared: a file, and the right run from a start."""

from collections.abc import Iterator
from typing import NamedTuple

from retrolife.formats.life_file.reader import Generation, LifeFile, Packed
from retrolife.language import Text, printable
from retrolife.life.evolution import Run
from retrolife.life.pattern import Pattern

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
    """What `evolve` gives. Its whole length is known from the start."""

    share_known = 1.0

    def __init__(self, run: Run) -> None:
        self.name: Text | str = _RIGHT_RUN + f" {run.board}"
        self.columns, self.known = run.board.columns, len(run)
        self.is_abridged = run.ending.end == "unfinished"
        self._run = run

    def measure(self) -> None:
        pass

    def still(self, ordinal: int) -> Still | None:
        return self._still(ordinal) if ordinal < self.known else None

    def packed(self, stride: int) -> Iterator[Packed]:
        return (Packed(n, n, cells.bit_length(), None) for n, cells in enumerate(self._run.packed))

    def parsed(self, packed: Packed) -> Still:
        return self._still(packed.offset)

    def _still(self, ordinal: int) -> Still:
        pattern = self._run.pattern(ordinal)
        return Still(ordinal, pattern, self._run.board.centred(pattern).left)


Side = FileSide | RightSide
