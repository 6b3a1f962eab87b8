"""`new_gen` and `transform`: the steps that fill a board, which in Pascal arrives wrong in every cell."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from retrolife.assignment import boards
from retrolife.assignment.boards import (
    EXTINCT,
    ROWS,
    TOO_TALL,
    TOO_WIDE,
    Centred,
    live_cells,
)
from retrolife.assignment.case import Case
from retrolife.assignment.examples import measures
from retrolife.assignment.judges import cases
from retrolife.assignment.judges.failure import (
    Failure,
    board_in,
    described,
    expect_unchanged,
    failure_in,
    first_failure,
    given,
    said,
    showing,
    trying,
    wrong_board,
    wrong_value,
)
from retrolife.assignment.steps import STEP_NAMED, Step
from retrolife.assignment.verdict import words
from retrolife.child.fault import Fault
from retrolife.dialects.runner import Runner
from retrolife.dialects.signature import Rows
from retrolife.language import Text, joined
from retrolife.life.pattern import Cell
from retrolife.marking.faulty_rules import LIFE, NO_BIRTHS
from retrolife.marking.reasons import wrong_rule
from retrolife.paper.figure import Figure

_NEW_GEN = STEP_NAMED["new_gen"]
_TRANSFORM = STEP_NAMED["transform"]
_NAMES = {result.name.python: result.name for result in _TRANSFORM.results}
_DIED_OUT = Text("{sign_end} = 1", "{sign_end} = 1")


def judge_new_gen(runner: Runner) -> None:
    call = _NEW_GEN.call(runner.dialect)

    def attempt(board: Rows, dirt: Rows | None = None) -> None:
        right = boards.next_generation(board)
        case = Case("new_gen", board, dirt=dirt or boards.opposite(right), expected=right)
        with trying(case), showing(lambda: given(runner, call, board)):
            reply = runner.call("new_gen", board, dirt=case.dirt)
            try:
                expect_unchanged(runner, call, board, reply)
            except Failure as failure:
                if runner.dialect.returns_boards and reply.value == reply.board:
                    failure.cause = words("same_rows")
                raise
            if board_in(reply.value, runner) != right:
                example = Figure((), call, board=board)
                raise wrong_board(runner, words("wrong_cell"), example, reply.value, right, reply.output)

    if failure := first_failure(runner, cases.moves(runner.board), attempt):
        if not (failure.cause or failure.fault):
            failure.cause = _not_cleared(runner, _NEW_GEN, attempt) or _other_rule(runner, failure)
        raise failure


def _other_rule(runner: Runner, failure: Failure) -> Text | None:
    """What the pupil's moves show, if a cell's fate in them depends on nothing but its neighbours."""
    fates: set[tuple[str, int, str]] = set()
    wrong: set[Cell] = set()
    try:
        for board in cases.neighbourhoods(runner.board)[3:]:
            got = board_in(runner.call("new_gen", board).value, runner)
            fates |= set(zip("".join(board), boards.neighbour_counts(board), "".join(got), strict=True))
            wrong.update(boards.differences(got, boards.next_generation(board)))
    except (Fault, Failure):
        return None
    if wrong and all(x in (0, runner.board.columns - 1) or y in (0, ROWS - 1) for x, y in wrong):
        return words("edge")
    seen = {(cell == "*", count) for cell, count, _ in fates}
    lives = {(cell == "*", count) for cell, count, after in fates if after == "*"}
    if not (wrong and lives) or len(fates) != len(seen):
        return None
    rule = (LIFE - seen) | lives
    failure.symptom = "no-births" if rule == NO_BIRTHS else None
    return wrong_rule(rule)


def judge_transform(runner: Runner) -> None:
    call = _TRANSFORM.call(runner.dialect)

    def attempt(board: Rows, dirt: Rows | None = None) -> None:
        right = boards.centred(board)
        expected = said(_DIED_OUT, runner) if right.sign_end == EXTINCT else _measures(runner, right)
        case = Case("transform", board, dirt=dirt or boards.opposite(right.rows), expected=right.rows)
        with trying(case), showing(lambda: given(runner, call, board, expected)):
            reply = runner.call("transform", board, dirt=case.dirt)
            if not isinstance(reply.value, list) or len(reply.value) != len(right):
                example = given(runner, call, board, words("four_values"))
                raise wrong_value(runner, "transform", example, reply.value)
            got = Centred(*reply.value)
            has_colony = EXTINCT not in (right.sign_end, got.sign_end)
            if has_colony and board_in(got.rows, runner) != right.rows:
                message, example = words("not_centred") + words("wrong_cell"), given(runner, call, board)
                failure = wrong_board(runner, message, example, got.rows, right.rows, reply.output)
                failure.symptom = None if live_cells(board_in(got.rows, runner)) else "not-copied"
                raise failure
            for name in ("h", "i1", "sign_end") if has_colony else ("sign_end",):
                if getattr(got, name) != getattr(right, name) or isinstance(getattr(got, name), float):
                    failure = _wrong_measure(runner, given(runner, call, board, expected), name, got, right)
                    raise replace(failure, output=reply.output)

    if failure := first_failure(runner, cases.colonies(runner.board), attempt):
        if not (failure.cause or failure.fault):
            failure.cause = _not_cleared(runner, _TRANSFORM, attempt) or _shift(runner)
        raise failure


def _shown(runner: Runner, colony: Centred, name: str) -> Text:
    """One of its measures, as the pupil counts. It may be any value at all."""
    value: Any = getattr(colony, name)
    return described(value + runner.dialect.first if name == "i1" and type(value) is int else value, runner)


def _measures(runner: Runner, colony: Centred) -> Text:
    values = (_shown(runner, colony, name) for name in colony._fields[1:])
    return measures(_TRANSFORM, runner.dialect, *values)


def _wrong_measure(runner: Runner, example: Figure, name: str, got: Centred, right: Centred) -> Failure:
    title = runner.dialect.spelt(_NAMES[name])
    theirs, expected = _shown(runner, got, name), _shown(runner, right, name)
    message = words("measures", name=title, got=theirs, expected=expected)
    columns = [x for x, _ in live_cells(example.board)]
    if columns and name != "h":
        message += said(words("box"), runner, height=right.h, width=max(columns) - min(columns) + 1)
    failure = Failure(message, replace(example, got=_measures(runner, got)))
    if isinstance(getattr(got, name), float):
        failure.cause = words("fraction")
    elif (name, got.sign_end, right.sign_end) == ("sign_end", TOO_TALL, TOO_WIDE) and right.h >= ROWS - 1:
        failure.cause = words("width_first")
    return failure


def _shift(runner: Runner) -> Text | None:
    """The cause, if colonies of several sizes all miss the centre by the same step."""
    shifts = set()
    with suppress(Fault, Failure, TypeError, LookupError):
        for picture in ("*", "**/*.", ".*./..*/***", "*..*/.***", "*./.*/**/.*/*."):
            board = boards.drawn(picture, 4, 3, runner.board)
            got = live_cells(board_in(runner.call("transform", board).value[0], runner))
            right = live_cells(boards.centred(board).rows)
            if len(got) != len(right):
                return None
            shifts |= {(x - left, y - top) for (x, y), (left, top) in zip(got, right, strict=True)}
        (across, down), causes = shifts.pop(), []
        if down:
            causes.append(words("shifted_down" if down > 0 else "shifted_up", cells=abs(down)))
        if across:
            causes.append(words("shifted_right" if across > 0 else "shifted_left", cells=abs(across)))
        if causes and not shifts:
            return joined(" ", causes)
    return None


def _not_cleared(runner: Runner, step: Step, attempt: Callable[..., None]) -> Text | None:
    """The cause, if `attempt(board, dirt)` goes right on a clean board and wrong on a full one."""
    few = cases.neighbourhoods(runner.board)[:5]
    clean, full = (partial(attempt, dirt=made(runner.board)) for made in (boards.empty, boards.full))
    if runner.dialect.returns_boards or any(failure_in(clean, one) for one in few):
        return None
    if not failure_in(full, few[0]):
        return None
    return words("not_cleared", board=runner.dialect.spelt(step.results[0].name))
