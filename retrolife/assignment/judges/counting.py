"""`near`, `empty_line` and `empty_col`: each is asked about every place on a board at once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from retrolife.assignment.boards import COLUMNS, EVERY_CELL, ROWS, board_of, live_cells, neighbour_counts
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
    wrong_value,
)
from retrolife.assignment.steps import FIRST, STEP_NAMED, plain
from retrolife.assignment.verdict import Rows
from retrolife.dialects.runner import Fault, Runner
from retrolife.language import Text
from retrolife.life.neighbours import AROUND
from retrolife.life.pattern import Cell
from retrolife.paper.figure import GIVEN, Figure

Answers = Callable[[Rows], Sequence[int]]  # for every place on a board
Place = tuple[int, ...]  # a call's arguments: the row and the column, or one of them

_ITSELF = Text("The cell itself is counted as a neighbour.", "Сама клетка тоже попадает в число соседей.")
_SHORT_RANGE = Text(
    "The neighbours {where} are never seen. range(a, b) stops before b.",
    "Соседи {where} не учитываются: range(a, b) не доходит до b.",
)
_UNSEEN = Text("The neighbours {where} are never seen.", "Соседи {where} не учитываются.")
_WRAPS = Text(
    "An index of -1 is no error in Python: it takes the last row or column. Check that an index is not "
    "below 0.",
    "Индекс -1 в Python не ошибка: он даёт последнюю строку или столбец. Проверяйте, что индекс не меньше 0.",
)
_TORUS = Text(
    "The board's opposite edges are joined, but should not be.",
    "Противоположные края поля склеены, а так быть не должно.",
)
_CORNERS_ONLY = Text(
    "Only the four corners are counted. To leave out just the middle, the row OR the column must differ.",
    "Считаются только четыре угла. Чтобы пропустить один центр, должна отличаться строка ИЛИ столбец.",
)
_NO_CORNERS = Text("The neighbours at the corners are not counted.", "Не учитываются соседи по диагонали.")
_DEAD = Text("The empty neighbours are counted, not the live ones.", "Считаются пустые клетки, а не фишки.")
_LINE_UNSEEN = Text(
    "Live cells in {line} {number} are never seen. Check the bounds.",
    "Фишки в {line} {number} не учитываются. Проверьте границы.",
)
_ROW, _COLUMN = Text("row", "строке"), Text("column", "столбце")
_SWAPPED = Text(
    "The indices are swapped. The row comes first: {gen}[row][column].",
    "Перепутаны индексы. Сначала идёт строка: {gen}[строка][столбец].",
)
_INVERTED = Text("Every answer is the opposite of the right one.", "Все ответы противоположны верным.")
_FIRST_ONLY = Text(
    "Only the first cell decides: the answer is given before the loop has seen the others.",
    "Всё решает первая клетка: ответ даётся раньше, чем цикл дошёл до остальных.",
)
_LAST_ONLY = Text(
    "Only the last cell decides: each turn of the loop overwrites the answer.",
    "Всё решает последняя клетка: каждый проход цикла затирает прежний ответ.",
)
_OFF_THE_BOARD = Text(
    "It happens only at the edge: a neighbour there is off the board.",
    "Так происходит только на краю: там сосед оказывается за пределами поля.",
)
_SIDES = {
    Text("below and to the right", "снизу и справа"): lambda right, down: max(down, right) > 0,
    Text("below", "снизу"): lambda right, down: down > 0,
    Text("to the right", "справа"): lambda right, down: right > 0,
}
_OTHER_SIDES = {
    Text("above", "сверху"): lambda right, down: down < 0,
    Text("to the left", "слева"): lambda right, down: right < 0,
}


def judge_near(runner: Runner) -> None:
    places = [(y, x) for x, y in EVERY_CELL]
    failure = _first_failure(runner, "near", cases.neighbourhoods(), places, neighbour_counts)
    if failure:
        if not failure.fault:
            failure.cause = failure.cause or _matching(
                runner, "near", cases.neighbourhoods()[3:6], _near_mistakes(runner)
            )
        elif failure.fault.kind == "index" and _right_inside(runner):
            failure.cause = _OFF_THE_BOARD
        raise failure


def judge_empty(runner: Runner, step: str) -> None:
    def lines(board: Rows) -> Sequence[str]:
        return board if step == "empty_line" else _columns(board)

    places = [(index,) for index in range(ROWS if step == "empty_line" else COLUMNS)]
    failure = _first_failure(
        runner, step, cases.lines(), places, lambda board: ["*" not in line for line in lines(board)]
    )
    if failure:
        if _is_swapped(runner, step, failure):
            failure.cause = said(_SWAPPED, runner)
        elif not (failure.fault or failure.cause):
            failure.cause = _matching(runner, step, list(cases.lines()), _empty_mistakes(runner, step, lines))
        raise failure


def _columns(board: Rows) -> list[str]:
    return list(map("".join, zip(*board, strict=True)))


def _asked_about(step: str, place: Place) -> list[Cell]:
    if step == "empty_line":
        return [(x, place[0]) for x in range(COLUMNS)]
    if step == "empty_col":
        return [(place[0], y) for y in range(ROWS)]
    row, column = place
    return [(column, row)]


def _first_failure(
    runner: Runner, step: str, boards: Iterable[Rows], places: Sequence[Place], right: Answers
) -> Failure | None:
    def call(index: int) -> Text:
        first = FIRST[runner.dialect]
        return STEP_NAMED[step].call(runner.dialect, *(number + first for number in places[index]))

    def example(board: Rows, index: int) -> Figure:
        live, marked = live_cells(board), _asked_about(step, places[index])
        nearest = [cell for cell in marked if any(cell[0] == x or cell[1] == y for x, y in live)]
        shown = parts(
            runner,
            live + (nearest if 0 < len(nearest) < len(marked) else marked[:1]),
            (GIVEN, board),
            marked=marked,
        )
        return Figure(shown, call(index), plain(right(board)[index], runner.dialect), board=board)

    def attempt(index: int, board: Rows) -> None:
        with showing(lambda: example(board, index)):
            reply = runner.call(step, board, places[index])
        if reply.board != board:
            expect_unchanged(runner, call(index), board, reply)
        if reply.value != [right(board)[index]]:
            raise wrong_value(runner, step, example(board, index), _listed(reply.value)[0], reply.output)

    for board in boards:
        try:
            reply = runner.call(step, board)
        except Fault as fault:
            suspects = [min(max(fault.done, 0), len(places) - 1)]
            failure = failure_of(fault, example(board, suspects[0]))
            if fault.is_costly:
                return failure
        else:
            values = _listed(reply.value) + [None] * len(places)
            suspects = [index for index, value in enumerate(right(board)) if values[index] != value][:1]
            if reply.board not in (board, list(board)):
                suspects = list(range(len(places)))
            if not suspects:
                continue
            failure = wrong_value(runner, step, example(board, suspects[0]), values[suspects[0]])
        for index in suspects:
            if alone := failure_in(partial(attempt, index), board):
                return on_smallest_board(runner, board, partial(attempt, index), alone)
        return failure
    return None


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) and value else [None]


def _matching(
    runner: Runner, step: str, boards: Sequence[Rows], mistakes: Iterable[tuple[Text, Answers]]
) -> Text | None:
    """The mistake that gives every one of the pupil's answers on these boards."""
    with suppress(Fault):
        answers = [runner.call(step, board).value for board in boards]
        for cause, answer in mistakes:
            if all(answer(board) == theirs for board, theirs in zip(boards, answers, strict=True)):
                return cause
    return None


