"""Telling a saved report of `check` or `grade` from any other file.

The signs are what releases have written, so they stay even if a report's words change.
"""

import re
from contextlib import suppress
from io import BytesIO
from zipfile import ZipFile, ZipInfo

from retrolife.content import load
from retrolife.grading.roster.zips import SAFE_METHODS, ZIP_ERRORS

LARGEST_REPORT = 64 << 20  # bytes

_HEADINGS = (
    "pupil,file,verdict,",
    "pupil;file;verdict;",
    "Ученик;Файл;Итог;",
    "Pupil,Score,Grade,Program,",
    "Ученик;Балл;Оценка;Программа;",
)
_TOTAL = r"\r\n(\d+ of \d+ right|(All right|Верно|Без ошибок): \d+ (of|из) \d+)\."
_ONE_FILE = (
    r".*(\r\n.*)?:\s+(right,|wrong\s+at|верно,|ошибка\s+в|(missing|unreadable|нет файла|не читается)\r)"
)
_OBJECT = r'\{"(file|pupil)": ".*", "ok": (true|false),'
_PAGE = r'<!DOCTYPE html>\n<html lang="\w+"><head><meta charset="utf-8"><title>'
_CLASS_PAGE, _OWN_PAGE = _PAGE + "(Grades|Оценки): ", _PAGE + "(Marked work|Проверенная работа): "
_SHEET = r'<sheet name="(Grades|Оценки)"'
HEAD = 1 << 16  # bytes: they hold a page's title, or a workbook's list of sheets


def is_report(content: bytes) -> bool:
    if content.startswith(b"PK"):
        return _is_packed_report(content)
    text = content.decode(errors="replace")
    if not text.startswith("\ufeff"):
        return bool(re.match(_OBJECT, text) or re.match(_CLASS_PAGE, text) or is_own_page(content))
    return _is_table(text[1:]) or bool(re.search(_TOTAL, text) or re.match(_ONE_FILE, text))


def is_own_page(content: bytes) -> bool:
    """Whether it begins as one pupil's report does."""
    return bool(re.match(_OWN_PAGE, content[:HEAD].decode(errors="replace")))


def _is_table(text: str) -> bool:
    """A table of pupils by starts begins as a class list does, but a verdict follows the first name."""
    if text.startswith(_HEADINGS):
        return True
    first_row = text.partition("\r\n")[2].partition("\r\n")[0]
    causes = load("marking")["cause"].values()
    verdicts = {"right", "верно", *(cause.en for cause in causes), *(cause.ru for cause in causes)}
    return text.startswith(("Pupil,", "Ученик;")) and not verdicts.isdisjoint(re.split('[,;"]', first_row))


def _is_packed_report(content: bytes) -> bool:
    """A workbook, or a zip with nothing in it but pupils' own reports."""
    with suppress(*ZIP_ERRORS), ZipFile(BytesIO(content)) as archive:
        if "xl/workbook.xml" in archive.namelist():
            index = _head(archive, archive.getinfo("xl/workbook.xml"))
            return bool(re.search(_SHEET, index.decode(errors="replace")))
        entries = archive.infolist()
        return bool(entries) and all(is_own_page(_head(archive, entry)) for entry in entries)
    return False


def _head(archive: ZipFile, entry: ZipInfo) -> bytes:
    if entry.compress_type not in SAFE_METHODS:
        return b""
    with archive.open(entry) as file:
        return file.read(HEAD)
