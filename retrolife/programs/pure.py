"""Runs the article's two programs, and adds safe saving, rescue and short windows from outside."""

from collections.abc import Sequence

from retrolife.content import prose
from retrolife.dos.calls import attached, performing_on
from retrolife.dos.machine import Machine
from retrolife.errors import Refusal
from retrolife.formats.life_file.writer import evolve_for_file, save_run
from retrolife.language import Text
from retrolife.life.verdict import ending_lines
from retrolife.originals import program1, program2
from retrolife.programs.board import EDGE_ROWS, FIRST_SERVICE_ROW
from retrolife.programs.editor.rescue import rescuing
from retrolife.programs.editor.state import Editor
from retrolife.ui.prose import wrap


def run_program1(pc: Machine, ending: Sequence[Text]) -> None:
    with attached(performing_on(pc.crt)):
        program1.main(lambda: _message(pc, ending), pc.language)


def run_program2(pc: Machine, editor: Editor) -> None:
    """Run the original editor, and again with the same drawing if the run could be saved nowhere."""
    drawing, (columns, rows) = editor.drawing, editor.drawing.board
    gen = [["*" if (x, y) in drawing.cells else "." for x in range(columns)] for y in range(rows)]

    def take_drawing() -> None:
        drawing.change(frozenset((x, y) for y in range(rows) for x in range(columns) if gen[y][x] == "*"))

    def fit_generator() -> None:
        pc.crt.spare_rows = (FIRST_SERVICE_ROW, *EDGE_ROWS)

    def evolve() -> list[str]:
        take_drawing()
        return _message(pc, _saved_ending(pc, editor))

    pc.crt.wants_mouse = False
    with rescuing(pc, drawing, pure=True), attached(performing_on(pc.crt)):
        try:
            while not editor.finished:
                pc.crt.before_wait = fit_generator
                program2.main(gen, evolve, pc.language)
        finally:
            take_drawing()


def _saved_ending(pc: Machine, editor: Editor) -> list[Text]:
    drawing, refusals = editor.drawing, []
    run = evolve_for_file(drawing.placed.pattern, drawing.board)
    for name in (editor.output, pc.disk.free_name(editor.output + ".{}")):
        try:
            save_run(pc.disk, name, run, dos=editor.dos)
        except Refusal as refusal:
            refusals.append(refusal.text)
        else:
            drawing.mark_kept()
            editor.finished = True
            return [*refusals, *ending_lines(run, name, pure=True)]
    return [*refusals, prose("screens.editor.back_to_board")]


def _message(pc: Machine, paragraphs: Sequence[Text]) -> list[str]:
    """Lines that the window holds. From now on, a short window drops the empty rows under them."""
    crt = pc.crt

    def fit_message() -> None:
        crt.spare_rows = tuple(range(crt.mode.rows, crt.cursor.row, -1))
        crt.focus = crt.cursor._replace(column=1)

    crt.before_wait = fit_message
    width = min(crt.mode.columns, crt.backend.window().columns) - 1  # Write would wrap a full line by itself
    return [line for paragraph in paragraphs for line in wrap(pc.say(paragraph), width)]
