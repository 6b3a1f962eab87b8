"""Running a pupil's whole program on a screen, and their own rule on any board."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Literal

from retrolife.assignment.boards import EMPTY
from retrolife.assignment.checking import missing, unloadable
from retrolife.assignment.judges.failure import Failure, board_in, failure_of
from retrolife.assignment.steps import STEPS
from retrolife.assignment.verdict import Verdict
from retrolife.child.fault import Fault
from retrolife.content import prose
from retrolife.dialects.opening import opened
from retrolife.dialects.runner import Runner, Setup
from retrolife.dialects.signature import Rows
from retrolife.dialects.source import Source
from retrolife.dos.crt import Crt
from retrolife.dos.video import MODE_80X25
from retrolife.language import Text


@dataclass(frozen=True, slots=True)
class Ending:
    kind: Literal["finished", "stopped", "error", "source"]
    message: Text
    line: int | None = None
    column: int | None = None
    life: bytes | None = None  # the LIFE that it wrote


class Failed(Exception):
    def __init__(self, verdict: Verdict) -> None:
        self.verdict = verdict


def run_program(source: Source, crt: Crt, setup: Setup) -> Ending:
    """The program works in a scratch folder, and its last screen stays on `crt`."""
    crt.text_mode(MODE_80X25)
    with opened(source, replace(setup, meanwhile=crt.glance)) as runner:
        try:
            runner.run(crt)
        except KeyboardInterrupt:
            return Ending("stopped", prose("results.workshop.stopped"), life=_life(runner))
        except Fault as fault:
            kind: Literal["error", "source"] = "error" if runner.has_started else "source"
            return Ending(kind, fault.words, fault.line, fault.column, _life(runner))
        return Ending("finished", prose("results.workshop.finished"), life=_life(runner))


def _life(runner: Runner) -> bytes | None:
    return (runner.life() or None) if runner.has_started else None


@contextmanager
def own_rule(source: Source, setup: Setup) -> Iterator[Callable[[Rows], Rows]]:
    """The pupil's `new_gen`, right or wrong. It raises Failed when it gives no board at all."""
    before = EMPTY  # as in their own program, Pascal's other board holds an earlier generation

    def step(rows: Rows) -> Rows:
        nonlocal before
        dirt, before = before, tuple(rows)
        try:
            return board_in(runner.call("new_gen", before, dirt=dirt).value, runner)
        except Fault as fault:
            raise Failed(failure_of(fault).verdict("new_gen", line)) from None
        except Failure as failure:
            raise Failed(failure.verdict("new_gen", line)) from None

    with opened(source, setup, STEPS) as runner:
        if verdict := unloadable(runner) or missing(runner, "new_gen"):
            raise Failed(verdict)
        line = runner.outline["new_gen"].line
        yield step
