"""Where a pupil stands in the debugger."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from retrolife.assignment.verdict import Verdict
from retrolife.programs.workshop.debugger.view import View
from retrolife.programs.workshop.program_crt import Answer, ProgramCrt

if TYPE_CHECKING:
    from retrolife.assignment.debugging import Debugged
    from retrolife.dialects.pausing import Sight


class Crash(NamedTuple):
    """A run that ended in an error, as F7 needs it to make that happen again."""

    seed: int
    answers: list[Answer]
    endless_line: int | None


@dataclass
class Pause:
    program: "Debugged"
    crt: ProgramCrt
    text: str  # that the program was compiled from
    sight: "Sight"
    failure: Verdict | None  # whose call it is
    view: View = field(default_factory=View)

    @property
    def steps_back(self) -> int:
        return self.sight.place.last - self.sight.place.step
