"""The files that a recorded program looked at, as they were before it changed them."""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from retrolife.dos.disk import HEAD_SIZE, Disk
from retrolife.errors import Refusal
from retrolife.tapes.lexer import name_word

_MOST_HEADS = 500


class _Listed(NamedTuple):
    """A file that was only seen in a folder's list."""

    path: Path
    size: int
    head: bytes  # by which a save tells what it would replace


class FixtureCollector:
    """Names are those of a replay's scratch folder. Copies wait in `staging` until the tape is written."""

    def __init__(self, disk: Disk, staging: Path, arguments: list[str]) -> None:
        self._disk, self._staging = disk, staging
        self._moved = {os.path.normpath(disk.user_folder()): Disk(confined=True).user_folder()}
        self._copies: dict[str, Path] = {}
        self._listed: dict[str, _Listed] = {}
        self._folders: set[str] = set()
        self.out_of_reach: dict[str, None] = {}  # in the order met
        self.arguments = [self._brought_inside(word) for word in arguments]

    def look(self, name: str) -> None:
        inside = self._scratch_name(name)
        if inside is None:
            self.out_of_reach[name] = None
            return
        with suppress(OSError, Refusal):  # the program has its own say about a file that cannot be read
            path = self._disk.path(name)
            if path.is_dir():
                self._list(path, inside)
            elif inside not in self._copies and path.is_file() and self._is_old(path):
                self._copies[inside] = Path(shutil.copyfile(path, self._staging / str(len(self._copies))))

    def save(self, tape: str) -> list[str]:
        """Put the copies in a new folder beside the tape, and give the lines that bring everything back."""
        folder = files_folder(self._disk, tape)
        listed = {name: file for name, file in self._listed.items() if name not in self._copies}
        heads = {name: iter([file.head]) for name, file in listed.items() if not self._is_old(file.path)}
        lines = []
        for name, content in (heads | {name: _pieces(copy) for name, copy in self._copies.items()}).items():
            self._disk.make_folder(os.path.dirname(os.path.join(folder, name)))
            self._disk.save(os.path.join(folder, name), content, backup=False)
            source = f"{os.path.basename(folder)}/{name}"
            line = f"Fixture {name_word(source)}"
            lines.append(f"{line} {name_word(name)}" if "/" in name else line)
        lines += [f"Placeholder {name_word(name + '/')}" for name in sorted(self._folders)]
        return lines + [f"Placeholder {name_word(name)} {listed[name].size}" for name in sorted(listed)]

    def _brought_inside(self, word: str) -> str:
        """A file named from outside gets a subfolder called as its own folder was."""
        option, equals, name = word.partition("=") if word.startswith("--") else ("", "", word)
        if not _leads_out(Path(name)):
            return word
        folder, file = os.path.dirname(os.path.normpath(name)) or os.curdir, os.path.basename(name)
        path, here = self._disk.path(folder), self._disk.path(os.curdir)
        self._moved[folder] = path.relative_to(here).as_posix() if path.is_relative_to(here) else path.name
        self._folders |= {self._moved[folder]} - {"", os.curdir}
        return option + equals + Path(self._moved[folder], file).as_posix()

    def _scratch_name(self, name: str) -> str | None:
        path = Path(os.path.normpath(name))
        for old, new in self._moved.items():
            if path.is_relative_to(old) and not _leads_out(rest := path.relative_to(old)):
                return (new / rest).as_posix()
        return None if _leads_out(path) else path.as_posix()

    def _is_old(self, path: Path) -> bool:
        """A replay writes again whatever was written while recording."""
        return path.resolve() not in self._disk.written

    def _list(self, folder: Path, inside: str) -> None:
        for path in folder.iterdir():
            name = Path(inside, path.name).as_posix()
            if path.name.startswith(".") or name in self._listed or not name.isprintable() or "\\" in name:
                continue
            with suppress(OSError):
                if path.is_dir():
                    self._folders.add(name)
                elif path.is_file() and self._is_old(path):
                    head = next(_pieces(path), b"") if len(self._listed) < _MOST_HEADS else b""
                    self._listed[name] = _Listed(path, path.stat().st_size, head)


def files_folder(disk: Disk, tape: str) -> str:
    """A new one, since the tape that this one replaces may still need the old."""
    stem = tape.removesuffix(".tape")
    return disk.free_name(stem + ".{}.files") if disk.exists(f"{stem}.files") else f"{stem}.files"


def _leads_out(path: Path) -> bool:
    return bool(path.anchor) or os.pardir in path.parts


def _pieces(path: Path) -> Iterator[bytes]:
    with suppress(PermissionError), path.open("rb") as file:
        yield from iter(lambda: file.read(HEAD_SIZE), b"")
