"""Which files make up a pupil's work, and its zip: the files at the top, with `marks/` beside them."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import PurePath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from retrolife.assignment.templates import starter
from retrolife.course.progress import Progress
from retrolife.course.standing import NOTE
from retrolife.dialects.source import LARGEST, decode_source
from retrolife.dos.disk import BACKUP_ENDING, Disk
from retrolife.errors import Refusal
from retrolife.grading.roster.names import says
from retrolife.grading.roster.zips import HAND_IN, SAFE_METHODS, ZIP_ERRORS, Entry, entries
from retrolife.language import printable

MOST_FILES, MOST_BYTES = 5000, 64 << 20  # in a zip that is brought in
HIDDEN = ".retrolife/"  # the user's folder on a page's disk
MARKS = "marks/"

_STORED_MARK = MARKS + "[0-9a-f]{16}/.+"
_MARK = re.compile(f"((?:[^./][^/]*/)?){_STORED_MARK}")  # perhaps in a wrapping folder


class Carried(NamedTuple):
    """A file on its way from one disk to another."""

    name: str
    content: bytes
    modified: float


def is_backup(name: str) -> bool:
    return bool(re.search(f"{BACKUP_ENDING}$", name))


def is_starter(name: str, content: bytes) -> bool:
    """Whether it is a program as the workshop begins it, with nothing of the pupil's."""
    with suppress(Refusal):
        source = decode_source(name, content)
        return source.text in (starter(source.dialect, "en"), starter(source.dialect, "ru"))
    return False


def to_hand_in(disk: Disk, names: Iterable[str], progress: Progress) -> list[str]:
    """Of a disk's files, those for the teacher: no backup, no draft, and no marks but this pupil's."""
    return [
        name
        for name in names
        if disk.exists(name)
        and (
            PurePath(name).is_relative_to(progress.folder) or not (name.startswith(HIDDEN) or is_backup(name))
        )
        and not is_starter(name, disk.read(name, LARGEST))
    ]


def packed(disk: Disk, names: Iterable[str]) -> bytes:
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.comment = HAND_IN
        for name in filter(disk.exists, names):
            is_mark = name.startswith(HIDDEN + MARKS)
            if not (is_mark and PurePath(name).name.startswith(NOTE)):
                archive.write(disk.path(name), name.removeprefix(HIDDEN) if is_mark else name)
    return file.getvalue()


def is_work(files: Sequence[Carried]) -> bool:
    """Whether these are one pupil's zip, or the files out of it. A class's zip is not."""
    if not _is_zip(files):
        return _wrapper([file.name for file in files]) is not None
    with suppress(*ZIP_ERRORS), ZipFile(BytesIO(files[0].content)) as archive:
        return (
            archive.comment == HAND_IN or _wrapper([entry.path for entry in _files_in(archive)]) is not None
        )
    return False


def unpacked(files: Sequence[Carried]) -> list[Carried]:
    """A zip's files, or loose ones, under the names that they had on their disk."""
    if _is_zip(files):
        files = _unzipped(files[0])
    wrapper = _wrapper([file.name for file in files]) or ""
    found = []
    for file in files:
        name = file.name.removeprefix(wrapper)
        found.append(file._replace(name=HIDDEN + name if re.match(_STORED_MARK, name) else name))
    return found


def _is_zip(files: Sequence[Carried]) -> bool:
    return len(files) == 1 and files[0].name.lower().endswith(".zip")


def _wrapper(names: Sequence[str]) -> str | None:
    """The one folder that holds the marks and all else; empty if they lie at the top, None with no marks."""
    wrapper = min((found[1] for found in map(_MARK.fullmatch, names) if found), default=None)
    return wrapper if all(name.startswith(wrapper or "") for name in names) else None


def _files_in(archive: ZipFile) -> list[Entry]:
    return [entry for entry in entries(archive) if entry.name and "__MACOSX" not in entry.folders]


def _unzipped(file: Carried) -> list[Carried]:
    name = printable(file.name)
    try:
        with ZipFile(BytesIO(file.content)) as archive:
            found = _files_in(archive)
            if len(found) > MOST_FILES or sum(entry.info.file_size for entry in found) > MOST_BYTES:
                raise Refusal(says("too_much_brought", name=name, files=MOST_FILES, size=MOST_BYTES >> 20))
            return [_extracted(archive, entry) for entry in found]
    except ZIP_ERRORS:
        raise Refusal(says("broken_brought", name=name)) from None


def _extracted(archive: ZipFile, entry: Entry) -> Carried:
    if entry.info.compress_type not in SAFE_METHODS:
        raise BadZipFile
    with archive.open(entry.info) as file:
        return Carried(entry.path, file.read(entry.info.file_size), entry.modified)
