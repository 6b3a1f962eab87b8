"""Stopping a search at a deadline. `re` lets no other thread run, but it does look for signals."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import NoReturn

from retrolife.backends.headless import Overdue


def alarm(seconds: float) -> AbstractContextManager[None]:
    """Raises Overdue inside the `with`, where the system has a way to."""
    if threading.current_thread() is threading.main_thread() and _HAS_TIMER:
        return _timer(seconds)
    return nullcontext()


def _raise_overdue(*_: object) -> NoReturn:
    raise Overdue


if sys.platform == "win32":
    import ctypes

    _HAS_TIMER = sys.maxsize > 2**32  # 32-bit Windows calls back in another way than Python's C functions

    @contextmanager
    def _timer(seconds: float) -> Iterator[None]:
        """The system's timer calls Python's C function that imitates a signal, and needs no GIL."""
        kernel, timer = ctypes.windll.kernel32, ctypes.c_void_p()
        imitate, number = ctypes.pythonapi.PyErr_SetInterruptEx, signal.SIGTERM  # Windows never sends it
        handler = signal.signal(number, _raise_overdue)
        try:
            kernel.CreateTimerQueueTimer(
                ctypes.byref(timer), None, imitate, ctypes.c_void_p(number), round(seconds * 1000), 0, 0
            )
            yield
        finally:
            try:
                kernel.DeleteTimerQueueTimer(None, timer, ctypes.c_void_p(-1))  # waits for a call under way
            finally:
                signal.signal(number, handler)

else:
    _HAS_TIMER = hasattr(signal, "setitimer")  # a browser has none

    @contextmanager
    def _timer(seconds: float) -> Iterator[None]:
        handler = signal.signal(signal.SIGALRM, _raise_overdue)
        earlier = signal.getitimer(signal.ITIMER_REAL)  # under pytest, a test's own time limit
        try:
            signal.setitimer(signal.ITIMER_REAL, seconds)
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, handler)
            signal.setitimer(signal.ITIMER_REAL, *earlier)
