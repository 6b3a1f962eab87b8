"""A table as an .xlsx file."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from textwrap import wrap

from xlsxwriter import Workbook  # type: ignore[import-untyped]

from retrolife.language import Language
from retrolife.paper.layout import Field, field_text

_WIDEST, _LAST_WIDTH = 32, 80  # characters; the last column is for sentences
_LINE, _TALLEST = 14.5, 409  # points
_A4 = 9


def workbook(name: str, rows: Iterable[Sequence[Field]], note: str, language: Language) -> bytes:
    """A file of one sheet, with `note` under the table.

    Every word is written as a string, in a cell formatted as text, so 007 and =A1 stay as they are.
    """
    lines = [
        [field if isinstance(field, int) else field_text(field, language, "\n") for field in line]
        for line in rows
    ]
    widths = [
        min(max(len(str(field)) for field in column) + 4, _WIDEST) for column in zip(*lines, strict=True)
    ]
    widths[-1] = _LAST_WIDTH
    content = BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        sheet = book.add_worksheet(name)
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
                else:  # a number that is typed in must stay a number
                    sheet.write_blank(place, column, None, number)
        last, foot = len(widths) - 1, len(lines) + 1
        small = book.add_format({"italic": True, "text_wrap": True, "valign": "top"})
        sheet.merge_range(foot, 0, foot, last, "", small)
        sheet.write_string(foot, 0, note, small)
        sheet.set_row(foot, 3 * _LINE)
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, len(lines) - 1, last)
        sheet.set_landscape()
        sheet.set_paper(_A4)
        sheet.fit_to_pages(1, 0)
        sheet.repeat_rows(0)
    return content.getvalue()


def _depth(field: int | str, width: int) -> int:
    """How many lines a field takes. Excel does not fit a row's height to its text when it opens a file."""
    return sum(len(wrap(part, width)) or 1 for part in str(field).split("\n"))
