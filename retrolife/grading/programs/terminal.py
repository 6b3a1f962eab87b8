"""One run of a Python program that wants a real terminal: curses, or raw input. POSIX only."""

import json
import sys
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from time import monotonic

from retrolife.backends.headless import Overdue
from retrolife.dialects.python.errors import in_pupils_words
from retrolife.dialects.runner import Fault
from retrolife.dialects.source import Source
from retrolife.dos.disk import Disk
from retrolife.dos.keyboard import ENTER
from retrolife.dos.video import Size
from retrolife.drivers.protocol import Settings
from retrolife.drivers.pty import CommandDriver
from retrolife.errors import Refusal
from retrolife.grading.programs import terminal_child
from retrolife.grading.programs.session import Session
from retrolife.grading.programs.typist import GaveUp, Typist, View
from retrolife.grading.programs.workplace import Workplace

_WINDOW = Size(100, 40)  # curses fails on the last cell of a window, which a 40x25 program may well write
_SECONDS = 90  # by the clock; the child keeps a shorter limit on processor time
_QUIET_MS = 25
_STILL_MS = 150  # for which a running program's screen must stand before it is taken to want a key


def run_on_terminal(source: Source, place: Workplace, typist: Typist) -> Session:
    session, report = Session(typist), place.folder / terminal_child.REPORT
    report.unlink(missing_ok=True)
    (place.folder / terminal_child.SOURCE).write_bytes(source.in_utf8().text.encode())
    command = [sys.executable, "-P", terminal_child.__file__]
    with ExitStack() as stack, suppress(GaveUp, Overdue, Refusal):
        start = place.sandbox and stack.enter_context(place.sandbox.confining(command, place.folder))
        folder = Disk(Path("/") if start else place.folder)
        settings = Settings(_WINDOW, quiet_time=_QUIET_MS, encoding="utf-8")
        driver = CommandDriver(start.command if start else command, folder, settings)
        stack.enter_context(closing(driver))
        driver.deadline = monotonic() + _SECONDS
        driver.start([])
        if start:
            while driver.status is None and _view(driver).cursor == (1, 1):
                driver.advance(_QUIET_MS)
            start.take_over()
            driver.send(ENTER)
        while view := _at_rest(driver, place, typist):
            typist.may_have_interrupted |= not typist.is_drawing
            driver.send(session.next_key(view, place))
        session.ended = driver.status == 0
    with suppress(GaveUp):
        session.look_at(place)
    fault = _fault(report)
    # A right program that polls without a pause spends its time waiting for our keys.
    session.fault = None if fault and fault.kind == "time" and typist.pressed else fault
    return session


def _at_rest(driver: CommandDriver, place: Workplace, typist: Typist) -> View | None:
    """None once the program has ended."""
    before = None
    while True:
        place.meanwhile()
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
    with suppress(OSError, ValueError, RecursionError), report.open("rb") as file:
        match json.loads(file.read(1 << 16)):
            case ["OutOfTime", _, int() | None as line]:
                return Fault("time", line=line)
            case ["MemoryError", _, int() | None as line]:
                return Fault("memory", line=line)
            case [str(kind), str(words), int() | None as line]:
                return Fault("error", in_pupils_words(kind, words, None), line)
    return None
