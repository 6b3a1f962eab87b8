"""One call of a step, with all that is needed to make it again."""

from typing import NamedTuple

from retrolife.assignment.boards import Centred
from retrolife.dialects.runner import Runner
from retrolife.dialects.signature import Rows


class Case(NamedTuple):
    step: str
    board: Rows = ()
    numbers: tuple[int, ...] = ()
    dirt: Rows = ()  # what a board that is to be filled holds on the way in
    written: tuple[Centred, ...] = ()  # the generations that `out` has put in LIFE before it
    keys: tuple[str, ...] = ()  # that are pressed for it
    expected: Rows = ()  # the board that it should give, if it gives one

    def prepare(self, runner: Runner) -> None:
        runner.clear_life()
        for count, generation in enumerate(self.written):
            runner.call("out", generation.rows, (generation.i1, generation.h, count))
        if runner.step(self.step).needs == "own-life":
            runner.forget()
