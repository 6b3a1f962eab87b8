"""The drivers that need no terminal: a command line or a Python script, on the virtual clock."""

from collections.abc import Callable, Sequence
from time import monotonic
from typing import Protocol

from retrolife.backends.headless import Headless, Overdue
from retrolife.content import prose
from retrolife.dos.backend import Backend
from retrolife.dos.disk import Disk
from retrolife.dos.video import MODE_80X50, Frame, Size
from retrolife.drivers.inputs import Input, Silent
from retrolife.drivers.protocol import ProgramDriver, Settings, Skipped
from retrolife.drivers.screen import Screen, Shown
from retrolife.language import Language

_LONGEST_POLLING = 1000  # virtual ms for a script to come and read a key


class Computer(Protocol):
    """Runs command lines. The command layer supplies it."""

    def launch(self, arguments: Sequence[str]) -> int: ...

    def run_script(self, path: str) -> int: ...

    @property
    def has_unread_keys(self) -> bool: ...

    @property
    def last_read(self) -> bytes: ...

    @property
    def printed(self) -> str: ...


ComputerMaker = Callable[[Backend, Disk, Language | None, int], Computer]


class HeadlessDriver(ProgramDriver):
    real_time = False

    def __init__(self, make: ComputerMaker, disk: Disk, settings: Settings) -> None:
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

    def now(self) -> int:
        return self._backend.now()

    def next_change(self) -> int | None:
        return None if self._backend.due is None else self._backend.due - self._backend.now()

    def advance(self, milliseconds: int) -> None:
        self._timed().advance(milliseconds)

    def screen(self) -> Screen:
        return Screen.of(self._backend.frame)

    def shown(self) -> Shown:
        raise Skipped(prose("tapes.headless.no_scrollback"))

    def frame(self) -> Frame:
        return self._backend.frame

    def video_mode(self) -> Size:
        return self._backend.frame.mode

    def last_keys(self) -> bytes:
        return self._computer.last_read

    def tones(self) -> list[int]:
        return self._backend.tones

    def printed(self) -> str:
        return self._computer.printed

    def close(self) -> None:
        self._backend.close()

    def _timed(self) -> Headless:
        if monotonic() > self.deadline:
            raise Overdue("the time limit ran out")
        self._backend.deadline = self.deadline
        return self._backend


class ScriptDriver(HeadlessDriver):
    """A Python program on `retrolife.crt`. Every start runs the same file, whatever the arguments."""

    def __init__(self, path: str, make: ComputerMaker, disk: Disk, settings: Settings) -> None:
        super().__init__(make, disk, settings)
        self._path = path

    def start(self, arguments: Sequence[str]) -> None:
        self._timed().start(lambda: self._computer.run_script(self._path))

    def send(self, item: Input) -> None:
        """A program that polls the keyboard between delays is given the time to find its key."""
        super().send(item)
        end = self.now() + _LONGEST_POLLING
        while self._computer.has_unread_keys and (wait := self.next_change()) and self.now() + wait <= end:
            self.advance(wait)
