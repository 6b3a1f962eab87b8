"""The second worker's side: it runs one of our modules, as a process of its own would."""

import io
import os
from functools import partial
from importlib import import_module
from pathlib import Path
from time import monotonic
from typing import Any, BinaryIO, NoReturn, cast

from retrolife.backends.browser.port import Message, Port
from retrolife.child.client import Pipe

_USUAL_MODULE = "retrolife.dialects.python.child"
_LINES_ALONE = 16  # so many go at once after a rest, so that a last word before a long silence is seen
_BATCH, _LONGEST_HELD = 128, 0.015  # lines, and seconds
_BATCHES_AHEAD = 32  # a program that writes faster than the machine is held back


class _Lines(io.BufferedIOBase):
    """Both ends of a pipe. A message costs far more than a line, so a flood of lines goes in batches."""

    def __init__(self, port: Port) -> None:
        self._port = port
        self._held: list[bytes] = []
        self._sent, self._sent_at = 0, 0.0
        self._alone = 0  # lines that may still go by themselves

    def write(self, line: Any, /) -> int:
        self._held.append(line)
        return len(line)

    def flush(self) -> None:
        """Send what is held, if it is time to."""
        if monotonic() - self._sent_at > _LONGEST_HELD:
            self._alone = _LINES_ALONE
        if self._held and (self._alone > 0 or len(self._held) >= _BATCH):
            self._alone -= len(self._held)
            self.send()

    def send(self) -> None:
        if self._held:
            self._sent += 1
            waits = self._sent % _BATCHES_AHEAD == 0
            self._port.send("lines", lines=b"".join(self._held), waits=waits)
            self._held, self._sent_at = [], monotonic()
            if waits:
                _next(self._port, "taken")

    def readline(self, _: int | None = -1, /) -> bytes:
        self.send()
        self._alone = _LINES_ALONE
        return bytes(_next(self._port, "line")["line"])


def _next(port: Port, kind: str) -> Message:
    while not (message := port.receive(None)) or message["kind"] != kind:
        pass
    return message


def _exit(port: Port, lines: _Lines, status: int) -> NoReturn:
    """Pyodide takes the real os._exit for a fatal error. The machine ends this worker."""
    lines.send()
    port.send("exited", status=status)
    while True:
        port.receive(None)


def main(script: Any) -> None:
    port = Port(script)
    import_module(_USUAL_MODULE)  # while nobody is waiting
    job = _next(port, "run")
    for name, content in job["files"]:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content)
    os.mkdir(job["folder"])
    os.chdir(job["folder"])
    os.environ["RETROLIFE_LANG"] = job["language"]
    lines = _Lines(port)
    os._exit = partial(_exit, port, lines)
    import_module(job["module"]).main(Pipe(cast(BinaryIO, lines), cast(BinaryIO, lines)))
    _exit(port, lines, 0)
