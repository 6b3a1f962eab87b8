"""A tape once it is read: settings, files to bring in, and steps."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from retrolife.dos.disk import Disk
from retrolife.dos.video import Size
from retrolife.drivers.inputs import Input
from retrolife.drivers.protocol import Settings
from retrolife.language import Text
from retrolife.tapes.checks.context import Expectation
from retrolife.tapes.checks.masks import Mask

VERSION = 1
WAIT_TIMEOUT = 15_000  # ms, as in VHS


@dataclass(frozen=True)
class RunCommand:
    arguments: tuple[str, ...] = ("edit",)


@dataclass(frozen=True)
class Send:
    inputs: tuple[Input, ...]
    times: int = 1
    delay: int | None = None  # ms before each input; None when the tape does not say


@dataclass(frozen=True)
class SetWindow:
    window: Size


@dataclass(frozen=True)
class Sleep:
    milliseconds: int


@dataclass(frozen=True)
class Check:
    expectation: Expectation
    timeout: int
    waits: bool = False  # on the virtual clock too


@dataclass(frozen=True)
class SendUntil:
    send: Send  # its count is the most times
    expectation: Expectation


@dataclass(frozen=True)
class Require:
    program: str


@dataclass(frozen=True)
class Golden:
    name: str
    timeout: int
    masks: tuple[Mask, ...] = ()


@dataclass(frozen=True)
class Screenshot:
    name: str


@dataclass(frozen=True)
class Visibility:
    """Hide and Show: whether the outputs get what follows."""

    visible: bool


TapeAction = (
    RunCommand | Send | SendUntil | SetWindow | Sleep | Check | Require | Golden | Screenshot | Visibility
)


class TapeStep(NamedTuple):
    number: int  # of its line
    source: str
    action: TapeAction
    hint: Text | None = None  # what a failure says in place of the line
    tape: str | None = None  # the one that `Source` took it from


class Fixture(NamedTuple):
    name: str  # in the scratch folder; a folder's ends in a slash
    source: str | None = None  # beneath the tape's folder; None for a placeholder
    size: int = 0  # of a placeholder


@dataclass
class Tape:
    name: str
    disk: Disk  # the tape's own folder
    settings: Settings = field(default_factory=Settings)
    fixtures: list[Fixture] = field(default_factory=list)
    films: list[str] = field(default_factory=list)
    steps: list[TapeStep] = field(default_factory=list)
    sources: set[Path] = field(default_factory=set)  # the tapes that it takes in
    passed_over: list[str] = field(default_factory=list)  # commands that only VHS obeys
    ignores_case: bool = False  # of names in `Expect File`, as DOS did
