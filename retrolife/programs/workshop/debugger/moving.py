"""Starting a program under the debugger, moving it on or back, and ending the pause."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from retrolife.assignment.verdict import Verdict
from retrolife.child.fault import Fault
from retrolife.child.protocol import Aim
from retrolife.content import prose
from retrolife.dos.keyboard import Key
from retrolife.dos.machine import Machine
from retrolife.language import Text
from retrolife.programs.workshop import running
from retrolife.programs.workshop.checking import setup_for
from retrolife.programs.workshop.debugger.state import Pause
from retrolife.programs.workshop.program_crt import ProgramCrt
from retrolife.programs.workshop.screen import draw
from retrolife.programs.workshop.state import Bar, Workshop
from retrolife.ui.bars import status_line
from retrolife.ui.labels import Hint
from retrolife.ui.menus import action_of

_PAUSE: Hint = ("Ctrl+C", Text("Pause", "Пауза"))


def step_into(pc: Machine, shop: Workshop) -> None:
    _move(pc, shop, "into")


def step_over(pc: Machine, shop: Workshop) -> None:
    _move(pc, shop, "over")


def run_to_cursor(pc: Machine, shop: Workshop, condition: str = "") -> None:
    _move(pc, shop, "on", shop.editor.cursor.row + 1, condition)


def run(pc: Machine, shop: Workshop) -> None:
    """Without a pause or a breakpoint, there is no debugger."""
    if shop.pause or shop.breakpoints:
        _move(pc, shop, "on")
    else:
        running.run(pc, shop)


def step_back(pc: Machine, shop: Workshop) -> None:
    if pause := _may_go_back(shop):
        show(shop, pause.sight.place.step - 1)


def step_back_over(pc: Machine, shop: Workshop) -> None:
    if pause := _may_go_back(shop):
        with looking(shop):
            show(shop, pause.program.go(Aim("back", pause.sight.place.step, [])))


def paused(shop: Workshop) -> Pause | None:
    """If there is no pause, a notice says so."""
    if not shop.pause:
        shop.notice = prose("debugger.not_paused")
    return shop.pause


def _may_go_back(shop: Workshop) -> Pause | None:
    if (pause := paused(shop)) and (place := pause.sight.place).step == place.first:
        shop.notice = prose("debugger.at_start" if place.first == 1 else "debugger.not_kept")
        return None
    return pause


def reset(pc: Machine, shop: Workshop) -> None:
    if paused(shop):
        end_pause(pc, shop)
        shop.notice = prose("debugger.reset")


def end_pause(pc: Machine, shop: Workshop) -> None:
    """What the program has written is kept, as after any run."""
    if pause := shop.pause:
        shop.pause = shop.error_line = None
        shop.bar = Bar(pause.failure.explanation, is_red=True) if pause.failure else None
        (program := pause.program).close()
        if not program.case:
            running.keep_results(pc, shop, pause.crt, program.beside.life, program.beside.notes)


# Going on


def _move(pc: Machine, shop: Workshop, how: str, to_line: int = 0, condition: str = "") -> None:
    aim = Aim(
        how, shop.pause.sight.place.step if shop.pause else 0, sorted(shop.breakpoints), to_line, condition
    )
    try:
        if shop.pause:
            _go(pc, shop, shop.pause, aim)
        elif shop.document.save():
            _start(pc, shop, aim, goes_into_failure=how != "on" or bool(to_line))
    except Fault as fault:
        _report(shop, fault)
    except KeyboardInterrupt:  # while it was compiling, or was stuck in one statement
        end_pause(pc, shop)
        shop.bar, shop.notice = Bar(prose("results.workshop.stopped")), None


def _failure_to_enter(shop: Workshop) -> Verdict | None:
    """That of the marked step, until the next run."""
    failure = shop.failure
    if failure and failure.step != shop.step.name:
        failure = shop.verdicts.get(shop.step.name)
    return failure if failure and failure.case else None


def _start(pc: Machine, shop: Workshop, aim: Aim, *, goes_into_failure: bool) -> None:
    """A wrong result is entered at its first line. An error is run into."""
    from retrolife.assignment.debugging import Debugged

    failure, crash = (_failure_to_enter(shop), shop.crash) if goes_into_failure else (None, None)
    crash = crash if shop.bar else None  # Esc has put it away
    case, fault = (failure.case, failure.fault) if failure else (None, None)
    if aim.how != "on":
        aim = aim._replace(how="on" if fault or crash else "into")
    if crash:
        aim = aim._replace(endless_line=crash.endless_line)
    elif fault and fault.is_endless:
        aim = aim._replace(endless_line=fault.line)
    crt = ProgramCrt(pc.crt.backend, crash.answers if crash else (), case.keys if case else ())
    seed = crash.seed if crash else pc.random.getrandbits(31)
    setup = replace(setup_for(pc, shop, lambda: _meanwhile(pc, shop)), seed=seed)
    shop.bar = shop.error_line = shop.crash = None
    shop.failure, shop.notice = failure, running.COMPILING
    with ExitStack() as unless_paused:
        program = Debugged(shop.document.source, setup, crt, pc.disk, case)
        unless_paused.callback(program.close)
        program.start()
        shop.notice = None
        if not program.stop.is_final:
            shop.pause = Pause(program, crt, shop.editor.text, program.look(0, []), failure)
            unless_paused.pop_all()
    if shop.pause:
        _go(pc, shop, shop.pause, aim)
    else:
        _report(shop, program.stop.fault)
    if failure and failure.compiler == "fpc":
        shop.notice = prose("debugger.not_fpc")
    elif shop.pause and case and case.step == "new_gen" and not fault:
        shop.notice = prose("debugger.to_the_cell")


def _go(pc: Machine, shop: Workshop, pause: Pause, aim: Aim) -> None:
    program, crt, had_ended = pause.program, pause.crt, pause.program.stop.is_final
    crt.resume(is_stepping=aim.how != "on")
    crt.bells, shop.bar, shop.error_line = pc.crt.bells, None, None
    if aim.how == "on" and program.has_screen:
        pc.crt.hand_over(crt)
    with looking(shop):
        kept = program.go(aim)
        pc.crt.bells = crt.bells
        crt.sound(0)
        has_run_out = program.stop.reason == "ended" and aim.how == "on" and not program.case
        if kept or not (had_ended or has_run_out):
            crt.hand_over(pc.crt, lambda event: isinstance(event, Key) and action_of(shop.menus, event))
            show(shop, kept)
            return
        end_pause(pc, shop)
        if program.case:
            shop.notice = prose("debugger.reset")
        elif program.stop.fault:
            _report(shop, program.stop.fault)
        else:
            running.show_ending(pc, shop)


def _meanwhile(pc: Machine, shop: Workshop) -> None:
    """The program's screen is shown once the program needs it, so that a step does not flash."""
    pause = shop.pause
    try:
        if pause and pause.program.has_screen and pause.crt.has_shown:
            pause.crt.glance()
            return
        shop.notice = prose("debugger.running") if pause else running.COMPILING
        draw(pc, shop)
        status_line(pc, [_PAUSE])
        shop.notice = None
        pc.crt.glance()
    except KeyboardInterrupt:
        if not pause:
            raise
        pause.program.interrupt()


