"""The program's end of the pipe: `python -m retrolife.child.client FILE.py`."""

import json
import os
import pkgutil  # noqa: F401  runpy would import it too late, from among the program's neighbours
import runpy
import signal
import sys
import threading
from typing import Any, BinaryIO

from retrolife.dos import calls
from retrolife.errors import SIGNALLED, print_own_traceback
from retrolife.own_imports import own_imports

_PIECE = 4096  # characters; the server takes no endless line


class Pipe:
    """The program's side of a Channel. When the machine is gone, the process ends."""

    def __init__(self, answers: BinaryIO, requests: BinaryIO) -> None:
        self._answers, self._requests, self._lock = answers, requests, threading.RLock()

    def send(self, *message: object) -> None:
        line = json.dumps(message).encode() + b"\n"
        with self._lock:
            try:
                self._requests.write(line)
                self._requests.flush()
            except (OSError, ValueError):
                os._exit(1)

    def flush(self) -> None:
        """Give a line that gathers messages its chance to send them."""
        self._requests.flush()

    def receive(self) -> Any:
        try:
            return json.loads(self._answers.readline())
        except (OSError, ValueError):
            os._exit(1)

    def perform(self, name: str, *arguments: Any) -> Any:
        with self._lock:
            if name == "write" and len(text := arguments[0]) > _PIECE:
                for start in range(0, len(text), _PIECE):
                    self.send(name, text[start : start + _PIECE])
                return None
            self.send(name, *arguments)
            return self.receive() if name in calls.ANSWERED else None


def connect() -> Pipe:
    """Take standard input and output for the calls, out of reach of whatever else the program does."""
    pipe = Pipe(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    return pipe


def attach(perform: calls.Perform) -> None:
    """Send this process's Crt calls, `print` and `input` to `perform`."""
    calls.attach_process(perform)
    sys.stdout, sys.stdin = calls.ScreenOutput(perform), calls.KeyboardInput(perform)


def run_script(perform: calls.Perform, path: str) -> int:
    """As `python FILE.py` does, on the machine behind `perform`."""
    attach(perform)
    sys.argv = [path]
    own_imports.folder = os.path.dirname(path)
    sys.path.insert(0, own_imports.folder)
    try:
        runpy.run_path(path, run_name="__main__")
    except (Exception, KeyboardInterrupt) as error:
        with own_imports:
            print_own_traceback(error)
        return 1 if isinstance(error, Exception) else SIGNALLED + signal.SIGINT
    return 0


if __name__ == "__main__":
    sys.exit(run_script(connect().perform, sys.argv[1]))
