"""`start_gen`: keys are pressed for it, and its screen is looked at before each one."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import groupby

from retrolife.assignment import boards
from retrolife.assignment.boards import GOT, ROWS, board_of, live_cells
from retrolife.assignment.case import Case
from retrolife.assignment.examples import with_keys
from retrolife.assignment.judges.failure import (
    Failure,
    board_in,
    call_of,
    failure_in,
    parts,
    showing,
    smallest,
    trying,
    wrong_board,
)
from retrolife.assignment.verdict import words
from retrolife.child.scripted import ScriptedConsole
from retrolife.dialects.runner import Runner
from retrolife.dialects.signature import Rows
from retrolife.dos.keyboard import NAMED, ON_THE_CAP
from retrolife.dos.video import MODE_40X25
from retrolife.language import Text
from retrolife.life.board import NARROW, Board
from retrolife.life.pattern import Cell
from retrolife.paper.figure import EXPECTED, Figure

_SCRIPTS = (
    "",
    "Enter Right Right Enter Down Enter Enter Left Enter Down Down Up Enter",
    "Up Left Enter Down Right Right Right Up Up Enter Down Down Left Left Left Left Enter Home Enter",
    "Down End Enter Right Left Enter Home Down Right PageDown Enter Down Right Up Left Left Enter Down Down "
    "Home Enter Up Right Right PageUp Enter PageDown Enter Up End Left Right Right",
    # The letters have the scan codes of the keys that move; F1, Insert and Delete are no commands.
    "Down Down Right Right Enter H P K M G O I Q Space x 8 Tab Backspace F1 Insert Delete Alt+Q Enter Up "
    "Enter",
)

_SWAPPED_PAGES = {"PageUp": "PageDown", "PageDown": "PageUp"}
_SCAN_CODES = {
    chr(NAMED[name].scan): name
    for name in ("Up", "Down", "Left", "Right", "Home", "End", "PageUp", "PageDown")
}


def _moved(cursor: Cell, key: str, size: Board = NARROW) -> Cell:
    (x, y), columns = cursor, size.columns
    near = {"Up": (x, y - 1), "Down": (x, y + 1), "Left": (x - 1, y), "Right": (x + 1, y)}
    far = {"Home": (0, y), "End": (columns, y), "PageUp": (0, 0), "PageDown": (columns, ROWS)}
    x, y = (near | far).get(key, cursor)
    return min(max(x, 1), columns - 2), min(max(y, 1), ROWS - 2)


def _place(cell: Cell) -> Text:
    message = f"x={cell[0] + 1}, y={cell[1] + 1}"
    return Text(message, message)


class _Session:
    """One call of the generator, beside what it should be showing."""

    def __init__(self, runner: Runner, keys: Sequence[str], sent_for: Mapping[str, str] = {}) -> None:
        self._runner, self._keys, self._sent_for = runner, [*keys, "Escape"], sent_for
        self._size, self._mode = runner.board, MODE_40X25._replace(columns=runner.board.columns)
        self._console = ScriptedConsole(self._press, self._mode)
        self._pressed: list[str] = []
        self._cells: set[Cell] = set()
        self._cursor = self._before = (1, 1)

    def play(self) -> None:
        with showing(self._example):
            reply = self._runner.call("start_gen", dirt=boards.full(self._size), console=self._console)
            if self._pressed != self._keys or self._console.unread:
                raise Failure(words("ends_early", when=self._when()))
            got, right = board_in(reply.value, self._runner), self._board(self._cells)
        if got != right:
            failure = wrong_board(self._runner, words("result"), self._example(), reply.value, right)
            assert failure.example
            failure.example = Figure(failure.example.panels[1:], failure.example.call)
            if got == self._board((x + 1, y + 1) for x, y in self._cells) and self._runner.dialect.first == 0:
                failure.cause = words("from_one")
            elif got == self._board((y, x) for x, y in self._cells) and "*" in "".join(got):
                failure.cause = words("axes_swapped")
            raise failure

    def _board(self, cells: Iterable[Cell]) -> Rows:
        return board_of(cells, self._size)

    def _press(self) -> str:
        if self._pressed == self._keys:
            raise Failure(words("goes_on"))
        self._look()
        name = self._keys[len(self._pressed)]
        self._pressed.append(name)
        self._before, self._cursor = self._cursor, _moved(self._cursor, name, self._size)
        if name == "Enter":
            self._cells ^= {self._cursor}
        return self._sent_for.get(name, name)

    def _look(self) -> None:
        text, columns = self._console.text, self._size.columns
        if self._console.mode != self._mode:
            raise Failure(words("mode", columns=columns))
        screen: Rows = tuple(text[i * columns : (i + 1) * columns] for i in range(ROWS))
        right, cursor = (
            self._board(self._cells),
            (self._console.cursor.column - 1, self._console.cursor.row - 1),
        )
        if screen != right:
            raise self._wrong_screen(right, screen)
        if cursor != self._cursor:
            raise self._wrong_cursor(right, cursor)

    def _wrong_screen(self, right: Rows, screen: Rows) -> Failure:
        wrong = boards.differences(right, screen)
        x, y = wrong[0]
        shown = boards.panels([(EXPECTED, right), (GOT, screen)], 1, [*self._cells, (x, y)], wrong)
        dots, blank = "." * self._size.columns, " " * self._size.columns
        cause = None
        if screen[:4] in ((dots, blank) * 2, (blank, dots) * 2):
            cause = words("double_spaced", columns=len(dots))
        message = words("screen", when=self._when(), cell=right[y][x], x=x + 1, y=y + 1)
        failure = Failure(message, Figure(shown, self._call()), cause)
        if screen[0][0] == " ":
            failure.symptom = "space"
        elif self._pressed[-1:] == ["Enter"] and wrong == [self._cursor] and screen[y][x] == "*":
            failure.symptom = "star"
        return failure

    def _wrong_cursor(self, board: Rows, cursor: Cell) -> Failure:
        both = [self._cursor, (cursor[0], min(cursor[1], ROWS - 1))]
        shown = (
            *boards.panels([(EXPECTED, board)], 1, both, [self._cursor]),
            *boards.panels([(GOT, board)], 1, both, [cursor]),
        )
        key = self._pressed[-1] if self._pressed else ""
        cause = None
        if key in _SCAN_CODES and cursor == _moved(self._before, _SCAN_CODES[key], self._size):
            cause = words("no_prefix")
        elif key == "Enter" and cursor == (self._cursor[0] + 1, self._cursor[1]):
            cause = words("not_put_back")
        message = words("cursor", when=self._when(), right=_place(self._cursor), got=_place(cursor))
        example = Figure(shown, self._call(), _place(self._cursor), _place(cursor))
        return Failure(message, example, cause, symptom="pages" if key in _SWAPPED_PAGES else None)

    def _when(self) -> Text:
        if not self._pressed:
            return words("at_first")
        return words("after", key=ON_THE_CAP.get(self._pressed[-1], self._pressed[-1]))

    def _call(self) -> Text:
        runs = ((ON_THE_CAP.get(name, name), len(list(same))) for name, same in groupby(self._pressed))
        keys = " ".join(f"{name} x{count}" if count > 3 else " ".join([name] * count) for name, count in runs)
        return with_keys(call_of(self._runner, "start_gen"), keys)

    def _example(self) -> Figure:
        board = self._board(self._cells)
        shown = [*live_cells(board), self._cursor]
        return Figure(parts(self._runner, shown, (EXPECTED, board), marked=[self._cursor]), self._call())


def _attempt(runner: Runner, keys: Sequence[str]) -> None:
    runner.forget()
    with trying(Case("start_gen", dirt=boards.full(runner.board), keys=(*keys, "Escape"))):
        _Session(runner, keys).play()


def _swaps_pages(runner: Runner) -> bool:
    """Whether it is right once PgUp and PgDn send each other's codes."""
    keys = ["Down", "Right", "PageDown", "Enter", "Up", "PageUp", "Enter"]
    runner.forget()
    return not failure_in(_Session.play, _Session(runner, keys, _SWAPPED_PAGES))


def judge_start_gen(runner: Runner) -> None:
    attempt = partial(_attempt, runner)
    round_the_edge = (
        "Down Enter " * 19 + "Right " * (runner.board.columns - 2) + "Enter " + "Up " * 19 + "Enter"
    )
    for script in (*_SCRIPTS, round_the_edge):
        if failure := failure_in(attempt, script.split()):
            failure = smallest(script.split(), attempt, failure)
            if failure.symptom == "pages" and not _swaps_pages(runner):
                failure.symptom = None
            raise failure
