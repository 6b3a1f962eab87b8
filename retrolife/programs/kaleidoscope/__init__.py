"""The Turbo C kaleidoscope: Life on a square that starts full."""

from retrolife.dos.events import Mouse, Resize
from retrolife.dos.graph import Rectangle, init_graph, room
from retrolife.dos.keyboard import Key
from retrolife.dos.machine import Machine
from retrolife.dos.video import Size
from retrolife.language import Text
from retrolife.programs.kaleidoscope.controls import KEYS, leave
from retrolife.programs.kaleidoscope.picture import Look, original_frame, picture
from retrolife.programs.kaleidoscope.screen import draw
from retrolife.programs.kaleidoscope.start import Start
from retrolife.programs.kaleidoscope.state import STATUS_ROWS, Kaleidoscope, fitted, visible_part

_ORIGINAL, _PLAIN = Start(), Look()
_WHEEL = {"wheel-up": -1, "wheel-down": 1}
_ONLY_THE_MIDDLE = Text(
    "Only the middle of the picture fitted. Enlarge the window, or add --size fit.",
    "Поместилась только середина картинки. Увеличьте окно или добавьте --size fit.",
)


def kaleidoscope(
    pc: Machine,
    start: Start = _ORIGINAL,
    look: Look = _PLAIN,
    *,
    generation: int | None = None,
    fit: bool = False,
    pure: bool = False,
) -> None:
    """Given a generation, it opens paused there. `pure` is the original: no text, and any key ends it."""

    def sized() -> Start:
        most = room(pc.crt, 0 if pure else STATUS_ROWS, in_colour=look.grid)
        spare = 2 * look.pitch - 1 - look.grid if pure else 0  # the original's frame stands a little off
        return fitted(start, look, Size(most.columns - spare, most.rows - spare)) if fit else start

    state = Kaleidoscope(sized(), look)
    state.go_to(generation or 0)
    if pure or generation is None:
        state.pace.play(pc.crt.now())
    with pc.showing(lambda: _draw_pure(pc, state) if pure else draw(pc, state)):
        while True:
            event = pc.wait(pc.crt.now() if state.seeking else state.pace.due)
            if event is None:
                _advance(pc, state)
            elif isinstance(event, Resize):
                # That the terminal has sixel is learnt just after the start.
                if fit and state.target == (generation or 0) and sized() != state.start:
                    state.restart(sized())
                    state.go_to(generation or 0)
            elif isinstance(event, Mouse) and event.action in _WHEEL:
                state.move_view(pc.crt, 0, _WHEEL[event.action])
            elif isinstance(event, Key):
                if pure:
                    if _pure_part(pc, state) != original_frame(state.history.square, look):
                        pc.parting_words.append(_ONLY_THE_MIDDLE)
                    return
                fit, state.note = False, None
                if (action := KEYS.dispatch(pc, event)) is leave:
                    return
                if action:
                    action(pc, state)


def _advance(pc: Machine, state: Kaleidoscope) -> None:
    if state.seeking:
        state.seek()
    else:
        state.go_to(state.target + 1)
        state.pace.stepped(pc.crt.now())


def _pure_part(pc: Machine, state: Kaleidoscope) -> Rectangle:
    frame = original_frame(state.history.square, state.look)
    return visible_part(frame, room(pc.crt, 0, in_colour=state.look.grid))


def _draw_pure(pc: Machine, state: Kaleidoscope) -> None:
    square, look, part = state.history.square, state.look, _pure_part(pc, state)
    init_graph(pc.crt, picture(square, state.history.cells, look, original_frame(square, look), part), 0)
