"""What the tape runner and `retrolife.testing` ask of a driver, and the screen that they get back."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol, Self

from retrolife.dos.disk import Disk
from retrolife.dos.video import Frame, Pixels, Position, Size
from retrolife.drivers.inputs import Input
from retrolife.language import Language, Text


@dataclass
class Settings:
    size: Size | None = None  # None leaves it to the driver
    language: Language | None = None  # None is an English locale
    seed: int = 0
    time_limit: int = 60_000  # ms by the wall clock


class Skipped(Exception):
    """This driver cannot do or show what a step asks for."""

    def __init__(self, cause: Text) -> None:
        self.cause = cause


@dataclass(frozen=True)
class Screen:
    """On a pty, this is only the part of the frame that the window shows."""

    mode: Size
    lines: list[str]  # each as wide as the mode
    attributes: bytes
    cursor: Position | None
    pixels: Pixels | None = None
    in_view: tuple[Container[int], Container[int]] | None = None  # columns and rows; None for everything

    @classmethod
    def of(cls, frame: Frame) -> Self:
        return cls(frame.mode, frame.lines(), frame.attributes, frame.cursor, frame.pixels)

    @property
    def text(self) -> str:
        return "\n".join(line.rstrip() for line in self.lines)

    def shows(self, position: Position) -> bool:
        return not self.in_view or (position.column in self.in_view[0] and position.row in self.in_view[1])

    def character(self, position: Position) -> str:
        return self.lines[position.row - 1][position.column - 1]

    def attribute(self, position: Position) -> int:
        return self.attributes[(position.row - 1) * self.mode.columns + position.column - 1]


class ProgramDriver(Protocol):
    """One start of one program. Past its deadline, anything that would take time raises Overdue."""

    deadline: float = 0.0  # by time.monotonic
    real_time: bool  # a screen may lag behind its keys, so that an expectation must be tried again

    @property
    def status(self) -> int | None:
        """None while the program runs; a signal that ended it is negative."""

    def start(self, arguments: Sequence[str]) -> None: ...

    def send(self, item: Input) -> None: ...

    def resize(self, window: Size) -> None: ...

    def now(self) -> int:
        """Milliseconds since the start, by the program's clock."""

    def next_change(self) -> int | None:
        """Milliseconds until the screen may change without input; None if it never will."""

    def advance(self, milliseconds: int) -> None: ...

    def ticks(self, milliseconds: int) -> Iterator[int]:
        """Let time pass. Whenever the screen may have changed, and at the end, yield the time just spent."""
        end = self.now() + milliseconds
        while (now := self.now()) < end:
            self.advance(min(end - now, self.next_change() or milliseconds))
            yield self.now() - now

    def screen(self) -> Screen: ...

    def frame(self) -> Frame: ...

    def video_mode(self) -> Size: ...

    def last_keys(self) -> bytes: ...

    def printed(self) -> str: ...

    def close(self) -> None: ...


DriverMaker = Callable[[Disk, Settings], ProgramDriver]
