"""A pupil's row: the score, and the grade that a scale suggests for it."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from itertools import combinations
from math import floor
from typing import Literal, NamedTuple

from retrolife.dialects.source import Source
from retrolife.errors import Refusal
from retrolife.grading.programs.result import ProgramResult
from retrolife.grading.roster.names import says
from retrolife.grading.sorting import Sorted, questions
from retrolife.language import printable
from retrolife.marking.run_file import Mark

Part = Literal["program", "files", "lessons"]

WEIGHTS: dict[Part, int] = {"program": 3, "files": 1, "lessons": 1}
USUAL_SCALE = "5=95,4=75,3=50,2=0"
_HALF_CREDIT = 0.5


class Scale(NamedTuple):
    grades: list[tuple[int, str]]  # each one's least score, the highest first

    @staticmethod
    def parse(given: str) -> "Scale":
        parts = [
            re.fullmatch(r"\s*([^=\s][^=]{0,19}?)\s*=\s*([0-9]{1,3})\s*", part) for part in given.split(",")
        ]
        grades = {int(part[2]): printable(part[1]) for part in parts if part}
        if len(grades) < len(parts) or min(grades) != 0 or max(grades) > 100:
            raise Refusal(says("bad_scale", given=printable(given), usual=USUAL_SCALE))
        return Scale(sorted(grades.items(), reverse=True))

    def grade(self, score: int) -> str:
        return next(grade for least, grade in self.grades if score >= least)


@dataclass
class Row:
    pupil: str
    work: Sorted
    scale: Scale
    required: Collection[Part] = ()
    same_as: list[str] = field(default_factory=list)  # pupils whose source differs only in names and comments
    marked: ProgramResult | None = None  # the program
    program_name: str = ""

    def take_best(self, versions: Mapping[str, ProgramResult]) -> None:
        """A version that runs and got no verdict may be right, so only a right one beats it."""

        def worth(name: str) -> tuple[bool, bool, float]:
            marked = versions[name]
            may_be_right = marked.status == "unmarked" and not (marked.does_not_load or marked.does_nothing)
            return marked.status == "right", may_be_right, marked.share

        if versions:
            self.program_name = max(versions, key=worth)
            self.marked = versions[self.program_name]

    @property
    def source(self) -> Source | None:
        return self.work.programs[self.program_name].source if self.marked else None

    @property
    def shares(self) -> dict[Part, float]:
        """Of each part that was handed in, from 0 to 1."""
        shares: dict[Part, float] = {}
        if self.marked:
            shares["program"] = self.marked.share
        if runs := self.work.runs:
            shares["files"] = sum(map(_credit, runs)) / len(runs)
        if self.work.answers:
            shares["lessons"] = self.work.answers / len(questions())
        return shares

    @property
    def is_marked(self) -> bool:
        """False if the teacher must look at it: the score may leave something out, or be somebody else's."""
        status = self.marked.status if self.marked else None
        if self.work.is_in_doubt or status == "unmarked":
            return False
        return status == "right" or not self.work.obstacles

    @property
    def ok(self) -> bool:
        is_program_right = not self.marked or self.marked.ok
        is_right = is_program_right and all(mark.ok for mark in self.work.runs)
        return bool(self.shares) and is_right and not self.work.obstacles

    @property
    def score(self) -> int:
        """The first part handed in counts, as do the required. The rest count only if they raise it.

        Otherwise it would pay to hold them back, and a LIFE left over from a trial run would cost a grade.
        """
        shares = dict.fromkeys(self.required, 0.0) | self.shares
        counted = {*self.required, *list(self.shares)[:1]}
        further = [part for part in shares if part not in counted]
        choices = (chosen for size in range(len(further) + 1) for chosen in combinations(further, size))
        return max(_mean({part: shares[part] for part in (*counted, *chosen)}) for chosen in choices)

    @property
    def grade(self) -> str | None:
        return self.scale.grade(self.score) if self.is_marked and self.shares else None


def _credit(mark: Mark) -> float:
    """What a file earns, from 0 to 1. A wrong one in which every move follows the rules earns half."""
    if mark.ok:
        return 1
    return _HALF_CREDIT if mark.follows_rules else 0


def _mean(shares: dict[Part, float]) -> int:
    weight = sum(WEIGHTS[part] for part in shares)
    return floor(100 * sum(WEIGHTS[part] * share for part, share in shares.items()) / (weight or 1) + 0.5)
