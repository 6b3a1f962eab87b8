"""Opening a lesson's figure: first the pupil's prediction, then the run."""

from collections.abc import Callable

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

Experiment = Callable[[Machine, LessonState], None]  # on the chosen figure

_PREDICTED = Text("You predicted: {fate}. Was it so?", "Ваш прогноз: {fate}. Сбылся ли он?")
_NOW_ANSWER = Text("When you know the answer, press Enter.", "Когда будете знать ответ, нажмите Enter.")


def sketch(pc: Machine, start: Pattern) -> None:
    """The editor inside a lesson."""
    edit(pc, Editor(_menu, in_lesson=True), start=start)


def _menu(pc: Machine, editor: Editor) -> None:
    from retrolife.programs.menu import show_menu  # slow: it imports the other programs

    show_menu(pc, editor)


def step_through(pc: Machine, state: LessonState) -> None:
    figure, number = state.figure, state.figure_number
    outcome = play(pc, figure.run, paused=True, in_lesson=True, on_ending=lambda: state.ended.add(number))
    if outcome != "quit":
        sketch(pc, outcome if isinstance(outcome, Pattern) else figure.pattern)


def by_hand(pc: Machine, state: LessonState) -> None:
    play_by_hand(pc, state.figure.cells, NARROW)


def with_mirrors(pc: Machine, state: LessonState) -> None:
    run_with_mirrors(pc, state.figure)


def on_board(pc: Machine, state: LessonState) -> None:
    sketch(pc, state.figure.pattern)


def from_nothing(pc: Machine, _: LessonState) -> None:
    sketch(pc, Pattern())


STAGES: dict[str, Experiment] = {"board": step_through, "by-hand": by_hand, "mirrors": with_mirrors}


def carry_out(pc: Machine, state: LessonState, experiment: Experiment) -> None:
    """Run the experiment, after a prediction. That is asked for once a figure, and is never marked."""
    number, done = state.figure_number, state.progress.is_done(state.lesson)
    if not (done or number in state.predictions or predict(pc, state)):
        return
    experiment(pc, state)
    if fate := state.predicted(number):
        state.notice = _PREDICTED.format(fate=fate)
    elif not done:
        state.notice = _NOW_ANSWER