# Showing where it is


@contextmanager
def looking(shop: Workshop) -> Iterator[None]:
    """A child that is lost takes the pause with it."""
    try:
        yield
    except Fault as fault:
        if shop.pause:
            shop.pause.program.close()
        shop.pause = None
        _report(shop, fault)


def show(shop: Workshop, step: int) -> None:
    """A kept step, or with 0 the latest."""
    pause = shop.pause
    assert pause
    with looking(shop):
        pause.sight = pause.program.look(step, shop.watches)
        shop.life = shop.life if pause.program.case else pause.program.beside.life
        shop.bar = None if pause.steps_back else _news(pause)
        shop.editor.go_to_line(pause.sight.place.line)
        shop.window.centre()


def _news(pause: Pause) -> Bar | None:
    reason, fault = pause.program.stop
    if fault:
        return Bar(fault.words + prose("debugger.to_the_cause"), is_red=True)
    if reason == "ended":
        return Bar(prose("debugger.call_ended" if pause.program.case else "debugger.ended"))
    return None if reason == "goal" else Bar(prose(f"debugger.{reason}"))


def _report(shop: Workshop, fault: Fault | None) -> None:
    """Of a program that cannot be looked at."""
    if fault:
        shop.report(Bar(fault.words, is_red=True), fault.line, fault.column)
    else:
        shop.report(Bar(prose("results.workshop.finished")))
