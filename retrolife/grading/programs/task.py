"""What the teacher set."""

from collections.abc import Sequence
from typing import NamedTuple

from retrolife.assignment.steps import STEP_NAMES
from retrolife.content import prose
from retrolife.errors import Refusal
from retrolife.language import printable
from retrolife.life.board import NARROW, Board
from retrolife.marking.run_file import Start

ROOM = Board(NARROW.columns - 2, NARROW.rows - 2)  # where the generator's cursor goes


class Task(NamedTuple):
    starts: tuple[Start, ...] = ()  # the teacher's own, besides ours
    is_program_1: bool = False

    @property
    def steps(self) -> tuple[str, ...]:
        return tuple(step for step in STEP_NAMES if not (self.is_program_1 and step == "start_gen"))


def drawable(starts: Sequence[Start]) -> tuple[Start, ...]:
    """The starts, or a Refusal of one that no generator could be given."""
    for name, pattern in starts:
        if not (pattern and ROOM.holds(pattern)):
            raise Refusal(prose("trials.cannot_be_drawn"), name=printable(name), room=ROOM)
    return tuple(starts)
