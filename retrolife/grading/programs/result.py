"""What is known of a program once it has been marked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from retrolife.assignment.steps import STEP_NAMES
from retrolife.assignment.verdict import SOURCE, Verdict
from retrolife.grading.excerpts import Excerpts
from retrolife.language import Text
from retrolife.life.pattern import Pattern
from retrolife.marking.run_file import Mark

Kind = Literal["steps", "program-2", "program-1", "unknown"]
Status = Literal["right", "wrong", "unmarked"]
Seen = Literal["right", "wrong", "missing", "unseen"]  # what is known of an ability
Abilities = dict[str, Seen]  # by the step's name

_MOST_UNSEEN = 1  # so a score that is given is never more than a step too low


class Trial(NamedTuple):
    """One run of a whole program. With a `doubt`, it proves nothing either way."""

    start: str | None  # None where the program has its own
    mark: Mark | None = None
    error: Text | None = None
    line: int | None = None
    doubt: Text | None = None
    excerpts: Excerpts | None = None
    pattern: Pattern | None = None  # the start's
    title: Text | None = None

    @property
    def status(self) -> Status:
        if self.doubt:
            return "unmarked"
        return "right" if self.mark and self.mark.ok and not self.error else "wrong"


@dataclass(frozen=True)
class ProgramResult:
    kind: Kind
    verdicts: tuple[Verdict, ...] = ()  # on its routines, and on its generator's keys
    trials: tuple[Trial, ...] = ()
    notes: tuple[Text, ...] = ()
    # In the steps' order. Where only program 1 was set, there is no generator.
    abilities: Abilities = field(default_factory=lambda: dict.fromkeys(STEP_NAMES, "unseen"))
    names: Mapping[str, str] = field(default_factory=dict)  # the pupil's own, for the steps
    wrong_by_runs: tuple[str, ...] = ()  # abilities whose mistake only the trials show
    needs_sandbox: bool = False  # it was not run for want of one
    does_nothing: bool = False  # run whole, it ends at once with no file

    @staticmethod
    def not_at_all(why: Text) -> "ProgramResult":
        return ProgramResult("unknown", trials=(Trial(None, doubt=why),))

    def those_that_are(self, seen: Seen) -> list[str]:
        return [step for step, own in self.abilities.items() if own == seen]

    @property
    def status(self) -> Status:
        """A program 1 has no generator, and is right without one."""
        if len(self.those_that_are("unseen")) > _MOST_UNSEEN:
            return "unmarked"
        lacking = set(self.those_that_are("missing")) - ({"start_gen"} if self.kind == "program-1" else set())
        return "wrong" if lacking or self.those_that_are("wrong") else "right"

    @property
    def ok(self) -> bool:
        return self.status == "right" and not self.those_that_are("unseen")

    @property
    def right(self) -> int:
        return len(self.those_that_are("right"))

    @property
    def out_of(self) -> int:
        return len(self.abilities)

    @property
    def share(self) -> float:
        return self.right / self.out_of

    @property
    def does_not_load(self) -> bool:
        return any(verdict.step == SOURCE for verdict in self.verdicts)
