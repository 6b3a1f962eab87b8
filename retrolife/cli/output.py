"""Where a command's words go when it has no screen of its own open."""

import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from time import monotonic

_PROGRESS_AFTER = 0.3  # seconds; a quick job shows no progress
_PROGRESS_EVERY = 0.1
_BAR_WIDTH = 24

Counting = Callable[[int], None]  # it is told the count so far


class Output(ABC):
    """A command's standard streams. As it stands, it is a screen with no input and no progress line."""

    @property
    def is_screen(self) -> bool:
        return True

    @abstractmethod
    def say(self, line: str) -> None: ...

    def warn(self, line: str) -> None:
        self.say(line)

    def write(self, chunks: Iterable[bytes]) -> None:
        self.say(b"".join(chunks).decode(errors="replace"))

    def read_input(self, most: int) -> bytes:
        return b""

    def progress(self, label: str, total: int | None) -> AbstractContextManager[Counting]:
        return nullcontext(lambda done: None)


class StandardOutput(Output):
    """The streams of this process."""

    @property
    def is_screen(self) -> bool:
        return sys.stdout.isatty()

    def say(self, line: str) -> None:
        print(line)

    def warn(self, line: str) -> None:
        with suppress(OSError):  # after a hang-up there is nowhere to write
            print(line, file=sys.stderr, flush=True)

    def write(self, chunks: Iterable[bytes]) -> None:
        sys.stdout.flush()
        sys.stdout.buffer.writelines(chunks)

    def read_input(self, most: int) -> bytes:
        """Standard input. The keyboard then takes its place, so that a screen can follow a pipe."""
        data = sys.stdin.buffer.read(most) if sys.stdin else b""
        device, mode = ("CONIN$", os.O_RDWR) if sys.platform == "win32" else ("/dev/tty", os.O_RDONLY)
        with suppress(OSError), open(os.open(device, mode), "rb", buffering=0) as keyboard:
            os.dup2(keyboard.fileno(), 0)
        return data

    @contextmanager
    def progress(self, label: str, total: int | None) -> Iterator[Counting]:
        """A line on standard error, if that is a terminal."""
        due, width, on_terminal = monotonic() + _PROGRESS_AFTER, 0, sys.stderr.isatty()

        def report(done: int) -> None:
            nonlocal due, width
            if on_terminal and monotonic() >= due:
                filled = "#" * (_BAR_WIDTH * done // total) if total else ""
                amount = f"[{filled:.<{_BAR_WIDTH}}] {done}/{total}" if total else done
                line = f"{label} {amount}"
                due, width = monotonic() + _PROGRESS_EVERY, max(width, len(line))
                print(f"\r{line}", end="", file=sys.stderr, flush=True)

        try:
            yield report
        finally:
            if width:
                print(f"\r{'':{width}}\r", end="", file=sys.stderr, flush=True)
