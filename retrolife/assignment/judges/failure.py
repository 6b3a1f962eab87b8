"""A step's failure, how it is made as small as it can be, and what any step can get wrong."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from time import monotonic
from typing import Any, TypeVar

from retrolife.assignment import boards
from retrolife.assignment.boards import ROWS, board_of, live_cells
from retrolife.assignment.case import Case
from retrolife.assignment.copied import Symptom
from retrolife.assignment.examples import called, plain
from retrolife.assignment.steps import in_dialect
from retrolife.assignment.verdict import Verdict, words
from retrolife.child.fault import Fault, quoted
from retrolife.child.protocol import MOST_ITEMS
from retrolife.dialects.runner import UNSET, Reply, Runner
from retrolife.dialects.signature import Rows
from retrolife.language import Text
from retrolife.life.pattern import Cell
from retrolife.paper.figure import EXPECTED, GIVEN, Figure, Panel

Item = TypeVar("Item")

_SHRINKING_SECONDS = 4.0


@dataclass(eq=False)
class Failure(Exception):
    message: Text
    example: Figure | None = None
    cause: Text | None = None
    fault: Fault | None = None
    life: bytes | None = None
    output: str = ""
    symptom: Symptom | None = None
    case: Case | None = None

    def verdict(self, step: str, heading_line: int | None) -> Verdict:
        fault = self.fault
        line, column = (fault.line, fault.column) if fault and fault.line else (heading_line, None)
        output = fault.output if fault else self.output
        shown = self.cause, self.example, self.life, output
        return Verdict(step, "wrong", self.message, line, column, fault, *shown, case=self.case)


@dataclass(eq=False)
class CannotTell(Exception):
    """A step went wrong in a way that may be the check's fault."""

    message: Text


def failure_of(fault: Fault, example: Figure | None = None) -> Failure:
    return Failure(fault.words, example, fault=fault)


@contextmanager
def showing(example: Callable[[], Figure]) -> Iterator[None]:
    """A fault, or a failure with no example of its own, gets this one."""
    try:
        yield
    except Fault as fault:
        raise failure_of(fault, example()) from None
    except Failure as failure:
        failure.example = failure.example or example()
        raise


@contextmanager
def trying(case: Case) -> Iterator[None]:
    """A failure is of this call, unless it is of another."""
    try:
        yield
    except Failure as failure:
        failure.case = failure.case or case
        raise


def failure_in(attempt: Callable[[Item], object], case: Item) -> Failure | None:
    try:
        attempt(case)
    except Failure as failure:
        return failure
    return None


def smallest(items: Sequence[Item], attempt: Callable[[list[Item]], object], failure: Failure) -> Failure:
    """Drop items, by halves and at last singly, for as long as it still fails. A limit is not met twice."""
    kept, size, deadline = list(items), len(items), monotonic() + _SHRINKING_SECONDS
    while size and not (failure.fault and failure.fault.is_costly):
        start, before = 0, len(kept)
        while start < len(kept) and monotonic() < deadline:
            fewer = kept[:start] + kept[start + size :]
            if (again := failure_in(attempt, fewer)) is None:
                start += size
            elif again.fault and again.fault.is_costly:
                return failure
            else:
                kept, failure = fewer, again
        size = size // 2 or int(len(kept) < before)
    return failure


def on_smallest_board(
    runner: Runner, board: Rows, attempt: Callable[[Rows], object], failure: Failure
) -> Failure:
    failure = smallest(live_cells(board), lambda cells: attempt(board_of(cells, runner.board)), failure)
    if failure.example and not failure.fault:
        runner.forget()
        if not failure_in(attempt, failure.example.board):
            failure.cause = words("remembers")
    return failure


def first_failure(runner: Runner, cases: Iterable[Rows], attempt: Callable[[Rows], object]) -> Failure | None:
    for board in cases:
        if failure := failure_in(attempt, board):
            return on_smallest_board(runner, board, attempt, failure)
    return None


