"""What the keys do."""

from collections.abc import Callable
from functools import partial

from retrolife.dos.machine import Machine
from retrolife.dos.video import Size
from retrolife.language import Text, printable
from retrolife.programs.kaleidoscope.gallery import gallery
from retrolife.programs.kaleidoscope.picture import PALETTES
from retrolife.programs.kaleidoscope.state import LAST_GENERATION, Kaleidoscope, Variation
from retrolife.programs.kaleidoscope.variations import vary
from retrolife.ui.dialogs.box import draw_box, put_lines
from retrolife.ui.dialogs.files import save_as
from retrolife.ui.keymap import Keymap, leave
from retrolife.ui.labels import SAVED
from retrolife.ui.player import SPEED_ROWS, stepping, toggle

_SAVE = Text("Save as .png or .cells", "Сохранить как .png или .cells")
_SAVED_SIDE = 500  # pixels; a smaller picture is magnified to about this
_SAVING = Text("Saving...", "Идёт запись...")
_HOW_TO_STOP = Text("Ctrl+C - quit without saving", "Ctrl+C - выйти без записи")
_SLOW_SIDE = 1000  # pixels; a smaller picture is saved in a moment
_LOOK_EVERY = 200  # ms
_LEAP = 10


def _sideways(direction: int, pc: Machine, state: Kaleidoscope) -> None:
    if state.part(pc.crt).width < state.frame.width:
        state.move_view(pc.crt, direction, 0)
    else:
        state.step(direction)


def _gallery(pc: Machine, state: Kaleidoscope) -> None:
    if (generation := gallery(pc, state.look.palette)) is not None:
        state.restart(Variation())
        state.stop_at(generation)


def _next_palette(_: Machine, state: Kaleidoscope) -> None:
    names = list(PALETTES)
    state.look = state.look._replace(palette=names[(names.index(state.look.palette) + 1) % len(names)])
    state.notice = Text("Colours: ", "Цвета: ") + PALETTES[state.look.palette].title


def _switch_grid(_: Machine, state: Kaleidoscope) -> None:
    before, state.look = state.look, state.look._replace(grid=not state.look.grid)
    x, y = (distance * state.look.pitch // before.pitch for distance in state.pan)
    state.pan = (x, y)


def _vary(pc: Machine, state: Kaleidoscope) -> None:
    if start := vary(pc, state.start, state.look):
        state.restart(start)
        state.play(pc.crt.now())


def _watching_for_break(pc: Machine) -> Callable[[int], None]:
    """A progress report that reads the keyboard, so that Ctrl+C can stop a save. Other keys are dropped.

    A tape's clock stands still while the program works, so there a save stays a single step.
    """
    due = pc.crt.now() + _LOOK_EVERY

    def draw() -> None:
        lines = [pc.say(_SAVING), pc.say(_HOW_TO_STOP)]
        put_lines(pc, draw_box(pc, "", Size(max(map(len, lines)), len(lines))), lines)
        pc.crt.cursor_shown = False

    def look(_: int) -> None:
        nonlocal due
        if pc.crt.now() >= due:
            with pc.showing(draw, overlay=True):
                while pc.wait(pc.crt.now()) is not None:
                    pass
            due = pc.crt.now() + _LOOK_EVERY

    return look


def _save(pc: Machine, state: Kaleidoscope) -> None:
    from retrolife.programs.kaleidoscope.files import CELLS, PNG, content, format_of  # slow to import

    generation, scale = state.history.generation, max(1, _SAVED_SIDE // state.frame.width)

    def save(name: str) -> None:
        ending = format_of(name, PNG, CELLS)
        report = _watching_for_break(pc) if state.frame.width > _SLOW_SIDE else lambda _: None
        pc.disk.save(name, content(state, ending, generation, scale, report), backup=ending == CELLS)

    if name := save_as(pc, _SAVE, f"kaleidoscope-{generation}.png", save):
        state.notice = SAVED.format(name=printable(name))


KEYS = Keymap[Callable[[Machine, Kaleidoscope], bool | None]](
    "kaleidoscope",
    ("Space", toggle),
    (".", stepping(1)),
    (",", stepping(-1)),
    ("Left", partial(_sideways, -1)),
    ("Right", partial(_sideways, 1)),
    ("Up", lambda pc, state: state.move_view(pc.crt, 0, -1)),
    ("Down", lambda pc, state: state.move_view(pc.crt, 0, 1)),
    ("PageUp", stepping(-_LEAP)),
    ("PageDown", stepping(_LEAP)),
    ("Home", lambda _, state: state.stop_at(0)),
    ("F7 G", lambda pc, state: state.ask_where_to_go(pc, LAST_GENERATION)),
    *SPEED_ROWS,
    ("F8 A", _gallery),
    ("F4 V", _vary),
    ("F6 C", _next_palette),
    ("F5 M", _switch_grid),
    ("F2 S", _save),
    ("F10 Q Escape", leave),
)
