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
        "С поколения {first} колония не меняется ({generation}-е совпало с {first}-м)",
    ),
    "periodic": Text(
        "Periodic from generation {first} ({generation} repeats it), period {period}",
        "С поколения {first} колония повторяется, период {period} ({generation}-е совпало с {first}-м)",
    ),
    "width": Text(
        "Too wide for the board at generation {generation} (width limit)",
        "В поколении {generation} колония доросла до краёв поля (предел ширины)",
    ),
    "height": Text(
        "Too tall for the board at generation {generation} (height limit)",
        "В поколении {generation} колония доросла до краёв поля (предел высоты)",
    ),
    "unfinished": Text(
        "Unfinished: still changing at generation {generation}",
        "В поколении {generation} колония ещё меняется, исход неизвестен",
    ),
}
# The screens of `edit --pure` and `run --show` are promised exact, so their Russian never changes.
_PURE_RUSSIAN = {
    "extinct": "Колония погибла в поколении {generation}",
    "stationary": "Колония устойчива с поколения {first} ({generation} повторяет его)",
    "periodic": "Колония периодична с поколения {first} ({generation} повторяет его), период {period}",
    "width": "Колония слишком широка в поколении {generation} (предел ширины)",
    "height": "Колония слишком высока в поколении {generation} (предел высоты)",
    "unfinished": "Конца нет: в поколении {generation} колония ещё меняется",
}
_BRIEFS = {
    "extinct": Text("extinct at {generation}", "погибла в поколении {generation}"),
    "stationary": Text("stable from {first}", "не меняется с поколения {first}"),
    "periodic": Text("period {period} from {first}", "период {period} с поколения {first}"),
    "width": Text("width limit at {generation}", "предел ширины в поколении {generation}"),
    "height": Text("height limit at {generation}", "предел высоты в поколении {generation}"),
    "unfinished": Text("unfinished at {generation}", "ещё меняется в поколении {generation}"),
}
_SQUARES = Text("cell|cells", "клетку|клетки|клеток")
_LEFTWARDS, _RIGHTWARDS = Text("left", "влево"), Text("right", "вправо")
_UP, _DOWN = Text("up", "вверх"), Text("down", "вниз")
_MOVES = Text("Each period it moves {way}", "За период сдвигается на {way}")
_LEFT = Text("What is left: {what}", "Что осталось: {what}")
_WRITTEN = Text("The run is in the file {name}.", "Поколения записаны в файл {name}.")


def _filled(template: Text, ending: Ending) -> Text:
    return template.format(generation=ending.generation, first=ending.first, period=ending.period)


def headline(ending: Ending, *, pure: bool = False) -> Text:
    words = _HEADLINES[ending.end]
    return _filled(Text(words.en, _PURE_RUSSIAN[ending.end]) if pure else words, ending)


def brief(ending: Ending) -> Text:
    """The ending in a few words, for a table's cell."""
    return _filled(_BRIEFS[ending.end], ending)


def movement(ending: Ending) -> Text | None:
    """How far a spaceship flies."""
    across, down = ending.shift or (0, 0)
    x = counted(abs(across), _SQUARES) + " " + (_RIGHTWARDS if across > 0 else _LEFTWARDS)
    y = counted(abs(down), _SQUARES) + " " + (_DOWN if down > 0 else _UP)
    if across and down:
        return _MOVES.format(way=Text("{x} and {y}", "{x} и {y}").format(x=x, y=y))
    if across or down:
        return _MOVES.format(way=x if across else y)
    return None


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


def ending_lines(run: Run, saved_as: str | None, *, pure: bool = False) -> list[Text]:
    """The ending a sentence a line, and where the run went."""
    first = headline(run.ending, pure=pure)
    sentences = [sentence + "." for sentence in (first, *details(run.ending, run.last))]
    return [*sentences, _WRITTEN.format(name=printable(saved_as))] if saved_as else sentences
