"""A census in words: the tally, what is left most often, and the shapes themselves."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import zip_longest

from retrolife.course.census.shapes import Fate, Join
from retrolife.language import Language, Text, counted
from retrolife.life import catalogue
from retrolife.life.board import NARROW
from retrolife.life.evolution import Ending
from retrolife.life.pattern import Pattern
from retrolife.life.remains import name_remains
from retrolife.life.verdict import CELLS, headline
from retrolife.paper.layout import Field, paragraph, table

JOINS: dict[Join, Text] = {"rook": Text("rook moves", "ладья"), "king": Text("king moves", "король")}
GROWING = Text("Building the shapes", "Строю фигуры")
AT_WORK = Text("Running the shapes", "Проверяю фигуры")

_MOST_LISTED = 35  # the hexominoes
_LONGEST_LIVED = 5
_COMMONEST = 8

_TITLE = Text(
    "{shapes} of {cells} joined by {join}, not counting turns and reflections. "
    "Each is run on the {board} board, upright or on its side, whichever lasts longer.",
    "В каждой фигуре {cells}, и все их может обойти {join}. Всего получается {shapes}, если не "
    "различать повороты и отражения. Поле - {board}; из двух положений фигуры, вертикального и "
    "горизонтального, взято то, в котором она живёт дольше.",
)
_SHAPES = Text("shape|shapes", "фигура|фигуры|фигур")
_ENDS = {
    "extinct": Text("extinct", "гибель"),
    "stationary": Text("stable", "устойчивая фигура"),
    "periodic": Text("period {period}", "период {period}"),
    "width": Text("width limit", "предел ширины"),
    "height": Text("height limit", "предел высоты"),
}
_HOW_MANY = Text("Shapes", "Фигур")
_FATE, _LEFT = Text("Fate", "Судьба"), Text("What is left", "Что остаётся")
_SOMETHING_ELSE = Text("something else", "прочее")
_LONGEST = Text("The longest-lived", "Долгожители")
_ALL = Text("All the shapes", "Все фигуры")
_NOT_ALL = Text(
    "Every shape is in the output of --csv or --json.",
    "Полный список фигур можно получить с параметром --csv или --json.",
)
_COLUMNS = (
    *(Text("cells", "Фигура"), Text("end", "Исход"), Text("generation", "Поколение")),
    *(Text("population", "Число фишек"), Text("first", "Начало цикла"), Text("period", "Период")),
    *(Text("shift_right", "Сдвиг вправо"), Text("shift_down", "Сдвиг вниз"), Text("left", "Что остаётся")),
)

_remains = cache(name_remains)


def census_lines(fates: list[Fate], join: Join, language: Language, width: int) -> list[str]:
    size = fates[0].shape.population
    title = _TITLE.format(
        shapes=counted(len(fates), _SHAPES), cells=counted(size, CELLS), join=JOINS[join], board=NARROW
    )
    sections = [paragraph(title(language), width), table(_tally(fates), language, width)]
    if any(fate.left for fate in fates):
        sections.append(table(_commonest(fates), language, width))
    by_age = sorted(fates, key=lambda fate: -_settles_at(fate.ending))
    if len(fates) > _MOST_LISTED:
        sections += [[_LONGEST(language)], *_cards(by_age[:_LONGEST_LIVED], language, width)]
        sections.append(paragraph(_NOT_ALL(language), width))
    else:
        heading = _ALL + Text(", the longest-lived first", ", начиная с долгожителей")
        sections += [paragraph(heading(language), width), *_cards(by_age, language, width)]
    return [line for section in sections for line in ("", *section)][1:]


def census_sheet(fates: list[Fate], *, translated: bool = False) -> Iterator[list[Field]]:
    yield [column if translated else column.en for column in _COLUMNS]
    for shape, end, left in fates:
        yield [
            *("/".join(shape.picture()), end.end, end.generation, end.population, end.first, end.period),
            *(end.shift or (None, None)),
            _remains(left) if left else None,
        ]


def _settles_at(ending: Ending) -> int:
    return ending.generation if ending.first is None else ending.first


def _tally(fates: list[Fate]) -> list[list[Field]]:
    counts = Counter((fate.ending.end, fate.ending.period or 0) for fate in fates)
    ordered = sorted(counts, key=lambda key: (list(_ENDS).index(key[0]), key[1]))
    rows: list[list[Field]] = [
        [_ENDS[end].format(period=period), counts[end, period]] for end, period in ordered
    ]
    return [[_FATE, _HOW_MANY], *rows]


def _commonest(fates: list[Fate]) -> list[list[Field]]:
    names = [_remains(fate.left) for fate in fates if fate.left]
    common = Counter(filter(None, names)).most_common(_COMMONEST)
    if rest := len(names) - sum(count for _, count in common):
        common.append((_SOMETHING_ELSE, rest))
    rows: list[list[Field]] = [[name, count] for name, count in common]
    return [[_LEFT, _HOW_MANY], *rows]


def _cards(fates: list[Fate], language: Language, width: int) -> Iterator[list[str]]:
    indent = 2 * max(fate.shape.width for fate in fates) + 4
    for shape, ending, left in fates:
        remains = _remains(left) if left else None
        notes = [_title(shape), headline(ending), remains and _LEFT + ": " + remains]
        words = [
            line for note in notes if note for line in paragraph(note(language), max(20, width - indent))
        ]
        picture = ["  " + " ".join(row) for row in shape.picture()]
        yield [(row.ljust(indent) + text).rstrip() for row, text in zip_longest(picture, words, fillvalue="")]


def _title(pattern: Pattern) -> Text | None:
    images = pattern.orientations()
    return next((shape.title for shape in catalogue.SHAPES if shape.pattern in images), None)
