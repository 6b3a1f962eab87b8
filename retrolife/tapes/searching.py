"""A regular expression's search, stopped at a deadline: one such as /(.*)*x/ would never end."""

import re
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import NoReturn

from retrolife.backends.headless import Overdue
from retrolife.tapes.lexer import Search


def found(search: Search, text: str, deadline: float, *, at_start: bool = False) -> re.Match[str] | None:
    look = search.pattern.match if at_start else search.pattern.search
    if search.text is not None or not _can_set_alarm():
        return look(text)
    with _alarm(deadline):
        return look(text)


def _can_set_alarm() -> bool:
    return hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()


def _ring(*_: object) -> NoReturn:
    raise Overdue


@contextmanager
def _alarm(deadline: float) -> Iterator[None]:
    handler = signal.signal(signal.SIGALRM, _ring)
    try:
        signal.setitimer(signal.ITIMER_REAL, max(deadline - monotonic(), 0.01))
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)
