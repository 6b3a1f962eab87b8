"""What the judges of `near`, `empty_line` and `empty_col` share: each is asked about every place at once."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from retrolife.assignment.boards import cells_at, live_cells
from retrolife.assignment.examples import plain
from retrolife.assignment.judges.failure import (
    Failure,
    expect_unchanged,
    failure_in,
    failure_of,
    on_smallest_board,
    parts,
    showing,
    wrong_value,
)
from retrolife.assignment.steps import Step
from retrolife.assignment.verdict import words
from retrolife.child.fault import Fault
from retrolife.dialects.runner import Runner
from retrolife.dialects.signature import Rows
from retrolife.language import Text
from retrolife.paper.figure import GIVEN, Figure

Answers = Callable[[Rows], Sequence[int]]  # for every place on a board
Mistakes = Iterable[tuple[Text, Answers]]

_LINES = {"row": Text("row", "строке"), "column": Text("column", "столбце")}


def wrong_answer(runner: Runner, step: Step, boards: Iterable[Rows], right: Answers) -> Failure | None:
    """The first, on the smallest board that still gives it."""
    places = step.places

    def example(board: Rows, index: int) -> Figure:
        live, marked = live_cells(board), cells_at(step, places[index])
        nearest = [(x, y) for x, y in marked if any(x == column or y == row for column, row in live)]
        in_view = nearest if 0 < len(nearest) < len(marked) else marked[:1]
        shown = parts(runner, live + in_view, (GIVEN, board), marked=marked)
        call = step.call(runner.dialect, *places[index])
        return Figure(shown, call, plain(right(board)[index], runner.dialect), board=board)

    def attempt(index: int, board: Rows) -> None:
        with showing(lambda: example(board, index)):
            reply = runner.call(step.name, board, places[index])
        expect_unchanged(runner, step.call(runner.dialect, *places[index]), board, reply)
        if reply.value != [right(board)[index]]:
            raise wrong_value(runner, step.name, example(board, index), _at(reply.value, 0), reply.output)

    for board in boards:
        try:
            reply = runner.call(step.name, board)
        except Fault as fault:
            suspects = [min(max(fault.done, 0), len(places) - 1)]
            failure = failure_of(fault, example(board, suspects[0]))
            if fault.is_costly:
                return failure
        else:
            answers = list(right(board))
            if reply.board not in (board, list(board)):
                suspects = list(range(len(places)))
            elif reply.value[: len(answers)] != answers:
                suspects = [next(at for at, answer in enumerate(answers) if _at(reply.value, at) != answer)]
            else:
                continue
            failure = wrong_value(
                runner, step.name, example(board, suspects[0]), _at(reply.value, suspects[0])
            )
        for index in suspects:
            if alone := failure_in(partial(attempt, index), board):
                return on_smallest_board(runner, board, partial(attempt, index), alone)
        return failure
    return None


def _at(values: list[Any], index: int) -> Any:
    return values[index] if index < len(values) else None


def matching(runner: Runner, step: Step, boards: Sequence[Rows], mistakes: Mistakes) -> Text | None:
    """The mistake that gives every one of the pupil's answers on these boards."""
    with suppress(Fault):
        answers = [runner.call(step.name, board).value for board in boards]
        for cause, answer in mistakes:
            if all(answer(board) == theirs for board, theirs in zip(boards, answers, strict=True)):
                return cause
    return None


def never_seen(runner: Runner, line: str, index: int) -> Text:
    """That the cells of a "row" or a "column" are not."""
    return words("line_unseen", line=_LINES[line], number=index + runner.dialect.first)
