"""The folder in which one pupil's program is built and run, and the files that it writes there."""

import shutil
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Self

from retrolife.child.fault import Fault
from retrolife.child.launcher import Launcher
from retrolife.child.reusing import Reusing
from retrolife.dialects.runner import Built, Setup
from retrolife.grading.excerpts import LARGEST_RUN
from retrolife.turbo.folder import is_device

_OURS = ("pupil.", "crt.pas", "crt.pp", "retrolifelink.", "harness.inc")  # how the runners' files begin
_BUILT = (".o", ".ppu", ".pyc", ".res")
_MOST_FILES = 200
_SEED = 1993  # so that a random start is the same whenever the work is marked


class Workplace:
    """Every child works in the same folder, among copies of the pupil's own modules and data.

    One child serves one runner after another, until the end of the `with`.
    """

    def __init__(
        self, launcher: Launcher, folder: Path, companions: Mapping[str, bytes], meanwhile: Callable[[], None]
    ) -> None:
        self.folder, self._launcher, modules = folder, Reusing(launcher), launcher.inside(folder)
        self.setup = Setup(
            "en", self._launcher, modules, meanwhile, folder, seed=_SEED, is_marked=True, built=Built()
        )
        self.faults: list[Fault] = []  # of the whole runs
        self._companions = {name: content for name, content in companions.items() if not _is_ours(name)}
        self.tidy()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.end_child()

    def end_child(self) -> None:
        """One that is at work would be slow to leave its program."""
        self._launcher.close()

    def tidy(self) -> None:
        """Put the folder as it was before any run. What the compiler has made stays."""
        for file in list(self.folder.iterdir()):
            if file.is_dir() and not file.is_symlink():
                shutil.rmtree(file)
            elif not _is_ours(file.name):
                file.unlink()
        for name, content in self._companions.items():
            if not (sys.platform == "win32" and is_device(name)):
                with suppress(OSError):  # a name that this system does not take
                    (self.folder / name).write_bytes(content)

    def written(self) -> dict[str, bytes]:
        files = {}
        for file in self._files():
            with suppress(OSError), file.open("rb") as stream:
                if (content := stream.read(LARGEST_RUN)) != self._companions.get(file.name):
                    files[file.name] = content
        return files

    def _files(self) -> list[Path]:
        listed = sorted(islice(self.folder.iterdir(), _MOST_FILES))
        return [file for file in listed if file.is_file() and not (file.is_symlink() or _is_ours(file.name))]


def _is_ours(name: str) -> bool:
    return name.lower().startswith(_OURS) or name.endswith(_BUILT)
