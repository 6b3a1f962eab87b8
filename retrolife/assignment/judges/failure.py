"""A step's failure, how it is made as small as it can be, and what any step can get wrong."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from time import monotonic
from typing import Any, TypeVar

from retrolife.assignment import boards
from retrolife.assignment.boards import COLUMNS, ROWS, board_of, live_cells
from retrolife.assignment.steps import FIRST, in_dialect, plain
from retrolife.assignment.verdict import Rows, Verdict
from retrolife.dialects.pascal.harness import UNSET
from retrolife.dialects.runner import Fault, Reply, Runner, quoted
from retrolife.language import Text
from retrolife.life.pattern import Cell
from retrolife.paper.figure import EXPECTED, GIVEN, Figure, Panel

Item = TypeVar("Item")

_SHRINKING_SECONDS = 4.0

_GIVES = Text(
    "{call} gives {got}, but should give {expected}.", "{call} даёт {got}, а должно быть {expected}."
)
_CHANGES = Text("{call} changes the board that it is given.", "{call} портит поле, которое ему передали.")
_AFTERWARDS = Text("After the call", "После вызова")
_NO_RETURN = Text(
    "A function gives None when it ends without a return.",
    "Функция даёт None, когда заканчивается без return.",
)
_NO_RESULT = Text("Nothing is assigned to the function's name.", "Имени функции не присваивается результат.")
_REMEMBERS = Text(
    "As the first call it goes right, so something is left over from earlier calls: a global variable, "
    "perhaps.",
    "При первом вызове ответ верный, значит, что-то остаётся от прошлых вызовов: например, глобальная "
    "переменная.",
)
_SHARED_ROW = Text(
    "All the rows are one and the same list, as [row] * 21 makes them. Each row needs a list of its own.",
    "Все строки поля - один и тот же список: так работает [row] * 21. Каждой строке нужен свой список.",
)
_NOT_A_BOARD = Text(
    "The result should be a board, but is {got}.", "Результатом должно быть поле, а получилось {got}."
)
_ROW_COUNT = Text(
    "The board should have 21 rows, but has {count}.", "В поле должна быть 21 строка, а получилось {count}."
)
_ROW_LENGTH = Text(
    "Row {row} should have 40 cells, but has {count}.",
    "В строке {row} должно быть 40 клеток, а получилось {count}.",
)
_BAD_CELL = Text(
    'A cell should be "*" or ".", but row {row} holds {got}.',
    'Клетка - это "*" или ".", а в строке {row} оказалось {got}.',
)
_BAD_ROW = Text(
    "Row {row} should be a list of cells, but is {got}.",
    "Строка {row} должна быть списком клеток, а это {got}.",
)
_OF_TYPE = Text("a value of type {type}", "значение типа {type}")
_A_LIST = Text("a list of {count}", "список длины {count}")
_NO_VALUE = Text("no value", "ничего")


@dataclass(eq=False)
class Failure(Exception):
    message: Text
    example: Figure | None = None
    cause: Text | None = None
    fault: Fault | None = None
    life: bytes | None = None
    output: str = ""

    def verdict(self, step: str, heading_line: int | None) -> Verdict:
        fault = self.fault
        line, column = (fault.line, fault.column) if fault and fault.line else (heading_line, None)
        output = fault.output if fault else self.output
        return Verdict(
            step,
            "wrong",
            self.message,
            line,
            column,
            bool(fault),
            self.cause,
            self.example,
            self.life,
            output,
        )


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
    failure = smallest(live_cells(board), lambda cells: attempt(board_of(cells)), failure)
    if failure.example and not failure.fault:
        runner.forget()
        if not failure_in(attempt, failure.example.board):
            failure.cause = _REMEMBERS
    return failure


def first_failure(runner: Runner, cases: Iterable[Rows], attempt: Callable[[Rows], object]) -> Failure | None:
    for board in cases:
        if failure := failure_in(attempt, board):
            return on_smallest_board(runner, board, attempt, failure)
    return None


def parts(
    runner: Runner, shown: Iterable[Cell], *captioned: tuple[Text, Rows], marked: Iterable[Cell] = ()
) -> tuple[Panel, ...]:
    return boards.panels(captioned, FIRST[runner.dialect], shown, marked)


def given(runner: Runner, call: Text, board: Rows, expected: Text | None = None) -> Figure:
    return Figure(parts(runner, live_cells(board), (GIVEN, board)), call, expected, board=board)


def described(value: Any, runner: Runner) -> Text:
    match value:
        case {"is": name}:
            return _OF_TYPE.format(type=quoted(name))
        case list():
            return _A_LIST.format(count=len(value))
        case int() if runner.dialect == "pascal" and value in (UNSET, UNSET + 1):
            return _NO_VALUE
    return plain(quoted(repr(value)) if isinstance(value, str | dict) else value, runner.dialect)


def wrong_value(runner: Runner, step: str, example: Figure, value: Any, output: str = "") -> Failure:
    got = described(value, runner)
    message = _GIVES.format(call=example.call, got=got, expected=example.expected)
    cause = _NO_RETURN if value is None else _NO_RESULT if step in runner.without_result else None
    return Failure(message, replace(example, got=got), cause, output=output)


def expect_unchanged(runner: Runner, call: Text, board: Rows, reply: Reply) -> None:
    if reply.board in (board, list(board)):
        return
    try:
        after = board_in(reply.board, runner)
    except Failure:
        raise Failure(_CHANGES.format(call=call), given(runner, call, board)) from None
    changed = boards.differences(board, after)
    shown = parts(
        runner, live_cells(board) + changed[:1], (GIVEN, board), (_AFTERWARDS, after), marked=changed
    )
    if changed:
        raise Failure(_CHANGES.format(call=call), Figure(shown, call, board=board), output=reply.output)


def board_in(value: Any, runner: Runner) -> Rows:
    """The rows of what should be a board."""
    rows = value.get("shared", value) if isinstance(value, dict) else value
    if not isinstance(rows, list):
        raise Failure(
            _NOT_A_BOARD.format(got=described(rows, runner)), cause=_NO_RETURN if rows is None else None
        )
    if len(rows) != ROWS:
        raise Failure(_ROW_COUNT.format(count=_length(rows)))
    for number, row in enumerate(rows, FIRST[runner.dialect]):
        if not isinstance(row, str | list):
            raise Failure(_BAD_ROW.format(row=number, got=described(row, runner)))
        if odd := [
            cell for cell in (row.strip(".*") if isinstance(row, str) else row) if cell not in (".", "*")
        ]:
            raise Failure(_BAD_CELL.format(row=number, got=described(odd[0], runner)))
        if len(row) != COLUMNS:
            raise Failure(_ROW_LENGTH.format(row=number, count=_length(row)))
    return tuple(map("".join, rows))


def _length(items: Sequence[Any]) -> str:
    return str(len(items)) + "+" * (len(items) >= 64)  # the child sends no more


def wrong_board(runner: Runner, message: Text, example: Figure, value: Any, right: Rows) -> Failure:
    """The first wrong cell is named, and `example` gains the expected board and the pupil's."""
    got = board_in(value, runner)
    wrong = boards.differences(right, got)
    (x, y), first = wrong[0], FIRST[runner.dialect]
    cells = live_cells(right) + (wrong if len(wrong) < 12 else wrong[:1])
    compared = [(EXPECTED, right), (boards.GOT, got)]
    if example.panels:
        shown = example.panels + parts(runner, cells, *compared, marked=wrong)
    else:  # the three line up
        shown = parts(
            runner, cells + live_cells(example.board), (GIVEN, example.board), *compared, marked=wrong
        )
    words = message.format(row=y + first, column=x + first, cell=right[y][x])
    is_shared = isinstance(value, dict)
    return Failure(words, replace(example, panels=shown), _SHARED_ROW if is_shared else None)


def said(words: Text, runner: Runner, **values: object) -> Text:
    return in_dialect(words, runner.dialect, **values)
