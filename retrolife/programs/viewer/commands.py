"""What the viewer's keys and the mouse do."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal

from retrolife.content import prose
from retrolife.dos.events import Mouse
from retrolife.dos.machine import Machine
from retrolife.formats.life_file.reader import Generation
from retrolife.formats.life_file.writer import RUN
from retrolife.language import Text, printable
from retrolife.life.board import WIDE, interior
from retrolife.life.pattern import Pattern
from retrolife.programs.viewer.compare.program import show_right_run
from retrolife.programs.viewer.pages import FilePlace
from retrolife.programs.viewer.state import JOINED, Viewer
from retrolife.programs.viewer.timeline import search
from retrolife.ui.dialogs import ask_number, tell
from retrolife.ui.dialogs.files import save_as
from retrolife.ui.keymap import Keymap
from retrolife.ui.keys import WHEEL_LINES, wheel_turn
from retrolife.ui.labels import NOT_SAVED, SAVE_RUN, SAVED
from retrolife.ui.player import SPEED_ROWS, STEP_ROWS, toggle

Exit = Pattern | Literal["open", "leave"]

_SIDEWAYS_STEP = 10

_GO_TO = Text("Go to generation ({least}-{most}):", "Перейти к поколению ({least}-{most}):")
_NO_SUCH = Text("The file has no generation {number}.", "В файле нет поколения {number}.")
_NO_BREAKS = Text("No generation breaks the rules.", "Нарушений правил в записи нет.")
_NO_MORE_BREAKS = {
    1: Text("No later generation breaks the rules.", "Дальше нарушений правил нет."),
    -1: Text("No earlier generation breaks the rules.", "До этого места нарушений правил нет."),
}
_TWINS = Text("{found} is the twin of {number}.", "{found} - двойник поколения {number}.")
_NO_TWIN = Text("Generation {number} has no twin.", "У поколения {number} нет двойника.")


def _show_text(viewer: Viewer) -> None:
    viewer.pause()
    viewer.on_board = False


def _scroll(lines: int, pc: Machine, viewer: Viewer) -> None:
    if viewer.on_board and viewer.drawn.taller_than_body:
        viewer.pan_down += lines
    elif viewer.on_board:
        _show_text(viewer)
    elif place := viewer.pages(viewer.drawn.layout, pc.language).scrolled(viewer.place, lines):
        viewer.go(place)
    else:
        viewer.move(-1 if lines < 0 else 1)


def _turn_page(way: int, pc: Machine, viewer: Viewer) -> None:
    if viewer.on_board:
        _scroll(way * viewer.drawn.layout.body.height // 2, pc, viewer)
        return
    pages = viewer.pages(viewer.drawn.layout, pc.language)
    if way > 0:
        viewer.go(pages.next_page(viewer.place) or viewer.end)
    else:
        viewer.go(pages.previous_page(viewer.place) or viewer.start)


def _end(_: Machine, viewer: Viewer) -> None:
    viewer.pause()
    viewer.go(viewer.end)


def _seek(share: float, _: Machine, viewer: Viewer) -> None:
    viewer.go(FilePlace(viewer.survey.generation_at(share)))


def _pan(way: int, _: Machine, viewer: Viewer) -> None:
    viewer.pan_right += way * _SIDEWAYS_STEP


def _go_to(pc: Machine, viewer: Viewer) -> None:
    viewer.pause()
    least, most = max(viewer.survey.least_number, 0), max(viewer.survey.most_number, 0)
    number = ask_number(pc, _GO_TO.format(least=least, most=most), least, most)
    if number is not None:
        _search(pc, viewer, viewer.life.search_number(number), _NO_SUCH.format(number=number))


def _twin(pc: Machine, viewer: Viewer) -> None:
    viewer.pause()
    number = viewer.generation.number
    if _search(pc, viewer, viewer.life.search_twin(viewer.generation), _NO_TWIN.format(number=number)):
        viewer.notice = _TWINS.format(found=viewer.generation.number, number=number)


def _search(pc: Machine, viewer: Viewer, steps: Iterator[Generation | None], in_vain: Text) -> bool:
    """Go to the first generation found, unless a key comes first."""
    if found := search(pc, viewer, steps, in_vain):
        viewer.go(FilePlace(found))
    return bool(found)


def _to_break(way: int, pc: Machine, viewer: Viewer) -> None:
    viewer.pause()
    breaks = viewer.survey.breaks
    offset = search(pc, viewer, breaks.search(viewer.generation.offset, way), _NO_MORE_BREAKS[way])
    if offset is not None:
        viewer.go(FilePlace(viewer.life.at(offset)))
    elif breaks.done and not breaks.count:
        viewer.notice = JOINED if viewer.life.has_joined_rows else _NO_BREAKS


def _right_run(pc: Machine, viewer: Viewer) -> None:
    """It opens here, unless a mistake lies elsewhere."""
    viewer.pause()
    life, generation, ordinal = viewer.life, viewer.generation, None
    keeps_rules = viewer.survey.breaks.done and not (viewer.survey.breaks.count or life.has_joined_rows)
    if viewer.breaks_rules or keeps_rules:
        indexed = (share * life.size >= generation.offset or None for _, share in life.search_length())
        if not search(pc, viewer, indexed, None):
            return
        ordinal = life.ordinal(generation)
    show_right_run(pc, life, NOT_SAVED if viewer.name is None else viewer.name, ordinal)


def _explore(pc: Machine, viewer: Viewer) -> None:
    from retrolife.programs.explorer import explore  # slow to import

    viewer.pause()
    first = viewer.life.in_rows().first()
    if first.placed.pattern and not (first.flaw or first.cut_off):
        explore(pc, first.placed.pattern, printable(viewer.name or ""))
    else:
        viewer.notice = prose("screens.viewer.no_start")


def _zoom(_: Machine, viewer: Viewer) -> None:
    settings = viewer.settings
    if viewer.on_board and settings.fifty_lines:
        settings.zoom = (settings.zoom + 1) % viewer.drawn.layout.zooms
    viewer.on_board = settings.fifty_lines = True


def _reverse(pc: Machine, viewer: Viewer) -> None:
    viewer.backwards = not viewer.backwards
    viewer.start_playing(pc.crt.now())


def _switch_view(_: Machine, viewer: Viewer) -> None:
    if viewer.on_board:
        _show_text(viewer)
    else:
        viewer.on_board = True


def _switch_loop(_: Machine, viewer: Viewer) -> None:
    viewer.loop, viewer.on_board = not viewer.looping, True


def _switch_centring(_: Machine, viewer: Viewer) -> None:
    viewer.settings.centred, viewer.on_board = not viewer.settings.centred, True


def _switch_colours(_: Machine, viewer: Viewer) -> None:
    viewer.settings.coloured, viewer.on_board = not viewer.settings.coloured, True


def _switch_lines(_: Machine, viewer: Viewer) -> None:
    viewer.settings.fifty_lines = not viewer.settings.fifty_lines


def _switch_panel(_: Machine, viewer: Viewer) -> None:
    viewer.settings.panel = not viewer.drawn.layout.panel


def _save(pc: Machine, viewer: Viewer) -> None:
    """The copy is exact, in the file's own encoding."""
    viewer.pause()
    offered = pc.disk.free_name("LIFE.{}")
    if name := save_as(
        pc, SAVE_RUN, offered, lambda name: pc.disk.save(name, viewer.life.original(), kind=RUN)
    ):
        viewer.name, viewer.notice = name, SAVED.format(name=printable(name))


