"""The teacher's list of the class, and the pupils in it whom a name may mean."""

import csv
import re
import warnings
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from io import BytesIO, StringIO
from itertools import permutations
from zipfile import ZipFile

from retrolife.dos.disk import Disk
from retrolife.dos.pupil import tidied
from retrolife.errors import Refusal
from retrolife.formats.decoding import decode, plain_lines
from retrolife.formats.guessing import described, foreign_format
from retrolife.grading.roster.names import (
    CLASS_NAME,
    COPY_NUMBER,
    folded,
    free_name,
    is_common,
    is_nobodys,
    says,
    vocabulary,
    words,
)
from retrolife.language import printable

_MOST_PUPILS, _MOST_COLUMNS, _MOST_WORDS = 2000, 50, 8
_LARGEST, _LARGEST_UNPACKED = 2 << 20, 8 << 20
_NUMBERING = re.compile(r"^\d+(?:[.)]\s*|\s+)(?=[^\W\d_]\S)")
_NAME = re.compile(r"[^\W\d_](?:[^\W\d_]|[ .,'’()-])+")
_LOGIN, _TWO_WORDS = re.compile(r".*[^\W\d_].*"), re.compile(r"\S+ .*")
_VERSION = re.compile(r"(?<![^\W_])v\d+")
_PATRONYMIC = re.compile(r"\w+(вич|вна|чна)")

Table = list[list[str]]


class ClassList:
    def __init__(self, names: Sequence[str] = ()) -> None:
        self.matches = cache(self._matches)
        taken: dict[str, int] = {}
        self.pupils = {free_name(name, taken): _plain_words(name) for name in names}
        self._by_word: dict[str, list[str]] = defaultdict(list)
        self._by_spelling: dict[str, list[str]] = defaultdict(list)  # in any order, with no spaces
        for pupil, own in self.pupils.items():
            for word in set(own):
                self._by_word[word].append(pupil)
            for spelling in {
                "".join(order) for order in (own, *permutations(own[:3]), *permutations(own[:2]))
            }:
                self._by_spelling[spelling].append(pupil)

    def _matches(self, title: str) -> list[str]:
        """The pupils whose whole name it is, or else those of whose name it is a part."""
        bare = _plain_words(_VERSION.sub("", CLASS_NAME.sub("", title)))
        given = [word for word in bare if word in self._by_word or not is_common(word)]
        for spelled in ("".join(_plain_words(title)), "".join(given)):
            if pupils := self._by_spelling.get(spelled):
                return [each for each in pupils if len("".join(self.pupils[each])) == len(spelled)] or pupils
        known = (word for word in given if len(word) > 1 and word.isalpha() and not is_common(word))
        fewest = min((self._by_word[word] for word in known if word in self._by_word), key=len, default=[])
        return [pupil for pupil in fewest if _fits(given, self.pupils[pupil])]


def _plain_words(name: str) -> list[str]:
    return [folded(word) for word in words(COPY_NUMBER.sub("", name))]


def _fits(given: list[str], own: list[str]) -> bool:
    """Whether each given word is one of the pupil's own, or an initial of one, or the other way round."""
    spare = [word for word in own if word not in given]
    if vocabulary("pupil").intersection(own) and any(map(str.isdecimal, set(given) ^ set(own))):
        return False  # pupil-7 is not pupil-1
    for word in given:
        if word in own or (word.isdecimal() and not any(map(str.isdecimal, spare))):
            continue
        if paired := [each for each in spare if each == word[0] or each[0] == word]:
            spare.remove(paired[0])
        elif spare or not (len(word) == 1 or _PATRONYMIC.fullmatch(word)) or len(own) != 2:
            return False
    return True


