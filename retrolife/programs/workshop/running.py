"""Running the pupil's program on the machine, and what it leaves: its screen and its files."""

from contextlib import suppress
from dataclasses import replace

from retrolife.assignment.running import Ending, compile_program, run_program
from retrolife.content import prose
from retrolife.dialects.beside import LIFE
from retrolife.dos.events import Mouse, Resize
from retrolife.dos.machine import Machine
from retrolife.language import Text, joined
from retrolife.programs.workshop.checking import name_compiler, setup_for
from retrolife.programs.workshop.pages import LIFE_KEYS, view_failed_run, view_life
from retrolife.programs.workshop.screen import TO_EDITOR, draw
from retrolife.programs.workshop.state import Bar, Workshop
from retrolife.ui import theme
from retrolife.ui.bars import status_line
from retrolife.ui.dialogs import tell
from retrolife.ui.keys import spelling
from retrolife.ui.labels import Hint

_VIEW: Hint = ("F3", Text("View LIFE", "Посмотреть LIFE"))
_COMPILING = Text("Compiling...", "Компиляция...")
_MOST_NOTES = 3


def compile_only(pc: Machine, shop: Workshop) -> None:
    if not shop.document.save():
        return
    shop.bar, shop.error_line, shop.notice = None, None, _COMPILING
    draw(pc, shop)
    shop.notice = None
    with suppress(KeyboardInterrupt):
        _report(shop, compile_program(shop.document.source, setup_for(pc, shop, pc.crt.glance)))


def run(pc: Machine, shop: Workshop) -> None:
    if not shop.document.save():
        return
    shop.bar = shop.failure = shop.error_line = None
    pc.crt.check_break = True
    try:
        setup = replace(setup_for(pc, shop), seed=pc.random.getrandbits(31))
        ending = run_program(shop.document.source, pc.crt, setup, pc.disk)
    except KeyboardInterrupt:  # before it had begun
        return
    finally:
        pc.crt.check_break = False
        pc.crt.forget_keys()  # they were meant for the program, and must not be typed into its source
    if ending.kind != "source":
        shop.output, shop.life = pc.crt.frame(), ending.life
    if ending.notes:
        notes = list(ending.notes.values())[:_MOST_NOTES]
        if ending.life and LIFE in ending.notes:
            notes.append(prose("workshop.run.still_seen"))
        tell(pc, joined("\n", notes), alert=True)
    if ending.kind == "finished":
        _show_screen(pc, shop, with_keys=True)
        name_compiler(shop, ending.compiler)
    else:
        _report(shop, ending)


def _report(shop: Workshop, ending: Ending) -> None:
    shop.bar, shop.error_line = Bar(ending.message, ending.kind in ("error", "source")), ending.line
    if ending.line:
        shop.go_to(ending.line, ending.column)
    name_compiler(shop, ending.compiler)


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


def _show_screen(pc: Machine, shop: Workshop, *, with_keys: bool) -> None:
    """Until any key."""
    hints = [_VIEW, TO_EDITOR] if shop.life else [TO_EDITOR]

    def draw_output() -> None:
        assert shop.output
        pc.crt.restore(shop.output)
        if with_keys and not shop.output.graphics:  # a picture is left whole
            columns, rows = pc.crt.flatten()
            if pc.crt.frame().line(rows).strip():
                pc.crt.video.scroll_up(theme.MENU)
            status_line(pc, hints)
            if columns >= 72:
                ended = pc.say(prose("workshop.run.ended"))
                pc.crt.video.put(columns - len(ended), rows, ended, theme.MENU)

    with pc.showing(draw_output):
        while True:
            event = pc.wait()
            if not isinstance(event, Resize) and not (isinstance(event, Mouse) and event.action != "press"):
                break
    if spelling(event) in LIFE_KEYS.split() and shop.life:
        view_life(pc, shop.life)
