"""The explorer's keys and main loop."""

from collections.abc import Callable
from functools import partial

from retrolife.dos.events import Resize
from retrolife.dos.keyboard import Key
from retrolife.dos.machine import Machine
from retrolife.life.pattern import Pattern
from retrolife.life.plane.tiles import LAST_GENERATION, Plane
from retrolife.programs.explorer.picture import FARTHEST, NEAREST, Camera
from retrolife.programs.explorer.screen import draw, view_size
from retrolife.programs.explorer.state import Explorer, Follow
from retrolife.ui.dialogs import tell
from retrolife.ui.keymap import Keymap, leave
from retrolife.ui.keys import wheel_turn
from retrolife.ui.player import SPEED_ROWS, stepping, toggle

_PAGE = 100  # generations
_PAN_SHARE = 8  # of the view


def _escape(_: Machine, state: Explorer) -> bool:
    """Stop on the way to a generation; at any other time, leave."""
    leaves = state.playing or not state.seeking
    state.stop_seeking()
    return leaves


def _zoom(levels: int, _: Machine, state: Explorer) -> None:
    zoom = max(FARTHEST, min(state.camera.zoom + levels, NEAREST))
    state.camera, state.follow = state.camera._replace(zoom=zoom), None


def _pan(across: int, down: int, pc: Machine, state: Explorer) -> None:
    x, y, zoom = state.camera
    distance = max(1, state.camera.view(view_size(pc, state)).height // _PAN_SHARE)
    state.camera, state.follow = Camera(x + 2 * across * distance, y + down * distance, zoom), None


def _follow(what: Follow, _: Machine, state: Explorer) -> None:
    state.follow = what
    state.camera = state.camera._replace(zoom=NEAREST + 1)  # so that it is fitted afresh


def _switch_plot(_: Machine, state: Explorer) -> None:
    state.plotted = not state.plotted


def _save(pc: Machine, state: Explorer) -> None:
    from retrolife.programs.explorer.files import save  # slow to import

    if pc.crt.pixels:
        save(pc, state, pc.crt.pixels)


_KEYS = Keymap[Callable[[Machine, Explorer], bool | None]](
    "explorer",
    ("Space", toggle),
    (".", stepping(1)),
    (",", stepping(-1)),
    ("PageUp", stepping(-_PAGE)),
    ("PageDown", stepping(_PAGE)),
    *SPEED_ROWS,
    ("Home", lambda _, state: state.stop_at(0)),
    ("End", lambda _, state: state.go_to_ending()),
    ("F7 G", lambda pc, state: state.ask_where_to_go(pc, LAST_GENERATION)),
    ("I Z", partial(_zoom, 1)),
    ("O", partial(_zoom, -1)),
    ("Left", partial(_pan, -1, 0)),
    ("Right", partial(_pan, 1, 0)),
    ("Up", partial(_pan, 0, -1)),
    ("Down", partial(_pan, 0, 1)),
    ("F", partial(_follow, "colony")),
    ("A", partial(_follow, "all")),
    ("P", _switch_plot),
    ("F2 S", _save),
    ("Escape", _escape),
    ("F10 Q", leave),
)


def explore(pc: Machine, pattern: Pattern, title: str = "", *, generation: int | None = None) -> None:
    """Play a pattern until the user leaves. Given a generation, it opens paused there."""
    state = Explorer(Plane.of(pattern), title)
    if generation is None:
        state.play(pc.crt.now())
    else:
        state.go_to(generation)
    with pc.showing(lambda: draw(pc, state)):
        while True:
            _work(pc, state)
            event = pc.wait(pc.crt.now() if state.seeking or state.searching else state.due)
            if isinstance(event, Resize):  # that the terminal has sixel is learnt just after the start
                if state.follow:
                    _follow(state.follow, pc, state)
            elif turn := wheel_turn(event):
                _zoom(-turn, pc, state)
            elif isinstance(event, Key):
                state.notice, state.awaits_ending = None, False
                if (action := _KEYS.dispatch(pc, event)) and action(pc, state):
                    return


def _work(pc: Machine, state: Explorer) -> None:
    clock = pc.crt.now
    if state.due is not None and clock() >= state.due and not state.seeking:
        state.advance(clock)
    state.seek(clock)
    if state.searching:
        state.look_ahead(clock)
    if state.refusal:
        tell(pc, state.refusal, alert=True)
        state.refusal = None
