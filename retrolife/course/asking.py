"""Makes a question from its table in content/lessons.toml. The engine works out the answer."""

from collections.abc import Callable, Mapping, Sequence

from retrolife.content import prose
from retrolife.course.lesson import FATE, LessonFigure
from retrolife.course.questions import Choice, Count, Question, Selection
from retrolife.language import Text
from retrolife.life import catalogue
from retrolife.life.pattern import Pattern
from retrolife.life.remains import name_remains

MEASURES: dict[str, Callable[[LessonFigure], list[int]]] = {
    "doomed": lambda figure: [len(figure.first_move.doomed)],
    "births": lambda figure: [len(figure.first_move.births)],
    "counters_after_a_move": lambda figure: [len(figure.first_move.after)],
    "end": lambda figure: [figure.ending.generation],
    "end_on_side": lambda figure: [LessonFigure(figure.pattern.turned()).ending.generation],
    "populations": lambda figure: [
        figure.run.pattern(figure.settles_at + age).population for age in range(figure.period)
    ],
}
_DIAGONALS = {
    (-1, -1): Text("up and left", "вверх и влево"),
    (1, -1): Text("up and right", "вверх и вправо"),
    (1, 1): Text("down and right", "вниз и вправо"),
    (-1, 1): Text("down and left", "вниз и влево"),
}


def _name(pattern: Pattern) -> Text:
    name = name_remains(pattern)
    assert name
    return name


def ends_so(figure: LessonFigure, outcome: str) -> bool:
    """Whether the figure "dies", "stays", grows "too-wide", or becomes the shape of this name."""
    match outcome:
        case "dies":
            return not figure.last
        case "stays":
            return figure.run.pattern(1) == figure.pattern
        case "too-wide":
            return figure.ending.end == "width"
    name = _name(catalogue.shape(outcome).pattern)
    return figure.ending.period is not None and name_remains(figure.last) == name


def make_question(
    id: str,
    figures: Sequence[LessonFigure],
    *,
    asks: Text,
    answer: str | list[int],
    hint: Text | str,
    about: str | None = None,
    shapes: Sequence[str] = (),
    options: Sequence[Text] = (),
    among: Sequence[int] = (),
    traps: Mapping[str, Text] | None = None,
) -> Question:
    """The question about these figures. The head of lessons.toml says what each keyword means."""
    picked = [figure for figure in figures if about is None or ends_so(figure, about)]
    first, patterns = picked[0], [catalogue.shape(shape).pattern for shape in shapes]
    trapped = {}
    match answer:
        case list():
            numbers = answer
        case "which":
            numbers = [number for number, figure in enumerate(figures, 1) if figure in picked]
            among = (1, len(figures))
        case "settles":
            numbers = [figure.settles_at for figure in picked]
            for repeat in (figure.ending.generation for figure in picked):
                trapped[repeat] = prose("questions.traps.settles", repeat=repeat)
        case "period":
            numbers = [first.period]
            trapped[first.period + 1] = prose("questions.traps.period")
        case "fate":
            numbers, options = [first.fate], FATE.options
        case "direction":
            numbers = [number for number, way in enumerate(_DIAGONALS, 1) if way == first.ending.shift]
            options = list(_DIAGONALS.values())
        case "remains":
            options = list(map(_name, patterns))
            numbers = [options.index(_name(first.last)) + 1]
        case "appears":
            numbers = [number for number in range(len(first.run)) if first.run.pattern(number) in patterns]
        case _:
            numbers = MEASURES[answer](first)
    trapped |= {int(number): words for number, words in (traps or {}).items()}
    general = hint if isinstance(hint, Text) else prose(f"questions.hints.{hint}")
    if options:
        return Choice(id, asks, tuple(numbers), general, trapped, tuple(options))
    if among:
        least, most = among
        return Selection(id, asks, tuple(numbers), general, trapped, among=range(least, most + 1))
    return Count(id, asks, tuple(numbers), general, trapped)
