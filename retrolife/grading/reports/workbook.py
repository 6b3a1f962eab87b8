"""The grades as an .xlsx file, in which the teacher corrects a score and the grade follows."""

from collections.abc import Sequence
from io import BytesIO
from textwrap import wrap
from typing import Any

from xlsxwriter import Workbook  # type: ignore[import-untyped]

from retrolife.content import prose
from retrolife.grading.reports import abilities, wording
from retrolife.grading.reports.columns import COMMENT, CORRECTED, GRADES, REMARKS, SOURCE, as_number
from retrolife.grading.reports.wording import GRADE, PARTS, PUPIL, SCORE
from retrolife.grading.scoring import Row
from retrolife.language import Language, Text, printable
from retrolife.paper.layout import Field, field_text

_GRADE_AT, _CORRECTED_AT = 2, 3  # C and D
_GRADE = '=IF(AND(D{row}="",COUNT(B{row})=0),"",LOOKUP(IF(D{row}="",B{row},D{row}),{least},{grades}))'
_WIDEST, _SIGN_WIDTH, _REMARKS_WIDTH = 32, 3.5, 90  # characters
_LINE, _UPRIGHT_HEADINGS, _TALLEST = 14.5, 112, 409  # points
_A4 = 9

_CELL = {"valign": "top", "text_wrap": True, "border": 1, "border_color": "#BBBBBB"}
_TEXT, _NUMBER = _CELL | {"num_format": "@"}, _CELL | {"align": "center"}
_SHADED, _TO_FILL = {"bg_color": "#E8E8E8"}, {"bg_color": "#FFFBE0"}
_LOOKS = {
    "text": _TEXT,
    "number": _NUMBER,
    "grade": _NUMBER | {"bold": True},
    "corrected": _NUMBER | _TO_FILL,
    "comment": _TEXT | _TO_FILL,
    "heading": _CELL | _SHADED | {"bold": True, "valign": "bottom"},
    "upright": _NUMBER | _SHADED | {"rotation": 90, "text_wrap": False, "valign": "vcenter"},
    "note": {"italic": True, "text_wrap": True, "valign": "top"},
    abilities.SIGNS["right"]: _NUMBER | {"bg_color": "#E2F0D9"},
    abilities.SIGNS["wrong"]: _NUMBER | {"bg_color": "#F8CBAD", "bold": True},
}

Cell = tuple[Field, str]  # with its look


class _Sheet:
    """A table under its headings, to be printed across A4. Words are strings, so 007 and =A1 stay so."""

    def __init__(self, book: Any, name: Text, widths: Sequence[float], language: Language) -> None:
        self.cells, self.widths, self.language = book.add_worksheet(name(language)), widths, language
        self.looks = {look: book.add_format(style) for look, style in _LOOKS.items()}
        self.length = 0
        for column, width in enumerate(widths):
            self.cells.set_column(column, column, width)
        self.cells.freeze_panes(1, 1)
        self.cells.set_landscape()
        self.cells.set_paper(_A4)
        self.cells.set_margins(left=0.4, right=0.4)  # inches
        self.cells.fit_to_pages(1, 0)
        self.cells.repeat_rows(0)

    def add(self, line: Sequence[Cell]) -> None:
        depth = 1
        for column, (field, look) in enumerate(line):
            style = self.looks.get(look, self.looks["number"])
            if isinstance(field, int):
                self.cells.write_number(self.length, column, field, style)
            elif text := field_text(field, self.language, "\n"):
                # XlsxWriter takes a string that ends so for markup.
                self.cells.write_string(self.length, column, text + " " * text.endswith("</r>"), style)
                depth = max(depth, _depth(text, self.widths[column]))
            else:
                self.cells.write_blank(self.length, column, None, style)
        self._end_row(depth)

    def add_note(self, words: Text) -> None:
        text, style = words(self.language), self.looks["note"]
        self.cells.merge_range(self.length, 0, self.length, len(self.widths) - 1, "", style)
        self.cells.write_string(self.length, 0, text, style)
        self._end_row(_depth(text, sum(self.widths)))

    def _end_row(self, depth: int) -> None:
        """A row of one line is left to grow with what is typed. Excel fits no row when it opens a file."""
        if depth > 1:
            self.cells.set_row(self.length, min(_LINE * depth + 3, _TALLEST))
        self.length += 1


