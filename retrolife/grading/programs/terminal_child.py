"""Runs a pupil's program on its terminal, with its pauses cut short, and leaves word of an error."""

import json
import os
import runpy
import signal
import sys
import time
import traceback
from contextlib import suppress

SOURCE, REPORT = "pupil.py", "pupil.error"

_SECONDS = 20  # of processor time
_LONGEST_PAUSE = 0.002  # seconds; with none, a loop that polls would never be seen to rest


class OutOfTime(BaseException):
    pass


def _out_of_time(*_: object) -> None:
    raise OutOfTime


def main() -> None:
    sleep, report = time.sleep, os.path.abspath(REPORT)
    time.sleep = lambda seconds: sleep(min(float(seconds), _LONGEST_PAUSE))
    if sys.platform != "win32":
        with suppress(ImportError):
            import curses

            vars(curses)["napms"] = lambda milliseconds: time.sleep(milliseconds / 1000)
        signal.signal(signal.SIGPROF, _out_of_time)
        signal.setitimer(signal.ITIMER_PROF, _SECONDS)
    sys.path.append(os.getcwd())
    try:
        runpy.run_path(SOURCE, run_name="__main__")
    except (Exception, OutOfTime) as error:
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == SOURCE
        ]
        words = str(error)
        if isinstance(error, SyntaxError):
            lines, words = [error.lineno], error.msg
        with open(report, "w", encoding="utf-8") as file:
            json.dump([type(error).__name__, words[:1000], lines[-1] if lines else None], file)
        sys.exit(1)


if __name__ == "__main__":
    main()
