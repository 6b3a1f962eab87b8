"""Makes a lesson from its table in content/lessons.toml."""

from collections.abc import Mapping, Sequence
from string import Formatter
from typing import Any

from retrolife.content import load
from retrolife.course.asking import MEASURES, ends_so, make_question
from retrolife.course.lesson import Forecast, Lesson, LessonFigure
from retrolife.language import Text
from retrolife.life import catalogue
from retrolife.life.pattern import Pattern

_FigureEntry = str | Mapping[str, Any]


def make_lesson(
    id: str,
    *,
    figures: Sequence[_FigureEntry],
    questions: Mapping[str, Mapping[str, Any]],
    conclusion: Text,
    finds: Sequence[_FigureEntry] = (),
    forecast: str = "fate",
    specimens: Sequence[_FigureEntry] = (),
    keeps_outcomes: bool = False,
    explored: _FigureEntry | None = None,
    **as_written: Any,
) -> Lesson:
    """The lesson, with its answers worked out. The head of lessons.toml says what each keyword means."""
    starts = tuple(map(_figure, figures))
    return Lesson(
        id,
        figures=starts,
        questions=tuple(make_question(name, starts, **table) for name, table in questions.items()),
        conclusion=_with_measures(conclusion, starts[-1]),
        finds=tuple(map(_figure, finds)),
        forecast=Forecast(forecast),
        specimens=tuple(map(_figure, specimens)),
        outcomes=tuple(map(_outcome, starts)) if keeps_outcomes else (),
        explored=_figure(explored) if explored else None,
        **as_written,
    )


def _figure(entry: _FigureEntry) -> LessonFigure:
    table: dict[str, Any] = {"shape": entry} if isinstance(entry, str) else dict(entry)
    if "picture" in table:
        return LessonFigure(Pattern.from_picture(table.pop("picture")), **table)
    return LessonFigure(catalogue.shape(table.pop("shape")).pattern, **table)


def _outcome(figure: LessonFigure) -> Text:
    words: dict[str, Text] = load("questions")["outcomes"]
    return next(word for outcome, word in words.items() if ends_so(figure, outcome))


def _with_measures(words: Text, figure: LessonFigure) -> Text:
    names = [name for _, name, _, _ in Formatter().parse(words.en) if name]
    return words.format(**{name: "-".join(map(str, MEASURES[name](figure))) for name in names})
