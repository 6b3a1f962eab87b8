"""The viewer's loop: draw, wait for a key or the next frame, act. Spare time goes to the survey."""

from retrolife.dos.events import Event, Mouse
from retrolife.dos.machine import Machine
from retrolife.dos.video import Size
from retrolife.errors import Refusal
from retrolife.formats.life_file.reader import LifeFile, open_life
from retrolife.formats.life_file.writer import life_text
from retrolife.language import Text
from retrolife.life.board import Board
from retrolife.life.evolution import Run
from retrolife.life.pattern import Pattern
from retrolife.life.verdict import brief
from retrolife.programs.viewer.commands import KEYS, Exit, obey_mouse
from retrolife.programs.viewer.screen import draw
from retrolife.programs.viewer.state import Viewer, ViewOptions
from retrolife.programs.viewer.timeline import events
from retrolife.ui import theme
from retrolife.ui.bars import status_bar
from retrolife.ui.dialogs import tell
from retrolife.ui.dialogs.files import browse
from retrolife.ui.figures import captioned

_TITLE = Text("Viewer", "Просмотр")

_OPEN = Text("Open a saved run", "Открыть запись эволюции")
_RANGE = Text("Generations {first}-{last}", "Поколения {first}-{last}")
_CUT_OFF = Text("The file is cut off", "Файл оборван")
_PREVIEW_STEPS = 8  # the ending of a long file is left out rather than waited for


def view_file(pc: Machine, name: str | None, board: Board | None = None) -> Pattern | None:
    """With no name, the file list is offered. Gives the generation taken for the editor, if one was."""
    opened = _choose_on_blank_page(pc) if name is None else (open_life(pc.disk, name, board), name)
    return view_life(pc, *opened) if opened else None


def view_run(pc: Machine, run: Run) -> Pattern | None:
    """As `view_file`, for a run that was not saved."""
    return view_life(pc, LifeFile.from_bytes(b"".join(life_text(run)), "LIFE", run.board), None)


def view_life(pc: Machine, life: LifeFile, name: str | None) -> Pattern | None:
    """As `view_file`, for an open run, which it closes."""
    settings = ViewOptions()
    opened: tuple[LifeFile, str | None] | Pattern | None = life, name
    while isinstance(opened, tuple):
        life, name = opened
        if name:
            pc.disk.keep_input(name)
        try:
            with life:
                opened = _show(pc, Viewer(life, name, settings))
        except Refusal as refusal:  # the file has shrunk, or its disk is gone
            opened = _choose_on_blank_page(pc, name or "", refusal)
    return opened


def _choose_run(pc: Machine, offered: str = "") -> tuple[LifeFile, str] | None:
    def preview(name: str, room: Size) -> list[str]:
        with open_life(pc.disk, name) as life:
            first = life.first()
            lines = [pc.say(_RANGE.format(first=first.number, last=life.last().number))]
            steps = zip(range(_PREVIEW_STEPS), life.search_ending(), strict=False)
            for ending in (ending for _, ending in steps if ending):
                lines.append(pc.say(_CUT_OFF if life.cut_off else brief(ending)).capitalize())
            rest = Size(room.columns, room.rows - len(lines) - 1)
            return [*lines, "", *captioned(first.placed.pattern, rest, pc.language)]

    return browse(pc, _OPEN, lambda name: (open_life(pc.disk, name), name), offered=offered, preview=preview)


def _choose_on_blank_page(
    pc: Machine, offered: str = "", trouble: Refusal | None = None
) -> tuple[LifeFile, str] | None:
    def draw_blank() -> None:
        pc.crt.fitted_mode()
        pc.crt.video.clear(theme.PAGE)
        status_bar(pc, 1, _TITLE)

    with pc.showing(draw_blank):
        if trouble:
            tell(pc, trouble.text, alert=True)
        return _choose_run(pc, offered)


def _show(pc: Machine, viewer: Viewer) -> tuple[LifeFile, str] | Pattern | None:
    """One run on the screen. Gives what comes next: another run, a generation for the editor, or nothing."""
    survey = viewer.survey
    with pc.showing(lambda: draw(pc, viewer)):
        for event in events(pc, viewer, lambda: not survey.done, survey.advance):
            if (leaving := _obey(pc, viewer, event)) == "open":
                viewer.pause()
                if chosen := _choose_run(pc, viewer.name or ""):
                    return chosen
            elif leaving:
                break
    return leaving if isinstance(leaving, Pattern) else None


def _obey(pc: Machine, viewer: Viewer, event: Event) -> Exit | None:
    if isinstance(event, Mouse):
        obey_mouse(pc, viewer, event)
    elif command := KEYS.dispatch(pc, event):
        return command(pc, viewer)
    return None
