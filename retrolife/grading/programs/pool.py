"""Marking many programs, on every core."""

from collections.abc import Callable, Sequence
from concurrent.futures import as_completed
from functools import partial
from time import monotonic

from retrolife.child.launcher import Launcher
from retrolife.child.pool import cores, pool
from retrolife.content import prose
from retrolife.errors import Refusal
from retrolife.grading.programs.marking import Program, mark_program
from retrolife.grading.programs.result import ProgramResult
from retrolife.language import printable


def mark_programs(
    programs: Sequence[Program], launcher: Launcher, progress: Callable[[int], None]
) -> list[ProgramResult]:
    if len(programs) < 2:
        return [_mark(launcher, program) for program in programs]
    with pool(partial(_mark, launcher), programs, cores()) as futures:
        for done, _ in enumerate(as_completed(futures), 1):
            progress(done)
    return [_broke_down(error) if (error := each.exception()) else each.result() for each in futures]


def _mark(launcher: Launcher, program: Program) -> ProgramResult:
    deadline = monotonic() + launcher.limits.marking

    def meanwhile() -> None:
        if monotonic() > deadline:
            raise Refusal(prose("trials.pool.too_long"), minutes=round(launcher.limits.marking / 60))

    try:
        return mark_program(program, launcher, meanwhile)
    except Exception as error:  # one odd program must not cost the class its marks
        return _broke_down(error)


def _broke_down(error: BaseException) -> ProgramResult:
    return ProgramResult.not_at_all(prose("trials.pool.broke_down", error=printable(repr(error)[:200])))
