"""What the teacher set, and the starts on which a program is tried."""

from collections.abc import Sequence
from typing import NamedTuple

from retrolife.assignment.steps import STEP_NAMES
from retrolife.content import prose
from retrolife.errors import Refusal
from retrolife.language import Text, printable
from retrolife.life import catalogue
from retrolife.life.board import NARROW, Board, interior
from retrolife.life.pattern import Pattern
from retrolife.marking.run_file import Start, five_starts

ROOM = interior(NARROW)

BLOCK = Start("block", catalogue.shape("block").pattern)
EDGES = "edges"
# These test the search for a repeat.
REPEATING = (
    # Some of its generations differ only in the first row, only in the last, or by rows added below.
    Start("look-alikes", Pattern.from_picture("*...*.*/.*...../..**.*./...*...")),
    # Its fourth move shifts it, so the repeat shows only after centring.
    Start("shifting-glider", Pattern.from_picture("*.*/.**/.*.")),
    Start("beacon", catalogue.shape("beacon").pattern),
)
_TITLED_HERE = (EDGES, "look-alikes", "shifting-glider")


class Task(NamedTuple):
    starts: tuple[Start, ...] = ()  # the teacher's own, besides ours
    is_program_1: bool = False

    @property
    def steps(self) -> tuple[str, ...]:
        return tuple(step for step in STEP_NAMES if not (self.is_program_1 and step == "start_gen"))

    def all_starts(self, board: Board) -> list[Start]:
        """Ours between them show every rule, ending and edge."""
        ours = [*five_starts(), BLOCK, *REPEATING, _at_the_edges(interior(board))]
        return ours + [start for start in self.starts if start not in ours]

    def title(self, start: Start) -> Text:
        if start in self.starts:
            return Text(printable(start.name), printable(start.name))
        if start.name in _TITLED_HERE:
            return prose(f"trials.starts.{start.name}")
        return catalogue.shape(start.name).title


def _at_the_edges(room: Board) -> Start:
    """A start whose first move reaches every edge of the board."""
    triplets = (
        ((3 + n, 0), (0, 3 + n), (room.columns - 1, 12 + n), (30 + n, room.rows - 1)) for n in range(3)
    )
    return Start(EDGES, Pattern.from_cells(cell for cells in triplets for cell in cells))


def drawable(starts: Sequence[Start]) -> tuple[Start, ...]:
    """The starts, or a Refusal of one that no generator could be given."""
    for name, pattern in starts:
        if not (pattern and ROOM.holds(pattern)):
            raise Refusal(prose("trials.cannot_be_drawn"), name=printable(name), room=ROOM)
    return tuple(starts)
