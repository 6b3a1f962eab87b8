"""Drawing tools beyond the original's keys."""

from collections.abc import Callable

from retrolife.content import prose
from retrolife.dos.keyboard import DOWN, LEFT, RIGHT, UP, Key
from retrolife.dos.machine import Machine
from retrolife.language import Text
from retrolife.life.board import NARROW, WIDE, interior
from retrolife.life.pattern import Pattern
from retrolife.programs.editor.state import Editor, EditorAction
from retrolife.ui.dialogs.lists import Item, choose
from retrolife.ui.keys import spelling

_EMPTY = Text("The board is empty", "Поле пусто")
_MOVING = Text("Arrows move it, Enter puts it down", "Стрелки двигают, Enter ставит на место")
_AT_THE_EDGE = Text("At the edge. Enter puts it down", "Дальше край. Enter ставит на место")
_ARROWS = {UP: (0, -1), DOWN: (0, 1), LEFT: (-1, 0), RIGHT: (1, 0)}
_PUT_DOWN = ("Enter", "Escape", "Space", "G", "F6", "Q")


def undo(_: Machine, editor: Editor) -> None:
    if not editor.drawing.undo():
        editor.drawing.notice = Text("Nothing to undo", "Отменять нечего")


def redo(_: Machine, editor: Editor) -> None:
    if not editor.drawing.redo():
        editor.drawing.notice = Text("Nothing to redo", "Возвращать нечего")


def clear(_: Machine, editor: Editor) -> None:
    drawing = editor.drawing
    drawing.notice = (
        Text("Cleared. U brings it back", "Поле очищено. U вернёт рисунок") if drawing.cells else _EMPTY
    )
    drawing.change(frozenset())


def reshaping(how: Callable[[Pattern], Pattern]) -> EditorAction:
    def reshape(_: Machine, editor: Editor) -> None:
        drawing = editor.drawing
        if not drawing.cells:
            drawing.notice = _EMPTY
        elif not drawing.reshape(how):
            drawing.notice = prose("screens.editor.cannot_turn")

    return reshape


def move(pc: Machine, editor: Editor) -> None:
    drawing = editor.drawing
    if not drawing.cells:
        drawing.notice = _EMPTY
        return
    drawing.notice = _MOVING
    while spelling(event := pc.wait()) not in _PUT_DOWN:
        if isinstance(event, Key) and event in _ARROWS:
            drawing.notice = _MOVING if drawing.shift(*_ARROWS[event]) else _AT_THE_EDGE
    drawing.notice = None


def random_fill(pc: Machine, editor: Editor) -> None:
    drawing = editor.drawing
    whole = interior(drawing.board)
    patches = {
        Text("A small patch", "Небольшое пятно"): (8, 8),
        Text("A large patch", "Большое пятно"): (18, 10),
        Text("The whole board", "Всё поле"): (whole.columns, whole.rows),
    }
    items = [Item(label, note=f"{width}x{height}") for label, (width, height) in patches.items()]
    chosen = choose(pc, Text("Fill at random", "Заполнить случайно"), items, chosen=editor.last_fill)
    if chosen is not None:
        editor.last_fill = chosen
        width, height = list(patches.values())[chosen]
        # random() alone is promised to give the same numbers in every Python.
        cells = [(x, y) for y in range(height) for x in range(width) if pc.random.random() < 0.5]
        drawing.start_over(Pattern.from_cells(cells), drawing.board)


def switch_board(_: Machine, editor: Editor) -> None:
    drawing = editor.drawing
    other, placed = WIDE if drawing.board == NARROW else NARROW, drawing.placed
    if interior(other).holds(placed.pattern):
        drawing.replace(
            placed.pattern, other, (placed.left + (other.columns - drawing.board.columns) // 2, placed.top)
        )
    else:
        drawing.notice = prose("screens.editor.too_wide")
