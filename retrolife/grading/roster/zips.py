"""A zip's entries under their true names, for a class's zip and for a pupil's own."""

import re
import struct
import zlib
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from retrolife.formats.decoding import CODE_PAGES, encoding_of

HAND_IN = b"retrolife"  # the comment of a zip that the page has packed
ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)
SAFE_METHODS = (ZIP_STORED, ZIP_DEFLATED)  # zipfile bounds only these in memory

_NAMED_IN_UTF8, _UNICODE_PATH = 0x800, 0x7075
_DOS, _DOS_CODE_PAGES = 0, ("cp866", "cp1251")
_RUSSIAN = re.compile(r"[\0-\x7fА-яЁё№]*")
_NOWHERE = ("", ".", "..")
_LONGEST_NAME = 255  # as on a disk


class Entry(NamedTuple):
    info: ZipInfo
    folders: tuple[str, ...]  # none leads upwards
    name: str  # empty for a folder

    @property
    def path(self) -> str:
        return "/".join([*self.folders, self.name])

    @property
    def modified(self) -> float:
        try:
            return datetime(*self.info.date_time).timestamp()
        except (ValueError, OverflowError, OSError):  # some packers write zeros
            return 0.0


def entries(archive: ZipFile) -> list[Entry]:
    """Every entry. Names that declare no encoding share one, which is guessed from them all."""
    declared = {info: _declared_name(info) for info in archive.infolist()}
    undeclared = [info for info, name in declared.items() if name is None]
    pieces = {piece for info in undeclared for piece in re.split(rb"[/\\\0]", _bytes_of_name(info))}
    among = _DOS_CODE_PAGES if all(info.create_system == _DOS for info in undeclared) else CODE_PAGES
    encoding = encoding_of_names(b"\n".join(sorted(pieces)), among)
    found = []
    for info, name in declared.items():
        path = normalize("NFC", name or _bytes_of_name(info).decode(encoding, "replace"))
        *folders, last = (part[-_LONGEST_NAME:] for part in re.split(r"[/\\]", path))
        within = tuple(part for part in folders if part not in _NOWHERE)
        found.append(Entry(info, within, "" if last in _NOWHERE else last))
    return found


def encoding_of_names(data: bytes, among: Sequence[str] = CODE_PAGES) -> str:
    """The decoder's guess, among the code pages in which the names have only Russian letters, if any."""
    readable = [page for page in among if _RUSSIAN.fullmatch(data.decode(page, "replace"))]
    return encoding_of(data, readable or among)


def _bytes_of_name(info: ZipInfo) -> bytes:
    """Without the flag zipfile reads a name as CP437, which gives its bytes back whole."""
    return info.orig_filename.encode("utf-8" if info.flag_bits & _NAMED_IN_UTF8 else "cp437")


def _declared_name(info: ZipInfo) -> str | None:
    """The name in the Unicode Path field, if the entry was not renamed since, or one flagged as UTF-8."""
    opening, at = struct.pack("<BI", 1, zlib.crc32(_bytes_of_name(info))), 0
    while at + 4 <= len(info.extra):
        kind, size = struct.unpack_from("<HH", info.extra, at)
        field = info.extra[at + 4 : at + 4 + size]
        if kind == _UNICODE_PATH and field.startswith(opening) and field != opening:
            return field.removeprefix(opening).decode(errors="replace")
        at += 4 + size
    return info.orig_filename if info.flag_bits & _NAMED_IN_UTF8 else None
