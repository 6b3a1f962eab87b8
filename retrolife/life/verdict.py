"""An ending in words that a pupil understands, leading with the step that the article asks for."""

from retrolife.language import Text, counted, joined, printable
from retrolife.life.evolution import Ending, Run
from retrolife.life.pattern import Pattern
from retrolife.life.remains import name_remains

CELLS = Text("cell|cells", "фишка|фишки|фишек")
GENERATIONS = Text("generation|generations", "поколение|поколения|поколений")

_HEADLINES = {
    "extinct": Text("Extinct at generation {generation}", "Колония погибла в поколении {generation}"),
    "stationary": Text(
        "Stable from generation {first} ({generation} repeats it)",
        "Колония устойчива с поколения {first} ({generation} повторяет его)",
    ),
    "periodic": Text(
        "Periodic from generation {first} ({generation} repeats it), period {period}",
        "Колония периодична с поколения {first} ({generation} повторяет его), период {period}",
    ),
    "width": Text(
        "Too wide for the board at generation {generation} (width limit)",
        "Колония слишком широка в поколении {generation} (предел ширины)",
    ),
    "height": Text(
        "Too tall for the board at generation {generation} (height limit)",
        "Колония слишком высока в поколении {generation} (предел высоты)",
    ),
    "unfinished": Text(
        "Unfinished: still changing at generation {generation}",
        "Конца нет: в поколении {generation} колония ещё меняется",
    ),
}
_BRIEFS = {
    "extinct": Text("extinct at {generation}", "гибель в {generation}"),
    "stationary": Text("stable from {first}", "устойчива с {first}"),
    "periodic": Text("period {period} from {first}", "период {period} с {first}"),
    "width": Text("width limit at {generation}", "предел ширины в {generation}"),
    "height": Text("height limit at {generation}", "предел высоты в {generation}"),
    "unfinished": Text("unfinished at {generation}", "не завершена к {generation}"),
}
_SQUARES = Text("cell|cells", "клетку|клетки|клеток")
_ACROSS = (Text("left", "влево"), Text("right", "вправо"))
_DOWN = (Text("up", "вверх"), Text("down", "вниз"))
_MOVES = Text("Each period it moves {way}", "За период сдвигается на {way}")
_LEFT = Text("What is left: {what}", "Что осталось: {what}")
_WRITTEN = Text("The run is in the file {name}.", "Поколения записаны в файл {name}.")


def _filled(template: Text, ending: Ending) -> Text:
    return template.format(generation=ending.generation, first=ending.first, period=ending.period)


def headline(ending: Ending) -> Text:
    return _filled(_HEADLINES[ending.end], ending)


def brief(ending: Ending) -> Text:
    """For a table's cell."""
    return _filled(_BRIEFS[ending.end], ending)


def movement(ending: Ending) -> Text | None:
    """How far a spaceship flies."""
    ways = [
        counted(abs(distance), _SQUARES) + " " + words[distance > 0]
        for distance, words in zip(ending.shift or (0, 0), (_ACROSS, _DOWN), strict=True)
        if distance
    ]
    if len(ways) == 2:
        ways = [Text("{x} and {y}", "{x} и {y}").format(x=ways[0], y=ways[1])]
    return _MOVES.format(way=ways[0]) if ways else None


def details(ending: Ending, last: Pattern) -> list[Text]:
    """The sentences after the headline, without full stops. `last` is the generation that ended the run."""
    if ending.period is None:
        return []
    left = _LEFT.format(what=name_remains(last) or counted(ending.population, CELLS))
    moves = movement(ending)
    return [left, moves] if moves else [left]


def verdict(ending: Ending, last: Pattern) -> Text:
    """The whole ending as one paragraph."""
    return joined(". ", [headline(ending), *details(ending, last)]) + "."


def ending_lines(run: Run, saved_as: str | None) -> list[Text]:
    """The ending a sentence a line, and where the run went."""
    sentences = [sentence + "." for sentence in (headline(run.ending), *details(run.ending, run.last))]
    return [*sentences, _WRITTEN.format(name=printable(saved_as))] if saved_as else sentences
