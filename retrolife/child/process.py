"""The other process, with pipes that can be waited for on every system."""

import os
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from queue import Empty, Full, Queue
from typing import Self

from retrolife.errors import shell_status

if sys.platform == "win32":
    from retrolife.child.windows_job import CREATION_FLAGS, Job
else:
    CREATION_FLAGS = 0

_LONGEST_LINE = 1 << 16
_PIECES_AHEAD = 2  # a program that writes faster than the machine is held back
_ERRORS_KEPT = 8192  # bytes, from the end
_GLANCE = 0.05  # seconds


class Process:
    """A Child. Use it in a `with`, which ends the program and whatever it started.

    `most_memory` is for Windows. Elsewhere a program sets that limit on itself.
    """

    def __init__(
        self, command: Sequence[str], folder: Path, environment: Mapping[str, str], most_memory: int = 0
    ) -> None:
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            start_new_session=True,
            creationflags=CREATION_FLAGS,
        )
        if sys.platform == "win32":
            self._job = Job(self._process.pid, most_memory)
        self._pieces: Queue[list[bytes]] = Queue(_PIECES_AHEAD)
        self._lines: deque[bytes] = deque()
        self._errors, self._closed = b"", False
        self._readers = [threading.Thread(target=job, daemon=True) for job in (self._read, self._read_errors)]
        for reader in reversed(self._readers):  # the first waits for the second
            reader.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closed = True
        if sys.platform == "win32":
            self._job.end()
        else:
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        self._readers[1].join(1)
        with suppress(OSError):
            assert self._process.stdin
            self._process.stdin.close()

    @property
    def status(self) -> int | None:
        return shell_status(self._process.poll())

    @property
    def errors(self) -> str:
        return self._errors.decode(errors="replace").replace("\r", "")

    def receive(self, timeout: float) -> bytes | None:
        if not self._lines:
            with suppress(Empty):
                self._lines += self._pieces.get(timeout=timeout)
        return self._lines.popleft() if self._lines else None

    def send(self, line: bytes) -> None:
        with suppress(OSError):  # it has ended, which `receive` will tell
            assert self._process.stdin
            self._process.stdin.write(line)
            self._process.stdin.flush()

    def time_out(self) -> bool:
        if sys.platform == "win32":
            return False
        self._process.send_signal(signal.SIGPROF)
        return True

    def _read(self) -> None:
        assert self._process.stdout
        rest = b""
        with self._process.stdout as stream:
            while not self._closed and (piece := os.read(stream.fileno(), _LONGEST_LINE)):
                lines = BytesIO(rest + piece).readlines()
                rest = b"" if piece.endswith(b"\n") or len(lines[-1]) > _LONGEST_LINE else lines.pop()
                self._hand_over(lines)
        self._process.wait()
        self._readers[1].join(1)
        self._hand_over([rest, b""] if rest else [b""])

    def _hand_over(self, lines: list[bytes]) -> None:
        while lines and not self._closed:
            with suppress(Full):
                return self._pieces.put(lines, timeout=_GLANCE)
        return None

    def _read_errors(self) -> None:
        assert self._process.stderr
        with self._process.stderr as stream:
            while piece := os.read(stream.fileno(), _LONGEST_LINE):
                self._errors = (self._errors + piece)[-_ERRORS_KEPT:]
