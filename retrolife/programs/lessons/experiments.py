"""Opening a lesson's figure: first the pupil's prediction, then the run."""

from collections.abc import Callable

from retrolife.classroom.course.lesson import Figure
from retrolife.dos.machine import Machine
from retrolife.language import Text
from retrolife.life.board import NARROW
from retrolife.life.pattern import Pattern
from retrolife.programs.by_hand import play_by_hand
from retrolife.programs.editor import Editor, edit
from retrolife.programs.lessons.mirrors import run_with_mirrors
from retrolife.programs.lessons.prediction import predict
from retrolife.programs.lessons.state import LessonState
from retrolife.programs.playback import play

Experiment = Callable[[Machine, Figure], None]

_PREDICTED = Text("You predicted: {fate}. Was it so?", "Ваш прогноз: {fate}. Сбылся ли он?")
_NOW_ANSWER = Text("When you know the answer, press Enter.", "Когда будете знать ответ, нажмите Enter.")


def sketch(pc: Machine, start: Pattern) -> None:
    """The editor inside a lesson."""
    edit(pc, Editor(_menu, in_lesson=True), start=start)


def _menu(pc: Machine, editor: Editor) -> None:
    from retrolife.programs.menu import show_menu  # slow: it imports the other programs

    show_menu(pc, editor)


def step_through(pc: Machine, figure: Figure) -> None:
    outcome = play(pc, figure.run, paused=True, in_lesson=True)
    if outcome != "quit":
        sketch(pc, outcome if isinstance(outcome, Pattern) else figure.pattern)


def by_hand(pc: Machine, figure: Figure) -> None:
    play_by_hand(pc, figure.cells, NARROW)


def on_board(pc: Machine, figure: Figure) -> None:
    sketch(pc, figure.pattern)


def from_nothing(pc: Machine, _: Figure) -> None:
    sketch(pc, Pattern())


STAGES: dict[str, Experiment] = {"board": step_through, "by-hand": by_hand, "mirrors": run_with_mirrors}


def carry_out(pc: Machine, state: LessonState, experiment: Experiment) -> None:
    """A prediction is asked for once a figure, and is never marked."""
    number, done = state.figure_number, state.progress.is_done(state.lesson)
    if not (done or number in state.predictions or predict(pc, state)):
        return
    experiment(pc, state.figure)
    if experiment is STAGES[state.lesson.stage]:
        state.run.add(number)
    if fate := state.predicted(number):
        state.notice = _PREDICTED.format(fate=fate)
    elif not done:
        state.notice = _NOW_ANSWER
