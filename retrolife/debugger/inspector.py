"""What the debugger needs of a language."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from types import CodeType, FrameType
from typing import Any, Literal, NamedTuple

Kind = Literal["plain", "turn", "last"]  # a step may begin a loop's turn, or follow its call's last line
Cause = Literal["unknown", "call", "index", "not_kept", "error"]

LONGEST_TEXT = 2000  # characters of a value
LARGEST_GRID = 100  # rows or columns


class Step(NamedTuple):
    """The program as it was before a statement."""

    line: int
    depth: int  # of calls, from 0
    call: int  # the same for all the steps of one call
    code: CodeType
    state: Any  # the Inspector's
    spent: int  # bytes that it had taken by then
    kind: Kind


class Grid(NamedTuple):
    """A value that can be drawn as cells, a character each."""

    rows: list[str]
    top: int  # the index of the first row
    left: int


class Value(NamedTuple):
    text: str  # as the language spells it
    number: int | None = None  # if it can be an index
    grid: Grid | None = None
    is_true: bool | None = None  # as a condition
    content: object = None  # if the text is cut short: it differs when the value does


class NoValue(Exception):
    """Of an expression. The words for each cause are in content/debugger.toml."""

    def __init__(self, cause: Cause, words: str = "") -> None:
        self.cause, self.words = cause, words


class Moment(ABC):
    """The variables at one step. Looking at them changes nothing."""

    routine: str  # none in the main part
    parameters: list[str]

    @abstractmethod
    def variables(self) -> dict[str, Value]:
        """Those in reach, the innermost first."""

    @abstractmethod
    def evaluate(self, expression: str) -> Value:
        """Or NoValue."""


class Inspector(ABC):
    text: str  # the source
    stops: list[int]  # the lines on which statements begin, in order
    is_pascal: bool
    spent = 0  # bytes, roughly, in all the states so far

    @abstractmethod
    def state(self, frame: FrameType, line: int) -> Any:
        """What is kept of a step. It shares all that it can with the step before, and must be quick."""

    def stop_for(self, line: int) -> int:
        """The line on which the statement begins that has failed on this one."""
        return line

    def change_frame(self) -> None:  # noqa: B027
        """A call has begun or ended."""

    @abstractmethod
    def repeats(self, state: Any, earlier: Any) -> bool:
        """Whether nothing has changed between two states in a row."""

    @abstractmethod
    def moment(self, step: Step, frame: FrameType | None) -> Moment:
        """There is a `frame` if the program still stands at this one."""


def text_of(pieces: Iterable[str]) -> str:
    """There may be no end to them."""
    text = ""
    for piece in pieces:
        if len(text := text + piece) >= LONGEST_TEXT:
            return text[: LONGEST_TEXT - 3] + "..."
    return text


def looks_like_board(rows: Sequence[str]) -> bool:
    """Whether some strings are rows of cells, and not a list of words."""
    has_cells = any(len(row) > 2 and not row.strip(".*") for row in rows)
    is_even = len(rows) > 2 and len(set(map(len, rows))) == 1 and len(rows[0]) > 2
    return has_cells or (is_even and not any(row.isalpha() for row in rows))
