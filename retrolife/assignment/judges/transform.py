"""`transform`: carrying a colony to the centre, and measuring it."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from retrolife.assignment import boards
from retrolife.assignment.boards import EXTINCT, ROWS, TOO_TALL, TOO_WIDE, Centred, live_cells
from retrolife.assignment.examples import measures
from retrolife.assignment.judges import cases
from retrolife.assignment.judges.failure import (
    Failure,
    board_in,
    described,
    first_failure,
    given,
    said,
    showing,
    wrong_board,
    wrong_value,
)
from retrolife.assignment.judges.filling import dirt_for, not_cleared
from retrolife.assignment.steps import STEP_NAMED
from retrolife.assignment.verdict import words
from retrolife.child.fault import Fault
from retrolife.dialects.runner import Runner
from retrolife.dialects.signature import Rows
from retrolife.language import Text, joined
from retrolife.paper.figure import Figure

_TRANSFORM = STEP_NAMED["transform"]
_NAMES = {result.name.python: result.name for result in _TRANSFORM.results}
_DIED_OUT = Text("{sign_end} = 1", "{sign_end} = 1")
_UP, _DOWN, _TOP_ROW = Text("up", "вверх"), Text("down", "вниз"), Text("top row", "верхняя строка")
_LEFT, _RIGHT, _LEFT_COLUMN = (
    Text("left", "влево"),
    Text("right", "вправо"),
    Text("left column", "левый столбец"),
)


def judge_transform(runner: Runner) -> None:
    call = _TRANSFORM.call(runner.dialect)

    def attempt(board: Rows, dirt: Rows | None = None) -> None:
        right = boards.centred(board)
        expected = said(_DIED_OUT, runner) if right.sign_end == EXTINCT else _measures(runner, right)
        with showing(lambda: given(runner, call, board, expected)):
            reply = runner.call("transform", board, dirt=dirt or dirt_for(right.rows))
            if not isinstance(reply.value, list) or len(reply.value) != len(right):
                example = given(runner, call, board, words("four_values"))
                raise wrong_value(runner, "transform", example, reply.value)
            got = Centred(*reply.value)
            has_colony = EXTINCT not in (right.sign_end, got.sign_end)
            if has_colony and board_in(got.rows, runner) != right.rows:
                message, example = words("not_centred") + words("wrong_cell"), given(runner, call, board)
                raise wrong_board(runner, message, example, got.rows, right.rows, reply.output)
            for name in ("h", "i1", "sign_end") if has_colony else ("sign_end",):
                if getattr(got, name) != getattr(right, name) or isinstance(getattr(got, name), float):
                    failure = _wrong_measure(runner, given(runner, call, board, expected), name, got, right)
                    raise replace(failure, output=reply.output)

    if failure := first_failure(runner, cases.colonies(), attempt):
        if not (failure.cause or failure.fault):
            failure.cause = not_cleared(runner, _TRANSFORM, attempt) or _shift(runner)
        raise failure


def _shown(runner: Runner, colony: Centred, name: str) -> Text:
    """One of its measures, as the pupil counts. It may be any value at all."""
    value: Any = getattr(colony, name)
    return described(value + runner.dialect.first if name == "i1" and type(value) is int else value, runner)


def _measures(runner: Runner, colony: Centred) -> Text:
    return measures(
        _TRANSFORM, runner.dialect, *(_shown(runner, colony, name) for name in colony._fields[1:])
    )


def _wrong_measure(runner: Runner, example: Figure, name: str, got: Centred, right: Centred) -> Failure:
    title = runner.dialect.spelt(_NAMES[name])
    message = words(
        "measures", name=title, got=_shown(runner, got, name), expected=_shown(runner, right, name)
    )
    columns = [x for x, _ in live_cells(example.board)]
    if columns and name != "h":
        message += said(words("box"), runner, height=right.h, width=max(columns) - min(columns) + 1)
    failure = Failure(message, replace(example, got=_measures(runner, got)))
    if isinstance(getattr(got, name), float):
        failure.cause = words("fraction")
    elif (
        name == "sign_end" and (got.sign_end, right.sign_end) == (TOO_TALL, TOO_WIDE) and right.h >= ROWS - 1
    ):
        failure.cause = words("width_first")
    return failure


def _shift(runner: Runner) -> Text | None:
    """The cause, if colonies of several sizes all miss the centre by the same step."""
    shifts = set()
    with suppress(Fault, Failure, TypeError, LookupError):
        for picture in ("*", "**/*.", ".*./..*/***", "*..*/.***", "*./.*/**/.*/*."):
            board = boards.drawn(picture, 4, 3)
            got = live_cells(board_in(runner.call("transform", board).value[0], runner))
            right = live_cells(boards.centred(board).rows)
            if len(got) != len(right):
                return None
            shifts |= {(x - left, y - top) for (x, y), (left, top) in zip(got, right, strict=True)}
        (across, down), causes = shifts.pop(), []
        if down:
            causes.append(words("shifted", way=_DOWN if down > 0 else _UP, cells=abs(down), side=_TOP_ROW))
        if across:
            way = _RIGHT if across > 0 else _LEFT
            causes.append(words("shifted", way=way, cells=abs(across), side=_LEFT_COLUMN))
        if causes and not shifts:
            return joined(" ", causes)
    return None
