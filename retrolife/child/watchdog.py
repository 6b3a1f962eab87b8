"""In the child: the limits on time, memory and files, as far as the system can keep them."""

import faulthandler
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from os import listdir, stat  # as they are before a Mirror wraps them
from time import process_time, sleep
from traceback import walk_stack
from types import FrameType

from retrolife.child.limits import LimitKind, Limits

if sys.platform == "win32":
    from retrolife.child.windows_job import own_memory

_TICK = 0.1  # seconds

# It is given the innermost call that has not been returning.
Overdue = Callable[[FrameType | None, LimitKind], None]


class Watchdog:
    """While it is armed, a thread of its own calls `meanwhile` at each tick, and `overdue` at a limit."""

    def __init__(self, limits: Limits, overdue: Overdue, meanwhile: Callable[[], None]) -> None:
        self._limits, self._overdue, self._meanwhile = limits, overdue, meanwhile
        self._deadline: float | None = None  # in processor time, so that a busy computer fails nobody
        self._ticks_left = 0.0
        with suppress(RuntimeError):  # the sandbox allows no threads; there the signal below serves
            threading.Thread(target=self._watch, args=(threading.get_ident(),), daemon=True).start()
        with suppress(OSError, RuntimeError, AttributeError):
            faulthandler.enable(sys.stderr)
            if sys.platform != "win32":
                faulthandler.register(signal.SIGPROF, sys.stderr, chain=True)

    def arm(self, seconds: float, by_the_clock: float) -> None:
        self._ticks_left, self._deadline = by_the_clock / _TICK, process_time() + seconds
        _kill_after(seconds + 1, by_the_clock + 1)

    def disarm(self) -> None:
        self._deadline = None
        _kill_after(0, 0)

    def _watch(self, main_thread: int) -> None:
        parent, folder = os.getppid(), os.getcwd()
        while os.getppid() == parent:
            sleep(_TICK)
            with suppress(MemoryError):
                self._ticks_left -= 1
                deadline, passed = self._deadline, _passed_limit(self._limits, folder)
                if deadline:
                    self._meanwhile()
                if deadline and (passed or process_time() > deadline or self._ticks_left < 0):
                    self._stop(main_thread, deadline, passed)
        os._exit(1)

    def _stop(self, thread: int, deadline: float, passed: LimitKind | None) -> None:
        """Frames are held only now: a held frame keeps its unclosed file from being written out."""
        before = _stack(thread)
        sleep(0 if passed else 2 * _TICK)
        if self._deadline == deadline:
            stuck = next((frame for frame in _stack(thread) if frame in before), None)
            self._overdue(stuck, passed or "time")


def _stack(thread: int) -> list[FrameType]:
    return [frame for frame, _ in walk_stack(sys._current_frames()[thread])]


def _passed_limit(limits: Limits, folder: str) -> LimitKind | None:
    """Windows has no limit on a file's size, and Wine takes a job's limit on memory but does not keep it."""
    if sys.platform == "win32":
        if own_memory() > limits.memory:
            return "memory"
        with suppress(OSError):  # a listing's own sizes lag behind a file that is open
            if any(stat(os.path.join(folder, name)).st_size > limits.file for name in listdir(folder)):
                return "file"
    return None


def _kill_after(seconds: float, by_the_clock: float) -> None:
    """One long operation, such as 9**9**9, lets no other thread in. faulthandler then prints the line."""
    if sys.platform == "win32":
        faulthandler.cancel_dump_traceback_later()
        if by_the_clock:
            faulthandler.dump_traceback_later(by_the_clock, file=2, exit=True)
    elif hasattr(signal, "setitimer"):
        signal.setitimer(signal.ITIMER_PROF, seconds)


def lifetime_spent() -> float:
    """The share that is gone of the processor time that the sandbox, or the user, allows this process."""
    if sys.platform == "win32" or sys.platform == "emscripten":
        return 0
    import resource

    seconds, _ = resource.getrlimit(resource.RLIMIT_CPU)
    return 0 if seconds == resource.RLIM_INFINITY else process_time() / seconds


def limit_resources(limits: Limits) -> None:
    if sys.platform == "win32" or sys.platform == "emscripten":
        return
    import resource

    sizes = {resource.RLIMIT_DATA: limits.memory, resource.RLIMIT_FSIZE: limits.file, resource.RLIMIT_CORE: 0}
    for kind, most in sizes.items():
        with suppress(ValueError, OSError):  # it is lower already
            resource.setrlimit(kind, (most, most))
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # numpy reserves memory for each
