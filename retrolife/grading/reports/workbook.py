"""The grade sheet as an .xlsx file."""

from collections.abc import Sequence
from io import BytesIO
from textwrap import wrap

from xlsxwriter import Workbook  # type: ignore[import-untyped]

from retrolife.grading.reports.tables import sheet_rows
from retrolife.grading.reports.wording import how_scored
from retrolife.grading.scoring import Row
from retrolife.language import Language, Text, in_language

_TITLE = Text("Grades", "Оценки")
_WIDEST, _REMARKS_WIDTH = 32, 80  # characters
_LINE, _TALLEST = 14.5, 409  # points
_A4 = 9


def workbook(rows: Sequence[Row], language: Language) -> bytes:
    """Every word is written as a string, in a cell formatted as text, so 007 and =A1 stay as they are."""
    lines = [
        [field if isinstance(field, int) else in_language(field or "", language) for field in line]
        for line in sheet_rows(rows, "\n")
    ]
    widths = [
        min(max(len(str(field)) for field in column) + 4, _WIDEST) for column in zip(*lines, strict=True)
    ]
    widths[-1] = _REMARKS_WIDTH
    content = BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        sheet = book.add_worksheet(_TITLE(language))
        ruled = {"valign": "top", "text_wrap": True, "bottom": 1, "bottom_color": "#BBBBBB"}
        heading = book.add_format({"bold": True, "bottom": 2, "bg_color": "#E8E8E8"})
        text, number = (
            book.add_format(ruled | {"num_format": "@"}),
            book.add_format(ruled | {"align": "center"}),
        )
        for column, width in enumerate(widths):
            sheet.set_column(column, column, width)
        for place, line in enumerate(lines):
            sheet.set_row(place, min(_LINE * max(map(_depth, line, widths)) + 3, _TALLEST))
            for column, field in enumerate(line):
                if isinstance(field, int):
                    sheet.write_number(place, column, field, number)
                elif field:
                    sheet.write_string(place, column, field, text if place else heading)
                else:  # a score that the teacher types in must be a number
                    sheet.write_blank(place, column, None, number)
        last, note = len(widths) - 1, len(lines) + 1
        small = book.add_format({"italic": True, "text_wrap": True, "valign": "top"})
        sheet.merge_range(note, 0, note, last, "", small)
        sheet.write_string(note, 0, how_scored(rows[0])(language), small)
        sheet.set_row(note, 3 * _LINE)
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, len(rows), last)
        sheet.set_landscape()
        sheet.set_paper(_A4)
        sheet.fit_to_pages(1, 0)
        sheet.repeat_rows(0)
    return content.getvalue()


def _depth(field: int | str, width: int) -> int:
    """In lines. Excel does not fit a row's height to its text when it opens a file."""
    return sum(len(wrap(part, width)) or 1 for part in str(field).split("\n"))