def parts(
    runner: Runner, shown: Iterable[Cell], *captioned: tuple[Text, Rows], marked: Iterable[Cell] = ()
) -> tuple[Panel, ...]:
    return boards.panels(captioned, runner.dialect.first, shown, marked)


def given(runner: Runner, call: Text, board: Rows, expected: Text | None = None) -> Figure:
    return Figure(parts(runner, live_cells(board), (GIVEN, board)), call, expected, board=board)


def described(value: Any, runner: Runner) -> Text:
    match value:
        case dict() if value == UNSET:
            return words("no_value")
        case {"is": name}:
            return words("of_type", type=quoted(name))
        case list():
            return words("a_list", count=len(value))
    return plain(quoted(repr(value)) if isinstance(value, str | dict) else value, runner.dialect)


def wrong_value(runner: Runner, step: str, example: Figure, value: Any, output: str = "") -> Failure:
    got = described(value, runner)
    message = words("gives", call=example.call, got=got, expected=example.expected)
    cause = None
    if value is None:
        cause = words("no_return")
    elif step in runner.without_result:
        cause = words("no_result")
    return Failure(message, replace(example, got=got), cause, output=output)


def expect_unchanged(runner: Runner, call: Text, board: Rows, reply: Reply) -> None:
    if reply.board in (board, list(board)):
        return
    try:
        after = board_in(reply.board, runner)
    except Failure:
        raise Failure(words("changes", call=call), given(runner, call, board)) from None
    changed = boards.differences(board, after)
    if changed:
        compared = (GIVEN, board), (words("afterwards"), after)
        shown = parts(runner, live_cells(board) + changed[:1], *compared, marked=changed)
        raise Failure(words("changes", call=call), Figure(shown, call, board=board), output=reply.output)


def board_in(value: Any, runner: Runner) -> Rows:
    """The rows of what should be a board."""
    rows = value.get("shared", value) if isinstance(value, dict) else value
    if not isinstance(rows, list):
        raise Failure(
            words("not_a_board", got=described(rows, runner)),
            cause=words("no_return") if rows is None else None,
        )
    if len(rows) != ROWS:
        raise Failure(words("row_count", count=_length(rows)))
    for number, row in enumerate(rows, runner.dialect.first):
        if not isinstance(row, str | list):
            raise Failure(words("bad_row", row=number, got=described(row, runner)))
        cells = row.strip(".*") if isinstance(row, str) else row
        if odd := [cell for cell in cells if cell not in (".", "*")]:
            message = words("bad_cell", row=number, got=described(odd[0], runner))
            raise Failure(message, symptom="space" if row[0] == " " else None)
        if len(row) != (columns := runner.board.columns):
            raise Failure(words("row_length", row=number, count=_length(row), columns=columns))
    return tuple(map("".join, rows))


def _length(items: Sequence[Any]) -> str:
    return f"{MOST_ITEMS}+" if len(items) >= MOST_ITEMS else str(len(items))


def wrong_board(
    runner: Runner, message: Text, example: Figure, value: Any, right: Rows, output: str = ""
) -> Failure:
    """The first wrong cell is named, and `example` gains the expected board and the pupil's."""
    got = board_in(value, runner)
    wrong = boards.differences(right, got)
    (x, y), first = wrong[0], runner.dialect.first
    cells = live_cells(right) + (wrong if len(wrong) < 12 else wrong[:1])
    compared = [(EXPECTED, right), (boards.GOT, got)]
    if example.panels:
        shown = example.panels + parts(runner, cells, *compared, marked=wrong)
    else:  # the three line up
        cells += live_cells(example.board)
        shown = parts(runner, cells, (GIVEN, example.board), *compared, marked=wrong)
    message = message.format(row=y + first, column=x + first, cell=right[y][x])
    cause = words("shared_row") if isinstance(value, dict) else None
    return Failure(message, replace(example, panels=shown), cause, output=output)


def said(text: Text, runner: Runner, **values: object) -> Text:
    return in_dialect(text, runner.dialect, out=runner.dialect.title(runner.step("out")), **values)


def call_of(runner: Runner, step: str, *numbers: int) -> Text:
    return called(runner.step(step), runner.dialect, *numbers)
