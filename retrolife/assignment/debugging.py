"""A pupil's program, or one call of a step, under the debugger."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Literal, NamedTuple

from retrolife.assignment.case import Case
from retrolife.assignment.checking import missing
from retrolife.assignment.own_steps import own_steps, with_life_in_capitals
from retrolife.assignment.steps import has_steps
from retrolife.child.fault import Fault, stopped
from retrolife.child.protocol import Aim
from retrolife.dialects.beside import Beside
from retrolife.dialects.pascal.dialect import PASCAL
from retrolife.dialects.pausing import PausingPascal, PausingPython, Sight
from retrolife.dialects.runner import Pause, Setup
from retrolife.dialects.source import Source
from retrolife.dos.disk import Disk
from retrolife.dos.screen import Console
from retrolife.dos.video import MODE_40X25


class Stop(NamedTuple):
    """Why the program is not running."""

    reason: Literal["goal", "endless", "interrupted", "ended", "failed"]
    fault: Fault | None = None

    @property
    def is_final(self) -> bool:
        return self.reason in ("ended", "failed")


class Debugged:
    """Pascal always has the built-in compiler here. A whole run works among the files beside its source."""

    def __init__(self, source: Source, setup: Setup, console: Console, disk: Disk, case: Case | None) -> None:
        self.case, self.stop, self._console = case, Stop("goal"), console
        self.beside = Beside(
            None if case else disk, source, setup.launcher.limits, new_life=has_steps(source)
        )
        self._ending = ExitStack()
        scratch = self._ending.enter_context(setup.launcher.scratch())
        kind = PausingPascal if source.dialect is PASCAL else PausingPython
        if case:
            self._runner = kind(with_life_in_capitals(source), own_steps(source).values(), setup, scratch)
        else:
            self._runner = kind(source, (), replace(setup, beside=self.beside), scratch)
        self._runner.console = console
        self._ending.callback(self._runner.stop)
        self._files = self._ending.enter_context(ExitStack())
        self._files.callback(self.beside.keep)

    @property
    def has_screen(self) -> bool:
        return not self.case or self._runner.step(self.case.step).needs == "console"

    def start(self) -> None:
        """As far as its first statement."""
        self._until_it_stops(self._start)

    def _start(self) -> None:
        runner, case, first = self._runner, self.case, Aim("into", 0, [])
        if not case:
            runner.start(first)
            return
        runner.load()
        if verdict := missing(runner, case.step):
            raise Fault("source", verdict.message, verdict.line)
        case.prepare(runner)
        if self.has_screen:
            self._console.text_mode(MODE_40X25._replace(columns=runner.board.columns))
        runner.aim(first)
        runner.call(case.step, case.board, case.numbers, dirt=case.dirt, console=self._console)

    def go(self, aim: Aim) -> int:
        """The step that it leads to, or 0 for the latest. The program runs only if that is yet to come."""
        if kept := self._runner.aim(aim):
            return kept
        if not self.stop.is_final:
            self._until_it_stops(self._runner.go_on)
        return 0

    def interrupt(self) -> None:
        """Have it pause soon. One that has been asked before is stuck in a statement, and is ended."""
        if self._runner.is_interrupted:
            raise KeyboardInterrupt
        self._runner.is_interrupted = True

    def look(self, step: int, watches: Sequence[str], *, has_calls: bool = False) -> Sight:
        """If the child is lost, or a watch never ends, the Fault says so."""
        if self._runner.is_alive and (sight := self._runner.look(step, watches, has_calls=has_calls)):
            return sight
        raise self.stop.fault or stopped("crash")

    def close(self) -> None:
        self._ending.close()

    def _until_it_stops(self, running: Callable[[], None]) -> None:
        try:
            running()
            self.stop = Stop("ended")
        except Pause as pause:
            self.stop = Stop(pause.reason)
        except Fault as fault:
            self.stop = Stop("failed", fault)
        self._runner.is_interrupted = False
        if self.stop.is_final:
            self._files.close()
