"""The one place where pupils' code and the compiler are started. A caller may pass a launcher of its own."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple, Protocol

from retrolife.child.limits import Limits
from retrolife.language import Language

PACKAGE = Path(__file__).parents[1]
PASCAL_CHILD = "retrolife.dialects.pascal.child"


class Child(Protocol):
    @property
    def status(self) -> int | None:
        """As a shell reports it; None while the program runs."""

    @property
    def errors(self) -> str:
        """The end of its standard error."""

    def receive(self, timeout: float) -> bytes | None:
        """The next line; None after the time-out, in seconds; nothing once the program has ended."""

    def send(self, line: bytes) -> None: ...

    def time_out(self) -> bool:
        """End it as its own limit on time would, so that it tells where it was. False if there is no way."""


class Start(NamedTuple):
    """How to start a child that needs a terminal, and so a driver rather than pipes."""

    command: list[str]
    folder: Path
    # If there is one, the command first prints an empty line and waits for one. Call it between the two.
    take_over: Callable[[], None] | None = None


class Launcher:
    """Ordinary processes with the user's rights. Leaving a child's `with` ends it and all it started."""

    def __init__(self, limits: Limits | None = None) -> None:
        self.limits = limits or Limits()

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """An empty folder for children to work in. For Python, only they need be able to reach it."""
        from tempfile import TemporaryDirectory

        with TemporaryDirectory(prefix="retrolife-", ignore_cleanup_errors=True) as folder:
            yield Path(folder)

    def inside(self, scratch: Path) -> Path:
        """The scratch folder as a child knows it."""
        return scratch

    def python(self, module: str, folder: Path, language: Language) -> AbstractContextManager[Child]:
        """Start one of our modules. It has a `main`, which takes a Pipe."""
        from retrolife.child.process import Process

        environment = {**self._environment(), "RETROLIFE_LANG": language}
        return Process(python_command(module), folder, environment, self.limits.memory)

    def _environment(self) -> dict[str, str]:
        return {**os.environ, **_python_settings()}

    def program(self, command: Sequence[str], folder: Path) -> AbstractContextManager[Child]:
        """Start the compiler, or what it has made. FileNotFoundError says that there is no such program."""
        from retrolife.child.process import Process

        return Process(command, folder, os.environ, self.limits.memory)

    def python_on_terminal(self, module: str, folder: Path, *arguments: str) -> AbstractContextManager[Start]:
        """POSIX only. The caller starts the child, and ends it within this `with`."""
        settings = (f"{name}={value}" for name, value in _python_settings().items())
        return nullcontext(Start(["env", *settings, *python_command(module), *arguments], folder))


def python_command(module: str) -> list[str]:
    """-P keeps the working folder off the path, so that a file there is never imported in place of ours."""
    return [sys.executable, "-P", "-m", module]


def _python_settings() -> dict[str, str]:
    search_path = os.pathsep.join(filter(None, [str(PACKAGE.parent), os.environ.get("PYTHONPATH")]))
    return {"PYTHONPATH": search_path, "PYTHONIOENCODING": "utf-8", "PYTHONHASHSEED": "0"}
