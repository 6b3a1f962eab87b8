"""What the tape runner and `retrolife.testing` ask of a driver, and the screen that they get back."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path
from typing import Protocol, Self

from retrolife.dos.disk import Disk
from retrolife.dos.video import Frame, Pixels, Position, Size
from retrolife.drivers.inputs import Input
from retrolife.language import Language, Text
from retrolife.pictures.cells import Rows


@dataclass
class Settings:
    size: Size | None = None  # None leaves it to the driver
    language: Language | None = None  # None is an English locale
    seed: int = 0
    time_limit: int = 60_000  # ms by the wall clock
    quiet_time: int | None = None  # ms of silence that count as rest on a pty; None leaves it to the driver
    # For an outside program only:
    encoding: str | None = None  # None is judged from its output
    dos_positions: bool = False  # if it is written on retrolife.crt, and so can report them
    environment: dict[str, str] = field(default_factory=dict)
    fixtures: dict[str, Path | None] = field(default_factory=dict)  # scratch files, and their originals


NO_PTY = Text(
    "{what} needs a pty, which Windows lacks. WSL has one.",
    "для {what} нужен pty, а в Windows его нет. Он есть в WSL.",
)


class Skipped(Exception):
    """This driver cannot do or show what a step asks for."""

    def __init__(self, cause: Text) -> None:
        self.cause = cause


@dataclass(frozen=True)
class Screen:
    """On a pty, this is only the part of the frame that the window shows."""

    mode: Size
    lines: list[str]  # a character for each cell, so without accents, and with a blank after a wide letter
    attributes: bytes
    cursor: Position | None
    pixels: Pixels | None = None
    in_view: tuple[Container[int], Container[int]] | None = None  # columns and rows; None for everything
    cells: Rows | None = None  # all that an outside program has drawn
    texts: list[str] | None = None  # the rows of those cells, as they read
    cursor_row: int | None = None  # on a terminal, even while the cursor is hidden

    @classmethod
    def of(cls, frame: Frame) -> Self:
        return cls(frame.mode, frame.lines(), frame.attributes, frame.cursor, frame.pixels)

    @property
    def rows(self) -> list[str]:
        """As they read, with their trailing spaces."""
        return self.texts or self.lines

    @property
    def text(self) -> str:
        return "\n".join(row.rstrip() for row in self.rows)

    @property
    def current_row(self) -> int:
        """The cursor's. With no cursor to go by, the last that is written on."""
        written = self.text.rstrip().count("\n") + 1
        return self.cursor.row if self.cursor else self.cursor_row or written

    def text_from(self, position: Position) -> str:
        """The rest of a row."""
        row, skipped = self.rows[position.row - 1], position.column - 1
        if self.cells:
            skipped = sum(len(cell.text) for cell in self.cells[position.row - 1][:skipped])
        return row[skipped:]

    def position_of(self, row: int, offset: int) -> Position:
        """Of the cell that holds a character of a row's text, counted from 0."""
        if not self.cells:
            return Position(offset + 1, row)
        ends = accumulate(len(cell.text) for cell in self.cells[row - 1])
        return Position(sum(end <= offset for end in ends) + 1, row)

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
    is_outside: bool = False  # the program is not ours, and has a whole terminal

    @property
    def status(self) -> int | None:
        """None while the program runs; a signal that ended it is negative."""

    def start(self, arguments: Sequence[str]) -> None: ...

    def send(self, item: Input) -> None: ...

    def settle(self) -> bool:
        """Wait until the program has dealt with its input. False if it is still at work after all."""
        return True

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
