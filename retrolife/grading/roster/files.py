"""A file that was handed in, and what it is. Only here are files told apart, each of them once."""

import json
import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import BinaryIO, Literal, NamedTuple
from unicodedata import normalize

from retrolife.course.progress import VERSION
from retrolife.dialects.source import LARGEST, SUFFIXES, Source, decode_source
from retrolife.dos.disk import without_backup_ending
from retrolife.errors import Refusal
from retrolife.formats.guessing import described
from retrolife.formats.life_file.reader import NotARun, open_in_rows
from retrolife.grading.reports.signs import HEAD, LARGEST_REPORT, is_own_page, is_report
from retrolife.grading.roster.names import says
from retrolife.language import Text

# A "source" can be run and a "foreign source" cannot. A "run" may turn out to be unreadable.
Kind = Literal["source", "foreign source", "run", "lesson mark", "pattern", "document", "report", "other"]

_BY_NAME: dict[Kind, re.Pattern[str]] = {
    "source": re.compile(rf"(?i)({'|'.join(map(re.escape, SUFFIXES))})(\.txt)?$"),  # Notepad adds the .txt
    "foreign source": re.compile(r"(?i)\.(dpr|lpr|bas|c|cpp)$"),
    "lesson mark": re.compile(r"(^|/)[0-9a-f]{16}/(reset-\d+/)?[^/]+\.json$"),
    "document": re.compile(r"(?i)\.(docx|odt|pages)$"),
}
_ZIPPED_DOCUMENTS = (".docx", ".xlsx", ".pptx", ".odt", ".ods", ".odp", ".pages", ".jar", ".apk", ".whl")
_OTHER_ARCHIVES = {
    "RAR": rb"Rar!\x1a",
    "7z": rb"7z\xbc\xaf",
    "gzip": rb"\x1f\x8b",
    "bzip2": rb"BZh\d1AY",
    "xz": rb"\xfd7zXZ",
    "tar": rb"(?s).{257}ustar",
}
_MAY_BE_A_REPORT = re.compile(r"(?i)\.(txt|html?|xlsx|bak)$")
_LARGEST_MARK = 1 << 16


class LessonMark(NamedTuple):
    pupil: str
    question: tuple[str, str]


@dataclass(eq=False)
class File:
    name: str  # from the name that the teacher gave; inside a zip, class/pupil.zip/life.py
    path: Path  # where its bytes are. Out of a zip, that is a number in the scratch folder
    size: int
    open: Callable[[], BinaryIO]  # may raise a Refusal

    @property
    def base_name(self) -> str:
        return normalize("NFC", os.path.basename(self.name))

    def read(self, most: int) -> bytes:
        with self.open() as file:
            return file.read(most)

    @cached_property
    def kind(self) -> Kind:
        for kind, ending in _BY_NAME.items():
            if ending.search(self.name):
                return kind
        with suppress(Refusal):
            if _MAY_BE_A_REPORT.search(self.name) and is_report(self.read(LARGEST_REPORT)):
                return "report"
        is_called_life = self.base_name.rpartition(".")[2].upper() == "LIFE"
        if self._content is None or (is_called_life and self._content in ("empty", "text", "rows")):
            return "run"
        if self._content == "source":
            return "foreign source"
        return "pattern" if self._content == "pattern" else "other"

    @property
    def is_work(self) -> bool:
        """Whether it is a pupil's work, and no mere paper."""
        return self.kind in ("source", "foreign source", "run", "lesson mark")

    @property
    def is_own_report(self) -> bool:
        """Whether `grade` wrote it, for one pupil."""
        with suppress(Refusal):
            return self.name.endswith(".html") and is_own_page(self.read(HEAD))
        return False

    @property
    def description(self) -> Text:
        """What a file that is no run seems to be."""
        if self.kind == "document":
            return says("document")
        return described("source" if self.kind in ("source", "foreign source") else self._content or "text")

    @cached_property
    def _content(self) -> str | None:
        """What its bytes seem to be. None for a run, and for a file whose marking will say what is amiss."""
        with suppress(Refusal), self.open() as stream:
            try:
                open_in_rows(stream, self.name)
            except NotARun as refusal:
                return refusal.kind
        return None

    def source(self, name: str) -> Source:
        """Its text, under the name that messages are to use. A Refusal if it is too large or no text."""
        return decode_source(re.sub(r"(?i)\.txt$", "", name), self.read(LARGEST + 1))

    def lesson_mark(self) -> LessonMark | None:
        """None if it cannot be read as one."""
        with suppress(Refusal, ValueError, RecursionError):
            match json.loads(self.read(_LARGEST_MARK)):
                case {"version": int(made), "pupil": str(who), "lesson": str(lesson), "question": str(asked)}:
                    return LessonMark(who, (lesson, asked)) if made <= VERSION else None
        return None


def archive_kind(name: str, path: Path) -> str | None:
    """`zip`, another kind of archive, or None. A pipe can be read only once, and is left alone."""
    head = b""
    with suppress(OSError):  # its reader will say why
        if path.is_file():
            with path.open("rb") as file:
                head = file.read(512)
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return None if without_backup_ending(name).lower().endswith(_ZIPPED_DOCUMENTS) else "zip"
    other = next((kind for kind, signature in _OTHER_ARCHIVES.items() if re.match(signature, head)), None)
    return other or ("zip" if name.lower().endswith(".zip") else None)
