"""What the CSV and the workbook share, and what a teacher has typed into an earlier workbook."""

import warnings
from io import BytesIO

from retrolife.language import Text

GRADES = Text("Grades", "Оценки")
SOURCE, REMARKS = Text("File marked", "Проверенный файл"), Text("Remarks", "Замечания")
CORRECTED, COMMENT = Text("Corrected score", "Исправленный балл"), Text("Comment", "Комментарий")

_MOST_ROWS, _MOST_COLUMNS = 10_000, 100


def as_number(grade: str) -> int | str:
    """So that a spreadsheet can take the mean of the grades."""
    return int(grade) if grade.isascii() and grade.isdecimal() else grade


def has_corrections(workbook: bytes) -> bool:
    """Whether it holds a corrected score or a comment, or cannot be read and so may."""
    from openpyxl import load_workbook  # type: ignore[import-untyped]  # slow to import

    own = {CORRECTED.en, CORRECTED.ru, COMMENT.en, COMMENT.ru}
    try:
        with warnings.catch_warnings(action="ignore"):
            sheet = load_workbook(BytesIO(workbook), read_only=True).worksheets[0]
            rows = sheet.iter_rows(max_row=_MOST_ROWS, max_col=_MOST_COLUMNS, values_only=True)
            columns = (cells for heading, *cells in zip(*rows, strict=True) if heading in own)
            return any(cell is not None for cells in columns for cell in cells)
    except Exception:  # openpyxl has no error of its own for a damaged book
        return True
