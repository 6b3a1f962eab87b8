"""`near`, `empty_line` and `empty_col`: the steps that are asked about every place of a board at once."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from retrolife.assignment.boards import (
    ROWS,
    board_of,
    cells_at,
    every_cell,
    live_cells,
    neighbour_counts,
    opposite,
    size_of,
)
from retrolife.assignment.case import Case
from retrolife.assignment.examples import called, plain
from retrolife.assignment.judges import cases
from retrolife.assignment.judges.failure import (
    Failure,
    expect_unchanged,
    failure_in,
    failure_of,
    on_smallest_board,
    parts,
    said,
    showing,
    trying,
    wrong_value,
)
from retrolife.assignment.verdict import words
from retrolife.child.fault import Fault
from retrolife.dialects.runner import Runner
from retrolife.dialects.signature import Rows, Signature
from retrolife.language import Text
from retrolife.life.neighbours import AROUND
from retrolife.marking.reasons import miscounts
from retrolife.paper.figure import GIVEN, Figure

_ACROSS = {"row": "column", "column": "row"}
_SCATTERED = ((4, 1), (7, 2), (3, 9))  # in the square where both indices fit
Answers = Callable[[Rows], Sequence[int]]  # for every place on a board
Mistakes = Iterable[tuple[Text, Answers]]


def judge_near(runner: Runner) -> None:
    step, boards = runner.step("near"), cases.neighbourhoods(runner.board)
    if failure := _wrong_answer(runner, step, boards, neighbour_counts):
        if not failure.fault:
            failure.cause = failure.cause or _matching(runner, step, boards[3:6], _miscounts(runner))
            if failure.example and failure.example.got == plain(0, runner.dialect):
                failure.symptom = "no-neighbours"
        elif failure.fault.kind == "index" and _is_right_inside(runner):
            failure.cause = words("off_the_board")
        raise failure


def _miscounts(runner: Runner) -> Mistakes:
    size = runner.board
    for cause, around in miscounts():
        yield cause, partial(neighbour_counts, around=around)
    yield words("dead"), lambda board: neighbour_counts(opposite(board))
    if runner.dialect.wraps_negative_indices:
        for left, top in ((-1, -1), (0, -1), (-1, 0)):
            yield words("wraps"), partial(_wrapped, range(left, size.columns), range(top, ROWS))
    yield words("torus"), partial(_wrapped, range(-1, size.columns + 1), range(-1, ROWS + 1))
    for row in (0, ROWS - 1):
        yield _never_seen(runner, "row", row), partial(_blind_to, None, row)
    for column in (0, size.columns - 1):
        yield _never_seen(runner, "column", column), partial(_blind_to, column, None)


def _wrapped(columns: range, rows: range, board: Rows) -> list[int]:
    """The counts, if these columns and rows are looked at, and those beyond an edge come round again."""
    size = size_of(board)
    around = ([(x + right, y + down) for right, down in AROUND] for x, y in every_cell(size))
    return [
        sum(x in columns and y in rows and board[y % ROWS][x % size.columns] == "*" for x, y in cells)
        for cells in around
    ]


def _blind_to(column: int | None, row: int | None, board: Rows) -> list[int]:
    seen = ((x, y) for x, y in live_cells(board) if x != column and y != row)
    return neighbour_counts(board_of(seen, size_of(board)))


def _is_right_inside(runner: Runner) -> bool:
    board, columns = cases.neighbourhoods(runner.board)[3], runner.board.columns
    counts = neighbour_counts(board)
    inside = [(1, 1), (columns - 2, 1), (1, ROWS - 2), (columns - 2, ROWS - 2), (17, 9)]
    with suppress(Fault):
        return all(runner.call("near", board, (y, x)).value == [counts[y * columns + x]] for x, y in inside)
    return False


def judge_empty(runner: Runner, name: str) -> None:
    step = runner.step(name)
    kind = step.numbers[0].kind
    if failure := _wrong_answer(runner, step, cases.lines(runner.board), partial(_seeing, kind, slice(None))):
        if _is_swapped(runner, name, kind, failure):
            failure.cause = said(words("swapped"), runner)
        elif not (failure.fault or failure.cause):
            failure.cause = _matching(
                runner, step, list(cases.lines(runner.board)), _oversights(runner, kind)
            )
        raise failure


def _lines(kind: str, board: Rows) -> Sequence[str]:
    return board if kind == "row" else list(map("".join, zip(*board, strict=True)))


def _seeing(kind: str, part: slice, board: Rows) -> list[bool]:
    """The answers of one who sees just this part of each line."""
    return ["*" not in line[part] for line in _lines(kind, board)]


def _oversights(runner: Runner, kind: str) -> Mistakes:
    last = (runner.board.columns if kind == "row" else ROWS) - 1
    yield words("inverted"), lambda board: ["*" in line for line in _lines(kind, board)]
    yield words("first_only"), partial(_seeing, kind, slice(1))
    yield words("last_only"), partial(_seeing, kind, slice(-1, None))
    yield _never_seen(runner, _ACROSS[kind], 0), partial(_seeing, kind, slice(1, None))
    if kind == "row":  # its loop may take the board's height for its width
        numbers = f"{ROWS + runner.dialect.first}-{last + runner.dialect.first}"
        yield words("columns_unseen", number=numbers), partial(_seeing, kind, slice(ROWS))
    yield _never_seen(runner, _ACROSS[kind], last), partial(_seeing, kind, slice(last))


def _is_swapped(runner: Runner, name: str, kind: str, failure: Failure) -> bool:
    """Whether it answers for the other kind of line."""
    if failure.fault and failure.fault.kind != "index":
        return False
    board = board_of(_SCATTERED, runner.board)
    other = _seeing(_ACROSS[kind], slice(None), board)

    def answers_so(*indices: int) -> bool:
        return all(runner.call(name, board, [index]).value == [other[index]] for index in indices)

    with suppress(Fault):
        if kind == "column":
            return answers_so(1, 2, 9, 4, 7, 3)
        if answers_so(4, 7, 3):
            try:
                return answers_so(1, 0)
            except Fault as fault:  # it went down an empty column, past the last row
                return fault.kind == "index"
    return False


def _wrong_answer(runner: Runner, step: Signature, boards: Iterable[Rows], right: Answers) -> Failure | None:
    """The first, on the smallest board that still gives it."""
    places = step.places

    def example(board: Rows, index: int) -> Figure:
        live, marked = live_cells(board), cells_at(step, places[index])
        nearest = [(x, y) for x, y in marked if any(x == column or y == row for column, row in live)]
        in_view = nearest if 0 < len(nearest) < len(marked) else marked[:1]
        shown = parts(runner, live + in_view, (GIVEN, board), marked=marked)
        call = called(step, runner.dialect, *places[index])
        return Figure(shown, call, plain(right(board)[index], runner.dialect), board=board)

    def attempt(index: int, board: Rows) -> None:
        with trying(Case(step.name, board, places[index])), showing(lambda: example(board, index)):
            reply = runner.call(step.name, board, places[index])
            expect_unchanged(runner, called(step, runner.dialect, *places[index]), board, reply)
            if reply.value != [right(board)[index]]:
                raise wrong_value(runner, step.name, example(board, index), _at(reply.value, 0), reply.output)

    for board in boards:
        try:
            reply = runner.call(step.name, board)
        except Fault as fault:
            suspects = [min(max(fault.done, 0), len(places) - 1)]
            failure = failure_of(fault, example(board, suspects[0]))
        else:
            answers = list(right(board))
            if reply.board not in (board, list(board)):
                suspects = list(range(len(places)))
            elif reply.value[: len(answers)] != answers:
                suspects = [next(at for at, answer in enumerate(answers) if _at(reply.value, at) != answer)]
            else:
                continue
            first = suspects[0]
            failure = wrong_value(runner, step.name, example(board, first), _at(reply.value, first))
        failure.case = Case(step.name, board, places[suspects[0]])
        if failure.fault and failure.fault.is_costly:
            return failure
        for index in suspects:
            if alone := failure_in(partial(attempt, index), board):
                return on_smallest_board(runner, board, partial(attempt, index), alone)
        return failure
    return None


def _at(values: list[Any], index: int) -> Any:
    return values[index] if index < len(values) else None


def _matching(runner: Runner, step: Signature, boards: Sequence[Rows], mistakes: Mistakes) -> Text | None:
    """The mistake that gives every one of the pupil's answers on these boards."""
    with suppress(Fault):
        answers = [runner.call(step.name, board).value for board in boards]
        for cause, answer in mistakes:
            if all(answer(board) == theirs for board, theirs in zip(boards, answers, strict=True)):
                return cause
    return None


def _never_seen(runner: Runner, line: str, index: int) -> Text:
    """That the cells of a "row" or a "column" are not."""
    return words(f"{line}_unseen", number=index + runner.dialect.first)
