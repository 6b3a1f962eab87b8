"""How a pupil's code can go wrong, whatever its language."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, get_args

from retrolife.child.limits import LimitKind
from retrolife.child.protocol import Failed
from retrolife.content import load
from retrolife.language import Text, printable

ErrorKind = Literal["source", "error", "index", "no-file"]  # the language has words for these

_LONGEST_QUOTATION = 160


@dataclass(eq=False)
class Fault(Exception):
    """The pupil's code does not compile, raised an error, or met a limit."""

    kind: ErrorKind | LimitKind
    words: Text
    line: int | None = None
    column: int | None = None
    lacks: str | None = None  # a module, unit or routine that it failed for want of
    done: int = 0  # of the calls that were asked for together
    output: str = ""

    @property
    def is_endless(self) -> bool:
        return self.kind in ("time", "output")

    @property
    def is_costly(self) -> bool:
        """Whether it would be slow to meet it again."""
        return self.kind in ("time", "output", "memory", "file", "crash")


def stopped(kind: LimitKind, line: int | None = None) -> Fault:
    return Fault(kind, load("limits")[kind], line)


def reported(failed: Failed, in_pupils_words: Callable[[Failed], Text]) -> Fault:
    """The fault that a child tells of. `in_pupils_words` is asked about the language's own errors."""
    kind: Any = failed.kind
    if kind in get_args(LimitKind):
        fault = stopped(kind, failed.line)
    elif kind in get_args(ErrorKind):
        fault = Fault(kind, in_pupils_words(failed), failed.line, failed.column)
    else:
        fault = stopped("crash")
    fault.done, fault.output = failed.done, failed.output
    return fault


def quoted(text: object) -> str:
    """A program's own words, cut short, and without what changes from run to run."""
    steady = re.sub(r" at 0x[0-9a-fA-F]+|[^\s'\"]*retrolife-\w+[/\\]+", "", str(text)[:1000])
    is_short = len(steady) <= _LONGEST_QUOTATION
    return printable(steady if is_short else steady[: _LONGEST_QUOTATION - 3] + "...")
