"""What the check says of a step, and the pictured example that both a task and a failure show."""

from dataclasses import dataclass
from typing import Literal

from retrolife.language import Text

Status = Literal["right", "wrong", "missing", "waiting"]
Side = Literal["top", "bottom", "left", "right"]
Rows = tuple[str, ...]  # of "*" and "."

STEP_NAMES = (
    *("near", "empty_line", "empty_col", "new_gen", "transform"),
    *("out", "period", "evolve", "start_gen"),
)
SOURCE = "source"  # the step that is blamed when the file does not compile or load


@dataclass(frozen=True, slots=True)
class Picture:
    """The part of a board that matters, or some lines of a LIFE file."""

    caption: Text
    rows: Rows  # equally long; any character but "*" and "." is shown as itself
    top: int | None = None  # the number of the first row, as the pupil's language counts; None for a file
    left: int | None = None
    marked: frozenset[tuple[int, int]] = frozenset()  # row and column within `rows`, from 0
    edges: frozenset[Side] = frozenset()  # the sides at which the board itself ends


@dataclass(frozen=True, slots=True)
class Example:
    call: Text  # such as near(0, 0, gen)
    pictures: tuple[Picture, ...]  # what was given; then, if they are cells, what is expected and what came
    expected: Text | None = None  # None where the pictures say it all
    got: Text | None = None
    board: Rows = ()  # the whole of the board that was given


@dataclass(frozen=True, slots=True)
class Verdict:
    step: str
    status: Status
    message: Text
    line: int | None = None  # from 1: the error's line, or else the step's heading
    column: int | None = None
    is_error: bool = False  # an exception, a compiler's error or a limit, rather than a wrong result
    cause: Text | None = None  # only where the evidence shows it
    example: Example | None = None
    life: bytes | None = None  # what a wrong `evolve` wrote
    output: str = ""  # the end of what the failing call printed

    @property
    def explanation(self) -> Text:
        return self.message + " " + self.cause if self.cause else self.message
