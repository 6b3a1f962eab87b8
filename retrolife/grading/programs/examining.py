"""The one scale: a program's routines are called, and whole runs show what the calls could not."""

from dataclasses import replace

from retrolife.assignment.own_steps import with_life_in_capitals
from retrolife.assignment.steps import STEP_NAMES
from retrolife.assignment.verdict import SOURCE, Verdict
from retrolife.content import prose
from retrolife.dialects.source import Source
from retrolife.grading.programs.calling import Called, by_calls
from retrolife.grading.programs.finding import find_steps, with_our_names, with_own_names
from retrolife.grading.programs.mending import mended, replaced_with
from retrolife.grading.programs.playing import by_runs
from retrolife.grading.programs.reading import MOST_HEADINGS, workshop_headings
from retrolife.grading.programs.result import ProgramResult, Seen
from retrolife.grading.programs.task import Task
from retrolife.grading.programs.workplace import Workplace

_BY_CHANCE = 1  # routines that may meet a step's task in a program with another plan


class Examiner:
    def __init__(self, source: Source, place: Workplace, task: Task) -> None:
        self._source, self._place, self._task = with_life_in_capitals(source), place, task
        self._found = {} if source.dialect.needs_terminal(source.text) else find_steps(source)
        self._renamed = with_our_names(self._source, self._found)
        self._headings = workshop_headings(source)
        self._called = Called()

    def mark(self) -> ProgramResult:
        is_strict = self._headings == len(STEP_NAMES)
        if self._found:
            self._called = by_calls(
                self._renamed, self._found, self._place.setup, self._task, is_strict=is_strict
            )
        if (failure := self._called.verdicts.pop(SOURCE, None)) and is_strict:
            return ProgramResult("steps", (failure, *(self._verdict(step, "unseen") for step in STEP_NAMES)))
        runs = self._complete() if self._undecided else ProgramResult("steps")
        if runs.does_not_load:
            return runs
        told = {one.step: one for one in runs.verdicts if self._called.abilities.get(one.step) == one.status}
        self._called.verdicts |= told
        abilities = {step: self._called.abilities.get(step, "unseen") for step in STEP_NAMES}
        verdicts = tuple(self._verdict(*ability) for ability in abilities.items())
        wrong = tuple(
            step for step in abilities if abilities[step] == "wrong" and step not in self._called.verdicts
        )
        marked = replace(
            runs, verdicts=verdicts, abilities=abilities, names=self._names(), wrong_by_runs=wrong
        )
        if runs.kind == "unknown" and self._called.abilities:
            return replace(marked, kind="steps", trials=() if runs.does_nothing else runs.trials)
        return marked

    def _verdict(self, step: str, seen: Seen) -> Verdict:
        """That of its calls or its keys, if they decided it."""
        own = self._called.verdicts.get(step)
        if own and own.status == seen:
            return with_own_names(own, self._source, self._found)
        return Verdict(step, "waiting" if seen == "unseen" else seen, prose(f"trials.seen.{seen}"))

    @property
    def _undecided(self) -> list[str]:
        return [step for step in self._task.steps if step not in self._called.abilities]

    def _names(self) -> dict[str, str]:
        return {step: routine.title for step, routine in self._found.items() if step in self._called.verdicts}

    def _faulty(self) -> set[str]:
        """The routines that the main algorithm cannot work with."""
        known = self._called.abilities
        return {step for step in self._found if known.get(step, "right") != "right"} - {"evolve", "start_gen"}

    def _complete(self) -> ProgramResult:
        """Decide the rest by runs. A faulty routine is mended before they are believed about another."""
        runs = self._runs(self._source)
        self._convict(runs)
        self._accept(runs, {"start_gen"}, "wrong", "missing")
        faulty = self._faulty()
        if not faulty:
            self._blame(runs, set(STEP_NAMES))
        elif rest := set(self._undecided) - {"start_gen"} - replaced_with(faulty):
            again = self._runs(mended(self._renamed, faulty), rest)
            self._convict(again)
            if self._faulty() == faulty and self._blame(again, rest):
                steps = ", ".join(routine.title for step, routine in self._found.items() if step in faulty)
                return replace(
                    runs, trials=again.trials, notes=(*runs.notes, prose("trials.mended", steps=steps))
                )
        return runs

    def _accept(self, runs: ProgramResult, steps: set[str], *kinds: Seen) -> list[str]:
        """Those of these undecided steps that the runs show to be of these kinds."""
        accepted = [step for step in self._undecided if step in steps and runs.abilities[step] in kinds]
        self._called.abilities |= {step: runs.abilities[step] for step in accepted}
        return accepted

    def _blame(self, runs: ProgramResult, steps: set[str]) -> bool:
        """If the runs blame only routines that are right when called, the fault is in their use."""
        if self._accept(runs, steps, "wrong"):
            return True
        if is_misused := bool(_blamed(runs)):
            self._called.abilities["evolve"] = "wrong"
            self._called.verdicts.pop("evolve", None)
        return is_misused

    def _convict(self, runs: ProgramResult) -> None:
        """Take the suspects for wrong steps, unless the program seems to have a plan of its own."""
        called = self._called
        suspects = [step for step in called.suspects if step not in called.abilities]
        right = sum(verdict.status == "right" for verdict in called.verdicts.values())
        is_workshops = self._headings >= MOST_HEADINGS or (self._headings and runs.does_nothing)
        convicted = []
        if is_workshops and not runs.right:
            convicted = suspects
            called.abilities |= {step: "missing" for step in self._undecided if step not in self._found}
        elif is_workshops or right > max(len(suspects), _BY_CHANCE):
            is_likely = len(self._undecided) == 1 or any(trial.status == "wrong" for trial in runs.trials)
            convicted = [step for step in suspects if runs.abilities[step] == "wrong"]
            if is_likely and not convicted:
                convicted = suspects[:1]
        for step in convicted:
            called.abilities[step], called.verdicts[step] = "wrong", called.suspects[step]

    def _runs(self, source: Source, wanted: set[str] | None = None) -> ProgramResult:
        """What they show to be right is accepted. Outside the workshop, an index may stray as on DOS."""
        wanted = wanted or set(self._undecided)
        runs = by_runs(source, self._place, self._task, wanted)
        failed = next((trial for trial in runs.trials if trial.error and trial.line), None)
        if failed and source.dialect.leniency and len(self._found) < len(STEP_NAMES):
            lenient = by_runs(
                source.with_text(source.dialect.leniency + source.text), self._place, self._task, wanted
            )
            if lenient.right > runs.right and not any(trial.error for trial in lenient.trials):
                note = prose("trials.only_as_turbo", line=failed.line, error=failed.error)
                runs = replace(lenient, notes=(*lenient.notes, note))
        if _blamed(runs) and wanted.isdisjoint(_blamed(runs)) and not self._faulty():
            wanted = wanted.difference(self._called.suspects)  # nothing else can be to blame
        self._accept(runs, wanted, "right")
        return runs


def _blamed(runs: ProgramResult) -> set[str]:
    """For what the files show."""
    return set(runs.those_that_are("wrong")) - {"start_gen"}
