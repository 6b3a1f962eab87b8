"""A row for every pupil of a class, whose programs are marked on every core."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager
from functools import partial
from time import monotonic

from retrolife.child.launcher import Launcher
from retrolife.content import prose
from retrolife.errors import Refusal
from retrolife.grading.programs.marking import Program, mark_program
from retrolife.grading.programs.reading import fingerprint
from retrolife.grading.programs.result import ProgramResult
from retrolife.grading.programs.task import Task
from retrolife.grading.roster.pupils import Work
from retrolife.grading.scoring import Part, Row, Scale
from retrolife.grading.sorting import sort_out
from retrolife.language import printable

Progress = Callable[[int], AbstractContextManager[Callable[[int], None]]]  # given the number of programs


class Spreading(Launcher, ABC):
    """A launcher for a place that has no processes, with its own way to mark several programs at once."""

    @abstractmethod
    def spread(
        self,
        mark: Callable[[Program, Callable[[], None]], ProgramResult],
        programs: Sequence[Program],
        progress: Callable[[int], None],
    ) -> list[ProgramResult]:
        """`mark` takes a function that it calls now and then, and that may raise to cancel."""


def grade_class(
    works: list[Work],
    choose_launcher: Callable[[], Launcher],
    scale: Scale,
    required: Collection[Part],
    progress: Progress,
    task: Task,
) -> list[Row]:
    rows = [Row(work.pupil, sort_out(work), scale, required) for work in works]
    programs = [program._replace(task=task) for row in rows for program in row.work.programs.values()]
    marks = iter(list[ProgramResult]())
    if programs:
        launcher = choose_launcher()
        with progress(len(programs)) as report:
            marks = iter(_mark_programs(programs, launcher, report))
    for row in rows:
        row.take_best({name: next(marks) for name in row.work.programs})
    if not required and _was_a_program_set(rows):
        for row in rows:
            row.required = ["program"]
    _note_likeness(rows)
    return rows


def _was_a_program_set(rows: list[Row]) -> bool:
    """One keen pupil's program must not sink a class that was asked for LIFE files or lessons."""
    handed_in = [row for row in rows if row.shares]
    return 2 * sum(row.marked is not None for row in handed_in) >= max(len(handed_in), 1)


def _note_likeness(rows: list[Row]) -> None:
    alike: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        if row.source and (shape := fingerprint(row.source)):
            alike[shape].append(row)
    for group in alike.values():
        for row in group:
            row.same_as = [other.pupil for other in group if other is not row]


def _mark_programs(
    programs: Sequence[Program], launcher: Launcher, progress: Callable[[int], None]
) -> list[ProgramResult]:
    if isinstance(launcher, Spreading):
        return launcher.spread(partial(_mark, launcher), programs, progress)
    if len(programs) < 2:
        return [_mark(launcher, program) for program in programs]
    from concurrent.futures import as_completed

    from retrolife.child.pool import cores, pool  # a page has no multiprocessing

    with pool(partial(_mark, launcher), programs, cores()) as futures:
        for done, _ in enumerate(as_completed(futures), 1):
            progress(done)
    return [_broke_down(error) if (error := each.exception()) else each.result() for each in futures]


def _mark(launcher: Launcher, program: Program, glance: Callable[[], None] = lambda: None) -> ProgramResult:
    deadline = monotonic() + launcher.limits.marking

    def meanwhile() -> None:
        glance()
        if monotonic() > deadline:
            raise Refusal(prose("trials.pool.too_long"), minutes=round(launcher.limits.marking / 60))

    try:
        return mark_program(program, launcher, meanwhile)
    except Exception as error:  # one odd program must not cost the class its marks
        return _broke_down(error)


def _broke_down(error: BaseException) -> ProgramResult:
    return ProgramResult.not_at_all(prose("trials.pool.broke_down", error=printable(repr(error)[:200])))