def _edit(pc: Machine, viewer: Viewer) -> Pattern | None:
    viewer.pause()
    pattern, room = viewer.generation.placed.pattern, interior(WIDE)
    if not pattern:
        tell(pc, prose("screens.viewer.nothing_to_edit"))
    elif room.holds(pattern):
        return pattern
    else:
        number, width, height = viewer.generation.number, pattern.width, pattern.height
        tell(pc, prose("screens.viewer.too_large", number=number, width=width, height=height, room=room))
    return None


def obey_mouse(pc: Machine, viewer: Viewer, mouse: Mouse) -> None:
    """The wheel scrolls the text and steps the board. The track and the plot seek, by a click or a drag."""
    turn, track, plot = wheel_turn(mouse), viewer.drawn.track, viewer.drawn.plot
    if turn and viewer.on_board and not viewer.drawn.taller_than_body:
        viewer.step(turn)
    elif turn:
        _scroll(turn * WHEEL_LINES, pc, viewer)
    elif spot := track.clicked(mouse, or_dragged=True):
        _seek(spot.column / max(track.width - 1, 1), pc, viewer)
    elif spot := plot.clicked(mouse, or_dragged=True):
        _seek((spot.column + 0.5) / plot.width, pc, viewer)


KEYS = Keymap[Callable[[Machine, Viewer], Exit | None]](
    "viewer",
    ("Up", partial(_scroll, -1)),
    ("Down", partial(_scroll, 1)),
    ("PageUp", partial(_turn_page, -1)),
    ("PageDown", partial(_turn_page, 1)),
    *STEP_ROWS,
    ("Home", lambda _, viewer: viewer.go(viewer.start)),
    ("End", _end),
    *((str(digit), partial(_seek, digit / 10)) for digit in range(10)),
    ("F7 G", _go_to),
    ("T", _twin),
    ("N", partial(_to_break, 1)),
    ("P", partial(_to_break, -1)),
    ("V", _right_run),
    ("X", _explore),
    ("[ Ctrl+Left", partial(_pan, -1)),
    ("] Ctrl+Right", partial(_pan, 1)),
    ("Space", toggle),
    ("Enter", _switch_view),
    *SPEED_ROWS,
    ("B", _reverse),
    ("R", _switch_loop),
    ("C", _switch_centring),
    ("D", _switch_colours),
    ("Z", _zoom),
    ("Alt+F9 Tab", _switch_lines),
    ("I", _switch_panel),
    ("F4 E", _edit),
    ("F2 S", _save),
    ("O", lambda *_: "open"),
    ("Escape F3 F10 Q", lambda *_: "leave"),
)
