"""Where a tape is played, and the stage that needs no terminal."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from time import monotonic
from typing import Protocol

from retrolife.backends.headless import Headless, Overdue
from retrolife.dos.backend import Backend
from retrolife.dos.disk import Disk
from retrolife.dos.video import MODE_80X50, Frame, Size
from retrolife.drivers.inputs import Input, Silent
from retrolife.drivers.screen import Screen
from retrolife.language import Language, Text


@dataclass
class Settings:
    size: Size | None = None  # None leaves it to the stage
    language: Language | None = None  # None is an English locale
    seed: int = 0
    time_limit: int = 60_000  # ms by the wall clock


class Skipped(Exception):
    """This stage cannot do or show what a step asks for."""

    def __init__(self, cause: Text) -> None:
        self.cause = cause


class Stage(Protocol):
    """One start of one program. Past its deadline, anything that would take time raises Overdue."""

    deadline: float  # by time.monotonic

    @property
    def real_time(self) -> bool:
        """True where a screen may lag behind its keys, so that an expectation must be tried again."""

    @property
    def status(self) -> int | None:
        """None while the program runs; a signal that ended it is negative."""

    def start(self, arguments: Sequence[str]) -> None: ...

    def send(self, item: Input) -> None: ...

    def resize(self, window: Size) -> None: ...

    def ticks(self, milliseconds: int) -> Iterator[int]:
        """Let time pass. Whenever the screen may have changed, and at the end, yield the time just spent."""

    def screen(self) -> Screen: ...

    def frame(self) -> Frame: ...

    def video_mode(self) -> Size: ...

    def last_keys(self) -> bytes: ...

    def close(self) -> None: ...


class Computer(Protocol):
    """Runs command lines. The command layer supplies it."""

    def launch(self, arguments: Sequence[str]) -> int: ...

    @property
    def last_read(self) -> bytes: ...


ComputerMaker = Callable[[Backend, Disk, Language | None, int], Computer]


class HeadlessStage:
    real_time = False

    def __init__(self, make: ComputerMaker, disk: Disk, settings: Settings) -> None:
        self.deadline = 0.0
        self._backend = Headless(settings.size or MODE_80X50)
        self._computer = make(self._backend, disk, settings.language, settings.seed)

    @property
    def status(self) -> int | None:
        return self._backend.status

    def start(self, arguments: Sequence[str]) -> None:
        self._timed().start(lambda: self._computer.launch(arguments))

    def send(self, item: Input) -> None:
        backend = self._timed()
        if not isinstance(item, Silent):
            backend.send(item)

    def resize(self, window: Size) -> None:
        self._timed().resize(window)

    def ticks(self, milliseconds: int) -> Iterator[int]:
        backend = self._backend
        end = backend.now() + milliseconds
        while (now := backend.now()) < end:
            spent = min(end, backend.due or end) - now
            self._timed().advance(spent)
            yield spent

    def screen(self) -> Screen:
        return Screen.of(self._backend.frame)

    def frame(self) -> Frame:
        return self._backend.frame

    def video_mode(self) -> Size:
        return self._backend.frame.mode

    def last_keys(self) -> bytes:
        return self._computer.last_read

    def close(self) -> None:
        self._backend.close()

    def _timed(self) -> Headless:
        if monotonic() > self.deadline:
            raise Overdue
        self._backend.deadline = self.deadline
        return self._backend
