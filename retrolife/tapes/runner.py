"""Plays a tape on a driver, step by step, until it ends or a step fails."""

import os
import shutil
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from retrolife import pictures
from retrolife.backends.headless import Overdue
from retrolife.content import prose
from retrolife.dos.disk import Disk, FileKind
from retrolife.drivers.protocol import DriverMaker, ProgramDriver, Skipped, with_home
from retrolife.drivers.screen import Screen
from retrolife.errors import Refusal, is_out_of_memory
from retrolife.language import Text, printable
from retrolife.tapes import script
from retrolife.tapes.checks.context import CheckContext, Expectation
from retrolife.tapes.checks.expectations import LARGEST_FILE, Exited, needs_rest
from retrolife.tapes.checks.golden import GOLDEN, SameAsGolden, differs_only_in_masks, golden_text
from retrolife.tapes.checks.masks import Mask
from retrolife.tapes.checks.mismatch import Mismatch, status_words
from retrolife.tapes.fixtures import bring_in
from retrolife.tapes.outputs import Film, Spectator
from retrolife.tapes.parser import vhs
from retrolife.tapes.script import Send, Tape, TapeAction, TapeStep
from retrolife.tapes.stale import StaleChecks

# For the outputs only: the machine's clock does not see these, so a tape shown does just what it does unseen.
_KEY_PAUSE, _LAST_PAUSE = 150, 1500  # ms
_BETWEEN_TRIES = 1000  # virtual ms that `Until` gives a program which is not waiting for a key

_ENDED_BADLY = Text("the program ended with {how}", "программа завершилась с ошибкой: {how}")
_ENDED_TOO = Text("\nThe program has ended: {how}.", "\nПрограмма завершилась: {how}.")
_CRASHED = Text("the program crashed: {error}", "сбой программы: {error}")
_WROTE = Text("wrote {name}", "записан {name}")


@dataclass
class TapeFailure:
    step: TapeStep | None  # None when it is no one line's
    mismatch: Mismatch
    screen: Screen | None
    out_of_sight: str = ""  # what a terminal showed before that screen


@dataclass
class TapeResult:
    checks: int = 0
    failure: TapeFailure | None = None
    skipped: list[tuple[TapeStep, Text]] = field(default_factory=list)
    notes: list[Text] = field(default_factory=list)


