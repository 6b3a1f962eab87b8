"""Where a command's words go when it has no screen of its own open."""

import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from io import BufferedReader
from time import monotonic

_PROGRESS_AFTER = 0.3  # seconds; a quick job shows no progress
_PROGRESS_EVERY = 0.1
_BAR_WIDTH = 24
_READ_AT_ONCE = 1 << 16  # bytes

Counting = Callable[[int], None]  # it is told the count so far


class Output(ABC):
    """A command's standard streams. As it stands, it is a screen with no input and no progress line."""

    @property
    def is_screen(self) -> bool:
        return True

    @property
    def is_redirected(self) -> bool:
        """Whether either stream is a file or a pipe."""
        return False

    @abstractmethod
    def say(self, line: str) -> None: ...

    def warn(self, line: str) -> None:
        self.say(line)

    def write(self, chunks: Iterable[bytes]) -> None:
        self.say(b"".join(chunks).decode(errors="replace"))

    def read_input(self, most: int) -> bytes:
        return b""

    # For a pupil's program that is redirected

    def put(self, text: str) -> None:
        """Output that is seen at once, and need not end its line."""
        self.write([text.encode(errors="replace")])

    def put_error(self, text: str) -> None:
        self.put(text)

    def read_lines(self) -> bytes:
        """The whole lines that have come, after a wait for one; none at the end."""
        return b""

    def glance(self) -> None:  # noqa: B027
        """Let Ctrl+C in, where it is no signal."""

    def progress(self, label: str, total: int | None) -> AbstractContextManager[Counting]:
        return nullcontext(lambda done: None)


class StandardOutput(Output):
    """The streams of this process."""

    @property
    def is_screen(self) -> bool:
        return sys.stdout.isatty()

    @property
    def is_redirected(self) -> bool:
        from retrolife.backends.terminal import is_terminal

        return not (is_terminal(sys.stdin) and is_terminal(sys.stdout))

    def put(self, text: str) -> None:
        print(text, end="", flush=True)

    def put_error(self, text: str) -> None:
        print(text, end="", file=sys.stderr, flush=True)

    def read_lines(self) -> bytes:
        if not isinstance(stream := getattr(sys.stdin, "buffer", None), BufferedReader):
            return b""
        lines = stream.read1(_READ_AT_ONCE)
        return lines + stream.readline() if lines and not lines.endswith(b"\n") else lines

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
