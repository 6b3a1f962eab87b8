"""`start_gen`: keys are pressed for it, and its screen is looked at before each one."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import Any, cast

from retrolife.assignment import boards
from retrolife.assignment.boards import COLUMNS, GOT, ROWS, board_of, live_cells
from retrolife.assignment.judges.failure import (
    Failure,
    board_in,
    failure_in,
    parts,
    showing,
    smallest,
    wrong_board,
)
from retrolife.assignment.steps import STEP_NAMED, with_keys
from retrolife.assignment.verdict import Rows
from retrolife.child.server import Channel, answer, perform
from retrolife.dialects.runner import Runner
from retrolife.dos import cp866
from retrolife.dos.backend import Backend
from retrolife.dos.crt import Crt
from retrolife.dos.keyboard import EXTENDED, NAMED, Key
from retrolife.dos.video import MODE_40X25
from retrolife.language import Text
from retrolife.life.pattern import Cell
from retrolife.paper.figure import EXPECTED, Figure

_POLLS = 3  # a program that polls may draw after the poll, or empty the keyboard's buffer first
_ARROWS = {
    "Up": "↑",
    "Down": "↓",
    "Left": "←",
    "Right": "→",
    "Escape": "Esc",
    "PageUp": "PgUp",
    "PageDown": "PgDn",
}
_SCRIPTS = (
    "",
    "Enter Right Right Enter Down Enter Enter Left Enter Down Down Up Enter",
    "Up Left Enter Down Right Right Right Up Up Enter Down Down Left Left Left Left Enter Home Enter",
    "Down End Enter Right Left Enter Home Down Right PageDown Enter Down Right Up Left Left Enter Down Down "
    "Home Enter Up Right Right PageUp Enter PageDown Enter Up End Left Right Right",
    # The letters have the scan codes of the keys that move; F1, Insert and Delete are no commands.
    "Down Down Right Right Enter H P K M G O I Q Space x 8 Tab Backspace F1 Insert Delete Alt+Q Enter Up "
    "Enter",
    "Down Enter " * 19 + "Right " * 38 + "Enter " + "Up " * 19 + "Enter",
)

_AT_FIRST = Text("At the start", "В самом начале")
_AFTER = Text("After {key}", "После клавиши {key}")
_MODE = Text(
    "The screen should have 40 columns and 25 rows.", "На экране должно быть 40 столбцов и 25 строк."
)
_SCREEN = Text(
    '{when}, the screen should show "{cell}" at x={x}, y={y}.',
    '{when} на экране в x={x}, y={y} должно быть "{cell}".',
)
_CURSOR = Text(
    "{when}, the cursor should be at {right}, but is at {got}.",
    "{when} курсор должен стоять в {right}, а стоит в {got}.",
)
_ENDS_EARLY = Text(
    "{when}, it finishes. Only Esc should do that.",
    "{when} генератор заканчивает работу, а выход из него - только Esc.",
)
_GOES_ON = Text(
    "After Esc it waits for another key, but should finish.",
    "После Esc генератор ждёт ещё одну клавишу, а должен закончить работу.",
)
_RESULT = Text(
    'The screen is right, but in the resulting board row {row}, column {column} should be "{cell}".',
    'На экране всё верно, но в полученном поле в строке {row}, столбце {column} должно быть "{cell}".',
)
_NO_PREFIX = Text(
    "A letter is taken for the key with the same code. Such a key sends 0 first, and a letter does not.",
    "Буква принята за клавишу с тем же кодом. Такая клавиша сначала даёт код 0, а буква - нет.",
)
_NOT_PUT_BACK = Text(
    "Writing moves the cursor on; put it back.", "При выводе курсор сдвигается, его нужно вернуть."
)
_DOUBLE_SPACED = Text(
    "Every other row is empty: after 40 characters the cursor goes to the next row by itself.",
    "Строки идут через одну: после 40 символов курсор и сам переходит на новую строку.",
)
_SWAPPED = Text(
    "x and y are swapped. The row, y, is the first index.",
    "Перепутаны x и y. Первый индекс - это строка, то есть y.",
)
_FROM_ONE = Text(
    "The screen counts from 1 and lists from 0: the cell is gen[y - 1][x - 1].",
    "На экране счёт идёт с 1, а в списках с 0: нужна клетка gen[y - 1][x - 1].",
)
_SCAN_CODES = {
    chr(NAMED[name].scan): name
    for name in ("Up", "Down", "Left", "Right", "Home", "End", "PageUp", "PageDown")
}


def _moved(cursor: Cell, key: str) -> Cell:
    x, y = cursor
    near = {"Up": (x, y - 1), "Down": (x, y + 1), "Left": (x - 1, y), "Right": (x + 1, y)}
    far = {"Home": (0, y), "End": (COLUMNS, y), "PageUp": (0, 0), "PageDown": (COLUMNS, ROWS)}
    x, y = (near | far).get(key, cursor)
    return min(max(x, 1), COLUMNS - 2), min(max(y, 1), ROWS - 2)


def _place(cell: Cell) -> Text:
    words = f"x={cell[0] + 1}, y={cell[1] + 1}"
    return Text(words, words)


class _Session:
    """One call of the generator, beside what it should be showing."""

    def __init__(self, runner: Runner, keys: Sequence[str]) -> None:
        self._runner, self._keys = runner, [*keys, "Escape"]
        self._crt = Crt(cast(Backend, None))  # it never waits
        self._crt.text_mode(MODE_40X25)
        self._pressed: list[str] = []
        self._unread = ""
        self._polls = 0
        self._cells: set[Cell] = set()
        self._cursor = self._before = (1, 1)

    def play(self) -> None:
        with showing(self._example):
            reply = self._runner.call("start_gen", dirt=boards.FULL, screen=self._perform)
            if self._pressed != self._keys or self._unread:
                raise Failure(_ENDS_EARLY.format(when=self._when()))
            got, right = board_in(reply.value, self._runner), board_of(self._cells)
        if got != right:
            failure = wrong_board(self._runner, _RESULT, self._example(), reply.value, right)
            assert failure.example
            failure.example = Figure(failure.example.panels[1:], failure.example.call)
            if got == board_of((x + 1, y + 1) for x, y in self._cells) and self._runner.dialect == "python":
                failure.cause = _FROM_ONE
            elif got == board_of((y, x) for x, y in self._cells) and "*" in "".join(got):
                failure.cause = _SWAPPED
            raise failure

    def _perform(self, channel: Channel, name: str, arguments: list[Any]) -> None:
        if name == "read_key":
            self._unread = self._unread or self._press()
            answer(channel, self._unread[0])
            self._unread = self._unread[1:]
        elif name == "key_pressed":
            self._polls += 1
            if self._polls >= _POLLS and not self._unread:
                self._unread = self._press()
            answer(channel, bool(self._unread))
        elif name in ("delay", "read_ln"):
            answer(channel, "")
        else:
            perform(self._crt, channel, name, arguments)

    def _press(self) -> str:
        if self._pressed == self._keys:
            raise Failure(_GOES_ON)
        self._look()
        name = self._keys[len(self._pressed)]
        self._pressed.append(name)
        self._polls, self._before, self._cursor = 0, self._cursor, _moved(self._cursor, name)
        if name == "Enter":
            self._cells ^= {self._cursor}
        key = NAMED.get(name) or Key(ord(name))
        return "\0" + chr(key.scan) if key.code == EXTENDED else chr(key.code)

    def _look(self) -> None:
        if self._crt.mode != MODE_40X25:
            raise Failure(_MODE)
        text = cp866.decode(bytes(self._crt.video.characters))
        screen: Rows = tuple(text[i * COLUMNS : (i + 1) * COLUMNS] for i in range(ROWS))
        right, cursor = board_of(self._cells), (self._crt.cursor.column - 1, self._crt.cursor.row - 1)
        if screen != right:
            raise self._wrong_screen(right, screen)
        if cursor != self._cursor:
            raise self._wrong_cursor(right, cursor)

    def _wrong_screen(self, right: Rows, screen: Rows) -> Failure:
        wrong = boards.differences(right, screen)
        x, y = wrong[0]
        shown = boards.panels([(EXPECTED, right), (GOT, screen)], 1, [*self._cells, (x, y)], wrong)
        dots, blank = boards.EMPTY[0], " " * COLUMNS
        cause = _DOUBLE_SPACED if screen[:4] in ((dots, blank) * 2, (blank, dots) * 2) else None
        message = _SCREEN.format(when=self._when(), cell=right[y][x], x=x + 1, y=y + 1)
        return Failure(message, Figure(shown, self._call()), cause)

    def _wrong_cursor(self, board: Rows, cursor: Cell) -> Failure:
        both = [self._cursor, (cursor[0], min(cursor[1], ROWS - 1))]
        shown = (
            *boards.panels([(EXPECTED, board)], 1, both, [self._cursor]),
            *boards.panels([(GOT, board)], 1, both, [cursor]),
        )
        key = self._pressed[-1] if self._pressed else ""
        cause = None
        if key in _SCAN_CODES and cursor == _moved(self._before, _SCAN_CODES[key]):
            cause = _NO_PREFIX
        elif key == "Enter" and cursor == (self._cursor[0] + 1, self._cursor[1]):
            cause = _NOT_PUT_BACK
        message = _CURSOR.format(when=self._when(), right=_place(self._cursor), got=_place(cursor))
        return Failure(message, Figure(shown, self._call(), _place(self._cursor), _place(cursor)), cause)

    def _when(self) -> Text:
        return (
            _AFTER.format(key=_ARROWS.get(self._pressed[-1], self._pressed[-1]))
            if self._pressed
            else _AT_FIRST
        )

    def _call(self) -> Text:
        runs = ((_ARROWS.get(name, name), len(list(same))) for name, same in groupby(self._pressed))
        keys = " ".join(f"{name} x{count}" if count > 3 else " ".join([name] * count) for name, count in runs)
        return with_keys(STEP_NAMED["start_gen"].call(self._runner.dialect), keys)

    def _example(self) -> Figure:
        board = board_of(self._cells)
        shown = [*live_cells(board), self._cursor]
        return Figure(parts(self._runner, shown, (EXPECTED, board), marked=[self._cursor]), self._call())


def _attempt(runner: Runner, keys: Sequence[str]) -> None:
    runner.forget()
    _Session(runner, keys).play()


def judge_start_gen(runner: Runner) -> None:
    attempt = partial(_attempt, runner)
    for script in _SCRIPTS:
        if failure := failure_in(attempt, script.split()):
            raise smallest(script.split(), attempt, failure)
