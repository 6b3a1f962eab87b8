"""Marking one program, in a folder of its own. A failure that is not the pupil's gives no verdict."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from retrolife.assignment.copied import misprints_in
from retrolife.child.fault import Fault
from retrolife.child.launcher import Launcher
from retrolife.child.pascal_only import NeedsSandbox
from retrolife.content import prose
from retrolife.dialects.source import Source
from retrolife.errors import Refusal
from retrolife.grading.programs import reading
from retrolife.grading.programs.examining import Examiner
from retrolife.grading.programs.result import ProgramResult
from retrolife.grading.programs.task import Task
from retrolife.grading.programs.workplace import Workplace
from retrolife.language import Text, printable


class Program(NamedTuple):
    source: Source
    companions: Mapping[str, bytes] = {}  # the modules, units and data beside it
    task: Task = Task()


def mark_program(
    program: Program, launcher: Launcher, meanwhile: Callable[[], None] = lambda: None
) -> ProgramResult:
    marked = _marked(program, launcher, meanwhile)
    notes: tuple[Text, ...] = (prose("trials.our_answer"),) if reading.is_our_answer(program.source) else ()
    if marked.does_not_load:  # whoever marks it by hand should know which mistakes are the article's
        misprints = [misprint.words for misprint in misprints_in(program.source)]
        notes += tuple(words for words in misprints if words != marked.verdicts[0].cause)
    abilities = {step: marked.abilities[step] for step in program.task.steps}
    return replace(marked, abilities=abilities, notes=(*notes, *marked.notes))


def _marked(program: Program, launcher: Launcher, meanwhile: Callable[[], None]) -> ProgramResult:
    source = program.source
    if sys.platform == "win32" and source.dialect.needs_terminal(source.text):
        return ProgramResult.not_at_all(prose("trials.no_terminal"))
    try:
        with (
            launcher.scratch() as folder,
            Workplace(launcher, folder, program.companions, meanwhile) as place,
        ):
            marked = Examiner(source, place, program.task).mark()
    except Refusal as refusal:
        return replace(
            ProgramResult.not_at_all(refusal.text), needs_sandbox=isinstance(refusal, NeedsSandbox)
        )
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
