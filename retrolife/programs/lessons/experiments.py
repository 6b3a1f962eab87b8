"""Opening a lesson's figure: first the pupil's prediction, then the run."""

from retrolife.content import prose
from retrolife.course.lesson import Stage
from retrolife.dos.machine import Machine
from retrolife.life.board import NARROW
from retrolife.life.pattern import Pattern
from retrolife.programs.by_hand import play_by_hand
from retrolife.programs.editor import Editor, edit
from retrolife.programs.lessons.mirrors import run_with_mirrors
from retrolife.programs.lessons.prediction import predict
from retrolife.programs.lessons.state import LessonState
from retrolife.programs.playback import play


def carry_out(pc: Machine, state: LessonState, where: Stage | Pattern) -> None:
    """Run the chosen figure on a stage, or open the editor on a pattern.

    A prediction comes first. It is asked for once a figure, and is never marked.
    """
    figure, number, done = state.figure, state.figure_number, state.progress.is_done(state.lesson)
    if not (done or number in state.predictions or predict(pc, state)):
        return
    if isinstance(where, Pattern):
        _sketch(pc, where)
    elif where == "by-hand":
        play_by_hand(pc, figure.cells, NARROW)
    elif where == "mirrors":
        run_with_mirrors(pc, figure)
    else:
        outcome = play(pc, figure.run, in_lesson=True, on_ending=lambda: state.ended.add(number))
        if outcome != "quit":
            _sketch(pc, outcome if isinstance(outcome, Pattern) else figure.pattern)
    if fate := state.predicted(number):
        state.notice = prose("lesson_screens.was_it_so", fate=fate)
    elif not done:
        state.notice = prose("lesson_screens.now_answer")


def _sketch(pc: Machine, start: Pattern) -> None:
    """The editor inside a lesson."""
    edit(pc, Editor(_menu, in_lesson=True), start=start)


def _menu(pc: Machine, editor: Editor) -> None:
    from retrolife.programs.menu import show_menu  # slow: it imports the other programs

    show_menu(pc, editor)
