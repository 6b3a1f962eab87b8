"""Folders and zips read into one tree. A zip's files are unpacked under numbers, never under their names."""

import errno
import os
import re
import shutil
import stat
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import count, takewhile
from pathlib import Path
from typing import Literal, NamedTuple
from unicodedata import normalize
from zipfile import ZipFile, ZipInfo

from retrolife.dos.disk import Disk
from retrolife.errors import Refusal
from retrolife.grading.roster.files import File, archive_kind
from retrolife.grading.roster.names import free_name, says, stem
from retrolife.grading.roster.zips import HAND_IN, SAFE_METHODS, ZIP_ERRORS, encoding_of_names, entries
from retrolife.language import Text, printable

Obstacle = Literal["unreadable", "link", "archive", "encrypted", "broken", "limit"]

_MIB = 1 << 20
_ENCRYPTED = 0x1  # a zip entry's flag
_JUNK = {
    *("__macosx", "__pycache__", "thumbs.db", "desktop.ini", "$recycle.bin", "system volume information"),
    *("lost+found", "venv", "icon\r"),
}


class Limits(NamedTuple):
    """On what is unpacked. A pupil's zip has its own share, so that it cannot use up the class's."""

    zip_bytes: int = 128 * _MIB
    zip_files: int = 5_000
    class_bytes: int = 2048 * _MIB
    class_files: int = 100_000
    archives_deep: int = 3
    folders_deep: int = 32


class Problem(NamedTuple):
    """Something that was handed in and cannot be looked into."""

    name: str
    kind: Obstacle
    why: Text  # whole sentences, which name it


@dataclass(eq=False)
class Folder:
    """A folder or a zip."""

    name: str
    is_zip: bool = False
    is_hand_in: bool = False  # the page packed it, for one pupil
    files: list[File] = field(default_factory=list)
    folders: list["Folder"] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    repeats: set[str] = field(default_factory=set)  # a zip's second entries of one name, as numbered

    @property
    def title(self) -> str:
        last = normalize("NFC", os.path.basename(self.name) or self.name)
        return stem(last) if self.is_zip else last

    def walk(self) -> Iterator["Folder"]:
        yield self
        for folder in self.folders:
            yield from folder.walk()

    def all_files(self) -> list[File]:
        return [file for folder in self.walk() for file in folder.files]

    def all_problems(self) -> list[Problem]:
        return [problem for folder in self.walk() for problem in folder.problems]

    def add_folder(self, inner: "Folder") -> None:
        """Unless it is the pupils' own reports, packed or unpacked. A pupil's folder may hold just theirs."""
        are_reports = all(file.is_own_report and stem(file.base_name) != inner.title for file in inner.files)
        if inner.folders or inner.problems or not (inner.files and are_reports):
            self.folders.append(inner)

    def refuse(self, name: str, kind: Obstacle, message: str, **values: object) -> None:
        why = says(message, name=printable(os.path.basename(name)), **values)
        self.problems.append(Problem(name, kind, why))


@dataclass
class _Allowance:
    most_bytes: int
    most_files: int
    used_bytes: int = 0
    used_files: int = 0


def legible(name: str) -> str:
    """A name from the disk, with / between folders on every system, as inside an archive."""
    name = name.replace(os.sep, "/")
    if re.search("[\udc80-\udcff]", name):  # Python keeps bytes that are not UTF-8 as surrogates
        parts = os.fsencode(name).split(b"/")
        return "/".join(part.decode(encoding_of_names(part), "replace") for part in parts)
    return name


def holds_files(disk: Disk, name: str) -> bool:
    """Whether a name is a folder or a zip."""
    return disk.is_folder(name) or archive_kind(name, disk.path(name)) == "zip"


def _is_junk(name: str) -> bool:
    """Whether it is hidden, or is what systems, packers and editors leave behind."""
    return name.startswith((".", "~$")) or name.casefold() in _JUNK


