"""Folders and zips read into one tree. A zip's files are unpacked under numbers, never under their names."""

import errno
import os
import re
import shutil
import stat
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from itertools import count, takewhile
from pathlib import Path
from typing import BinaryIO, Literal, NamedTuple
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from retrolife.dos.disk import Disk
from retrolife.errors import Refusal
from retrolife.grading.roster.names import decoded, is_junk, legible, stem
from retrolife.language import Text, printable

Obstacle = Literal["unreadable", "link", "archive", "encrypted", "broken", "limit"]

_MIB = 1 << 20
_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800  # a zip entry's flags
_ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)
_ZIPPED_DOCUMENTS = (".docx", ".xlsx", ".pptx", ".odt", ".ods", ".odp", ".pages", ".jar", ".apk", ".whl")
_OTHER_ARCHIVES = {
    "RAR": rb"Rar!\x1a",
    "7z": rb"7z\xbc\xaf",
    "gzip": rb"\x1f\x8b",
    "bzip2": rb"BZh\d1AY",
    "xz": rb"\xfd7zXZ",
    "tar": rb"(?s).{257}ustar",
}

_OTHER_ARCHIVE = Text(
    "this is a {kind} archive, and only zip is read. Unpack it, or ask for a zip",
    "это архив {kind}, а читаются только архивы zip. Распакуйте его или попросите прислать zip",
)
_HAS_PASSWORD = Text(
    "the zip is encrypted. Ask for one without a password",
    "архив защищён паролем. Попросите прислать его без пароля",
)
_BROKEN = Text(
    "the zip is damaged or incomplete. Ask for it again",
    "архив повреждён или получен не целиком. Попросите прислать его заново",
)
_ODD_METHOD = Text(
    "the zip is packed by an unusual method. Unpack it yourself",
    "архив сжат необычным способом. Распакуйте его сами",
)
_TOO_MUCH = Text(
    "not unpacked: the limit is {size} MiB and {files} files",
    "архив не распакован: допускается не больше {size} МБ, а файлов - не больше {files}",
)
_TOO_DEEP = Text(
    "not read: the limit is {archives} zips or {folders} folders, one inside another",
    "слишком глубокая вложенность (предел для архивов - {archives}, для папок - {folders})",
)
_NO_ROOM = Text("there is no room to unpack it", "на диске не хватает места, чтобы распаковать архив")
_LINK = Text(
    "this is a link, and it is not followed. Ask for the files themselves",
    "это не сама работа, а ссылка. Попросите прислать файлы",
)
_NOT_A_FILE = Text("this is neither a file nor a folder", "это не файл и не папка")


class Limits(NamedTuple):
    """On what is unpacked. A pupil's zip has its own share, so that it cannot use up the class's."""

    zip_bytes: int = 128 * _MIB
    zip_files: int = 5_000
    class_bytes: int = 2048 * _MIB
    class_files: int = 100_000
    archives_deep: int = 3
    folders_deep: int = 32


class File(NamedTuple):
    name: str  # from the name that the teacher gave; inside a zip, class/pupil.zip/life.py
    path: Path  # where its bytes are. Out of a zip, that is a number in the scratch folder
    size: int
    modified: float
    open: Callable[[], BinaryIO]  # may raise a Refusal

    @property
    def base_name(self) -> str:
        return normalize("NFC", os.path.basename(self.name))

    def read(self, most: int) -> bytes:
        with self.open() as file:
            return file.read(most)


class Problem(NamedTuple):
    """Something that was handed in and cannot be looked into."""

    name: str
    kind: Obstacle
    why: Text  # whole sentences, which name it


@dataclass
class Folder:
    """A folder or a zip."""

    name: str
    is_zip: bool = False
    files: list[File] = field(default_factory=list)
    folders: list["Folder"] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    @property
    def title(self) -> str:
        last = normalize("NFC", os.path.basename(self.name) or self.name)
        return stem(last) if self.is_zip else last

    def walk(self) -> Iterator["Folder"]:
        yield self
        for folder in self.folders:
            yield from folder.walk()

    def refuse(self, name: str, kind: Obstacle, why: Text) -> None:
        words = Text("{name}: {why}.", "{name}: {why}.").format(
            name=printable(os.path.basename(name)), why=why
        )
        self.problems.append(Problem(name, kind, words))