def workbook(rows: Sequence[Row], language: Language) -> bytes:
    content = BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        _add_grades(book, rows, language)
        _add_remarks(book, rows, language)
    return content.getvalue()


def _add_grades(book: Any, rows: Sequence[Row], language: Language) -> None:
    steps, scale = abilities.asked_for(rows), sorted(rows[0].scale.grades)
    by_part = zip(PARTS.values(), *map(wording.part_cells, rows), strict=True)
    parts = [column for column in by_part if any(column[1:])]
    widths = [
        *(_width([prose("reports.sheet.scale"), *(row.pupil for row in rows)], language), 9),
        *(_width([GRADE, *(grade for _, grade in scale)], language), 16, _WIDEST),
        *[_SIGN_WIDTH] * len(steps),
        *(_width(column, language) for column in parts),
    ]
    sheet = _Sheet(book, GRADES, widths, language)
    headings: list[Cell] = [(each, "heading") for each in (PUPIL, SCORE, GRADE, CORRECTED, COMMENT)]
    headings += ((abilities.title(step), "upright") for step in steps)
    sheet.add(headings + [(column[0], "heading") for column in parts])
    sheet.cells.set_row(0, _UPRIGHT_HEADINGS if steps else 2 * _LINE + 3)
    first, last = len(rows) + 4, len(rows) + 3 + len(scale)  # the scale's rows, as formulas count them
    ranges = {"least": f"$B${first}:$B${last}", "grades": f"$C${first}:$C${last}"}
    for place, row in enumerate(rows, 1):
        score = row.score if row.grade else None if row.is_marked else "?"
        line: list[Cell] = [(printable(row.pupil), "text"), (score, "number"), (None, "grade")]
        line += [(None, "corrected"), (None, "comment")]
        line += ((sign, sign) for sign in abilities.signs(row, steps))
        sheet.add(line + [(column[place], "text") for column in parts])
        formula, grade = _GRADE.format(row=place + 1, **ranges), as_number(row.grade or "")
        sheet.cells.write_formula(place, _GRADE_AT, formula, sheet.looks["grade"], grade)
    rule = {"validate": "decimal", "criteria": "between", "minimum": 0, "maximum": 100}
    rule["error_message"] = prose("reports.sheet.bad_score")(language)
    sheet.cells.data_validation(1, _CORRECTED_AT, len(rows), _CORRECTED_AT, rule)
    sheet.cells.autofilter(0, 0, len(rows), len(widths) - 1)
    sheet.add([])
    sheet.add(
        [(each, "heading") for each in (prose("reports.sheet.scale"), prose("reports.sheet.least"), GRADE)]
    )
    for least, name in scale:
        sheet.add([(None, "note"), (least, "number"), (as_number(name), "grade")])
    sheet.add([])
    if steps:
        sheet.add_note(abilities.legend())
    sheet.add_note(prose("reports.sheet.how"))
    sheet.add_note(wording.formula(rows[0]))


def _add_remarks(book: Any, rows: Sequence[Row], language: Language) -> None:
    names: list[list[Field]]
    names = [[PUPIL, *(row.pupil for row in rows)], [SOURCE, *(row.program_name for row in rows)]]
    sheet = _Sheet(book, REMARKS, [*(_width(each, language) for each in names), _REMARKS_WIDTH], language)
    sheet.add([(each, "heading") for each in (PUPIL, SOURCE, REMARKS)])
    for row in rows:
        fields: list[Field] = [printable(row.pupil), printable(row.program_name), wording.remarks(row)]
        sheet.add([(field, "text") for field in fields])


def _width(column: Sequence[Field], language: Language) -> int:
    return min(max(len(field_text(field, language)) for field in column) + 4, _WIDEST)


def _depth(text: str, width: float) -> int:
    """How many lines it takes."""
    return sum(len(wrap(part, int(width))) or 1 for part in text.split("\n"))
