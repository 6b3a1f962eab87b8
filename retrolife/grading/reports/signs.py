"""Telling a saved report of `check` or `grade` from any other file.

The signs are what releases have written, so they stay even if a report's words change.
"""

import re
from contextlib import suppress
from io import BytesIO
from zipfile import ZipFile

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
_PAGE = r'<!DOCTYPE html>\n<html lang="\w+"><head><meta charset="utf-8"><title>(Grades|Оценки): '
_SHEET = r'<sheet name="(Grades|Оценки)"'
_LONGEST_INDEX = 1 << 16  # bytes, of a workbook's list of sheets


def is_report(content: bytes) -> bool:
    if content.startswith(b"PK"):
        return _is_workbook(content)
    text = content.decode(errors="replace")
    if not text.startswith("\ufeff"):
        return bool(re.match(_OBJECT, text) or re.match(_PAGE, text))
    return _is_table(text[1:]) or bool(re.search(_TOTAL, text) or re.match(_ONE_FILE, text))


def _is_table(text: str) -> bool:
    """A table of pupils by starts begins as a class list does, but a verdict follows the first name."""
    if text.startswith(_HEADINGS):
        return True
    first_row = text.partition("\r\n")[2].partition("\r\n")[0]
    causes = load("marking")["cause"].values()
    verdicts = {"right", "верно", *(cause.en for cause in causes), *(cause.ru for cause in causes)}
    return text.startswith(("Pupil,", "Ученик;")) and not verdicts.isdisjoint(re.split('[,;"]', first_row))


def _is_workbook(content: bytes) -> bool:
    with suppress(KeyError, *ZIP_ERRORS), ZipFile(BytesIO(content)) as book:
        entry = book.getinfo("xl/workbook.xml")
        if entry.compress_type in SAFE_METHODS:
            with book.open(entry) as index:
                return bool(re.search(_SHEET, index.read(_LONGEST_INDEX).decode(errors="replace")))
    return False
