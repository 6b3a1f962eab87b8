"""A launcher for one pupil, whose child serves one runner after another, since a start is slow."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path

from retrolife.child.launcher import Child, Launcher, Start
from retrolife.child.protocol import Leave, Left, line_of
from retrolife.language import Language

_SECONDS_TO_LEAVE = 2.0


class Reusing(Launcher):
    """It has one child at a time, since a sandbox's folder belongs to the latest. `close` ends it."""

    def __init__(self, launcher: Launcher) -> None:
        super().__init__(launcher.limits)
        self._launcher, self._ending = launcher, ExitStack()
        self._idle: dict[tuple[str, Path, Language], Child] = {}
        self._is_alive = False

    def close(self) -> None:
        self._is_alive = False
        self._idle.clear()
        self._ending.close()

    @contextmanager
    def python(self, module: str, folder: Path, language: Language) -> Iterator[Child]:
        purpose = module, folder, language
        if (child := self._idle.pop(purpose, None)) is None:
            self.close()
            child = self._ending.enter_context(self._launcher.python(*purpose))
            self._is_alive = True
        try:
            yield child
        finally:
            if self._is_alive and _has_left(child):
                self._idle[purpose] = child
            else:
                self.close()

    def program(self, command: Sequence[str], folder: Path) -> AbstractContextManager[Child]:
        self.close()
        return self._launcher.program(command, folder)

    def python_on_terminal(self, module: str, folder: Path, *arguments: str) -> AbstractContextManager[Start]:
        self.close()
        return self._launcher.python_on_terminal(module, folder, *arguments)


def _has_left(child: Child) -> bool:
    """One that says anything else first was still at work."""
    if child.status is not None:
        return False
    child.send(line_of(Leave()))
    return child.receive(_SECONDS_TO_LEAVE) == line_of(Left())
