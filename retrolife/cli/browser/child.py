"""The second worker's side: it runs one of our modules, as a process of its own would."""

import io
import os
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, BinaryIO, NoReturn, cast

from retrolife.backends.browser.port import Message, Port
from retrolife.remote.client import Pipe

_USUAL_MODULE = "retrolife.classroom.workshop.runners.python.child"
_LINES_AHEAD = 200  # a program that writes faster than the machine is held back


class _Lines(io.BufferedIOBase):
    """Both ends of a pipe, with a message for each line."""

    def __init__(self, port: Port) -> None:
        self._port, self._sent = port, 0

    def write(self, line: Any, /) -> int:
        self._sent += 1
        waits = self._sent % _LINES_AHEAD == 0
        self._port.send("line", line=line, waits=waits)
        if waits:
            _next(self._port, "taken")
        return len(line)

    def readline(self, _: int | None = -1, /) -> bytes:
        return bytes(_next(self._port, "line")["line"])


def _next(port: Port, kind: str) -> Message:
    while not (message := port.receive(None)) or message["kind"] != kind:
        pass
    return message


def _exit(port: Port, status: int) -> NoReturn:
    """Pyodide takes the real os._exit for a fatal error. The machine ends this worker."""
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
    os._exit = partial(_exit, port)
    lines = cast(BinaryIO, _Lines(port))
    import_module(job["module"]).main(Pipe(lines, lines))
    _exit(port, 0)
