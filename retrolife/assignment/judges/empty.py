"""`empty_line` and `empty_col`, which differ only in the way that their lines run."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from retrolife.assignment.boards import COLUMNS, ROWS, board_of
from retrolife.assignment.judges import cases
from retrolife.assignment.judges.failure import Failure, said
from retrolife.assignment.judges.places import Mistakes, matching, never_seen, wrong_answer
from retrolife.assignment.steps import STEP_NAMED
from retrolife.assignment.verdict import words
from retrolife.child.fault import Fault
from retrolife.dialects.runner import Runner
from retrolife.dialects.signature import Rows
from retrolife.language import Text

_ACROSS = {"row": "column", "column": "row"}
_SCATTERED = board_of([(4, 1), (7, 2), (3, 9)])  # in the square where both indices fit


def judge_empty(runner: Runner, name: str) -> None:
    step = STEP_NAMED[name]
    kind = step.numbers[0].kind
    if failure := wrong_answer(runner, step, cases.lines(), partial(_seeing, kind, slice(None))):
        if _is_swapped(runner, name, kind, failure):
            failure.cause = said(words("swapped"), runner)
        elif not (failure.fault or failure.cause):
            failure.cause = matching(runner, step, list(cases.lines()), _mistakes(runner, kind))
        raise failure


def _lines(kind: str, board: Rows) -> Sequence[str]:
    return board if kind == "row" else list(map("".join, zip(*board, strict=True)))


def _seeing(kind: str, part: slice, board: Rows) -> list[bool]:
    """The answers of one who sees just this part of each line."""
    return ["*" not in line[part] for line in _lines(kind, board)]


def _mistakes(runner: Runner, kind: str) -> Mistakes:
    last = (COLUMNS if kind == "row" else ROWS) - 1
    yield words("inverted"), lambda board: ["*" in line for line in _lines(kind, board)]
    yield words("first_only"), partial(_seeing, kind, slice(1))
    yield words("last_only"), partial(_seeing, kind, slice(-1, None))
    yield never_seen(runner, _ACROSS[kind], 0), partial(_seeing, kind, slice(1, None))
    if kind == "row":  # its loop may take the board's height for its width
        numbers = f"{ROWS + runner.dialect.first}-{last + runner.dialect.first}"
        unseen = words("line_unseen", line=Text("columns", "столбцах"), number=numbers)
        yield unseen, partial(_seeing, kind, slice(ROWS))
    yield never_seen(runner, _ACROSS[kind], last), partial(_seeing, kind, slice(last))


def _is_swapped(runner: Runner, name: str, kind: str, failure: Failure) -> bool:
    """Whether it answers for the other kind of line."""
    if failure.fault and failure.fault.kind != "index":
        return False
    other = _seeing(_ACROSS[kind], slice(None), _SCATTERED)

    def answers_so(*indices: int) -> bool:
        return all(runner.call(name, _SCATTERED, [index]).value == [other[index]] for index in indices)

    with suppress(Fault):
        if kind == "column":
            return answers_so(1, 2, 9, 4, 7, 3)
        if answers_so(4, 7, 3):
            try:
                return answers_so(1, 0)
            except Fault as fault:  # it went down an empty column, past the last row
                return fault.kind == "index"
    return False
