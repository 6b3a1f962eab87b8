"""Paragraphs, tables and spreadsheets for the teacher's reports."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from textwrap import wrap
from unicodedata import normalize

from retrolife.language import Language, Text, in_language, joined

Field = Text | str | int | list[Text] | None  # a list holds paragraphs

_NARROWEST_COLUMN = 8
# The words that may stand in a number, a date or a time.
_PART_OF_A_VALUE = re.compile(
    r"(?i)[aper]m?|[tzрг]|руб|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
    r"|янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек)\w{0,6}"
)
_TRUTH_VALUES = ("true", "false", "истина", "ложь")


def paragraph(words: str, width: int, lead: str = "") -> list[str]:
    """The words wrapped, with `lead` before the first line and as many spaces before the others."""
    return wrap(words, width, initial_indent=lead, subsequent_indent=" " * len(lead), break_on_hyphens=False)


def table(rows: Sequence[Sequence[Field]], language: Language, width: int, gap: int = 2) -> list[str]:
    """A table's lines, with numbers to the right. If it is too wide, the widest columns fold their text."""
    texts = [[field_text(field, language) for field in row] for row in rows]
    sizes = _column_sizes(list(zip(*texts, strict=True)), width - gap * (len(rows[0]) - 1))
    numeric = [any(isinstance(field, int) for field in column) for column in zip(*rows, strict=True)]
    lines = []
    for row in texts:
        folded = [
            [text] if len(text) <= size else wrap(text, size) for text, size in zip(row, sizes, strict=True)
        ]
        for depth in range(max(map(len, folded))):
            pieces = ("".join(field[depth : depth + 1]) for field in folded)
            padded = (
                piece.rjust(size) if right else piece.ljust(size)
                for piece, size, right in zip(pieces, sizes, numeric, strict=True)
            )
            lines.append((" " * gap).join(padded).rstrip())
    return lines


def _column_sizes(columns: list[tuple[str, ...]], width: int) -> list[int]:
    sizes = [max(map(len, column)) for column in columns]
    longest_words = [max(map(len, re.findall(r"[^ -]*-?", " ".join(column)))) for column in columns]
    for floors in (longest_words, [_NARROWEST_COLUMN] * len(sizes)):  # words are broken last
        while sum(sizes) > width:
            spare = [size - floor for size, floor in zip(sizes, floors, strict=True)]
            if max(spare) <= 0:
                break
            sizes[spare.index(max(spare))] -= 1
    return sizes


def spreadsheet(rows: Iterable[Sequence[Field]], language: Language) -> bytes:
    """CSV for Excel: a BOM, or it takes the text for ANSI; and `;` in Russian, where `,` is decimal."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if language == "ru" else ",")
    for row in rows:
        cells = (field if isinstance(field, int) else _inert(field_text(field, language)) for field in row)
        writer.writerow(cells)
    return text.getvalue().encode("utf-8-sig")


def _inert(text: str) -> str:
    """A spreadsheet would run =A1, drop the zeros of 007 and make a date of 1-2, even in quotes."""
    bare = text.strip()
    is_value = re.search(r"\d", bare) and all(map(_PART_OF_A_VALUE.fullmatch, re.findall(r"[^\W\d]+", bare)))
    is_formula = bare.startswith(("=", "+", "-", "@", "#"))
    return "'" + text if is_formula or is_value or bare.casefold() in _TRUTH_VALUES else text


def field_text(field: Field, language: Language, between_paragraphs: str = " ") -> str:
    if field is None or isinstance(field, int):
        return "" if field is None else str(field)
    words = joined(between_paragraphs, field) if isinstance(field, list) else field
    return normalize("NFC", in_language(words, language))