def _near_mistakes(runner: Runner) -> Iterator[tuple[Text, Answers]]:
    def without(left_out: Callable[[int, int], bool]) -> Answers:
        return partial(neighbour_counts, around=[cell for cell in AROUND if not left_out(*cell)])

    def joined(rows: range, columns: range, board: Rows) -> list[int]:
        around = ([(x + right, y + down) for right, down in AROUND] for x, y in EVERY_CELL)
        return [
            sum(y in rows and x in columns and board[y % ROWS][x % COLUMNS] == "*" for x, y in cells)
            for cells in around
        ]

    def blind(axis: int, index: int, board: Rows) -> list[int]:
        return neighbour_counts(board_of(cell for cell in live_cells(board) if cell[axis] != index))

    yield _ITSELF, partial(neighbour_counts, around=[*AROUND, (0, 0)])
    yield _CORNERS_ONLY, without(lambda right, down: not (down and right))
    yield _NO_CORNERS, without(lambda right, down: bool(down and right))
    yield _DEAD, lambda board: neighbour_counts(board_of(set(EVERY_CELL) - set(live_cells(board))))
    for where, left_out in (_SIDES | _OTHER_SIDES).items():
        is_short = where in _SIDES and runner.dialect == "python" and "range(" in runner.source.text
        yield (_SHORT_RANGE if is_short else _UNSEEN).format(where=where), without(left_out)
    for top, left in ((-1, -1), (-1, 0), (0, -1)) if runner.dialect == "python" else ():
        yield _WRAPS, partial(joined, range(top, ROWS), range(left, COLUMNS))
    yield _TORUS, partial(joined, range(-1, ROWS + 1), range(-1, COLUMNS + 1))
    for axis, line, index in ((1, _ROW, 0), (1, _ROW, ROWS - 1), (0, _COLUMN, 0), (0, _COLUMN, COLUMNS - 1)):
        yield (
            _LINE_UNSEEN.format(line=line, number=index + FIRST[runner.dialect]),
            partial(blind, axis, index),
        )


