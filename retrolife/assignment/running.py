"""Running a pupil's whole program on a screen, and their own rule on any board."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal

from retrolife.assignment.boards import board_of, live_cells
from retrolife.assignment.case import Case
from retrolife.assignment.checking import missing, unloadable
from retrolife.assignment.judges.failure import Failure, board_in, failure_of
from retrolife.assignment.own_steps import own_steps
from retrolife.assignment.steps import has_steps
from retrolife.assignment.verdict import Verdict
from retrolife.child.fault import Fault
from retrolife.content import prose
from retrolife.dialects.beside import Beside
from retrolife.dialects.opening import opened
from retrolife.dialects.runner import Compiler, Setup
from retrolife.dialects.signature import Rows
from retrolife.dialects.source import Source
from retrolife.dos.crt import Crt
from retrolife.dos.disk import Disk
from retrolife.dos.screen import Console
from retrolife.dos.video import MODE_80X25
from retrolife.errors import SIGNALLED
from retrolife.language import Text, joined, printable


@dataclass(frozen=True, slots=True)
class Ending:
    kind: Literal["finished", "stopped", "error", "source"]
    message: Text
    line: int | None = None
    column: int | None = None
    life: bytes | None = None  # the LIFE that it wrote
    status: int = 0  # for a shell
    compiler: Compiler | None = None
    is_endless: bool = False  # it met the limit on time
    notes: dict[str, Text] = field(default_factory=dict)  # why a file was not given or not kept, by its name

    def complaint(self, name: str) -> Text | None:
        """An error, as compilers print one."""
        if self.kind not in ("source", "error"):
            return None
        return joined(
            ": ",
            [":".join(str(part) for part in (printable(name), self.line, self.column) if part), self.message],
        )


class Failed(Exception):
    def __init__(self, verdict: Verdict) -> None:
        self.verdict = verdict


def compile_program(source: Source, setup: Setup) -> Ending:
    with opened(source, setup) as runner:
        try:
            runner.compile()
        except Fault as fault:
            return Ending("source", fault.words, fault.line, fault.column, compiler=runner.compiler)
        return Ending("finished", prose("results.workshop.compiled"), compiler=runner.compiler)


def run_program(source: Source, console: Console, setup: Setup, disk: Disk | None = None) -> Ending:
    """It works among the files beside its source on `disk`. Its last screen stays on `console`."""
    console.text_mode(MODE_80X25)
    beside = Beside(disk, source, setup.launcher.limits, new_life=has_steps(source))
    meanwhile = console.glance if isinstance(console, Crt) else setup.meanwhile
    try:
        ending = _run(source, console, replace(setup, meanwhile=meanwhile, beside=beside))
    finally:
        console.sound(0)
        beside.keep()
    return replace(ending, life=beside.life, notes=beside.notes)


def _run(source: Source, console: Console, setup: Setup) -> Ending:
    with opened(source, setup) as runner:
        try:
            runner.run(console)
            ending = Ending("finished", prose("results.workshop.finished"), status=runner.status)
        except KeyboardInterrupt:
            ending = Ending("stopped", prose("results.workshop.stopped"), status=SIGNALLED + signal.SIGINT)
        except Fault as fault:
            kind: Literal["error", "source"] = "error" if runner.has_started else "source"
            ending = Ending(kind, fault.words, fault.line, fault.column, status=runner.status or 1)
            ending = replace(ending, is_endless=fault.is_endless)
        return replace(ending, compiler=runner.compiler)


@contextmanager
def own_rule(source: Source, setup: Setup) -> Iterator[Callable[[Rows], Rows]]:
    """The pupil's `new_gen`, right or wrong. It raises Failed when it gives no board at all.

    It takes and gives the workshop's board, which is the left half of a wider one.
    """
    before: Rows = ()  # as in their own program, Pascal's other board holds an earlier generation

    def step(rows: Rows) -> Rows:
        nonlocal before
        dirt, before = before, board_of(live_cells(rows), runner.board)
        try:
            return board_of(live_cells(board_in(runner.call("new_gen", before, dirt=dirt).value, runner)))
        except Fault as fault:
            failure = failure_of(fault)
        except Failure as wrong:
            failure = wrong
        raise Failed(replace(failure, case=Case("new_gen", before, dirt=dirt)).verdict("new_gen", line))

    with opened(source, setup, own_steps(source).values()) as runner:
        if verdict := unloadable(runner) or missing(runner, "new_gen"):
            raise Failed(verdict)
        line = runner.outline["new_gen"].line
        yield step
