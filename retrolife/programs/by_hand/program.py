"""The keys of the game by hand: one table for watching, and one for practising."""

from collections.abc import Callable

from retrolife.course.hand import Game
from retrolife.dos.machine import Machine
from retrolife.life.board import Board
from retrolife.life.pattern import Cell
from retrolife.programs.by_hand.table import STEPS, Table
from retrolife.programs.by_hand.view import View
from retrolife.ui.keymap import Keymap, leave

_Action = Callable[[Table], bool | None]
_GLANCE = 5  # cells that the view moves at a time while watching


def _switch_counts(table: Table) -> None:
    table.shows_counts = not table.shows_counts


_COMMON: tuple[tuple[str, _Action], ...] = (
    ("P", Table.switch),
    ("N", _switch_counts),
    ("Home", lambda table: table.go_to(0)),
    ("Escape F10 Q", leave),
)
_WATCH = Keymap[_Action](
    "watching",
    ("Space Right Enter", lambda table: table.walk(1)),
    ("Left", lambda table: table.walk(-1)),
    ("PageDown", lambda table: table.walk(STEPS if table.step == STEPS - 1 else STEPS - 1 - table.step)),
    ("PageUp", lambda table: table.walk(-STEPS)),
    ("Up", lambda table: table.shift_cursor(0, -_GLANCE)),
    ("Down", lambda table: table.shift_cursor(0, _GLANCE)),
    (",", lambda table: table.shift_cursor(-_GLANCE, 0)),
    (".", lambda table: table.shift_cursor(_GLANCE, 0)),
    *_COMMON,
)
_PRACTISE = Keymap[_Action](
    "practising",
    ("Up", lambda table: table.shift_cursor(0, -1)),
    ("Down", lambda table: table.shift_cursor(0, 1)),
    ("Left", lambda table: table.shift_cursor(-1, 0)),
    ("Right", lambda table: table.shift_cursor(1, 0)),
    ("Space Enter", Table.mark),
    ("C", Table.check),
    ("Tab", Table.next_mistake),
    *_COMMON,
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
            if (action := (_PRACTISE if table.attempt else _WATCH).dispatch(pc, event)) and action(table):
                return