def _empty_mistakes(
    runner: Runner, step: str, lines: Callable[[Rows], Sequence[str]]
) -> Iterator[tuple[Text, Answers]]:
    def seeing(part: slice) -> Answers:
        return lambda board: ["*" not in line[part] for line in lines(board)]

    yield _INVERTED, lambda board: ["*" in line for line in lines(board)]
    yield _FIRST_ONLY, seeing(slice(1))
    yield _LAST_ONLY, seeing(slice(-1, None))
    line, length = (_COLUMN, COLUMNS) if step == "empty_line" else (_ROW, ROWS)
    first = FIRST[runner.dialect]
    yield _LINE_UNSEEN.format(line=line, number=first), seeing(slice(1, None))
    for seen in sorted({length - 1, ROWS} - {length}):
        numbers = seen + first if seen == length - 1 else f"{seen + first}-{length - 1 + first}"
        words = line if seen == length - 1 else Text("columns", "столбцах")
        yield _LINE_UNSEEN.format(line=words, number=numbers), seeing(slice(seen))


def _is_swapped(runner: Runner, step: str, failure: Failure) -> bool:
    """Whether it answers for the other kind of line, in the square where both indices fit."""
    if failure.fault and failure.fault.kind != "index":
        return False
    board = board_of([(4, 1), (7, 2), (3, 9)])
    other = _columns(board) if step == "empty_line" else board
    with suppress(Fault):
        asked = (1, 2, 9, 4, 7, 3) if step == "empty_col" else (4, 7, 3)
        swapped = all(runner.call(step, board, [index]).value == ["*" not in other[index]] for index in asked)
        return swapped and (step == "empty_col" or _is_empty_or_beyond(runner, board))
    return False


def _is_empty_or_beyond(runner: Runner, board: Rows) -> bool:
    """Swapped, `empty_line` goes down an empty column, perhaps past the last row."""
    try:
        return bool(
            runner.call("empty_line", board, [1]).value
            == [True]
            == runner.call("empty_line", board, [0]).value
        )
    except Fault as fault:
        return fault.kind == "index"


def _right_inside(runner: Runner) -> bool:
    board = cases.neighbourhoods()[3]
    counts, inside = (
        neighbour_counts(board),
        [(1, 1), (COLUMNS - 2, 1), (1, ROWS - 2), (COLUMNS - 2, ROWS - 2), (17, 9)],
    )
    with suppress(Fault):
        return all(runner.call("near", board, (y, x)).value == [counts[y * COLUMNS + x]] for x, y in inside)
    return False
