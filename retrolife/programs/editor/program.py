"""The editor's loop, with the original's screen and keys, and the mouse."""

from collections.abc import Callable

from retrolife.dos.colours import NORMAL
from retrolife.dos.events import Dropped, Event, Mouse, Paste, Resize, way_between
from retrolife.dos.keyboard import DOWN, END, ENTER, EXTENDED, HOME, LEFT, PAGE_DOWN, PAGE_UP, RIGHT, UP, Key
from retrolife.dos.machine import Machine
from retrolife.language import Text
from retrolife.life.board import NARROW, WIDE, interior
from retrolife.life.pattern import Pattern
from retrolife.originals.program2 import HELP_LINES
from retrolife.programs.board import EDGE_ROWS, FIRST_SERVICE_ROW, draw_board
from retrolife.programs.editor.drawing import Drawing
from retrolife.programs.editor.rescue import DRAFT_KEY, DRAFT_OFFER, open_draft, rescuing
from retrolife.programs.editor.state import Editor
from retrolife.ui import theme
from retrolife.ui.bars import add_button, plain_hints
from retrolife.ui.keys import spelling
from retrolife.ui.labels import Hint
from retrolife.ui.prose import shortened

_CELLS = Text("cells", "фишек")
# The original's Russian lines call Esc the way out, so the status line says that it runs the colony.
_RUN: Hint = ("Escape", Text("Esc run", "Esc пуск"))
_HELP: Hint = ("F1", Text("F1/H help", "F1/H помощь"))
_BRIEF_HELP: Hint = ("F1", Text("F1 ?", "F1 ?"))
_MENU: Hint = ("F9", Text("F9/M menu", "F9/M меню"))
_TO_LESSON: Hint = ("Q", Text("Q lesson", "Q к уроку"))
_FIRST, _LAST = 0, 999  # the cursor stops short of the edge by itself
_MOVES_BY_SCAN_CODE: dict[int, Callable[[int, int], tuple[int, int]]] = {
    UP.scan: lambda column, row: (column, row - 1),
    DOWN.scan: lambda column, row: (column, row + 1),
    LEFT.scan: lambda column, row: (column - 1, row),
    RIGHT.scan: lambda column, row: (column + 1, row),
    HOME.scan: lambda _, row: (_FIRST, row),
    END.scan: lambda _, row: (_LAST, row),
    PAGE_UP.scan: lambda *_: (_FIRST, _FIRST),
    PAGE_DOWN.scan: lambda *_: (_LAST, _LAST),
}


class _Brush:
    """A click toggles a cell, and dragging on does the same to every cell on the way, as one undo step."""

    def __init__(self) -> None:
        self._sets: bool | None = None  # None between strokes

    def lift(self) -> None:
        self._sets = None

    def take(self, drawing: Drawing, mouse: Mouse) -> None:
        columns, rows = drawing.board
        if mouse.action == "press" and 1 < mouse.column < columns and 1 < mouse.row < rows:
            drawing.move_cursor(mouse.column, mouse.row)
            drawing.toggle()
            self._sets = drawing.cell_at_cursor in drawing.cells
        elif mouse.action == "drag" and self._sets is not None:
            start = drawing.cell_at_cursor
            drawing.move_cursor(mouse.column, mouse.row)
            stroke = frozenset(way_between(start, drawing.cell_at_cursor))  # a fast drag skips cells
            drawing.change(drawing.cells | stroke if self._sets else drawing.cells - stroke, same_step=True)
        else:
            self.lift()


def edit(pc: Machine, editor: Editor, *, start: Pattern | None = None) -> None:
    """The generator with today's additions. `start` must fit the wide board, used only if needed."""
    drawing, brush = editor.drawing, _Brush()
    if start:
        drawing.begin_with(start, NARROW if interior(NARROW).holds(start) else WIDE)
    with rescuing(pc, drawing) as drafts, pc.showing(lambda: _draw(pc, drawing, editor.in_lesson)):
        if drafts.earlier and not (editor.in_lesson or drawing.notice):
            drawing.notice = DRAFT_OFFER
        while not editor.finished:
            event = pc.wait()
            if isinstance(event, Resize):
                continue
            drawing.notice = None
            if isinstance(event, Mouse):
                brush.take(drawing, event)
                continue
            brush.lift()
            if drafts.earlier and spelling(event) == DRAFT_KEY:
                open_draft(drawing, drafts)
            elif not (isinstance(event, Key) and _obey_original_key(drawing, event)):
                _obey_addition(pc, editor, event)


def _obey_original_key(drawing: Drawing, key: Key) -> bool:
    """Act on Enter or a cursor key, and say whether it was one."""
    if key == ENTER:
        drawing.toggle()
    elif key.code == EXTENDED and key.scan in _MOVES_BY_SCAN_CODE:
        drawing.move_cursor(*_MOVES_BY_SCAN_CODE[key.scan](*drawing.cursor))
        drawing.piece = frozenset()
    else:
        return False
    return True


def _obey_addition(pc: Machine, editor: Editor, event: Event | None) -> None:
    # Imported at the first key that needs them, so that the first frame does not wait.
    from retrolife.programs.editor.commands import KEYS, WITH_CTRL
    from retrolife.programs.editor.patterns import open_pattern, paste
    from retrolife.ui.dialogs import telling_refusals

    with telling_refusals(pc):
        if isinstance(event, Dropped):
            open_pattern(pc, editor, event.text)
        elif isinstance(event, Paste):
            paste(pc, editor, event.text)
        elif action := WITH_CTRL.get(spelling(event)) or KEYS.dispatch(pc, event):
            action(pc, editor)


def _draw(pc: Machine, drawing: Drawing, in_lesson: bool) -> None:
    draw_board(pc, drawing.board, drawing.cells)
    # Straight into video memory: Write would scroll from the last cell of row 25.
    for row, line in enumerate(HELP_LINES, FIRST_SERVICE_ROW + 1):
        pc.crt.video.put(1, row, line(pc.language), theme.BOARD)
    pc.crt.goto_xy(*drawing.cursor)
    video, width = pc.crt.video, drawing.board.columns
    pc.crt.spare_rows, pc.crt.takes_files = EDGE_ROWS, not in_lesson
    for x, y in drawing.piece:
        video.paint(x + 1, y + 1, 1, theme.BOARD_MARKED)
    if drawing.notice:
        video.put(1, FIRST_SERVICE_ROW, shortened(pc.say(drawing.notice), width), theme.NOTICE)
        if drawing.notice == DRAFT_OFFER:
            add_button(pc, 1, FIRST_SERVICE_ROW, width, DRAFT_KEY)
        return
    place = f"{drawing.cursor.column},{drawing.cursor.row}"
    status = f"{place:<6}{_CELLS(pc.language)} {len(drawing.cells)}"
    video.put(1, FIRST_SERVICE_ROW, status.ljust(width), NORMAL)
    run, way_on = [_RUN] if pc.language == "ru" else [], _TO_LESSON if in_lesson else _MENU
    for hints in ([*run, _HELP, way_on], [*run, _BRIEF_HELP, way_on], [*run, way_on]):
        if len(status) + (length := len("  ".join(pc.say(words) for _, words in hints))) < width:
            break
    plain_hints(pc, width - length + 1, FIRST_SERVICE_ROW, hints, NORMAL)
    if in_lesson:  # Esc runs the colony, so the one way back must catch the eye
        _, words = _TO_LESSON
        back = len(pc.say(words))
        video.paint(width - back + 1, FIRST_SERVICE_ROW, back, theme.STATUS)
