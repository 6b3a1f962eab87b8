"""The keys of the game by hand: one table for watching, and one for practising."""

from collections.abc import Callable

from retrolife.content import prose
from retrolife.course.hand import Game
from retrolife.dos.machine import Machine
from retrolife.language import Text
from retrolife.life.board import Board
from retrolife.life.pattern import Cell
from retrolife.programs.by_hand.table import STEPS, Table
from retrolife.programs.by_hand.view import View
from retrolife.ui.keymap import Keymap

_Action = Callable[[Table], None]
_GLANCE = 5  # cells that the view moves at a time while watching


def _leave(_: Table) -> None:
    """Stands for the way out in the key tables."""


def _switch_counts(table: Table) -> None:
    table.shows_counts = not table.shows_counts


def _shift(right: int, down: int) -> _Action:
    return lambda table: table.shift_cursor(right, down)


_COMMON: tuple[tuple[str, _Action, Text], ...] = (
    (
        "N",
        _switch_counts,
        Text("show or hide the numbers of neighbours", "показать или скрыть число соседей"),
    ),
    ("Home", lambda table: table.go_to(0), Text("back to generation 0", "к поколению 0")),
    ("Escape F10 Q", _leave, Text("back", "назад")),
)
_WATCH = Keymap[_Action](
    Text("watching a move", "показ хода"),
    ("Space Right Enter", lambda table: table.walk(1), Text("the next step", "следующий шаг")),
    ("Left", lambda table: table.walk(-1), Text("the step before", "предыдущий шаг")),
    (
        "PageDown",
        lambda table: table.walk(STEPS if table.step == STEPS - 1 else STEPS - 1 - table.step),
        Text("to the end of the move", "к концу хода"),
    ),
    ("PageUp", lambda table: table.walk(-STEPS), Text("a whole move back", "на целый ход назад")),
    ("Up", _shift(0, -_GLANCE), Text("look further up or down", "сдвинуть окно вверх или вниз")),
    ("Down", _shift(0, _GLANCE), None),
    (",", _shift(-_GLANCE, 0), Text("look further left or right", "сдвинуть окно влево или вправо")),
    (".", _shift(_GLANCE, 0), None),
    ("P", Table.switch, Text("practise: make the move yourself", "сделать ход самому")),
    *_COMMON,
    about=prose("help.by_hand"),
)
_PRACTISE = Keymap[_Action](
    Text("practising a move", "ваш ход"),
    ("Up", _shift(0, -1), Text("move the cursor", "передвинуть курсор")),
    ("Down", _shift(0, 1), None),
    ("Left", _shift(-1, 0), None),
    ("Right", _shift(1, 0), None),
    (
        "Space Enter",
        Table.mark,
        Text(
            "mark a counter as doomed or an empty cell as a birth, or unmark it; a click does the same",
            "пометить обречённую фишку или место рождения, снять пометку; то же делает щелчок мыши",
        ),
    ),
    ("C", Table.check, Text("check the move", "проверить ход")),
    ("Tab", Table.next_mistake, Text("to the next mistake", "к следующей ошибке")),
    ("P", Table.switch, Text("watch the move instead", "посмотреть, как делается этот ход")),
    *_COMMON,
    about=prose("help.by_hand"),
)


def play_by_hand(pc: Machine, cells: frozenset[Cell], board: Board) -> None:
    """Watch or practise moves from a drawing, which stays where it lies on the board."""
    table = Table(Game(cells, board))
    view = View(table)
    with pc.showing(lambda: view.draw(pc)):
        while True:
            event = pc.wait()
            if table.attempt and (cell := view.cell_clicked(event)):
                table.cursor = cell
                table.mark()
            action = (_PRACTISE if table.attempt else _WATCH).dispatch(pc, event)
            if action is _leave:
                return
            if action:
                action(table)
