"""Choosing how a program is marked: step by step, or by running the whole of it."""

import re
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from retrolife.assignment.checking import check
from retrolife.assignment.steps import STEP_NAMES
from retrolife.child.fault import Fault
from retrolife.child.launcher import Launcher
from retrolife.content import prose
from retrolife.dialects.source import Source
from retrolife.errors import Refusal
from retrolife.grading.programs import reading
from retrolife.grading.programs.result import ProgramResult
from retrolife.grading.programs.task import Task
from retrolife.grading.programs.trials import mark_whole
from retrolife.grading.programs.workplace import Workplace
from retrolife.language import printable

_MOST_HEADINGS = 7  # with as many, a source that cannot be marked whole was meant for the workshop
_LIFE_IN_QUOTES = re.compile(r"""(?i)(['"])life\1""")


class Program(NamedTuple):
    source: Source
    companions: Mapping[str, bytes] = {}  # the modules, units and data beside it
    task: Task = Task()


def mark_program(
    program: Program, launcher: Launcher, meanwhile: Callable[[], None] = lambda: None
) -> ProgramResult:
    source = program.source
    if sys.platform == "win32" and source.dialect.needs_terminal(source.text):
        return ProgramResult.not_at_all(prose("trials.no_terminal"))
    try:
        with (
            launcher.scratch() as folder,
            Workplace(launcher, folder, program.companions, meanwhile) as place,
        ):
            marked = _mark(source, place)
    except Refusal as refusal:
        return ProgramResult.not_at_all(refusal.text)
    except OSError as error:
        cause = printable(error.strerror or str(error))
        return ProgramResult.not_at_all(prose("trials.could_not_run", words=cause))
    faults: Sequence[Fault | None] = [verdict.fault for verdict in marked.verdicts if verdict.fault]
    if any(trial.error for trial in marked.trials):
        faults = place.faults or [None]
    for fault in faults:
        if lacked := source.dialect.lacked(source.text, fault):
            return ProgramResult.not_at_all(prose("trials.lacks", name=printable(lacked)))
    return marked


def _mark(source: Source, place: Workplace) -> ProgramResult:
    headings = 0 if source.dialect.needs_terminal(source.text) else reading.workshop_headings(source)
    if headings == len(STEP_NAMES):
        return _by_steps(source, place)
    marked = _whole(source, place)
    if marked.kind == "unknown" and headings >= (1 if marked.trials[0].wrote_nothing else _MOST_HEADINGS):
        place.tidy()
        return _by_steps(source, place)
    return marked


def _by_steps(source: Source, place: Workplace) -> ProgramResult:
    return ProgramResult("steps", tuple(check(source, place.setup)))


def _whole(source: Source, place: Workplace) -> ProgramResult:
    # To DOS and Windows, Life and LIFE are one file.
    source = source.with_text(_LIFE_IN_QUOTES.sub(r"\1LIFE\1", source.text))
    marked = mark_whole(source, place)
    failed = next((trial for trial in marked.trials if trial.error and trial.line), None)
    if failed and source.dialect.leniency:
        lenient = mark_whole(source.with_text(source.dialect.leniency + source.text), place)
        if lenient.status == "right" or (marked.kind == "unknown" and lenient.kind != "unknown"):
            note = prose("trials.only_as_turbo", line=failed.line, error=failed.error)
            return replace(lenient, notes=(*lenient.notes, note))
    return marked