@dataclass
class _Allowance:
    most_bytes: int
    most_files: int
    used_bytes: int = 0
    used_files: int = 0


def is_zip(name: str, head: bytes) -> bool:
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return not name.lower().endswith(_ZIPPED_DOCUMENTS)
    return name.lower().endswith(".zip") and not _other_archive(head)


def _other_archive(head: bytes) -> str | None:
    return next((kind for kind, signature in _OTHER_ARCHIVES.items() if re.match(signature, head)), None)


def head_of(path: Path) -> bytes:
    """Nothing for a pipe, which can be read only once, or for a file that its reader will complain of."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(512)
    return b""


class TreeReader:
    """Reads one class. `scratch` gives the folder to unpack into, and is not called if there is no zip."""

    def __init__(
        self, disk: Disk, name: str, scratch: Callable[[], Path], limits: Limits, *, follows_links: bool
    ) -> None:
        self._follows_links = follows_links
        self._disk, self._name, self._scratch, self._limits = disk, name, scratch, limits
        self._top = disk.path(name)
        self._whole = _Allowance(limits.class_bytes, limits.class_files)
        self._numbers = count()
        self._too_deep = _TOO_DEEP.format(archives=limits.archives_deep, folders=limits.folders_deep)

    def read(self) -> Folder:
        if self._disk.is_folder(self._name):
            return self._folder(self._name, 0, set())
        holder = Folder(legible(self._name))
        self._add(holder, self._on_disk(self._name), 0, [self._whole], is_class=True)
        return holder.folders[0] if holder.folders else holder

    def _folder(self, name: str, depth: int, visited: set[Path]) -> Folder:
        """`visited` holds the folders that one pupil's links have led to so far."""
        folder = Folder(legible(name))
        try:
            entries = {entry.name: entry for entry in self._disk.entries(name)}
        except Refusal as refusal:
            folder.problems.append(Problem(folder.name, "unreadable", refusal.text))
            return folder
        here = self._disk.path(name)
        visited.add(here)
        for each in sorted(os.listdir(here)):  # `entries` leaves out broken links and pipes
            inner, entry = os.path.normpath(os.path.join(name, each)), entries.get(each)
            if is_junk(each):
                continue
            target = Path(os.path.realpath(here / each))  # a Windows junction is no symlink, but resolves
            is_link = target != here / each or os.path.islink(here / each)
            if is_link and not (entry and self._may_follow(target, entry.is_folder, visited)):
                folder.refuse(legible(inner), "link", _LINK)
            elif not entry:
                folder.refuse(legible(inner), "link", _NOT_A_FILE)
            elif not entry.is_folder:
                self._add(folder, self._on_disk(inner), 0, [self._whole])
            elif depth < self._limits.folders_deep:
                folder.folders.append(self._folder(inner, depth + 1, visited if depth else set()))
            else:
                folder.refuse(legible(inner), "limit", self._too_deep)
        return folder

    def _may_follow(self, target: Path, is_folder: bool, visited: set[Path]) -> bool:
        """A link never leads back to a folder that has been read, or up to the whole class."""
        if not self._follows_links:
            return not is_folder and target.is_relative_to(self._top)
        return not is_folder or not (target in visited or self._top.is_relative_to(target))

    def _on_disk(self, name: str) -> File:
        path, size, modified = self._disk.path(name), 0, 0.0
        with suppress(OSError):  # opening it will say why
            size, modified = path.stat().st_size, path.stat().st_mtime
        return File(legible(name), path, size, modified, partial(self._disk.open, name))

    def _add(
        self, folder: Folder, file: File, depth: int, allowances: list[_Allowance], *, is_class: bool = False
    ) -> None:
        """As a file, or unpacked if it is a zip. `depth` counts the zips around it."""
        head = head_of(file.path)
        if kind := _other_archive(head):
            folder.refuse(file.name, "archive", _OTHER_ARCHIVE.format(kind=kind))
        elif not is_zip(file.name, head):
            folder.files.append(file)
        elif depth >= self._limits.archives_deep:
            folder.refuse(file.name, "limit", self._too_deep)
        else:
            if not is_class and len(allowances) == 1:  # the zips inside this one share its allowance
                allowances = [_Allowance(self._limits.zip_bytes, self._limits.zip_files), *allowances]
            folder.folders.append(self._unpacked(file, depth + 1, allowances))

    def _unpacked(self, file: File, depth: int, allowances: list[_Allowance]) -> Folder:
        top = Folder(file.name, is_zip=True)
        try:
            with file.open() as stream, ZipFile(stream) as archive:
                members = list(_members(archive))
                if exceeded := _charge(allowances, [member for member, _, _ in members]):
                    words = _TOO_MUCH.format(size=exceeded.most_bytes // _MIB, files=exceeded.most_files)
                    top.refuse(file.name, "limit", words)
                    return top
                folders: dict[tuple[str, ...], Folder] = {(): top}
                for member, within, base_name in members:
                    folder = _made(folders, within[: self._limits.folders_deep])
                    name = f"{folder.name}/{base_name}"
                    if len(within) > self._limits.folders_deep:
                        folder.refuse(folder.name, "limit", self._too_deep)
                    elif base_name and (found := self._extracted(archive, member, name, folder)):
                        self._add(folder, found, depth, allowances)
        except Refusal as refusal:
            top.problems.append(Problem(file.name, "unreadable", refusal.text))
        except _ZIP_ERRORS:
            top.refuse(file.name, "broken", _BROKEN)
        return top

    def _extracted(self, archive: ZipFile, member: ZipInfo, name: str, folder: Folder) -> File | None:
        if stat.S_ISLNK(member.external_attr >> 16):
            folder.refuse(name, "link", _LINK)
        elif member.flag_bits & _ENCRYPTED:
            folder.refuse(name, "encrypted", _HAS_PASSWORD)
        elif member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile bounds only these in memory
            folder.refuse(name, "archive", _ODD_METHOD)
        else:
            path = self._scratch() / str(next(self._numbers))
            try:
                with archive.open(member) as packed, path.open("xb") as target:
                    shutil.copyfileobj(packed, target)  # zipfile stops at the size that was declared
                return File(name, path, member.file_size, _time_of(member), lambda: path.open("rb"))
            except _ZIP_ERRORS as error:
                if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
                    folder.refuse(name, "limit", _NO_ROOM)
                else:
                    folder.refuse(name, "broken", _BROKEN)
        return None


def _members(archive: ZipFile) -> Iterator[tuple[ZipInfo, tuple[str, ...], str]]:
    """Each entry, its folders and its own name. Junk gets no name, but its folder is kept."""
    members = archive.infolist()
    # Without the flag zipfile reads a name as CP437, which gives its bytes back whole.
    old = [member for member in members if not member.flag_bits & _NAMED_IN_UTF8]
    pieces = [re.split(rb"[/\\]", member.orig_filename.encode("cp437")) for member in old]
    distinct = sorted({piece for name in pieces for piece in name})
    words = dict(zip(distinct, decoded(distinct), strict=True))
    names = {member: [words[piece] for piece in name] for member, name in zip(old, pieces, strict=True)}
    for member in members:
        name = names.get(member) or re.split(r"[/\\]", normalize("NFC", member.orig_filename))
        folders = [part for part in name[:-1] if part not in ("", ".", "..")]
        within = tuple(takewhile(lambda part: not is_junk(part), folders))
        yield member, within, "" if len(within) < len(folders) or is_junk(name[-1]) else name[-1]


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


def _time_of(member: ZipInfo) -> float:
    try:
        return datetime(*member.date_time).timestamp()
    except (ValueError, OverflowError, OSError):  # some packers write zeros
        return 0.0
