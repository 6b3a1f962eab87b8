"""Questions that several lessons ask. The engine works out each answer."""

from collections.abc import Callable, Mapping, Sequence

from retrolife.course.lesson import FATES, Figure
from retrolife.course.questions import Choice, Count, Selection
from retrolife.language import Text
from retrolife.life import catalogue
from retrolife.life.pattern import Pattern
from retrolife.life.remains import name_remains

_TO_THE_END = Text(
    "Step through to the very end and look at what is left.",
    "Пройдите эволюцию до самого конца и посмотрите, что осталось.",
)
_ONE_BY_ONE = Text(
    "Run the figures one at a time and write down how each ends.",
    "Запускайте фигуры по одной и записывайте, что стало с каждой.",
)
_FIRST_SEEN = Text(
    "Go to the end, then step back to where this picture first appears. The start is generation 0.",
    "Дойдите до конца и вернитесь туда, где эта картина возникла впервые. Счёт поколений идёт с нуля.",
)
_THE_REPEAT = Text(
    "In generation {repeat} the run notices a repeat. Which earlier generation does it repeat?",
    "В поколении {repeat} программа лишь замечает повтор. А какое поколение оно повторяет?",
)
_COUNT_MOVES = Text(
    "Remember the picture, then count the moves until it is exactly the same again.",
    "Запомните картину и считайте ходы, пока она не повторится в точности.",
)
_MOVES_NOT_PICTURES = Text(
    "Count the moves, not the pictures: the one you start from is not a move.",
    "Считайте ходы, а не картинки: та, с которой вы начали, ходом не считается.",
)


def _name(pattern: Pattern) -> Text:
    name = name_remains(pattern)
    assert name
    return name


def dies(figure: Figure) -> bool:
    return not figure.last


def becomes(shape: str) -> Callable[[Figure], bool]:
    name = _name(catalogue.shape(shape).pattern)
    return lambda figure: figure.ending.period is not None and name_remains(figure.last) == name


def fate_of(figure: Figure, asks: Text, traps: Mapping[int, Text] | None = None) -> Choice:
    return Choice("fate", asks, (figure.fate,), _TO_THE_END, traps or {}, FATES)


def remains_of(figure: Figure, asks: Text, *shapes: str) -> Choice:
    options = tuple(_name(catalogue.shape(shape).pattern) for shape in shapes)
    return Choice("remains", asks, (options.index(_name(figure.last)) + 1,), _TO_THE_END, options=options)


def which(id: str, asks: Text, figures: Sequence[Figure], fits: Callable[[Figure], bool]) -> Selection:
    answer = tuple(number for number, figure in enumerate(figures, 1) if fits(figure))
    return Selection(id, asks, answer, _ONE_BY_ONE, among=range(1, len(figures) + 1))


def settling(id: str, asks: Text, *figures: Figure) -> Count:
    repeats = [figure.ending.generation for figure in figures]
    traps = {repeat: _THE_REPEAT.format(repeat=repeat) for repeat in repeats}
    return Count(id, asks, tuple(figure.settles_at for figure in figures), _FIRST_SEEN, traps)


def period_of(figure: Figure, asks: Text, traps: Mapping[int, Text] | None = None) -> Count:
    return Count(
        "period",
        asks,
        (figure.period,),
        _COUNT_MOVES,
        {figure.period + 1: _MOVES_NOT_PICTURES, **(traps or {})},
    )