@dataclass
class TreeReader:
    """`scratch` gives the folder to unpack into, and is not called if there is no zip."""

    disk: Disk
    scratch: Callable[[], Path]
    limits: Limits
    follows_links: bool
    passed_over: Collection[Path]

    def __post_init__(self) -> None:
        self._whole = _Allowance(self.limits.class_bytes, self.limits.class_files)
        self._numbers = count()

    def read(self, name: str) -> Folder:
        """The folder or zip. Any other file stands alone in its folder."""
        self._top = self.disk.path(name)
        if self.disk.is_folder(name):
            return self._folder(name, 0, set())
        if holds_files(self.disk, name):
            return self._unpacked(self._on_disk(name), 1, [self._whole])
        holder = Folder(legible(os.path.dirname(name) or os.curdir))
        self._add(holder, self._on_disk(name), 0, [self._whole])
        return holder

    def _folder(self, name: str, depth: int, visited: set[Path]) -> Folder:
        """`visited` holds the folders that one pupil's links have led to so far."""
        folder = Folder(legible(name))
        try:
            known = {entry.name: entry for entry in self.disk.entries(name)}
        except Refusal as refusal:
            folder.problems.append(Problem(folder.name, "unreadable", refusal.text))
            return folder
        here = self.disk.path(name)
        visited.add(here)
        for each in sorted(os.listdir(here)):  # `entries` leaves out broken links and pipes
            inner, entry = os.path.normpath(os.path.join(name, each)), known.get(each)
            target = Path(os.path.realpath(here / each))  # a Windows junction is no symlink, but resolves
            if _is_junk(each) or target in self.passed_over:
                continue
            is_link = target != here / each or os.path.islink(here / each)
            if is_link and not (entry and self._may_follow(target, entry.is_folder, visited)):
                folder.refuse(legible(inner), "link", "link")
            elif not entry:
                folder.refuse(legible(inner), "link", "not_a_file")
            elif not entry.is_folder:
                self._add(folder, self._on_disk(inner), 0, [self._whole])
            elif depth < self.limits.folders_deep:
                folder.add_folder(self._folder(inner, depth + 1, visited if depth else set()))
            else:
                folder.refuse(legible(inner), "limit", "too_deep", **self.limits._asdict())
        return folder

    def _may_follow(self, target: Path, is_folder: bool, visited: set[Path]) -> bool:
        """A link never leads back to a folder that has been read, or up to the whole class."""
        if not self.follows_links:
            return not is_folder and target.is_relative_to(self._top)
        return not is_folder or not (target in visited or self._top.is_relative_to(target))

    def _on_disk(self, name: str) -> File:
        path, size = self.disk.path(name), 0
        with suppress(OSError):  # opening it will say why
            size = path.stat().st_size
        return File(legible(name), path, size, partial(self.disk.open, name))

    def _add(self, folder: Folder, file: File, depth: int, allowances: list[_Allowance]) -> None:
        """As a file, or unpacked if it is a zip. `depth` counts the zips around it."""
        archive = archive_kind(file.name, file.path)
        if not archive:
            folder.files.append(file)
        elif archive != "zip":
            folder.refuse(file.name, "archive", "other_archive", archive=archive)
        elif depth >= self.limits.archives_deep:
            folder.refuse(file.name, "limit", "too_deep", **self.limits._asdict())
        else:
            if len(allowances) == 1:  # the zips inside this one share its allowance
                allowances = [_Allowance(self.limits.zip_bytes, self.limits.zip_files), *allowances]
            folder.add_folder(self._unpacked(file, depth + 1, allowances))

    def _unpacked(self, file: File, depth: int, allowances: list[_Allowance]) -> Folder:
        top = Folder(file.name, is_zip=True)
        try:
            with file.open() as stream, ZipFile(stream) as archive:
                top.is_hand_in = archive.comment == HAND_IN
                if full := _charge(allowances, archive.infolist()):
                    top.refuse(
                        top.name, "limit", "too_much", size=full.most_bytes // _MIB, files=full.most_files
                    )
                else:
                    self._fill(top, archive, depth, allowances)
        except Refusal as refusal:
            top.problems.append(Problem(file.name, "unreadable", refusal.text))
        except ZIP_ERRORS:
            top.refuse(file.name, "broken", "broken")
        return top

    def _fill(self, top: Folder, archive: ZipFile, depth: int, allowances: list[_Allowance]) -> None:
        """Junk is left out, but its folder is kept. A second entry of one name gets a number."""
        folders: dict[tuple[str, ...], Folder] = {(): top}
        taken: dict[str, int] = {}
        for info, around, base_name in entries(archive):
            within = tuple(takewhile(lambda part: not _is_junk(part), around))
            folder = _made(folders, within[: self.limits.folders_deep])
            if len(within) > self.limits.folders_deep:
                folder.refuse(folder.name, "limit", "too_deep", **self.limits._asdict())
            elif base_name and within == around and not _is_junk(base_name):
                name = f"{folder.name}/{base_name}"
                if file := self._extracted(archive, info, free_name(name, taken), folder):
                    top.repeats |= {file.name} - {name}
                    self._add(folder, file, depth, allowances)

    def _extracted(self, archive: ZipFile, info: ZipInfo, name: str, folder: Folder) -> File | None:
        if stat.S_ISLNK(info.external_attr >> 16):
            folder.refuse(name, "link", "link")
        elif info.flag_bits & _ENCRYPTED:
            folder.refuse(name, "encrypted", "encrypted")
        elif info.compress_type not in SAFE_METHODS:
            folder.refuse(name, "archive", "odd_method")
        else:
            path = self.scratch() / str(next(self._numbers))
            try:
                with archive.open(info) as packed, path.open("xb") as target:
                    shutil.copyfileobj(packed, target)  # zipfile stops at the size that was declared
                return File(name, path, info.file_size, lambda: path.open("rb"))
            except ZIP_ERRORS as error:
                if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
                    folder.refuse(name, "limit", "no_room")
                else:
                    folder.refuse(name, "broken", "broken")
        return None


def _charge(allowances: list[_Allowance], members: list[ZipInfo]) -> _Allowance | None:
    """The allowance that has no room for these, or None once they are counted against every one."""
    size = sum(member.file_size for member in members)
    for each in allowances:
        if each.used_bytes + size > each.most_bytes or each.used_files + len(members) > each.most_files:
            return each
    for each in allowances:
        each.used_bytes += size
        each.used_files += len(members)
    return None


def _made(folders: dict[tuple[str, ...], Folder], parts: tuple[str, ...]) -> Folder:
    if parts not in folders:
        parent = _made(folders, parts[:-1])
        folders[parts] = Folder(f"{parent.name}/{parts[-1]}")
        parent.folders.append(folders[parts])
    return folders[parts]
