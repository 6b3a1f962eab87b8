"""The viewer's loop: draw, wait for a key or the next frame, act. Spare time goes to the survey."""

from retrolife.dos.events import Mouse, Resize
from retrolife.dos.machine import Machine
from retrolife.errors import Refusal
from retrolife.formats.life_file.reader import LifeFile, open_life
from retrolife.formats.life_file.writer import life_text
from retrolife.language import Text
from retrolife.life.board import Board
from retrolife.life.evolution import Run
from retrolife.life.pattern import Pattern
from retrolife.programs.viewer.commands import KEYS, Exit, obey_mouse
from retrolife.programs.viewer.files import choose_run
from retrolife.programs.viewer.screen import Drawn, draw
from retrolife.programs.viewer.state import Settings, Viewer
from retrolife.ui import theme
from retrolife.ui.bars import status_bar
from retrolife.ui.dialogs import tell

_TITLE = Text("Viewer", "Просмотр")


def view_file(pc: Machine, name: str | None, board: Board | None = None) -> Pattern | None:
    """With no name, the file list is offered. Gives the generation taken for the editor, if one was."""
    opened = _choose_on_blank_page(pc) if name is None else (open_life(pc.disk, name, board), name)
    return view_life(pc, *opened) if opened else None


def view_run(pc: Machine, run: Run) -> Pattern | None:
    """As `view_file`, for a run that was not saved."""
    return view_life(pc, LifeFile.from_bytes(b"".join(life_text(run)), "LIFE", run.board), None)


def view_life(pc: Machine, life: LifeFile, name: str | None) -> Pattern | None:
    """As `view_file`, for an open run, which it closes."""
    settings = Settings()
    opened: tuple[LifeFile, str | None] | Pattern | None = life, name
    while isinstance(opened, tuple):
        life, name = opened
        if name:
            pc.disk.keep_input(name)
        try:
            with life:
                opened = _Session(pc, Viewer(life, name, settings)).run()
        except Refusal as refusal:  # the file has shrunk, or its disk is gone
            opened = _choose_on_blank_page(pc, name or "", refusal)
        settings.pace.pause()
    return opened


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
        return choose_run(pc, offered)


class _Session:
    """One run on the screen."""

    drawn: Drawn

    def __init__(self, pc: Machine, viewer: Viewer) -> None:
        self.pc, self.viewer = pc, viewer
        self.survey_step = 0  # ms that the latest took

    def run(self) -> tuple[LifeFile, str] | Pattern | None:
        """Gives what comes next: another run, a generation for the editor, or nothing."""
        with self.pc.showing(self._draw):
            while True:
                leaving = self._take_turn()
                if leaving == "open":
                    self.viewer.settings.pace.pause()
                    if chosen := choose_run(self.pc, self.viewer.name or ""):
                        return chosen
                elif leaving:
                    return leaving if isinstance(leaving, Pattern) else None

    def _draw(self) -> None:
        self.drawn = draw(self.pc, self.viewer)

    def _take_turn(self) -> Exit | None:
        pc, viewer, due = self.pc, self.viewer, self.viewer.settings.pace.due
        now = pc.crt.now()
        may_survey = not viewer.survey.done and (due is None or now + self.survey_step < due)
        event = pc.wait(now if may_survey else due)
        if event is None:
            (self._survey if may_survey else self._play_frame)()
        elif not isinstance(event, Resize):
            viewer.notice = None
            if isinstance(event, Mouse):
                obey_mouse(pc, viewer, self.drawn, event)
            elif command := KEYS.dispatch(pc, event):
                return command(pc, viewer, self.drawn)
        return None

    def _survey(self) -> None:
        began = self.pc.crt.now()
        self.viewer.survey.advance()
        self.survey_step = self.pc.crt.now() - began

    def _play_frame(self) -> None:
        viewer, pace = self.viewer, self.viewer.settings.pace
        pace.stepped(self.pc.crt.now())
        if not viewer.step(back=viewer.backwards):
            pace.pause()
            viewer.backwards = False
