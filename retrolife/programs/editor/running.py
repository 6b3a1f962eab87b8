"""What Esc does: evolve the drawing, save the run, and show it."""

from retrolife.content import prose
from retrolife.dos.machine import Machine
from retrolife.errors import Refusal
from retrolife.formats.life_file.writer import evolve_for_file, save_run
from retrolife.language import Text, printable
from retrolife.life.evolution import Run
from retrolife.life.pattern import Pattern
from retrolife.programs.editor.patterns import made_to_fit, save_pattern
from retrolife.programs.editor.state import Editor
from retrolife.programs.playback import play
from retrolife.ui.dialogs import NO, YES, ask, confirm, tell
from retrolife.ui.dialogs.files import save_as
from retrolife.ui.labels import SAVE_RUN

_QUIT = Text("Quit?", "Выйти из программы?")
_TO_LESSON = Text("Go back to the lesson?", "Вернуться к уроку?")


def run_drawing(pc: Machine, editor: Editor) -> None:
    drawing, placed = editor.drawing, editor.drawing.placed
    if not drawing.cells:
        editor.finished = confirm(pc, prose("screens.editor.nothing_to_run") + _way_out(editor), default=True)
        return
    run = evolve_for_file(placed.pattern, drawing.board)
    saved_as = None if editor.in_lesson else _save(pc, editor, run)
    if saved_as or editor.in_lesson:
        drawing.mark_kept()
    outcome = play(pc, run, corner=(placed.left, placed.top), saved_as=saved_as, in_lesson=editor.in_lesson)
    if isinstance(outcome, Pattern):
        take_generation(pc, editor, outcome)
    elif outcome == "quit":
        leave(pc, editor)


def _save(pc: Machine, editor: Editor, run: Run) -> str | None:
    try:
        if pc.disk.is_input(editor.output):
            kept, editor.output = editor.output, pc.disk.free_name(editor.output + ".{}")
            notice = prose("screens.editor.output_kept")
            editor.drawing.notice = notice.format(kept=printable(kept), name=printable(editor.output))
        save_run(pc.disk, editor.output, run, dos=editor.dos)
    except Refusal as refusal:
        editor.drawing.notice = None
        tell(pc, refusal.text, alert=True)
        offered = pc.disk.free_name(editor.output + ".{}")
        name = save_as(pc, SAVE_RUN, offered, lambda name: save_run(pc.disk, name, run, dos=editor.dos))
        editor.output = name or editor.output
        return name
    return editor.output


def take_generation(pc: Machine, editor: Editor, pattern: Pattern) -> None:
    drawing = editor.drawing
    if fitted := made_to_fit(pc, Text("This generation", "Это поколение"), pattern, drawing.board):
        drawing.start_over(*fitted)
        drawing.mark_kept()


def _way_out(editor: Editor) -> Text:
    return _TO_LESSON if editor.in_lesson else _QUIT


def leave(pc: Machine, editor: Editor) -> None:
    if editor.drawing.would_be_lost:
        buttons = [YES, NO, Text("Save first", "Сохранить")]
        answer = ask(pc, prose("screens.editor.never_saved") + _way_out(editor), buttons, default=1)
        if answer == 2:
            save_pattern(pc, editor)
        if answer != 0 and editor.drawing.would_be_lost:
            return
    editor.finished = True
