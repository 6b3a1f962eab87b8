"""The grades as text, as rows of a sheet, and as JSON objects."""

from collections.abc import Iterator, Sequence

from retrolife.grading.programs.result import Trial
from retrolife.grading.reports import wording
from retrolife.grading.reports.wording import GRADE, PARTS, PUPIL, REMARKS, SCORE
from retrolife.grading.scoring import Row
from retrolife.grading.sorting import QUESTIONS
from retrolife.language import Language, Text, joined, printable
from retrolife.marking.run_file import Mark
from retrolife.paper.layout import Field, paragraph, table

_TOTAL = Text("All right: {right} of {all}.", "Без ошибок: {right} из {all}.")
_TO_LOOK_AT = Text("To be marked by hand (?): {count}.", "Нужно проверить вручную (?): {count}.")
_SOURCE = Text("File marked", "Проверенный файл")


def text_lines(rows: Sequence[Row], language: Language, width: int) -> Iterator[str]:
    """The remarks come first, so that the table is what stays on the screen."""
    for row in rows:
        if remarks := wording.remarks(row):
            yield printable(row.pupil)
            for words in remarks:
                first, *rest = paragraph(words(language), width, "    ")
                yield from ("  - " + first.lstrip(), *rest)
            yield ""
    cells: list[list[Field]] = [
        [printable(row.pupil), *wording.part_cells(row), row.score if row.is_marked else "?", row.grade]
        for row in rows
    ]
    headed: list[list[Field]] = [[PUPIL, *PARTS.values(), SCORE, GRADE], *cells]
    used = [at for at in range(len(headed[0])) if at > len(PARTS) or any(line[at] for line in cells)]
    yield from table(
        [[line[at] or ("-" if line[at] is None else line[at]) for at in used] for line in headed],
        language,
        width,
    )
    yield ""
    yield from paragraph(summary(rows)(language), width)
    yield from paragraph(wording.how_scored(rows[0])(language), width)


def summary(rows: Sequence[Row]) -> Text:
    total = _TOTAL.format(right=sum(row.ok for row in rows), all=len(rows))
    unmarked = sum(not row.is_marked for row in rows)
    return total + " " + _TO_LOOK_AT.format(count=unmarked) if unmarked else total


def sheet_rows(rows: Sequence[Row], between_remarks: str = " ") -> Iterator[list[Field]]:
    yield [PUPIL, SCORE, GRADE, *PARTS.values(), _SOURCE, REMARKS]
    for row in rows:
        grade = int(row.grade) if row.grade and row.grade.isascii() and row.grade.isdecimal() else row.grade
        yield [
            printable(row.pupil),
            row.score if row.is_marked else None,
            grade,
            *wording.part_cells(row),
            printable(row.program_name),
            joined(between_remarks, wording.remarks(row)),
        ]


def as_object(row: Row, language: Language) -> dict[str, object]:
    marked, program = row.marked, None
    if marked:
        program = {
            "file": row.program_name,
            "kind": marked.kind,
            "status": marked.status,
            "steps": [{"step": one.step, "status": one.status, "line": one.line} for one in marked.verdicts],
            "runs": [_trial_object(trial) for trial in marked.trials],
        }
    return {
        "pupil": row.pupil,
        "ok": row.ok,
        "score": row.score,
        "grade": row.grade,
        "marked": row.is_marked,
        "program": program,
        "files": [{"file": mark.file, "ok": mark.ok, **_first_mistake(mark)} for mark in row.work.runs],
        "lessons": {"answered": row.work.answers, "questions": len(QUESTIONS)} if row.work.answers else None,
        "same_as": row.same_as,
        "remarks": [words(language) for words in wording.remarks(row)],
    }


def _trial_object(trial: Trial) -> dict[str, object]:
    return {"start": trial.start, "status": trial.status, "line": trial.line, **_first_mistake(trial.mark)}


def _first_mistake(mark: Mark | None) -> dict[str, object]:
    return {"generation": mark and mark.generation, "cause": mark and mark.cause}
