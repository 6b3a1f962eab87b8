"""What the tape runner and `retrolife.testing` ask of a driver."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol

from retrolife.dos.disk import Disk
from retrolife.dos.video import Frame, Size
from retrolife.drivers.inputs import Input
from retrolife.drivers.screen import Screen, Shown
from retrolife.language import Language, Text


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
    scratch_home: bool = False
    home: Path | None = None  # that folder, once `with_home` has made it


@contextmanager
def with_home(settings: Settings) -> Iterator[Settings]:
    """A scratch HOME lies apart from the scratch folder, or a fixture could be run as a start-up file."""
    if not settings.scratch_home:
        yield settings
        return
    with TemporaryDirectory(prefix="retrolife-", ignore_cleanup_errors=True) as folder:
        yield replace(settings, home=Path(folder))


NO_PTY = Text(
    "{what} needs a pty, which Windows lacks. WSL has one.",
    "для {what} нужен pty, а в Windows его нет. Он есть в WSL.",
)
_NO_SPEAKER = Text("a terminal has no speaker", "у терминала нет динамика")


class Skipped(Exception):
    """This driver cannot do or show what a step asks for."""

    def __init__(self, cause: Text) -> None:
        self.cause = cause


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

    def before_input(self, *, unchecked: bool) -> None:
        """Bring the screen up to date, so that what the next input changes can be told from what it finds.

        `unchecked` says that nothing has yet shown the earlier inputs to be answered.
        """
        return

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

    def shown(self) -> Shown: ...

    def out_of_sight(self) -> str:
        """The lines of a terminal's ordinary screen that are not to be seen now."""
        return ""

    def frame(self) -> Frame: ...

    def video_mode(self) -> Size: ...

    def last_keys(self) -> bytes: ...

    def tones(self) -> list[int]:
        """In hertz, with 0 for each silence: from the silence at the start to the present tone."""
        raise Skipped(_NO_SPEAKER)

    def printed(self) -> str: ...

    def close(self) -> None: ...


DriverMaker = Callable[[Disk, Settings], ProgramDriver]
