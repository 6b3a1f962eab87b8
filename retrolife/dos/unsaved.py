"""Whether ending the program now would lose work. A browser asks this before it closes the page."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_questions: ContextVar[tuple[Callable[[], bool], ...]] = ContextVar("unsaved", default=())


@contextmanager
def watching(is_unsaved: Callable[[], bool]) -> Iterator[None]:
    """For as long as a program holds a drawing or a text. One program may be started from another."""
    before = _questions.set((*_questions.get(), is_unsaved))
    try:
        yield
    finally:
        _questions.reset(before)


def has_unsaved_work() -> bool:
    return any(is_unsaved() for is_unsaved in _questions.get())
