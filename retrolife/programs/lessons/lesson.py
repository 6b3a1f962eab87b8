"""One lesson: choose a figure and run it, choose a question and answer it."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from retrolife.content import prose
from retrolife.dos.events import Event, Mouse, Paste, Resize, is_wheel
from retrolife.dos.keyboard import Key, typed
from retrolife.dos.machine import Machine
from retrolife.errors import Refusal
from retrolife.life.pattern import Pattern
from retrolife.programs.lessons.experiments import carry_out
from retrolife.programs.lessons.page import Page, Spot
from retrolife.programs.lessons.state import LessonState
from retrolife.programs.lessons.summary import show_summary
from retrolife.ui.dialogs import tell
from retrolife.ui.dialogs.field import Field
from retrolife.ui.keymap import Keymap
from retrolife.ui.keys import spelling


@dataclass
class _LessonScreen:
    pc: Machine
    state: LessonState
    page: Page
    finished: bool = False

    def leave(self) -> None:
        self.finished = True

    def shift_figure(self, by: int) -> None:
        state = self.state
        state.figure_number = (state.figure_number + by) % len(state.lesson.figures)
        state.keep_in_view = "figure"

    def shift_question(self, by: int) -> None:
        state = self.state
        if 0 <= state.question_number + by < len(state.lesson.questions):
            state.question_number += by
            state.keep_in_view = "question"
        else:
            self.scroll(by)

    def scroll(self, by: int) -> None:
        self.page.top += by
        self.state.keep_in_view = None

    def run(self) -> None:
        carry_out(self.pc, self.state, self.state.lesson.stage)

    def edit(self, start: Pattern) -> None:
        if self.state.figure.on_edge:
            self.state.notice = prose("lesson_screens.no_edge")
        else:
            carry_out(self.pc, self.state, start)

    def summary(self) -> None:
        if self.state.progress.is_done(self.state.lesson):
            show_summary(self.pc, self.state)
        else:
            self.state.notice = prose("lesson_screens.not_yet")

    def begin_answer(self) -> None:
        state = self.state
        state.keep_in_view = "question"
        if state.progress.is_done(state.lesson):
            self.summary()
        elif state.progress.has(state.lesson, state.question):
            state.notice = prose("lesson_screens.already")
        else:
            state.answer = Field()

    def close_answer(self) -> None:
        self.state.answer = self.state.notice = None

    def shift_option(self, by: int) -> None:
        answer, many = self.state.answer, len(self.state.question.options)
        if answer and many:
            numbers = [str(number) for number in range(1, many + 1)][::by]
            after = dict(pairwise(numbers))
            answer.offer(after.get(answer.text.strip(), numbers[0]))

    def hand_in(self) -> None:
        state, question = self.state, self.state.question
        assert state.answer
        outcome, state.notice = question.judge(state.answer.text)
        if outcome != "unclear":
            state.tries[question.id] += 1
        if outcome != "right":
            state.answer.offer(state.answer.text)
            return
        state.answer = None
        try:
            state.progress.record(state.lesson, question, state.tries[question.id])
        except Refusal as refusal:
            tell(self.pc, prose("lesson_screens.not_kept", cause=refusal.text), alert=True)
        state.go_to_unanswered()
        if state.progress.is_done(state.lesson):
            self.summary()
            self.leave()

    def type(self, event: Event) -> None:
        """Put any character into the field: to drop one would join the numbers around it."""
        state, answer = self.state, self.state.answer
        assert answer
        after_digit = answer.text[: answer.place].rstrip()[-1:].isdecimal()
        is_comma = after_digit and spelling(event) == ","  # б is on the comma's key
        answer.take(typed(",") if is_comma else event)
        reminder = prose("lesson_screens.digits_only") + " " + state.question.how
        if any(map(str.isalpha, answer.text)):
            state.notice = reminder
        elif state.notice == reminder:
            state.notice = None

    def click(self, spot: Spot) -> None:
        state = self.state
        if spot.kind == "option" and state.answer:
            state.answer.offer(str(spot.number))
            self.hand_in()
        elif spot.kind == "figure":
            self.close_answer()
            state.figure_number = spot.number
            self.run()
        elif not state.answer or spot.number != state.question_number:
            self.close_answer()
            state.question_number = spot.number
            self.begin_answer()


_Action = Callable[[_LessonScreen], None]
_SCROLLING: tuple[tuple[str, _Action], ...] = (
    ("PageUp", lambda screen: screen.scroll(1 - screen.page.height)),
    ("PageDown", lambda screen: screen.scroll(screen.page.height - 1)),
)
_KEYS = Keymap[_Action](
    "lesson",
    ("Left", lambda screen: screen.shift_figure(-1)),
    ("Right", lambda screen: screen.shift_figure(1)),
    ("Space", _LessonScreen.run),
    ("E", lambda screen: screen.edit(screen.state.figure.pattern)),
    ("D", lambda screen: screen.edit(Pattern())),
    ("B", lambda screen: carry_out(screen.pc, screen.state, "by-hand")),
    ("Up", lambda screen: screen.shift_question(-1)),
    ("Down", lambda screen: screen.shift_question(1)),
    ("Enter", _LessonScreen.begin_answer),
    ("S", _LessonScreen.summary),
    *_SCROLLING,
    ("Escape F10 Q", _LessonScreen.leave),
)
_ANSWER_KEYS = Keymap[_Action](
    "answer",
    ("Enter", _LessonScreen.hand_in),
    ("Up", lambda screen: screen.shift_option(-1)),
    ("Down", lambda screen: screen.shift_option(1)),
    *_SCROLLING,
    ("Escape F10", _LessonScreen.close_answer),
    typing=True,
)


def take_lesson(pc: Machine, state: LessonState) -> None:
    page = Page(state)
    screen = _LessonScreen(pc, state, page)
    state.notice = state.keep_in_view = None
    state.go_to_unanswered()
    with pc.showing(lambda: page.draw(pc)):
        while not screen.finished:
            event = pc.wait()
            if isinstance(event, Mouse):
                if spot := page.spot_clicked(event):
                    screen.click(spot)
                elif is_wheel(event):
                    page.take(event)
                    state.keep_in_view = None
            elif event is not None and not isinstance(event, Resize):
                _obey(screen, event)


def _obey(screen: _LessonScreen, event: Key | Paste) -> None:
    state = screen.state
    if not state.answer:
        state.notice = None
        if spelling(event).isdecimal() and not state.progress.is_done(state.lesson):
            screen.begin_answer()
    keys = _ANSWER_KEYS if state.answer else _KEYS
    if action := keys.dispatch(screen.pc, event):
        action(screen)
    elif state.answer and spelling(event) not in ("F1", "?"):
        state.keep_in_view = "question"
        screen.type(event)
