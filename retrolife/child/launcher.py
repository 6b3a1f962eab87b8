"""The one place where pupils' code and the compiler are started. A caller may pass a launcher of its own."""

import os
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Protocol

from retrolife.child.server import Channel
from retrolife.language import Language

MOST_MEMORY = 512 << 20  # bytes, for a pupil's program; a child sets it on itself where it can


class Child(Channel, Protocol):
    @property
    def status(self) -> int | None:
        """As a shell reports it; None while the program runs."""

    @property
    def errors(self) -> str:
        """The end of its standard error."""


class Launcher:
    """Ordinary processes with the user's rights. Leaving a child's `with` ends it and all it started."""

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """An empty folder for children to work in. For Python, only they need be able to reach it."""
        from tempfile import TemporaryDirectory

        with TemporaryDirectory(prefix="retrolife-", ignore_cleanup_errors=True) as folder:
            yield Path(folder)

    def python(self, module: str, folder: Path, language: Language) -> AbstractContextManager[Child]:
        """Start one of our modules. It has a `main`, which takes a `client.Pipe`."""
        from retrolife.child.process import python_module

        return python_module(module, folder, language, most_memory=MOST_MEMORY)

    def program(self, command: Sequence[str], folder: Path) -> AbstractContextManager[Child]:
        """Start the compiler, or what it has made. FileNotFoundError says that there is no such program."""
        from retrolife.child.process import Process

        return Process(command, folder, os.environ, MOST_MEMORY)


default = Launcher()  # a host that starts programs in another way replaces it
