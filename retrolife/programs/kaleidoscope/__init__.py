"""The Turbo C kaleidoscope: Life on a square that starts full."""

from retrolife.dos.events import Resize
from retrolife.dos.graph import init_graph
from retrolife.dos.keyboard import Key
from retrolife.dos.machine import Machine
from retrolife.language import Text
from retrolife.programs.kaleidoscope.controls import KEYS
from retrolife.programs.kaleidoscope.picture import Look
from retrolife.programs.kaleidoscope.state import SEED, STATUS_ROWS, Kaleidoscope, Variation, fitted, room_for
from retrolife.ui.bars import key_bar, status_bar
from retrolife.ui.keys import wheel_turn
from retrolife.ui.labels import GO_TO, HELP, PAUSE, PLAY, QUIT, SAVE, SPEED, STEP, Hint
from retrolife.ui.player import GAP, generation_label, with_phrases

_ORIGINAL, _PLAIN = Variation(), Look()

_ALIVE = Text("alive {}", "живых {}")
_CYCLE = Text("{} repeats {}", "{} повторяет {}")
_SEEKING = Text("going to {}", "идём к {}")
_PART = Text("part shown", "видна часть")


def kaleidoscope(
    pc: Machine,
    start: Variation = _ORIGINAL,
    look: Look = _PLAIN,
    *,
    generation: int | None = None,
    fit: bool = False,
) -> None:
    """Play until the user leaves. Given a generation, it opens paused there."""

    def sized() -> Variation:
        return fitted(start, look, room_for(pc.crt, look)) if fit else start

    state = Kaleidoscope(sized(), look)
    state.go_to(generation or 0)
    if generation is None:
        state.play(pc.crt.now())
    with pc.showing(lambda: _draw(pc, state)):
        while True:
            event = pc.wait(pc.crt.now() if state.seeking else state.due)
            if event is None and state.seeking:
                state.seek()
            elif event is None:
                state.advance(pc.crt.now)
            elif isinstance(event, Resize):
                # That the terminal has sixel is learnt just after the start.
                if fit and state.number == (generation or 0) and sized() != state.start:
                    state.restart(sized())
                    state.go_to(generation or 0)
            elif turn := wheel_turn(event):
                state.move_view(pc.crt, 0, turn)
            elif isinstance(event, Key):
                fit, state.notice = False, None
                if (action := KEYS.dispatch(pc, event)) and action(pc, state):
                    return


def _draw(pc: Machine, state: Kaleidoscope) -> None:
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
    left = say(generation_label(history.generation, room))
    seed = say(SEED.format(seed=start.seed)) if start.density is not None else ""
    alive = say(_ALIVE).format(history.cells.bit_count())
    cycle = say(_CYCLE).format(history.cycle.repeat, history.cycle.first) if history.cycle else ""
    variation = say(start.description) if start != Variation() else ""
    part = say(_PART) if cropped else ""
    phrases = [alive, cycle, variation, part]
    if len(GAP.join(filter(None, [left, *phrases]))) > room:
        phrases = [alive, seed, cycle, part]
    return with_phrases(left, phrases, room), right


def _hints(state: Kaleidoscope, *, wide: bool, tall: bool) -> list[Hint]:
    arrows = ["Left", "Right"] if wide else []
    if tall:
        arrows += ["Up", "Down"]
    panning = [(" ".join(arrows), Text("Pan", "Сдвиг"))] if arrows else []
    return [
        HELP,
        *panning,
        PAUSE if state.playing else PLAY,
        (", .", STEP[1]) if wide else STEP,
        SAVE,
        ("C", Text("Colours", "Цвета")),
        ("A", Text("Gallery", "Галерея")),
        ("V", Text("Vary", "Варианты")),
        SPEED,
        GO_TO,
        ("M", Text("Grid", "Сетка")),
        QUIT,
    ]
