"""A report that is saved among the class's own files replaces only an earlier report."""

import os
import re
import zlib
from collections.abc import Iterable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from retrolife.dos.disk import BACKUP_ENDING, Disk
from retrolife.errors import Refusal
from retrolife.language import Text, printable

_LARGEST = 64 << 20  # bytes
# How each form begins, as every release has written it.
_SIGNS = (
    r'\{"(file|pupil)": ".*", "ok": (true|false),',  # JSON
    r"\ufeff(pupil[,;]file|Pupil,|Ученик;)",  # CSV
    r"\ufeff(?s:.*)\r\n(\d+ of \d+ right|(All right|Верно|Без ошибок): \d+ (of|из) \d+)\.",  # text
    r"\ufeff.*(\r\n.*)?:\s+(right,|wrong\s+at|missing\r|unreadable\r)",  # text about one file
    r"\ufeff.*(\r\n.*)?:\s+(верно,|ошибка\s+в|нет файла\r|не читается\r)",
    r'<!DOCTYPE html>\n<html lang="\w+"><head><meta charset="utf-8"><title>(Grades|Оценки): ',
    r'<\?xml (?s:.*)<sheet name="(Grades|Оценки)"',  # inside a workbook
)

_HANDED_IN = Text(
    "{name}: lies among the work that was handed in, and is no earlier report, so it is left alone. "
    "Choose another name with -o.",
    "{name}: этот файл лежит среди сданных работ, и это не прежний отчёт, поэтому он не тронут. "
    "Укажите в -o другое имя.",
)


def earlier_reports(disk: Disk, output: str, classes: Iterable[str]) -> set[Path]:
    """The reports that `output` and its backups hold. No other file in a class will be replaced."""
    if output == "-":
        return set()
    folder, file = os.path.split(output)
    is_inside = any(_lies_in(disk, output, name) for name in classes)
    reports = set()
    for name in disk.newest_first(folder, f"(?i){re.escape(file)}({BACKUP_ENDING})?"):
        if _is_report(disk, name):
            reports.add(disk.path(name))
        elif is_inside:
            disk.keep_input(name)
    if is_inside and disk.is_input(output):
        raise Refusal(_HANDED_IN, name=printable(output))
    return reports


def _lies_in(disk: Disk, name: str, folder: str) -> bool:
    """As it is spelled, or with links followed."""
    spelled, around = (Path(os.path.abspath(disk.folder / each)) for each in (name, folder))
    return spelled.is_relative_to(around) or disk.path(name).is_relative_to(disk.path(folder))


def _is_report(disk: Disk, name: str) -> bool:
    with suppress(Refusal, BadZipFile, KeyError, RuntimeError, zlib.error):
        content = disk.read(name, _LARGEST)
        if content.startswith(b"PK"):
            with ZipFile(BytesIO(content)) as book, book.open("xl/workbook.xml") as sheets:
                content = sheets.read(_LARGEST)
        text = content.decode(errors="replace")
        return any(re.match(sign, text) for sign in _SIGNS)
    return False
