"""A step's task as lines, for its page and for the pane beside the editor in a wide window."""

from collections.abc import Sequence
from functools import lru_cache

from retrolife.assignment.steps import STEP_NAMED, STEPS, Step
from retrolife.dialects.dialect import Dialect
from retrolife.language import Language, Text
from retrolife.programs.workshop.figures import Spans, example_lines
from retrolife.ui import theme
from retrolife.ui.prose import wrap

_LONGEST_LINE = 90  # of prose
_STEP = Text("Step {number} of 9: {title}", "Шаг {number} из 9: {title}")
_HINT = Text("Hint {number} of {count}", "Подсказка {number} из {count}")
_EXAMPLE = Text("Example", "Пример")


def step_title(step: Step, dialect: Dialect) -> Text:
    return _STEP.format(number=STEPS.index(step) + 1, title=step.title(dialect))


def hint_title(step: Step, dialect: Dialect, number: int) -> Text:
    return _HINT.format(number=number, count=len(step.hints(dialect)))


def prose(text: str, width: int, colours: int = theme.HELP) -> list[Spans]:
    """A line that begins with two spaces is code or a table, and is wrapped only if it cannot fit."""
    lines: list[Spans] = []
    for paragraph in text.split("\n"):
        look = theme.HELP_CODE if paragraph.startswith("  ") else colours
        lines += [[(line, look)] for line in wrap(paragraph, min(width, _LONGEST_LINE))]
    return lines


@lru_cache(maxsize=8)
def task_lines(name: str, dialect: Dialect, language: Language, width: int, hints: int) -> Sequence[Spans]:
    step = STEP_NAMED[name]
    lines = [*prose(step.heading(dialect), width, theme.HELP_STRONG), []]
    lines += [*prose(step.task(dialect)(language), width), [], [(_EXAMPLE(language), theme.HELP_STRONG)]]
    lines += example_lines(step.example(dialect), language, width)
    for number, hint in enumerate(step.hints(dialect)[:hints], 1):
        lines += [[], [(hint_title(step, dialect, number)(language), theme.HELP_STRONG)]]
        lines += prose(hint(language), width)
    return lines
