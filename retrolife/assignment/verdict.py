"""What the check says of a step."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from retrolife.assignment.case import Case
from retrolife.child.fault import Fault
from retrolife.content import prose
from retrolife.dialects.runner import Compiler
from retrolife.language import Text
from retrolife.paper.figure import Figure

Status = Literal["right", "wrong", "missing", "waiting"]

SOURCE = "source"  # the step that is blamed when the file does not compile or load


def words(key: str, /, **values: object) -> Text:
    """A text of content/verdicts.toml, with its fields filled if values are given."""
    return prose(f"verdicts.{key}", **values)


@dataclass(frozen=True, slots=True)
class Verdict:
    step: str
    status: Status
    message: Text
    line: int | None = None  # from 1: the error's line, or else the step's heading
    column: int | None = None
    fault: Fault | None = None  # an exception, a compiler's error or a limit, rather than a wrong result
    cause: Text | None = None  # only where the evidence shows it
    example: Figure | None = None
    life: bytes | None = None  # what a wrong `evolve` wrote
    output: str = ""  # the end of what the failing call printed
    compiler: Compiler | None = None
    case: Case | None = None  # the call that went wrong

    @property
    def is_error(self) -> bool:
        return self.fault is not None

    @property
    def explanation(self) -> Text:
        return self.message + " " + self.cause if self.cause else self.message


def right_steps(verdicts: Iterable[Verdict]) -> list[str]:
    return [verdict.step for verdict in verdicts if verdict.status == "right"]