class TapeRunner:
    """`can_update` says whether --update may be added to this command line, and so may be advised."""

    def __init__(
        self, tape: Tape, make: DriverMaker, *, update: bool = False, can_update: bool = True
    ) -> None:
        self._tape, self._make, self._update, self._can_update = tape, make, update, can_update
        self._settings = tape.settings
        self._film = Film()
        self._outputs: list[Spectator] = [self._film] if tape.films else []
        self._visible = True
        self._outcome = TapeResult(notes=[vhs.note(tape.passed_over)] if tape.passed_over else [])
        # Nothing is started until all that the tape requires is known to be there.
        self._steps = sorted(tape.steps, key=lambda step: not isinstance(step.action, script.Require))
        self._stale = StaleChecks(self._steps)
        self._step: TapeStep | None = None
        self._place = 0  # of that step among the steps
        self._running: ProgramDriver | None = None
        self._ending_expected = False

    def play(self, *outputs: Spectator) -> TapeResult:
        self._outputs += outputs
        self._deadline = monotonic() + self._settings.time_limit / 1000
        with (
            TemporaryDirectory(prefix="retrolife-", ignore_cleanup_errors=True) as folder,
            with_home(self._settings) as self._settings,
            ExitStack() as self._cleanup,
        ):
            self._scratch = Disk(Path(folder), confined=True)
            try:
                self._play_steps()
            except Mismatch as mismatch:
                self._fail(mismatch)
            except Refusal as refusal:
                self._fail(Mismatch(refusal.text))
            except Overdue:
                seconds = self._tape.settings.time_limit / 1000
                self._fail(Mismatch(prose("tapes.play.overdue", seconds=seconds)))
            except Exception as error:
                if os.environ.get("RETROLIFE_DEBUG") or is_out_of_memory(error):
                    raise
                self._fail(Mismatch(_CRASHED.format(error=printable(repr(error)))))
        return self._outcome

    def _play_steps(self) -> None:
        self._settings = replace(self._settings, fixtures={})
        for fixture in self._tape.fixtures:
            self._check_time()
            bring_in(fixture, self._tape.disk, self._scratch)
            source = self._tape.disk.path(fixture.source) if fixture.source else None
            self._settings.fixtures[os.path.normpath(fixture.name)] = source
        for place, step in enumerate(self._steps):
            self._place, self._step = place, step
            try:
                self._check_time()
                self._perform(step.action)
            except Skipped as skipped:
                self._outcome.skipped.append((step, skipped.cause))
        self._check_ending()
        self._step = None
        self._show(0 if isinstance(self._tape.steps[-1].action, script.Sleep) else _LAST_PAUSE)
        for name in self._tape.films:
            self._keep(name, self._film.encoded(name))

    def _perform(self, action: TapeAction) -> None:
        match action:
            case Send():
                self._send(action)
            case script.Check(expectation, timeout, waits):
                if self._place in self._stale:
                    self._settled()
                self._check(expectation, timeout, waits=waits, at_rest=needs_rest(expectation))
            case script.RunCommand(arguments):
                self._start(arguments)
            case script.SendUntil(send, expectation):
                self._send_until(send, expectation)
            case script.Require(program):
                if not shutil.which(program):
                    raise Mismatch(prose("tapes.runner.not_installed", name=program))
            case script.SetWindow(window):
                self._before_last_input(is_first=True)
                self._driver.resize(window)
                self._settings = replace(self._settings, size=window)  # for the next Run
                self._show(_KEY_PAUSE)
            case script.Sleep(milliseconds):
                self._sleep(milliseconds)
            case script.Golden(name, timeout, masks):
                self._compare(name, timeout, masks)
            case script.Screenshot(name) if name.lower().endswith(".png"):
                self._keep(name, [pictures.png(self._settled().frame())])
            case script.Screenshot(name):
                self._keep(name, [f"{self._settled().screen().text}\n".encode()])
            case script.Visibility(visible):
                self._visible = visible
                self._show(0)

    @property
    def _driver(self) -> ProgramDriver:
        return self._running or self._start(script.RunCommand().arguments)

    def _settled(self) -> ProgramDriver:
        driver = self._driver
        if driver.real_time:
            began = driver.now()
            if not driver.settle():
                self._note(prose("tapes.play.restless"))
            self._stale.rested()
            spent = driver.now() - began
            self._deadline += spent / 1000  # the wait is ours, not the tape's
            driver.deadline = self._deadline
            self._show(min(spent, _KEY_PAUSE))
        return driver

    def _note(self, note: Text) -> None:
        if note not in self._outcome.notes:
            self._outcome.notes.append(note)

    def _start(self, arguments: tuple[str, ...]) -> ProgramDriver:
        self._check_ending()
        self._cleanup.close()
        driver = self._running = self._make(self._scratch, self._settings)
        self._cleanup.callback(driver.close)
        self._context = CheckContext(driver, self._scratch, self._tape.disk, self._tape.ignores_case)
        driver.deadline, self._ending_expected = self._deadline, False
        settings = self._settings
        if not driver.is_outside and (settings.environment or settings.encoding or settings.home):
            self._note(prose("tapes.play.outside_only"))
        driver.start(arguments)
        self._show(0)
        return driver

    def _send(self, action: Send) -> None:
        driver, count = self._driver, action.times * len(action.inputs)
        for number, item in enumerate(islice(cycle(action.inputs), count), 1):
            if action.delay:
                self._sleep(action.delay)
            if driver.status is not None:
                self._ending_expected = True
                raise Mismatch(prose("tapes.runner.already_ended", how=status_words(driver.status)))
            if number == count:
                self._before_last_input(is_first=number == 1)
            driver.send(item)
            self._show(_KEY_PAUSE if action.delay is None else 0)

    def _before_last_input(self, *, is_first: bool) -> None:
        if self._driver.real_time:
            self._stale.before_last_input(self._place, self._context, is_first=is_first)

    def _send_until(self, send: Send, expectation: Expectation) -> None:
        """The key goes only to a program that has come to rest without bringing what is expected."""
        patience = 0 if self._driver.real_time else _BETWEEN_TRIES
        for left in range(send.times, -1, -1):
            try:
                self._check(expectation, patience, waits=True, at_rest=True)
                return
            except Mismatch:
                if not left or self._driver.status is not None:
                    raise
            self._send(replace(send, times=1))

    def _sleep(self, milliseconds: int) -> None:
        for spent in self._driver.ticks(milliseconds):
            self._show(spent)

    def _check(self, expectation: Expectation, timeout: int, *, waits: bool = False, at_rest: bool) -> None:
        driver = self._settled() if at_rest else self._driver
        context = self._context
        self._ending_expected |= isinstance(expectation, Exited) and expectation.status is not None
        holds = expectation.holds(context)
        if not holds and (waits or driver.real_time):
            for spent in driver.ticks(timeout):
                self._show(spent)
                if at_rest and driver.real_time and expectation.holds(context):
                    self._settled()  # it may be true only half-way through a repaint
                ended = driver.status is not None
                if (holds := expectation.holds(context)) or ended:
                    break
        if not holds:
            raise expectation.mismatch(context)
        self._stale.passed()
        self._outcome.checks += 1

    def _compare(self, name: str, timeout: int, masks: tuple[Mask, ...]) -> None:
        disk, screen = self._tape.disk, self._settled().screen()
        if self._update and not differs_only_in_masks(name, masks, self._context):
            self._keep(name, [golden_text(screen).encode()], GOLDEN)
        content = disk.read(name, LARGEST_FILE) if disk.exists(name) else None
        try:
            if content is None:
                raise Refusal(prose("tapes.play.no_golden"), name=printable(name))
            golden = SameAsGolden.read(name, content, masks)
        except Refusal as refusal:  # both a missing golden and a damaged one advise --update
            advice = "" if self._can_update else prose("tapes.play.update_apart")
            raise Refusal(refusal.text + advice) from None
        self._check(golden, timeout, at_rest=True)

    def _keep(self, name: str, pieces: Iterable[bytes], kind: FileKind | None = None) -> None:
        disk, content = self._tape.disk, bytearray()
        for piece in pieces:
            content += piece
            self._check_time()
        existed = disk.exists(name)
        if existed and disk.read(name, len(content) + 1) == content:
            return
        note = prose("tapes.runner.kept") if self._can_update else prose("tapes.play.kept_until_deleted")
        if self._update or not existed:
            disk.make_folder(os.path.dirname(name))
            disk.save(name, bytes(content), backup=False, kind=kind)
            note = _WROTE
        self._outcome.notes.append(note.format(name=printable(name)))

    def _show(self, after: int) -> None:
        if self._outputs and self._visible and self._running:
            for output in self._outputs:
                self._deadline += output.see(self._running.frame(), after)
                if isinstance(output, Film) and self._running.is_outside:
                    output.see_terminal(self._running.screen(), after)
            self._running.deadline = self._deadline

    def _check_time(self) -> None:
        if monotonic() > self._deadline:
            raise Overdue

    def _check_ending(self) -> None:
        status = self._settled().status if self._running else None
        if status and not self._ending_expected:
            self._ending_expected = True
            raise Mismatch(_ENDED_BADLY.format(how=status_words(status)))

    def _fail(self, mismatch: Mismatch) -> None:
        driver = self._running
        if driver and driver.status is not None and not self._ending_expected:
            mismatch.words += _ENDED_TOO.format(how=status_words(driver.status))
        self._outcome.failure = TapeFailure(self._step, mismatch, None)
        if driver:
            self._outcome.failure = TapeFailure(self._step, mismatch, driver.screen(), driver.out_of_sight())
        # A film that was asked for from outside the tape ends on the screen that failed, hidden or not.
        self._outputs = [each for each in self._outputs if isinstance(each, Film) and each is not self._film]
        self._visible = True
        self._show(_KEY_PAUSE)
        self._show(_LAST_PAUSE)
