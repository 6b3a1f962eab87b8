"""`near`: every neighbourhood is tried, and a wrong count is matched against the known ways to miscount."""

from contextlib import suppress
from functools import partial

from retrolife.assignment.boards import COLUMNS, EVERY_CELL, ROWS, board_of, live_cells, neighbour_counts
from retrolife.assignment.judges import cases
from retrolife.assignment.judges.places import Mistakes, matching, never_seen, wrong_answer
from retrolife.assignment.steps import STEP_NAMED
from retrolife.assignment.verdict import words
from retrolife.child.fault import Fault
from retrolife.dialects.runner import Runner
from retrolife.dialects.signature import Rows
from retrolife.life.neighbours import AROUND
from retrolife.marking.reasons import miscounts

_NEAR = STEP_NAMED["near"]


def judge_near(runner: Runner) -> None:
    if failure := wrong_answer(runner, _NEAR, cases.neighbourhoods(), neighbour_counts):
        if not failure.fault:
            failure.cause = failure.cause or matching(
                runner, _NEAR, cases.neighbourhoods()[3:6], _mistakes(runner)
            )
        elif failure.fault.kind == "index" and _is_right_inside(runner):
            failure.cause = words("off_the_board")
        raise failure


def _mistakes(runner: Runner) -> Mistakes:
    for cause, around in miscounts():
        yield cause, partial(neighbour_counts, around=around)
    yield words("dead"), lambda board: neighbour_counts(board_of(set(EVERY_CELL) - set(live_cells(board))))
    if runner.dialect.wraps_negative_indices:
        for left, top in ((-1, -1), (0, -1), (-1, 0)):
            yield words("wraps"), partial(_wrapped, range(left, COLUMNS), range(top, ROWS))
    yield words("torus"), partial(_wrapped, range(-1, COLUMNS + 1), range(-1, ROWS + 1))
    for row in (0, ROWS - 1):
        yield never_seen(runner, "row", row), partial(_blind_to, None, row)
    for column in (0, COLUMNS - 1):
        yield never_seen(runner, "column", column), partial(_blind_to, column, None)


def _wrapped(columns: range, rows: range, board: Rows) -> list[int]:
    """The counts, if these columns and rows are looked at, and those beyond an edge come round again."""
    around = ([(x + right, y + down) for right, down in AROUND] for x, y in EVERY_CELL)
    return [
        sum(x in columns and y in rows and board[y % ROWS][x % COLUMNS] == "*" for x, y in cells)
        for cells in around
    ]


def _blind_to(column: int | None, row: int | None, board: Rows) -> list[int]:
    return neighbour_counts(board_of((x, y) for x, y in live_cells(board) if x != column and y != row))


def _is_right_inside(runner: Runner) -> bool:
    board = cases.neighbourhoods()[3]
    counts = neighbour_counts(board)
    inside = [(1, 1), (COLUMNS - 2, 1), (1, ROWS - 2), (COLUMNS - 2, ROWS - 2), (17, 9)]
    with suppress(Fault):
        return all(runner.call("near", board, (y, x)).value == [counts[y * COLUMNS + x]] for x, y in inside)
    return False
