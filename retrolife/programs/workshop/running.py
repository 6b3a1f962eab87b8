"""Running the pupil's program on the machine, and what it leaves: its screen and its LIFE."""

from retrolife.assignment.running import run_program
from retrolife.content import prose
from retrolife.dos.events import Mouse, Resize
from retrolife.dos.machine import Machine
from retrolife.dos.video import Frame, Position
from retrolife.errors import Refusal
from retrolife.formats.life_file.writer import RUN
from retrolife.language import Text
from retrolife.programs.workshop.checking import setup_for
from retrolife.programs.workshop.pages import LIFE_KEYS, view_failed_run, view_life
from retrolife.programs.workshop.screen import TO_EDITOR
from retrolife.programs.workshop.state import Bar, Workshop
from retrolife.ui import theme
from retrolife.ui.bars import status_line
from retrolife.ui.dialogs import tell
from retrolife.ui.keys import spelling
from retrolife.ui.labels import Hint

_VIEW: Hint = ("F3", Text("View LIFE", "Посмотреть LIFE"))


def run(pc: Machine, shop: Workshop) -> None:
    if not shop.document.save():
        return
    shop.bar = shop.failure = shop.error_line = None
    pc.crt.check_break = True
    try:
        ending = run_program(shop.document.source, pc.crt, setup_for(pc, shop))
    except KeyboardInterrupt:  # before it had begun
        return
    finally:
        pc.crt.check_break = False
        pc.crt.forget_keys()  # they were meant for the program, and must not be typed into its source
    if ending.kind != "source":
        shop.output, shop.life = pc.crt.frame(), ending.life
    if ending.life:
        _keep_life(pc, shop.document.beside("LIFE"), ending.life)
    if ending.kind == "finished":
        _show_screen(pc, shop, with_keys=True)
        return
    shop.bar, shop.error_line = Bar(ending.message, is_red=ending.kind != "stopped"), ending.line
    if ending.line:
        shop.go_to(ending.line, ending.column)


def _keep_life(pc: Machine, name: str, life: bytes) -> None:
    """A faulty program's LIFE may be no run at all, and is still replaced by the next."""
    try:
        is_ours = pc.disk.path(name) in pc.disk.written
        pc.disk.save(name, life, backup=not is_ours, kind=None if is_ours else RUN)
    except Refusal as refusal:
        tell(pc, refusal.text + "\n" + prose("workshop.run.still_seen"), alert=True)


def show_output(pc: Machine, shop: Workshop) -> None:
    if shop.output:
        _show_screen(pc, shop, with_keys=False)
    else:
        shop.notice = prose("workshop.run.not_run")


def show_life(pc: Machine, shop: Workshop) -> None:
    """That of a wrong `evolve`, or else that of the latest run."""
    if shop.failure and shop.failure.life:
        view_failed_run(pc, shop.failure)
    elif shop.life:
        view_life(pc, shop.life)
    else:
        shop.notice = prose("workshop.run.no_life") if shop.output else prose("workshop.run.not_run")


def _restore(pc: Machine, frame: Frame) -> None:
    pc.crt.text_mode(frame.mode)
    pc.crt.video.characters[:], pc.crt.video.attributes[:] = frame.characters, frame.attributes
    pc.crt.cursor = frame.cursor or Position(1, 1)


def _show_screen(pc: Machine, shop: Workshop, *, with_keys: bool) -> None:
    """Until any key."""
    hints = [_VIEW, TO_EDITOR] if shop.life else [TO_EDITOR]

    def draw() -> None:
        assert shop.output
        _restore(pc, shop.output)
        if with_keys:
            columns, rows = pc.crt.flatten()
            if pc.crt.frame().line(rows).strip():
                pc.crt.video.scroll_up(theme.MENU)
            status_line(pc, hints)
            if columns >= 72:
                ended = pc.say(prose("workshop.run.ended"))
                pc.crt.video.put(columns - len(ended), rows, ended, theme.MENU)

    with pc.showing(draw):
        while True:
            event = pc.wait()
            if not isinstance(event, Resize) and not (isinstance(event, Mouse) and event.action != "press"):
                break
    if spelling(event) in LIFE_KEYS.split() and shop.life:
        view_life(pc, shop.life)
