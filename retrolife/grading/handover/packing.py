"""Which files make up a pupil's work, and its zip: the files at the top, with `marks/` beside them."""

import re
import time
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import PurePath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from retrolife.assignment.templates import starter
from retrolife.course.progress import Progress
from retrolife.dialects.source import LARGEST, decode_source
from retrolife.dos.disk import BACKUP_ENDING, Disk
from retrolife.errors import Refusal
from retrolife.language import Text, printable

MOST_FILES, MOST_BYTES = 5000, 64 << 20  # in a zip that is brought in
HIDDEN = ".retrolife/"  # the user's folder on a page's disk
MARKS = "marks/"

_COMMENT = b"retrolife"
_STORED_MARK = MARKS + "[0-9a-f]{16}/.+"
_MARK = re.compile(f"((?:[^./][^/]*/)?){_STORED_MARK}")  # perhaps in a wrapping folder

_BROKEN = Text(
    "{name} is damaged, incomplete or has a password.", "архив {name} повреждён, оборван или защищён паролем."
)
_TOO_MUCH = Text(
    "{name} holds more than {files} files or {megabytes} MB.",
    "в архиве {name} больше {files} файлов или больше {megabytes} МБ.",
)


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
        archive.comment = _COMMENT
        for name in filter(disk.exists, names):
            is_mark = name.startswith(HIDDEN + MARKS)
            archive.write(disk.path(name), name.removeprefix(HIDDEN) if is_mark else name)
    return file.getvalue()


def is_work(files: Sequence[Carried]) -> bool:
    """Whether these are one pupil's zip, or the files out of it. A class's zip is not."""
    if not _is_zip(files):
        return _wrapper([file.name for file in files]) is not None
    with suppress(BadZipFile, ValueError, NotImplementedError), _opened(files[0]) as archive:
        names = [member.filename for member in _members(archive)]
        return archive.comment == _COMMENT or _wrapper(names) is not None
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
    for name in names:
        found = _MARK.fullmatch(name)
        if found and all(other.startswith(found[1]) for other in names):
            return found[1]
    return None


def _opened(file: Carried) -> ZipFile:
    return ZipFile(BytesIO(file.content), metadata_encoding="cp866")  # as Russian Windows packs a folder


def _members(archive: ZipFile) -> list[ZipInfo]:
    return [
        each for each in archive.infolist() if not (each.is_dir() or each.filename.startswith("__MACOSX/"))
    ]


def _unzipped(file: Carried) -> list[Carried]:
    name = printable(file.name)
    try:
        with _opened(file) as archive:
            members = _members(archive)
            if len(members) > MOST_FILES or sum(member.file_size for member in members) > MOST_BYTES:
                raise Refusal(_TOO_MUCH, name=name, files=MOST_FILES, megabytes=MOST_BYTES >> 20)
            return [_extracted(archive, member) for member in members]
    except (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError):
        raise Refusal(_BROKEN, name=name) from None


def _extracted(archive: ZipFile, member: ZipInfo) -> Carried:
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile bounds only these in memory
        raise BadZipFile
    with archive.open(member) as file:
        content = file.read(member.file_size)
    parts = [part for part in re.split(r"[/\\]", member.filename) if part not in ("", ".", "..")]
    return Carried("/".join(parts), content, time.mktime((*member.date_time, 0, 0, -1)))
