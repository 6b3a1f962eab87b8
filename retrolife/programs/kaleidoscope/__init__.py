"""The Turbo C kaleidoscope: Life on a square that starts full."""

from retrolife.dos.events import Mouse, Resize
from retrolife.dos.graph import room
from retrolife.dos.keyboard import Key
from retrolife.dos.machine import Machine
from retrolife.programs.kaleidoscope.controls import KEYS, leave
from retrolife.programs.kaleidoscope.picture import Look
from retrolife.programs.kaleidoscope.screen import draw
from retrolife.programs.kaleidoscope.start import Start
from retrolife.programs.kaleidoscope.state import STATUS_ROWS, Kaleidoscope, fitted

_ORIGINAL, _PLAIN = Start(), Look()
_WHEEL = {"wheel-up": -1, "wheel-down": 1}


def kaleidoscope(
    pc: Machine,
    start: Start = _ORIGINAL,
    look: Look = _PLAIN,
    *,
    generation: int | None = None,
    fit: bool = False,
) -> None:
    """Given a generation, it opens paused there."""

    def sized() -> Start:
        return fitted(start, look, room(pc.crt, STATUS_ROWS, in_colour=look.grid)) if fit else start

    state = Kaleidoscope(sized(), look)
    state.go_to(generation or 0)
    if generation is None:
        state.pace.play(pc.crt.now())
    with pc.showing(lambda: draw(pc, state)):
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
