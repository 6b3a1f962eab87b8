"""The editor's loop: draw, read a key, act."""

from retrolife.dos.colours import NORMAL
from retrolife.dos.events import Event, Mouse, Paste, Resize
from retrolife.dos.keyboard import Key
from retrolife.dos.machine import Machine
from retrolife.errors import Refusal
from retrolife.language import Text
from retrolife.life.board import NARROW, WIDE
from retrolife.life.pattern import Pattern
from retrolife.programs.board import EDGE_ROWS, FIRST_SERVICE_ROW
from retrolife.programs.editor.brush import Brush
from retrolife.programs.editor.drawing import Drawing, interior
from retrolife.programs.editor.generator import draw_generator, obey_original_key
from retrolife.programs.editor.rescue import rescuing
from retrolife.programs.editor.state import Editor
from retrolife.ui import theme
from retrolife.ui.prose import shortened

_CELLS = Text("cells", "фишек")
_WAY_TO_HELP = Text("F1/H help  F9/M menu", "F1/H помощь F9/M меню")
_WAY_TO_LESSON = Text("F1/H help  Q lesson", "F1/H помощь Q к уроку")


def edit(pc: Machine, editor: Editor | None = None, *, start: Pattern | None = None) -> None:
    """The generator with today's additions. `start` must fit the wide board, used only if needed."""
    editor = editor or Editor()
    drawing, brush = editor.drawing, Brush()
    if start:
        drawing.begin_with(start, NARROW if interior(NARROW).holds(start) else WIDE)
    with rescuing(pc, drawing), pc.showing(lambda: _draw(pc, drawing, editor.in_lesson)):
        while not editor.finished:
            event = pc.wait()
            if isinstance(event, Resize):
                continue
            drawing.notice = None
            if isinstance(event, Mouse):
                brush.take(drawing, event)
                continue
            brush.lift()
            if not (isinstance(event, Key) and obey_original_key(drawing, event)):
                _obey_addition(pc, editor, event)


def sketch(pc: Machine, start: Pattern) -> None:
    """The editor inside a lesson."""
    edit(pc, Editor(in_lesson=True), start=start)


def _obey_addition(pc: Machine, editor: Editor, event: Event | None) -> None:
    # Imported at the first key that needs them, so that the first frame does not wait.
    from retrolife.programs.editor.commands import KEYS
    from retrolife.programs.editor.patterns import paste
    from retrolife.ui.dialogs import tell

    try:
        if isinstance(event, Paste):
            paste(pc, editor, event.text)
        elif command := KEYS.dispatch(pc, event):
            command(pc, editor)
    except Refusal as refusal:
        tell(pc, refusal.text, alert=True)


def _draw(pc: Machine, drawing: Drawing, in_lesson: bool) -> None:
    draw_generator(pc, drawing)
    video, width = pc.crt.video, drawing.board.columns
    pc.crt.spare_rows = EDGE_ROWS
    for x, y in drawing.piece:
        video.paint(x + 1, y + 1, 1, theme.BOARD_MARKED)
    if drawing.notice:
        video.put(1, FIRST_SERVICE_ROW, shortened(pc.say(drawing.notice), width), theme.NOTICE)
        return
    way = (_WAY_TO_LESSON if in_lesson else _WAY_TO_HELP)(pc.language)
    place = f"{drawing.cursor.column},{drawing.cursor.row}"
    status = f"{place:<6}{_CELLS(pc.language)} {len(drawing.cells)}"
    video.put(1, FIRST_SERVICE_ROW, status.ljust(width - len(way)) + way, NORMAL)
