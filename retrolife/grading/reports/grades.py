"""The report of `grade`: the class's table, with remarks or a page for each pupil."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from retrolife.assignment.steps import STEP_NAMES
from retrolife.content import prose
from retrolife.grading.programs.result import Trial
from retrolife.grading.reports import abilities, wording
from retrolife.grading.reports.classmates import Classmates
from retrolife.grading.reports.columns import COMMENT, CORRECTED, GRADES, REMARKS, SOURCE, as_number
from retrolife.grading.reports.pupil_page import pupil_page
from retrolife.grading.reports.wording import GRADE, PARTS, PUPIL, SCORE
from retrolife.grading.scoring import Row
from retrolife.grading.sorting import questions
from retrolife.language import Language, Text, printable
from retrolife.marking.run_file import Mark
from retrolife.paper.blocks import Block, Entry, Items, Only, Paragraph, Reworded, Section, Table, Title
from retrolife.paper.layout import Field
from retrolife.paper.report import Report

_STYLE = Path(__file__).with_suffix(".css")
_REPORT = Text("Marked work", "Проверенная работа")


def grades_report(rows: Sequence[Row], class_name: str, language: Language) -> Report:
    title = f"{GRADES(language)}: {printable(class_name)}"
    return Report(
        language,
        _blocks(rows, title, language),
        title,
        _STYLE,
        _sheet_rows(rows),
        (_as_object(row, language) for row in rows),
        _own_reports(rows, language),
        partial(_workbook, rows, language),
    )


def _own_reports(rows: Sequence[Row], language: Language) -> Iterator[tuple[str, Report]]:
    """To be handed back. Work that may be somebody else's is shown to nobody."""
    classmates = Classmates(row.pupil for row in rows)
    for row in rows:
        pupil = printable(row.pupil)
        blocks: list[Block] = [Title(pupil), Paragraph(prose("reports.page.whose"))]
        page = Section(blocks if row.work.is_in_doubt else pupil_page(row, language))
        own = Reworded(page, partial(classmates.hidden_from, pupil))
        scoring = Paragraph(wording.how_scored(row), "p.small")
        yield pupil, Report(language, [own, scoring], f"{_REPORT(language)}: {pupil}", _STYLE)


def _blocks(rows: Sequence[Row], title: str, language: Language) -> Iterator[Block]:
    """In text the remarks come first, so that the table is what stays on the screen."""
    remarks = ((row.pupil, wording.remarks(row)) for row in rows)
    yield Only("text", (Entry(printable(pupil), [Items(said)]) for pupil, said in remarks if said))
    steps = abilities.asked_for(rows)
    yield Only("page", [Title(title), _overview(rows, steps, is_text=False)])
    yield Only("text", [_overview(rows, steps, is_text=True)])
    if steps:
        yield Paragraph(abilities.numbered(steps) + "\n" + abilities.legend(), "p.small")
    formula = Paragraph(wording.how_scored(rows[0]), "p.small")
    yield Section([Paragraph(wording.summary(rows)), formula], is_tight=True)
    # Likeness between sources is for the teacher, so it is on no pupil's page.
    alike = dict.fromkeys(wording.likeness(row) for row in rows if row.same_as)
    yield Only("page", (Paragraph(pupils, "p.small") for pupils in alike))
    yield Only("page", (Section(pupil_page(row, language), "section.new-page") for row in rows))


def _overview(rows: Sequence[Row], steps: Sequence[str], *, is_text: bool) -> Table:
    """The class's table. A part that nobody handed in has no column, and in text the abilities share one."""
    columns: list[Sequence[Field]] = [[PUPIL, *(printable(row.pupil) for row in rows)]]
    signs = [[str(number) for number in range(1, len(steps) + 1)]]
    signs += (abilities.signs(row, steps) for row in rows)
    if steps:
        columns += [list(map("".join, signs))] if is_text else zip(*signs, strict=True)
    for part, *cells in zip(PARTS.values(), *map(wording.part_cells, rows), strict=True):
        if any(cells):
            columns.append([part, *(cell or "-" for cell in cells)])
    columns.append([SCORE, *(row.score if row.is_marked else "?" for row in rows)])
    columns.append([GRADE, *(row.grade or "-" for row in rows)])
    return Table(list(zip(*columns, strict=True)), "table.class")


def _sheet_rows(rows: Sequence[Row]) -> Iterator[list[Field]]:
    """A column keeps its place from release to release, and whatever was set."""
    titles = map(abilities.title, STEP_NAMES)
    yield [PUPIL, SCORE, GRADE, *PARTS.values(), SOURCE, REMARKS, *titles, CORRECTED, COMMENT]
    for row in rows:
        seen = row.marked.abilities if row.marked else {}
        yield [
            printable(row.pupil),
            row.score if row.is_marked else None,
            as_number(row.grade or ""),
            *wording.part_cells(row),
            printable(row.program_name),
            wording.remarks(row),
            *(abilities.status_words(seen[step]) if step in seen else None for step in STEP_NAMES),
            None,
            None,
        ]


def _workbook(rows: Sequence[Row], language: Language) -> bytes:
    from retrolife.grading.reports.workbook import workbook  # slow to import

    return workbook(rows, language)


def _as_object(row: Row, language: Language) -> dict[str, object]:
    marked, program = row.marked, None
    if marked:
        program = {
            "file": row.program_name,
            "kind": marked.kind,
            "status": marked.status,
            "abilities": marked.abilities,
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
        "lessons": {"answered": row.work.answers, "questions": len(questions())}
        if row.work.answers
        else None,
        "same_as": row.same_as,
        "remarks": [words(language) for words in wording.remarks(row)],
    }


def _trial_object(trial: Trial) -> dict[str, object]:
    return {"start": trial.start, "status": trial.status, "line": trial.line, **_first_mistake(trial.mark)}


def _first_mistake(mark: Mark | None) -> dict[str, object]:
    return {"generation": mark and mark.generation, "cause": mark and mark.cause}
