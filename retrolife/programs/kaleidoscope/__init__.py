"""The Turbo C kaleidoscope: Life on a square that starts full."""

from retrolife.dos.events import Mouse, Resize
from retrolife.dos.graph import room
from retrolife.dos.keyboard import Key
from retrolife.dos.machine import Machine
from retrolife.programs.kaleidoscope.controls import KEYS, leave
from retrolife.programs.kaleidoscope.picture import Look
from retrolife.programs.kaleidoscope.screen import draw
from retrolife.programs.kaleidoscope.state import STATUS_ROWS, Kaleidoscope, Variation, fitted

_ORIGINAL, _PLAIN = Variation(), Look()
_WHEEL = {"wheel-up": -1, "wheel-down": 1}


def kaleidoscope(
    pc: Machine,
    start: Variation = _ORIGINAL,
    look: Look = _PLAIN,
    *,
    generation: int | None = None,
    fit: bool = False,
) -> None:
    """Given a generation, it opens paused there."""

    def sized() -> Variation:
        return fitted(start, look, room(pc.crt, STATUS_ROWS, in_colour=look.grid)) if fit else start

    state = Kaleidoscope(sized(), look)
    state.go_to(generation or 0)
    if generation is None:
        state.play(pc.crt.now())
    with pc.showing(lambda: draw(pc, state)):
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
            elif isinstance(event, Mouse) and event.action in _WHEEL:
                state.move_view(pc.crt, 0, _WHEEL[event.action])
            elif isinstance(event, Key):
                fit, state.notice = False, None
                if (action := KEYS.dispatch(pc, event)) is leave:
                    return
                if action:
                    action(pc, state)
