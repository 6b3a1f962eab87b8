"""Seeing a program's abilities by calling its routines. A faulty one is mended, so that the rest are seen."""

from collections.abc import Collection
from dataclasses import dataclass, field

from retrolife.assignment.checking import check
from retrolife.assignment.own_steps import board_of_source
from retrolife.assignment.steps import STEP_NAMED, STEP_NAMES
from retrolife.assignment.verdict import SOURCE, Verdict
from retrolife.dialects.runner import Setup
from retrolife.dialects.source import Source
from retrolife.grading.programs.jobs import does_its_job
from retrolife.grading.programs.mending import USES, mended, replaced_with
from retrolife.grading.programs.result import Abilities
from retrolife.grading.programs.task import Task
from retrolife.marking.coverage import FIVE_STARTS

_PARTS = tuple(step for step in STEP_NAMES if step not in ("evolve", "start_gen"))
_WITHIN = {**USES, "evolve": _PARTS}  # what a right step shows, where there is no routine for that


@dataclass
class Called:
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    abilities: Abilities = field(default_factory=dict)  # those that are beyond doubt
    suspects: dict[str, Verdict] = field(default_factory=dict)  # perhaps never meant as these steps


def by_calls(source: Source, found: Collection[str], setup: Setup, task: Task, *, is_strict: bool) -> Called:
    """The source has our names for the `found` steps. With `is_strict`, each was surely meant as its step."""
    called, replaced = Called(), set[str]()
    absent = {step for step in _PARTS if step not in found}
    further = task.all_starts(board_of_source(source))[len(FIVE_STARTS) :] if absent else task.starts
    starts = [start.pattern for start in further]
    settled = absent | set(STEP_NAMES).difference(task.steps)
    while True:
        text = mended(source, replaced)
        new = [one for one in check(text, setup, settled=settled, starts=starts) if one.step not in settled]
        if new[0].step == SOURCE:
            return called if replaced else Called({SOURCE: new[0]})
        judged = [one for one in new if one.status != "waiting"]
        for verdict in judged:
            step = verdict.step
            if verdict.status == "right":
                shown = absent.intersection(_WITHIN.get(step, ())) - replaced_with(replaced)
                called.abilities |= dict.fromkeys([step, *shown], "right")
            elif not _is_its_own(verdict, found, replaced):
                continue
            elif verdict.status == "missing":
                called.abilities[step] = "missing"
            elif is_strict or (step in found and does_its_job(text, setup, step)):
                called.abilities[step] = "wrong"
            else:
                called.suspects[step] = verdict
                continue
            called.verdicts[step] = verdict
        faulty = {one.step for one in judged if one.status != "right" and one.step in _PARTS}
        if len(judged) == len(new) or not faulty:
            return called
        replaced |= faulty
        settled |= {one.step for one in judged}


def _is_its_own(failure: Verdict, found: Collection[str], replaced: Collection[str]) -> bool:
    """Whether it lies in that step, and neither in our stand-in nor in a part that we could not call."""
    if failure.status == "missing":
        return failure.step in found
    if failure.step == "evolve":
        return set(STEP_NAMED["evolve"].rests_on) <= set(found)
    return not (failure.step == "period" and "out" in replaced)  # the two may share a history in memory
