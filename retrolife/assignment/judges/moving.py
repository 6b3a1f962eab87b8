"""`new_gen` and `transform`: each makes one board of another."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from retrolife.assignment import boards
from retrolife.assignment.boards import COLUMNS, EMPTY, EXTINCT, ROWS, live_cells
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
    wrong_board,
    wrong_value,
)
from retrolife.assignment.steps import FIRST, STEP_NAMED, measures
from retrolife.assignment.verdict import Rows
from retrolife.dialects.runner import Fault, Runner
from retrolife.language import Text, joined
from retrolife.life.pattern import Cell
from retrolife.paper.figure import Figure

_WRONG_CELL = Text(
    'The cell in row {row}, column {column} should be "{cell}".',
    'В строке {row}, столбце {column} должно быть "{cell}".',
)
_NOT_CENTRED = (
    Text("The colony is not carried to the centre as it should be. ", "Колония перенесена в центр неверно. ")
    + _WRONG_CELL
)
_SAME_ROWS = Text(
    "The new board is made of gen's own rows. Neither new = gen nor gen.copy() copies them; begin with an "
    "empty board.",
    "Новое поле состоит из строк самого gen. Ни new = gen, ни gen.copy() строк не копируют; начните с "
    "пустого поля.",
)
_NOT_CLEARED = Text(
    "On a clean board it goes right: what {board} held before the call is not all overwritten.",
    "На чистом поле ответ верный: не стирается то, что было в {board} до вызова.",
)
_EDGE = Text(
    "Only cells on the edge go wrong. Check the loops' bounds.",
    "Ошибки есть только в крайних клетках. Проверьте границы циклов.",
)
_NO_BIRTHS = Text("No cell is ever born.", "Ни одна фишка не рождается.")
_RULE = Text(
    "In your rule a cell is born with {born} neighbours, and survives with {survives}.",
    "По вашему правилу фишка рождается при числе соседей {born}, а выживает при {survives}.",
)
_NEVER = Text("(never)", "(никогда)")
_FOUR_VALUES = Text("four values: centred, i1, h, sign_end", "четыре значения: centred, i1, h, sign_end")
_MEASURES = Text(
    "{name} is {got}, but should be {expected}.", "{name}: получилось {got}, а должно быть {expected}."
)
_BOX = Text(
    " The colony's {h} is {height}, and its {w} is {width}.", " У этой колонии {h} = {height}, {w} = {width}."
)
_FRACTION = Text("/ gives a fraction. Divide with //.", "Знак / даёт дробное число. Делите нацело: //.")
_WIDTH_FIRST = Text(
    "When both limits are reached, the width wins.", "Если достигнуты оба предела, выбирают предел ширины."
)
_SHIFTED = Text(
    "Every colony lands too far {way}, by {cells}. Check the formula for its {side}.",
    "Любая колония оказывается сдвинута {way} на {cells}. Проверьте, как вычисляется {side}.",
)
_WAYS = (
    (Text("up", "вверх"), Text("down", "вниз"), Text("top row", "верхняя строка")),
    (Text("left", "влево"), Text("right", "вправо"), Text("left column", "левый столбец")),
)
_OPPOSITE = str.maketrans("*.", ".*")


def _dirt(right: Rows) -> Rows:
    """Wrong in every cell, so that none may be left as it was."""
    return tuple(row.translate(_OPPOSITE) for row in right)


def judge_new_gen(runner: Runner) -> None:
    call = STEP_NAMED["new_gen"].call(runner.dialect)

    def attempt(board: Rows, dirt: Rows | None = None) -> None:
        right = boards.next_generation(board)
        with showing(lambda: given(runner, call, board)):
            reply = runner.call("new_gen", board, dirt=dirt or _dirt(right))
            try:
                expect_unchanged(runner, call, board, reply)
            except Failure as failure:
                failure.cause = (
                    _SAME_ROWS if runner.dialect == "python" and reply.value == reply.board else None
                )
                raise
            if board_in(reply.value, runner) != right:
                failure_ = wrong_board(runner, _WRONG_CELL, Figure((), call, board=board), reply.value, right)
                raise replace(failure_, output=reply.output)

    if failure := first_failure(runner, cases.moves(), attempt):
        if not (failure.cause or failure.fault):
            failure.cause = _not_cleared(runner, attempt, "Gen2") or _other_rule(runner)
        raise failure


def _not_cleared(runner: Runner, attempt: Callable[..., None], name: str) -> Text | None:
    clean = partial(attempt, dirt=EMPTY)
    is_right = runner.dialect == "pascal" and not any(
        failure_in(clean, board) for board in (EMPTY, *cases.neighbourhoods()[:5])
    )
    dirty = partial(attempt, dirt=boards.FULL)
    return (
        _NOT_CLEARED.format(board=name) if is_right and failure_in(dirty, cases.neighbourhoods()[0]) else None
    )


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
        return _EDGE
    if not wrong or len(fates) != len({fate[:2] for fate in fates}):
        return None
    born, survives = ([str(count) for count in range(9) if (cell, count, "*") in fates] for cell in ".*")
    if not born:
        return _NO_BIRTHS if survives else None
    return _RULE.format(born=joined(", ", born), survives=joined(", ", survives) if survives else _NEVER)


def judge_transform(runner: Runner) -> None:
    call, first = STEP_NAMED["transform"].call(runner.dialect), FIRST[runner.dialect]

    def attempt(board: Rows, dirt: Rows | None = None) -> None:
        right = boards.centred(board)
        expected = measures(runner.dialect, right.i1 + first, right.h, right.sign_end)
        if right.sign_end == EXTINCT:
            expected = said(Text("{sign_end} = 1", "{sign_end} = 1"), runner)
        with showing(lambda: given(runner, call, board, expected)):
            reply = runner.call("transform", board, dirt=dirt or _dirt(right.rows))
            if not isinstance(reply.value, list) or len(reply.value) != 4:
                raise wrong_value(runner, "transform", given(runner, call, board, _FOUR_VALUES), reply.value)
            rows, *numbers = reply.value
            if right.sign_end != EXTINCT and numbers[2] != EXTINCT and board_in(rows, runner) != right.rows:
                failure = wrong_board(runner, _NOT_CENTRED, given(runner, call, board), rows, right.rows)
                raise replace(failure, output=reply.output)
            for index in (2,) if EXTINCT in (right.sign_end, numbers[2]) else (1, 0, 2):
                if numbers[index] != right[index + 1] or isinstance(numbers[index], float):
                    failure = _wrong_measure(runner, given(runner, call, board, expected), numbers, index)
                    raise replace(failure, output=reply.output)

    if failure := first_failure(runner, cases.colonies(), attempt):
        if not (failure.cause or failure.fault):
            failure.cause = _not_cleared(runner, attempt, "Gen1") or _shift(runner)
        raise failure


def _wrong_measure(runner: Runner, example: Figure, numbers: list[object], index: int) -> Failure:
    right, first = boards.centred(example.board), FIRST[runner.dialect]
    i1, h, sign_end = numbers
    theirs = [described(one, runner) for one in (i1 + first if type(i1) is int else i1, h, sign_end)]
    name = ("{i1}", "{h}", "{sign_end}")[index]
    expected = (right.i1 + first, right.h, right.sign_end)[index]
    message = _MEASURES.format(name=said(Text(name, name), runner), got=theirs[index], expected=expected)
    columns = [x for x, _ in live_cells(example.board)]
    if columns and index != 1:
        message += said(_BOX, runner, height=right.h, width=max(columns) - min(columns) + 1)
    both = index == 2 and (sign_end, right.sign_end) == (2, 3) and right.h >= ROWS - 1
    cause = _FRACTION if isinstance(numbers[index], float) else _WIDTH_FIRST if both else None
    got = Text(
        *(measures(runner.dialect, *(one(language) for one in theirs)).en for language in ("en", "ru"))
    )
    return Failure(message, replace(example, got=got), cause)


def _shift(runner: Runner) -> Text | None:
    """Whether colonies of several sizes all miss the centre by the same step."""
    shifts = set()
    with suppress(Fault, Failure, TypeError, LookupError):
        for picture in ("*", "**/*.", ".*./..*/***", "*..*/.***", "*./.*/**/.*/*."):
            board = boards.drawn(picture, 4, 3)
            got = live_cells(board_in(runner.call("transform", board).value[0], runner))
            right = live_cells(boards.centred(board).rows)
            if len(got) != len(right):
                return None
            shifts |= {(y - top, x - left) for (x, y), (left, top) in zip(got, right, strict=True)}
        causes = [
            _SHIFTED.format(way=ways[step > 0], cells=abs(step), side=ways[2])
            for step, ways in zip(min(shifts), _WAYS, strict=True)
            if step and len(shifts) == 1
        ]
        return joined(" ", causes) if causes else None
    return None
