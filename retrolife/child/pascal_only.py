"""A launcher for a computer with no sandbox."""

import os
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from retrolife.child.launcher import PASCAL_CHILD, Child, Launcher, Start
from retrolife.content import prose
from retrolife.errors import Refusal
from retrolife.language import Language


class NeedsSandbox(Refusal):
    """The program would have been run in one."""


class PascalOnly(Launcher):
    """It starts the built-in Pascal, whose programs can reach nothing but their folder, and nothing else."""

    def python(self, module: str, folder: Path, language: Language) -> AbstractContextManager[Child]:
        if module != PASCAL_CHILD:
            raise NeedsSandbox(prose("sandbox.not_run.python"))
        return super().python(module, folder, language)

    def _environment(self) -> dict[str, str]:
        """An empty or relative entry in a search path would have the pupil's files loaded as ours."""
        environment = super()._environment()
        for name in {"PYTHONPATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"} & environment.keys():
            environment[name] = os.pathsep.join(map(os.path.abspath, environment[name].split(os.pathsep)))
        return environment

    def program(self, command: Sequence[str], folder: Path) -> AbstractContextManager[Child]:
        raise NeedsSandbox(prose("sandbox.not_run.fpc"))

    def python_on_terminal(self, module: str, folder: Path, *arguments: str) -> AbstractContextManager[Start]:
        raise NeedsSandbox(prose("sandbox.not_run.terminal"))
