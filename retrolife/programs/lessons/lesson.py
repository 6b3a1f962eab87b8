"""One lesson: choose a figure and run it, choose a question and answer it."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from retrolife.dos.events import Event, Mouse, Paste, Resize, is_wheel
from retrolife.dos.keyboard import Key, typed
from retrolife.dos.machine import Machine
from retrolife.errors import Refusal
from retrolife.language import Text
from retrolife.programs.lessons import experiments
from retrolife.programs.lessons.page import Page, Spot
from retrolife.programs.lessons.state import Sitting
from retrolife.programs.lessons.summary import show_summary
from retrolife.ui.dialogs import tell
from retrolife.ui.dialogs.field import Field
from retrolife.ui.keymap import Keymap
from retrolife.ui.keys import moved, spelling

_ALREADY = Text("This question already has its mark.", "На этот вопрос вы уже ответили.")
_NOT_YET = Text(
    "The summary opens once every question is answered.", "Итоги откроются, когда вы ответите на все вопросы."
)
_NO_EDGE = Text(
    "The editor allows no counter on the edge. Press Space.",
    "В редакторе фишки на край не ставят. Нажмите пробел.",
)
_DIGITS_ONLY = Text("An answer is made of numbers.", "Ответ записывается числами.")
_NOT_KEPT = Text(
    "The answer is right, but its mark could not be saved, and lasts only until you leave the lessons.\n"
    "{cause}",
    "Ответ верный, но записать отметку не удалось: она сохранится только до выхода из уроков.\n{cause}",
)


@dataclass
class _Desk:
    pc: Machine
    sitting: Sitting
    page: Page
    finished: bool = False

    def leave(self) -> None:
        self.finished = True

    def shift_figure(self, by: int) -> None:
        sitting = self.sitting
        sitting.figure_number = (sitting.figure_number + by) % len(sitting.lesson.figures)
        sitting.keep_in_view = "figure"

    def shift_question(self, by: int) -> None:
        sitting = self.sitting
        if 0 <= sitting.question_number + by < len(sitting.lesson.questions):
            sitting.question_number += by
            sitting.keep_in_view = "question"
        else:
            self.scroll(by)

    def scroll(self, by: int) -> None:
        self.page.top += by
        self.sitting.keep_in_view = None

    def run(self) -> None:
        experiments.carry_out(self.pc, self.sitting, experiments.STAGES[self.sitting.lesson.stage])

    def by_hand(self) -> None:
        experiments.carry_out(self.pc, self.sitting, experiments.by_hand)

    def edit(self, experiment: experiments.Experiment) -> None:
        if self.sitting.figure.on_edge:
            self.sitting.notice = _NO_EDGE
        else:
            experiments.carry_out(self.pc, self.sitting, experiment)

    def summary(self) -> None:
        if self.sitting.progress.is_done(self.sitting.lesson):
            show_summary(self.pc, self.sitting)
        else:
            self.sitting.notice = _NOT_YET

    def begin_answer(self) -> None:
        sitting = self.sitting
        sitting.keep_in_view = "question"
        if sitting.progress.is_done(sitting.lesson):
            self.summary()
        elif sitting.progress.has(sitting.lesson, sitting.question):
            sitting.notice = _ALREADY
        else:
            sitting.answer = Field()

    def close_answer(self) -> None:
        self.sitting.answer = self.sitting.notice = None

    def shift_option(self, by: int) -> None:
        answer, many = self.sitting.answer, len(self.sitting.question.options)
        if answer and many:
            numbers = [str(number) for number in range(1, many + 1)][::by]
            after = dict(pairwise(numbers))
            answer.offer(after.get(answer.text.strip(), numbers[0]))

    def hand_in(self) -> None:
        sitting, question = self.sitting, self.sitting.question
        assert sitting.answer
        outcome, sitting.notice = question.judge(sitting.answer.text)
        sitting.tries[question.id] += outcome != "unclear"
        if outcome != "right":
            sitting.answer.offer(sitting.answer.text)
            return
        sitting.answer = None
        try:
            sitting.progress.record(sitting.lesson, question, sitting.tries[question.id])
        except Refusal as refusal:
            tell(self.pc, _NOT_KEPT.format(cause=refusal.text), alert=True)
        sitting.go_to_unanswered()
        if sitting.progress.is_done(sitting.lesson):
            self.summary()
            self.leave()

    def type(self, event: Event) -> None:
        """Every character goes into the field: to drop one would join the numbers around it."""
        sitting, answer = self.sitting, self.sitting.answer
        assert answer
        after_digit = answer.text[: answer.place].rstrip()[-1:].isdecimal()
        answer.take(
            typed(",") if after_digit and spelling(event) == "," else event
        )  # б is on the comma's key
        reminder = _DIGITS_ONLY + " " + sitting.question.how
        if any(map(str.isalpha, answer.text)):
            sitting.notice = reminder
        elif sitting.notice == reminder:
            sitting.notice = None

    def click(self, spot: Spot) -> None:
        sitting = self.sitting
        if spot.kind == "option" and sitting.answer:
            sitting.answer.offer(str(spot.number))
            self.hand_in()
        elif spot.kind == "figure":
            self.close_answer()
            sitting.figure_number = spot.number
            self.run()
        elif not sitting.answer or spot.number != sitting.question_number:
            self.close_answer()
            sitting.question_number = spot.number
            self.begin_answer()


_Action = Callable[[_Desk], None]
_SCROLLING: tuple[tuple[str, _Action, Text | None], ...] = (
    ("PageUp", lambda desk: desk.scroll(1 - desk.page.height), Text("scroll the page", "листать страницу")),
    ("PageDown", lambda desk: desk.scroll(desk.page.height - 1), None),
)
_KEYS = Keymap[_Action](
    Text("a lesson", "урок"),
    ("Left", lambda desk: desk.shift_figure(-1), Text("choose a figure", "выбрать фигуру")),
    ("Right", lambda desk: desk.shift_figure(1), None),
    (
        "Space",
        _Desk.run,
        Text("predict, then step through its run", "сделать прогноз и пройти эволюцию по шагам"),
    ),
    (
        "E",
        lambda desk: desk.edit(experiments.on_board),
        Text("open it in the editor; Esc there runs it", "открыть её в редакторе; Esc там запускает колонию"),
    ),
    (
        "D",
        lambda desk: desk.edit(experiments.from_nothing),
        Text("draw it yourself on an empty board", "нарисовать её самому на пустом поле"),
    ),
    ("B", _Desk.by_hand, Text("play it by hand", "сыграть ею вручную")),
    ("Up", lambda desk: desk.shift_question(-1), Text("choose a question", "выбрать вопрос")),
    ("Down", lambda desk: desk.shift_question(1), None),
    (
        "Enter",
        _Desk.begin_answer,
        Text("answer it; or just start typing", "ответить; можно и сразу набирать число"),
    ),
    ("S", _Desk.summary, Text("the summary of a finished lesson", "итоги пройденного урока")),
    *_SCROLLING,
    ("Escape F10 Q", _Desk.leave, Text("back to the list of lessons", "к списку уроков")),
    about=Text(
        "Predict what a figure will do, step through its run, come back with Q, and answer. Predictions are "
        "not marked. You can also click a figure or a question.",
        "Сделайте прогноз, пройдите эволюцию фигуры по шагам, вернитесь клавишей Q и ответьте на вопросы. "
        "За прогноз отметок не ставят. По фигуре или вопросу можно щёлкнуть мышью.",
    ),
)
_ANSWER_KEYS = Keymap[_Action](
    Text("an answer", "ответ"),
    ("Enter", _Desk.hand_in, Text("hand in the answer", "сдать ответ")),
    (
        "Up",
        lambda desk: desk.shift_option(-1),
        Text("choose among the answers listed", "выбрать один из вариантов"),
    ),
    ("Down", lambda desk: desk.shift_option(1), None),
    *_SCROLLING,
    ("Escape F10", _Desk.close_answer, Text("back to the figures", "назад к фигурам")),
    about=Text(
        "Every answer is one number or several, with spaces or commas between. Where you list all that fit, "
        "1-4 means 1 2 3 4. A wrong answer gets a hint, and you can try again.",
        "Ответом всегда служит одно число или несколько, через пробел или запятую. Перечисляя номера, "
        "вместо 1 2 3 4 можно написать 1-4. Если ошибётесь, получите подсказку и сможете ответить снова.",
    ),
    typing=True,
)


def take_lesson(pc: Machine, sitting: Sitting) -> None:
    page = Page(sitting)
    desk = _Desk(pc, sitting, page)
    sitting.notice = sitting.keep_in_view = None
    sitting.go_to_unanswered()
    with pc.showing(lambda: page.draw(pc)):
        while not desk.finished:
            event = pc.wait()
            if isinstance(event, Mouse):
                if spot := page.spot_clicked(event):
                    desk.click(spot)
                elif is_wheel(event):
                    desk.scroll(moved(event, page.top, page.last_top, 1) - page.top)
            elif event is not None and not isinstance(event, Resize):
                _obey(desk, event)


def _obey(desk: _Desk, event: Key | Paste) -> None:
    sitting = desk.sitting
    if not sitting.answer:
        sitting.notice = None
        if spelling(event).isdecimal() and not sitting.progress.is_done(sitting.lesson):
            desk.begin_answer()
    keys = _ANSWER_KEYS if sitting.answer else _KEYS
    if action := keys.dispatch(desk.pc, event):
        action(desk)
    elif sitting.answer and spelling(event) not in ("F1", "?"):
        sitting.keep_in_view = "question"
        desk.type(event)
