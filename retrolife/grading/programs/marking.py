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
from retrolife.dialects.source import Source
from retrolife.errors import Refusal
from retrolife.grading.programs import reading
from retrolife.grading.programs.result import Marked
from retrolife.grading.programs.trials import NO_FILE, mark_whole
from retrolife.grading.programs.workplace import Workplace
from retrolife.language import Text, printable

_MOST_HEADINGS = 7  # with as many, a source that cannot be marked whole was meant for the workshop
_LIFE_IN_QUOTES = re.compile(r"""(?i)(['"])life\1""")

_LACKS = Text(
    "The program uses {name}, which is not available when marking.",
    "Программе нужно то, чего при проверке нет: {name}.",
)
_NO_TERMINAL = Text(
    "The program needs a Unix terminal, which Windows does not have.",
    "Программе нужен терминал Unix, а в Windows его нет.",
)
_COULD_NOT_RUN = Text("The program could not be run: {words}.", "Запустить программу не удалось: {words}.")
_ONLY_AS_TURBO = Text(
    "It works only with Turbo Pascal's settings, which check less. Otherwise, line {line}: {error}",
    "Программа работает только с нестрогими настройками Турбо Паскаля. Иначе в строке {line}: {error}",
)


class Program(NamedTuple):
    source: Source
    companions: Mapping[str, bytes] = {}  # the modules, units and data beside it


def mark_program(
    program: Program, launcher: Launcher, meanwhile: Callable[[], None] = lambda: None
) -> Marked:
    source = program.source
    if sys.platform == "win32" and reading.needs_terminal(source):
        return Marked.not_at_all(_NO_TERMINAL)
    try:
        with launcher.scratch() as folder:
            place = Workplace(launcher, folder, program.companions, meanwhile)
            marked = _mark(source, place)
    except Refusal as refusal:
        return Marked.not_at_all(refusal.text)
    except OSError as error:
        return Marked.not_at_all(_COULD_NOT_RUN.format(words=printable(error.strerror or str(error))))
    faults: Sequence[Fault | None] = [verdict.fault for verdict in marked.verdicts if verdict.fault]
    if any(trial.error for trial in marked.trials):
        faults = place.faults or [None]
    for fault in faults:
        if lacked := source.dialect.lacked(source.text, fault):
            return Marked.not_at_all(_LACKS.format(name=printable(lacked)))
    return marked


def _mark(source: Source, place: Workplace) -> Marked:
    headings = 0 if reading.needs_terminal(source) else reading.workshop_headings(source)
    if headings == len(STEP_NAMES):
        return _by_steps(source, place)
    marked = _whole(source, place)
    does_nothing = marked.trials[0].error == NO_FILE
    if marked.kind == "unknown" and headings >= (1 if does_nothing else _MOST_HEADINGS):
        place.tidy()
        return _by_steps(source, place)
    return marked


def _by_steps(source: Source, place: Workplace) -> Marked:
    return Marked("steps", tuple(check(source, place.setup)))


def _whole(source: Source, place: Workplace) -> Marked:
    # To DOS and Windows, Life and LIFE are one file.
    source = source.with_text(_LIFE_IN_QUOTES.sub(r"\1LIFE\1", source.text))
    marked = mark_whole(source, place)
    failed = next((trial for trial in marked.trials if trial.error and trial.line), None)
    if failed and source.dialect.leniency:
        lenient = mark_whole(source.with_text(source.dialect.leniency + source.text), place)
        if lenient.status == "right" or (marked.kind == "unknown" and lenient.kind != "unknown"):
            note = _ONLY_AS_TURBO.format(line=failed.line, error=failed.error)
            return replace(lenient, notes=(*lenient.notes, note))
    return marked
