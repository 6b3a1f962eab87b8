"""The picture and the two lines under it."""

from retrolife.dos.graph import init_graph
from retrolife.dos.machine import Machine
from retrolife.language import Text
from retrolife.programs.kaleidoscope.state import SEED, STATUS_ROWS, Kaleidoscope, Variation
from retrolife.ui.bars import key_bar, status_bar
from retrolife.ui.labels import GO_TO, HELP, PAUSE, PLAY, QUIT, SAVE, SPEED, Hint

_GENERATION = Text("Generation {}", "Поколение {}")
_BRIEF_GENERATION = Text("Gen {}", "Пок. {}")
_ALIVE = Text("alive {}", "живых {}")
_CYCLE = Text("{} repeats {}", "{} повторяет {}")
_SEEKING = Text("going to {}", "идём к {}")
_PART = Text("part shown", "видна часть")
_GAP = "  "


def draw(pc: Machine, state: Kaleidoscope) -> None:
    part = state.part(pc.crt)
    init_graph(pc.crt, state.image(part), STATUS_ROWS)
    wide, tall = part.width < state.frame.width, part.height < state.frame.height
    status_bar(pc, 1, *_status(pc, state, cropped=wide or tall))
    key_bar(pc, 2, _hints(state, wide=wide, tall=tall))


def _status(pc: Machine, state: Kaleidoscope, *, cropped: bool) -> tuple[str, str]:
    """Whole phrases, as many as fit, the most needed first."""
    history, start, say = state.history, state.start, pc.say
    right = say(_SEEKING).format(state.number) if state.seeking else say(state.label)
    if state.notice:
        return say(state.notice), right
    room = pc.crt.mode.columns - len(right) - 3
    left = say(_GENERATION if room >= 50 else _BRIEF_GENERATION).format(history.generation)
    seed = say(SEED.format(seed=start.seed)) if start.density is not None else ""
    phrases = [
        say(_ALIVE).format(history.cells.bit_count()),
        say(_CYCLE).format(history.cycle.repeat, history.cycle.first) if history.cycle else "",
        say(start.description) if start != Variation() else "",
        say(_PART) if cropped else "",
    ]
    if len(_GAP.join(filter(None, [left, *phrases]))) > room:
        phrases[1:3] = seed, phrases[1]
    for phrase in filter(None, phrases):
        if len(left + _GAP + phrase) <= room:
            left += _GAP + phrase
    return left, right


def _hints(state: Kaleidoscope, *, wide: bool, tall: bool) -> list[Hint]:
    arrows = "Left Right " * wide + "Up Down" * tall
    return [
        HELP,
        *([(arrows, Text("Pan", "Сдвиг"))] if arrows else []),
        PAUSE if state.playing else PLAY,
        (", ." if wide else "Left Right", Text("Step", "Шаг")),
        ("C", Text("Colours", "Цвета")),
        ("A", Text("Gallery", "Галерея")),
        ("V", Text("Vary", "Варианты")),
        SPEED,
        GO_TO,
        ("M", Text("Grid", "Сетка")),
        SAVE,
        QUIT,
    ]
