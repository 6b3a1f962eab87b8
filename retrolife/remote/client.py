"""The program's end of the pipe: `python -m retrolife.remote.client FILE.py [ARGUMENT...]`."""

import json
import os
import runpy
import signal
import sys
import threading
from typing import Any

from retrolife.dos import calls
from retrolife.errors import SIGNALLED, print_own_traceback

_PIECE = 4096  # characters; the server takes no endless line


def connect() -> calls.Perform:
    """Take standard input and output for the calls, out of reach of whatever else the program does."""
    answers, requests, lock = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"), threading.RLock()
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)

    def perform(name: str, *arguments: Any) -> Any:
        with lock:
            if name == "write" and len(text := arguments[0]) > _PIECE:
                return [perform(name, text[start : start + _PIECE]) for start in range(0, len(text), _PIECE)]
            try:
                requests.write(json.dumps([name, *arguments]).encode() + b"\n")
                requests.flush()
                return json.loads(answers.readline()) if name in calls.ANSWERED else None
            except (OSError, ValueError):  # the machine is gone
                os._exit(1)

    return perform


def run_script(perform: calls.Perform, path: str, arguments: list[str]) -> int:
    """As `python FILE.py` does, on the machine behind `perform`."""
    calls.attach_process(perform)
    sys.stdout, sys.stdin = calls.ScreenOutput(perform), calls.KeyboardInput(perform)
    sys.argv = [path, *arguments]
    sys.path.insert(0, os.path.dirname(path))
    try:
        runpy.run_path(path, run_name="__main__")
    except (Exception, KeyboardInterrupt) as error:
        print_own_traceback(error)
        return 1 if isinstance(error, Exception) else SIGNALLED + signal.SIGINT
    return 0


if __name__ == "__main__":
    sys.exit(run_script(connect(), sys.argv[1], sys.argv[2:]))
