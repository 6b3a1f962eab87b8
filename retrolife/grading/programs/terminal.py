"""One run of a Python program that wants a real terminal: curses, or raw input. POSIX only."""

from contextlib import ExitStack, closing, suppress
from pathlib import Path
from time import monotonic

from retrolife.backends.headless import Overdue
from retrolife.child.fault import Fault
from retrolife.child.protocol import Failed, Garbled, Open, event_in, line_of
from retrolife.child.scripted import key_named
from retrolife.dialects.python.dialect import CHILD
from retrolife.dialects.python.errors import python_fault
from retrolife.dialects.source import Source
from retrolife.dos.disk import Disk
from retrolife.dos.events import Paste
from retrolife.dos.keyboard import ENTER
from retrolife.dos.video import Size
from retrolife.drivers.protocol import Settings
from retrolife.drivers.pty import CommandDriver
from retrolife.errors import Refusal
from retrolife.grading.programs.session import Session
from retrolife.grading.programs.typist import GaveUp, Typist
from retrolife.grading.programs.view import View
from retrolife.grading.programs.workplace import Workplace

_REQUEST, _REPORT = "pupil.request", "pupil.report"  # the child's pipe, since its terminal is the pupil's
_WINDOW = Size(100, 40)  # curses fails on the last cell of a window, which a 40x25 program may well write
_SECONDS = 90  # by the clock; the child keeps a shorter limit on processor time
_QUIET_MS = 25
_STILL_MS = 150  # for which a running program's screen must stand before it is taken to want a key


def run_on_terminal(source: Source, place: Workplace, session: Session) -> None:
    typist, launcher, report = session.typist, place.setup.launcher, place.folder / _REPORT
    report.unlink(missing_ok=True)
    request = Open(source.text, None, list(launcher.limits), on_terminal=True, seed=place.setup.seed)
    (place.folder / _REQUEST).write_bytes(line_of(request))
    starting = launcher.python_on_terminal(CHILD, place.folder, _REQUEST, _REPORT)
    with starting as start, ExitStack() as stack, suppress(GaveUp, Overdue, Refusal):
        settings = Settings(_WINDOW, quiet_time=_QUIET_MS, encoding="utf-8")
        driver = CommandDriver(start.command, Disk(start.folder), settings)
        stack.enter_context(closing(driver))
        driver.deadline = monotonic() + _SECONDS
        driver.start([])
        if start.take_over:
            while driver.status is None and _view(driver).cursor == (1, 1):
                driver.advance(_QUIET_MS)
            start.take_over()
            driver.send(ENTER)
        while view := _at_rest(driver, place, typist):
            typist.may_have_interrupted |= not typist.is_drawing
            key = session.next_key(view, place)
            driver.send(Paste(key) if key.startswith("\x1b") else key_named(key))
        session.ended = driver.status == 0
    with suppress(GaveUp):
        session.look_at(place)
    # A right program that polls without a pause spends its time waiting for our keys.
    if (fault := _fault(report)) and not (fault.kind == "time" and typist.pressed):
        session.fault = fault
        place.faults.append(fault)


def _at_rest(driver: CommandDriver, place: Workplace, typist: Typist) -> View | None:
    """None once the program has ended."""
    before = None
    while True:
        place.setup.meanwhile()
        driver.settle()
        view = _view(driver)
        if driver.status is not None:
            return None
        if view == before or (typist.is_drawing and typist.pressed):
            return view
        before = view
        driver.advance(_STILL_MS)


def _view(driver: CommandDriver) -> View:
    screen = driver.screen()
    return View(screen.mode.columns, "".join(screen.lines), screen.attributes, screen.cursor)


def _fault(report: Path) -> Fault | None:
    with suppress(OSError, Garbled), report.open("rb") as file:
        if isinstance(event := event_in(file.read(1 << 16)), Failed):
            return python_fault(event)
    return None