def read_class_list(disk: Disk, name: str) -> ClassList:
    """From text, CSV or XLSX. A Refusal names the cause if it is no list of names."""
    content, shown = disk.read(name, _LARGEST + 1), printable(name)
    if len(content) > _LARGEST:
        raise Refusal(says("list_too_large", name=shown, most=_MOST_PUPILS))
    if content.startswith(b"PK\x03\x04"):
        table = _sheet(content, shown)
    elif kind := foreign_format(content):
        raise Refusal(says("not_a_list", name=shown, kind=described(kind)))
    else:
        table = _lines(plain_lines(decode(content)), shown)
    if len(table) > _MOST_PUPILS:
        raise Refusal(says("list_too_large", name=shown, most=_MOST_PUPILS))
    names = _names([[tidied(cell) for cell in row[:_MOST_COLUMNS]] for row in table])
    if not names:
        raise Refusal(says("no_names", name=shown))
    if odd := [each for each in names if not 0 < len(words(each)) <= _MOST_WORDS]:
        raise Refusal(says("not_a_name", name=shown, line=odd[0][:60]))
    return ClassList(names)


def _sheet(content: bytes, shown: str) -> Table:
    """The rows of the sheet that was open when the book was saved."""
    from openpyxl import load_workbook  # type: ignore[import-untyped]  # slow to import

    try:
        with ZipFile(BytesIO(content)) as book, warnings.catch_warnings(action="ignore"):
            if sum(info.file_size for info in book.infolist()) <= _LARGEST_UNPACKED:
                sheet = load_workbook(BytesIO(content), read_only=True, data_only=True).active
                rows = sheet.iter_rows(max_row=10 * _MOST_PUPILS, max_col=_MOST_COLUMNS, values_only=True)
                return [[str(cell or "") for cell in row] for row in rows if any(row)]
    except Exception:  # openpyxl has no error of its own for a damaged book
        raise Refusal(says("not_a_sheet", name=shown)) from None
    raise Refusal(says("list_too_large", name=shown, most=_MOST_PUPILS))


def _lines(text: str, shown: str) -> Table:
    delimiter = max("\t;,", key=lambda mark: sum(mark in line for line in text.split("\n")))
    try:
        rows = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
        return [row for row in rows if "".join(row).strip()]
    except csv.Error:
        raise Refusal(says("bad_csv", name=shown, line=rows.line_num)) from None


def _names(table: Table) -> list[str]:
    """The columns that a heading calls names. With no heading, those that look so."""
    table = [row + [""] * (_MOST_COLUMNS - len(row)) for row in table]
    cells = [list(column) for column in zip(*table, strict=True)]
    for place, row in enumerate(table[:10]):  # a title may stand above the heading
        if columns := [at for at, cell in enumerate(row) if _is_heading(cell, cells[at])]:
            table = [each for each in table[place + 1 :] if each != row]
            break
    else:
        columns = _name_columns(table)
    names = (_NUMBERING.sub("", " ".join(row[at] for at in columns).strip()) for row in table)
    return [tidied(name) for name in names if name and not _is_title(name)]


def _is_heading(cell: str, column: list[str]) -> bool:
    """Whether it heads a column of names. A word such as "pupil" that comes again in its column does not."""
    plain = set(_plain_words(cell))
    if not plain & vocabulary("heading") or not plain <= vocabulary("heading", "filler"):
        return False
    roles = vocabulary("pupil", "role")
    return not plain <= roles or sum(folded(each) in roles for each in column) < 2


def _is_title(name: str) -> bool:
    """Whether a line says what the list is: `8А класс`, `Всего: 25`."""
    first = set(_plain_words(name)[:1])
    return bool(first & vocabulary("title") or (CLASS_NAME.search(name) and is_nobodys(name)))


def _name_columns(table: Table) -> list[int]:
    """The first column of names; if those are single words, the next too; and then one of patronymics."""

    def mostly(form: re.Pattern[str], at: int) -> bool:
        return at < _MOST_COLUMNS and 2 * sum(bool(form.fullmatch(row[at])) for row in table) > len(table)

    first = next((at for form in (_NAME, _LOGIN) for at in range(_MOST_COLUMNS) if mostly(form, at)), 0)
    if mostly(_TWO_WORDS, first) or not mostly(_NAME, first + 1):
        return [first]
    return [first, first + 1, first + 2] if mostly(_PATRONYMIC, first + 2) else [first, first + 1]
