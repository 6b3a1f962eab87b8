"""What the judges of `new_gen` and `transform` share. In Pascal these fill a board that is not empty."""

from collections.abc import Callable
from functools import partial

from retrolife.assignment.boards import EMPTY, FULL
from retrolife.assignment.judges import cases
from retrolife.assignment.judges.failure import failure_in
from retrolife.assignment.steps import Step
from retrolife.assignment.verdict import words
from retrolife.dialects.runner import Runner
from retrolife.dialects.signature import Rows
from retrolife.language import Text

_OPPOSITE = str.maketrans("*.", ".*")


def dirt_for(right: Rows) -> Rows:
    """A board that is wrong in every cell, so that none may be left as it was."""
    return tuple(row.translate(_OPPOSITE) for row in right)


def not_cleared(runner: Runner, step: Step, attempt: Callable[..., None]) -> Text | None:
    """The cause, if `attempt(board, dirt)` goes right on a clean board and wrong on a full one."""
    boards = cases.neighbourhoods()[:5]
    if runner.dialect.returns_boards or any(failure_in(partial(attempt, dirt=EMPTY), one) for one in boards):
        return None
    if not failure_in(partial(attempt, dirt=FULL), boards[0]):
        return None
    return words("not_cleared", board=runner.dialect.spelt(step.results[0].name))
