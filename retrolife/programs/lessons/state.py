"""A pupil's place in one lesson."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from retrolife.course.lesson import Lesson, LessonFigure
from retrolife.course.progress import Progress
from retrolife.course.questions import Question
from retrolife.language import Text
from retrolife.ui.dialogs.field import Field


@dataclass
class LessonState:
    lesson: Lesson
    progress: Progress
    figure_number: int = 0  # these two count from 0
    question_number: int = 0
    answer: Field | None = None  # open while an answer is being typed
    # By figure: an option's number, or None for no guess.
    predictions: dict[int, int | None] = field(default_factory=dict)
    ended: set[int] = field(default_factory=set)  # the figures whose ending the pupil has seen
    tries: Counter[str] = field(default_factory=Counter)
    notice: Text | None = None
    keep_in_view: Literal["figure", "question"] | None = None

    @property
    def figure(self) -> LessonFigure:
        return self.lesson.figures[self.figure_number]

    @property
    def question(self) -> Question:
        return self.lesson.questions[self.question_number]

    def predicted(self, number: int) -> Text | None:
        option = self.predictions.get(number)
        return self.lesson.forecast.options[option - 1] if option else None

    def go_to_unanswered(self) -> None:
        answered = [self.progress.has(self.lesson, question) for question in self.lesson.questions]
        self.question_number = next_undone(self.question_number, answered)


def next_undone(now: int, done: Sequence[bool]) -> int:
    """The first place from `now` on, and round from the start, that is not done; `now` if all are."""
    onward = [*range(now, len(done)), *range(now)]
    return next((place for place in onward if not done[place]), now)
