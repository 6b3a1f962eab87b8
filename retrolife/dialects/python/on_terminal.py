"""In the child: a whole program on a terminal of its own, with its pauses cut short. POSIX only."""

import os
import random
import signal
import sys
import time
from contextlib import suppress

from retrolife.child.limits import Limits
from retrolife.child.pipe import Pipe
from retrolife.child.protocol import Open
from retrolife.dialects.python.failing import FILE, OutOfTime, failure
from retrolife.dialects.python.loading import new_module
from retrolife.dialects.python.own_work import hide_retrolife

_LONGEST_PAUSE = 0.002  # seconds; with none, a loop that polls would never be seen to rest


def _out_of_time(*_: object) -> None:
    raise OutOfTime


def run_on_terminal(pipe: Pipe, request: Open) -> int:
    """The exit status. A signal keeps the time, since a watchdog's thread is never seen to rest."""
    sleep = time.sleep
    time.sleep = lambda seconds: sleep(min(float(seconds), _LONGEST_PAUSE))
    if sys.platform != "win32":
        with suppress(ImportError):
            import curses

            vars(curses)["napms"] = lambda milliseconds: time.sleep(milliseconds / 1000)
        signal.signal(signal.SIGPROF, _out_of_time)
        signal.setitimer(signal.ITIMER_PROF, Limits(*request.limits).on_terminal)
    hide_retrolife()  # only marking runs a program so
    random.seed(request.seed)
    sys.path.append(os.getcwd())
    path = os.path.abspath(FILE)
    try:
        exec(compile(request.text, path, "exec", dont_inherit=True), vars(new_module("__main__", path)))
    except (Exception, OutOfTime) as error:
        pipe.send(failure(error, path))
        return 1
    return 0
