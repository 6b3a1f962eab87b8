"""The files that a tape names: checked when it is read, and brought into its scratch folder."""

import os
import re
import shutil
import sys
from pathlib import Path, PureWindowsPath

from retrolife.content import prose
from retrolife.dos.disk import Disk
from retrolife.errors import Refusal
from retrolife.language import Text, printable
from retrolife.tapes.script import Fixture

if sys.platform == "win32":
    from retrolife.dos.windows_files import make_hole

_MISSING = Text("there is no file {name} beside the tape.", "рядом со сценарием нет файла {name}.")
_NOT_A_FILE = Text("{name} is not an ordinary file.", "{name} - не обычный файл.")
_WRONG_TYPE = Text("{name} must end in {endings}.", "имя {name} должно кончаться на {endings}.")
_NOT_BROUGHT = Text("{name} cannot be brought in: {cause}.", "не удаётся подготовить {name}: {cause}.")

# Windows takes these for devices in any folder and with any ending, and drops a name's last dots and spaces.
_SPECIAL_ON_WINDOWS = re.compile(
    r"(CON|PRN|AUX|NUL|CONIN\$|CONOUT\$|(COM|LPT)[0-9¹²³]) *(\..*)?|.*:.*|.*[. ]", re.IGNORECASE | re.DOTALL
)


class NamedFiles:
    """Keeps a tape beneath its own folder, and its outputs off its inputs."""

    def __init__(self, disk: Disk, tape: str) -> None:
        self._disk = disk
        self._uses = {Path(os.path.realpath(disk.folder / tape)): "input"}

    def input(self, name: str) -> str:
        if not os.path.isfile(self._claim(name, "input")):
            raise Refusal(_MISSING, name=printable(name))
        return name

    def golden(self, name: str) -> str:
        self._claim(name, "golden")
        return name

    def output(self, name: str, *endings: str) -> str:
        if not name.lower().endswith(endings):
            raise Refusal(_WRONG_TYPE, name=printable(name), endings=" | ".join(endings))
        self._claim(name, "output")
        return name

    def fixtures(self, source: str, name: str | None) -> list[Fixture]:
        """A file, or a folder with all that is in it."""
        path = self._path(source)
        name = scratch_name(name or Path(source).name or ".")
        if not os.path.isdir(path):
            return [Fixture(name, self.input(source))]
        found = []
        for folder, _, files in os.walk(path):
            inner = os.path.relpath(folder, path)
            found.append(Fixture(os.path.join(name, inner) + "/"))
            for file in sorted(files):
                within = os.path.normpath(os.path.join(inner, file))
                found.append(Fixture(os.path.join(name, within), self.input(os.path.join(source, within))))
        return found

    def _path(self, name: str) -> Path:
        if sys.platform == "win32" and PureWindowsPath(name).anchor:  # even a look at a share is a connection
            raise Refusal(prose("tapes.fixture.outside"), name=printable(name))
        _check_for_windows(name)
        try:
            return self._disk.path(name)
        except Refusal:
            raise Refusal(prose("tapes.fixture.outside"), name=printable(name)) from None

    def _claim(self, name: str, use: str) -> Path:
        path = self._path(name)
        if os.path.exists(path) and not os.path.isfile(path):
            raise Refusal(_NOT_A_FILE, name=printable(name))
        if path in self._uses and (self._uses[path] != use or use == "output"):
            raise Refusal(prose("tapes.fixture.two_uses"), name=printable(name))
        self._uses[path] = use
        return path


def scratch_name(name: str) -> str:
    parts = PureWindowsPath(name)  # it knows both kinds of slash
    if parts.anchor or ".." in parts.parts or "\0" in name:
        raise Refusal(prose("tapes.fixture.not_scratch"), name=printable(name))
    _check_for_windows(name)
    return name


def _check_for_windows(name: str) -> None:
    parts = [part for part in PureWindowsPath(name).parts if part != ".."]
    if sys.platform == "win32" and any(map(_SPECIAL_ON_WINDOWS.fullmatch, parts)):
        raise Refusal(prose("tapes.fixture.not_on_windows"), name=printable(name))


def bring_in(fixture: Fixture, beside_tape: Disk, scratch: Disk) -> None:
    path = scratch.path(fixture.name)
    try:
        (path if fixture.name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if fixture.source:
            shutil.copyfile(beside_tape.path(fixture.source), path)
        elif not fixture.name.endswith("/"):
            with path.open("ab") as placeholder:
                if sys.platform == "win32":
                    make_hole(placeholder, fixture.size)
                else:
                    placeholder.truncate(fixture.size)  # a hole, which takes no room
    except OSError as error:
        raise Refusal(_NOT_BROUGHT, name=printable(fixture.name), cause=error.strerror or error) from None
