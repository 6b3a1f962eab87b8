"""`new_gen`: one move, on every neighbourhood."""

from retrolife.assignment import boards
from retrolife.assignment.boards import COLUMNS, ROWS
from retrolife.assignment.judges import cases
from retrolife.assignment.judges.failure import (
    Failure,
    board_in,
    expect_unchanged,
    first_failure,
    given,
    showing,
    wrong_board,
)
from retrolife.assignment.judges.filling import dirt_for, not_cleared
from retrolife.assignment.steps import STEP_NAMED
from retrolife.assignment.verdict import words
from retrolife.child.fault import Fault
from retrolife.dialects.runner import Runner
from retrolife.dialects.signature import Rows
from retrolife.language import Text
from retrolife.life.pattern import Cell
from retrolife.marking.faulty_rules import LIFE
from retrolife.marking.reasons import wrong_rule
from retrolife.paper.figure import Figure

_NEW_GEN = STEP_NAMED["new_gen"]


def judge_new_gen(runner: Runner) -> None:
    call = _NEW_GEN.call(runner.dialect)

    def attempt(board: Rows, dirt: Rows | None = None) -> None:
        right = boards.next_generation(board)
        with showing(lambda: given(runner, call, board)):
            reply = runner.call("new_gen", board, dirt=dirt or dirt_for(right))
            try:
                expect_unchanged(runner, call, board, reply)
            except Failure as failure:
                if runner.dialect.returns_boards and reply.value == reply.board:
                    failure.cause = words("same_rows")
                raise
            if board_in(reply.value, runner) != right:
                example = Figure((), call, board=board)
                raise wrong_board(runner, words("wrong_cell"), example, reply.value, right, reply.output)

    if failure := first_failure(runner, cases.moves(), attempt):
        if not (failure.cause or failure.fault):
            failure.cause = not_cleared(runner, _NEW_GEN, attempt) or _other_rule(runner)
        raise failure


def _other_rule(runner: Runner) -> Text | None:
    """What the pupil's moves show, if a cell's fate in them depends on nothing but its neighbours."""
    fates: set[tuple[str, int, str]] = set()
    wrong: set[Cell] = set()
    try:
        for board in cases.neighbourhoods()[3:]:
            got = board_in(runner.call("new_gen", board).value, runner)
            fates |= set(zip("".join(board), boards.neighbour_counts(board), "".join(got), strict=True))
            wrong.update(boards.differences(got, boards.next_generation(board)))
    except (Fault, Failure):
        return None
    if wrong and all(x in (0, COLUMNS - 1) or y in (0, ROWS - 1) for x, y in wrong):
        return words("edge")
    seen = {(cell == "*", count) for cell, count, _ in fates}
    lives = {(cell == "*", count) for cell, count, after in fates if after == "*"}
    if not (wrong and lives) or len(fates) != len(seen):
        return None
    return wrong_rule((LIFE - seen) | lives)
