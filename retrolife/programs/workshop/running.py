"""Running the pupil's program on the machine, and what it leaves: its screen and its files."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from retrolife.assignment.running import Ending, compile_program, run_program
from retrolife.content import prose
from retrolife.dialects.beside import LIFE
from retrolife.dos.crt import Crt
from retrolife.dos.events import Event, Mouse, Resize
from retrolife.dos.machine import Machine
from retrolife.dos.video import Frame
from retrolife.language import Text, joined
from retrolife.programs.workshop.checking import name_compiler, setup_for
from retrolife.programs.workshop.debugger.state import Crash
from retrolife.programs.workshop.pages import LIFE_KEYS, view_failed_run, view_life
from retrolife.programs.workshop.program_crt import ProgramCrt
from retrolife.programs.workshop.screen import TO_EDITOR, draw
from retrolife.programs.workshop.state import Bar, Workshop
from retrolife.ui import theme
from retrolife.ui.bars import status_line
from retrolife.ui.dialogs import tell
from retrolife.ui.keys import spelling
from retrolife.ui.labels import Hint

SCREEN_KEYS = "Alt+F5 Ctrl+O"
COMPILING = Text("Compiling...", "Компиляция...")

_VIEW: Hint = ("F3", Text("View LIFE", "Посмотреть LIFE"))
_MOST_NOTES = 3


def compile_only(pc: Machine, shop: Workshop) -> None:
    if not shop.document.save():
        return
    shop.bar = shop.crash = shop.error_line = None
    shop.notice = COMPILING
    draw(pc, shop)
    shop.notice = None
    with suppress(KeyboardInterrupt):
        _report(shop, compile_program(shop.document.source, setup_for(pc, shop, pc.crt.glance)))


def run(pc: Machine, shop: Workshop) -> None:
    if not shop.document.save():
        return
    shop.bar = shop.failure = shop.crash = shop.error_line = None
    crt, seed = ProgramCrt(pc.crt.backend), pc.random.getrandbits(31)
    crt.bells = pc.crt.bells
    pc.crt.hand_over(crt)  # keys that were meant for the program must not be typed into its source
    try:
        ending = run_program(shop.document.source, crt, replace(setup_for(pc, shop), seed=seed), pc.disk)
    except KeyboardInterrupt:  # before it had begun
        return
    finally:
        pc.crt.bells = crt.bells
    if ending.kind != "source":
        keep_results(pc, shop, crt, ending.life, ending.notes)
    if ending.kind == "error":
        shop.crash = Crash(seed, crt.answers, ending.line if ending.is_endless else None)
    if ending.kind == "finished":
        show_ending(pc, shop)
        name_compiler(shop, ending.compiler)
    else:
        _report(shop, ending)


def keep_results(pc: Machine, shop: Workshop, crt: Crt, life: bytes | None, notes: dict[str, Text]) -> None:
    """A run's last screen and its LIFE. The `notes` say which files could not be read or kept."""
    shop.output, shop.life = crt.frame(), life
    if notes:
        shown = list(notes.values())[:_MOST_NOTES]
        if life and LIFE in notes:
            shown.append(prose("workshop.run.still_seen"))
        tell(pc, joined("\n", shown), alert=True)


def _report(shop: Workshop, ending: Ending) -> None:
    shop.report(Bar(ending.message, ending.kind in ("error", "source")), ending.line, ending.column)
    name_compiler(shop, ending.compiler)


def show_output(pc: Machine, shop: Workshop) -> None:
    if shop.output:
        _show_screen(pc, shop, None)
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


def show_ending(pc: Machine, shop: Workshop) -> None:
    _show_screen(pc, shop, prose("workshop.run.ended"))


def _show_screen(pc: Machine, shop: Workshop, note: Text | None) -> None:
    assert shop.output
    event = show_frame(pc, shop.output, [_VIEW, TO_EDITOR] if shop.life else [TO_EDITOR], note)
    if spelling(event) in LIFE_KEYS.split() and shop.life:
        view_life(pc, shop.life)


def show_frame(pc: Machine, frame: Frame, hints: Sequence[Hint], note: Text | None) -> Event | None:
    """Until any key or click, which it gives. The hints are shown only with a note."""

    def draw_frame() -> None:
        pc.crt.restore(frame)
        if note and not frame.graphics:  # a picture is left whole
            columns, rows = pc.crt.flatten()
            if pc.crt.frame().line(rows).strip():
                pc.crt.video.scroll_up(theme.MENU)
            status_line(pc, hints)
            if columns >= 72:
                pc.crt.video.put(columns - len(pc.say(note)), rows, pc.say(note), theme.MENU)

    with pc.showing(draw_frame):
        while True:
            event = pc.wait()
            if not isinstance(event, Resize) and not (isinstance(event, Mouse) and event.action != "press"):
                return event
