"""What is known of a program once it has been marked."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from retrolife.assignment.steps import STEP_NAMES
from retrolife.assignment.verdict import SOURCE, Verdict
from retrolife.grading.excerpts import Excerpts
from retrolife.language import Text
from retrolife.marking.run_file import Mark

Kind = Literal["steps", "program-2", "program-1", "unknown"]
Status = Literal["right", "wrong", "unmarked"]
Seen = Literal["right", "wrong", "missing", "unseen"]  # what is known of an ability

_HALF_CREDIT = 0.5
_MOST_HELD_UP = 2  # steps that wait for any one, in a program built as the article's is


class Trial(NamedTuple):
    """One run of a whole program. With a `doubt`, it proves nothing either way."""

    start: str | None  # None where the program has its own
    mark: Mark | None = None
    error: Text | None = None
    line: int | None = None
    doubt: Text | None = None
    excerpts: Excerpts | None = None
    wrote_nothing: bool = False  # it ended by itself, and left no file

    @property
    def status(self) -> Status:
        if self.doubt:
            return "unmarked"
        return "right" if self.mark and self.mark.ok and not self.error else "wrong"

    @property
    def credit(self) -> float:
        earned = credit(self.mark) if self.mark else 0
        return min(earned, _HALF_CREDIT) if self.error else earned


def credit(mark: Mark) -> float:
    """What a file earns, from 0 to 1. A wrong one in which every move follows the rules earns half."""
    if mark.ok:
        return 1
    return _HALF_CREDIT if mark.follows_rules else 0


@dataclass(frozen=True)
class ProgramResult:
    kind: Kind
    verdicts: tuple[Verdict, ...] = ()
    trials: tuple[Trial, ...] = ()
    notes: tuple[Text, ...] = ()

    @property
    def abilities(self) -> dict[str, Seen]:
        """By the step's name, in the steps' order. Where only program 1 was set, there is no generator."""
        seen: dict[str, Seen] = {one.step: one.status for one in self.verdicts if one.status != "waiting"}
        return {step: seen.get(step, "unseen") for step in STEP_NAMES}

    @staticmethod
    def not_at_all(why: Text) -> "ProgramResult":
        return ProgramResult("unknown", trials=(Trial(None, doubt=why),))

    @property
    def status(self) -> Status:
        found = {trial.status for trial in self.trials}
        if "wrong" in found or any(verdict.status != "right" for verdict in self.verdicts):
            return "wrong"
        return "unmarked" if "unmarked" in found else "right"

    @property
    def right(self) -> int:
        return sum(each.status == "right" for each in self.verdicts or self.trials)

    @property
    def out_of(self) -> int:
        return len(STEP_NAMES) if self.verdicts else len(self.trials)

    @property
    def does_not_load(self) -> bool:
        return any(verdict.step == SOURCE for verdict in self.verdicts)

    @property
    def steps_counted(self) -> int:
        """How many steps the score is out of. Those that wait are left out, at most two for a wrong one."""
        waiting = sum(verdict.status == "waiting" for verdict in self.verdicts)
        return self.out_of - min(waiting, _MOST_HELD_UP * (len(self.verdicts) - self.right - waiting))

    @property
    def share(self) -> float:
        """The share that is right, from 0 to 1, of what could be marked."""
        if self.verdicts:
            return self.right / self.steps_counted
        credits = [trial.credit for trial in self.trials if not trial.doubt]
        return sum(credits) / max(len(credits), 1)
