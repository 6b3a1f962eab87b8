"""A pupil's page in the report of `grade`, with each mistake pictured."""

from collections.abc import Iterator, Sequence

from retrolife.content import prose
from retrolife.grading.excerpts import Excerpts
from retrolife.grading.programs.result import ProgramResult, Trial
from retrolife.grading.reports import abilities, wording
from retrolife.grading.reports.columns import COMMENT
from retrolife.grading.reports.listing import lines_around, whole_source
from retrolife.grading.reports.wording import GRADE, PARTS, SCORE, Finding
from retrolife.grading.scoring import Row
from retrolife.language import Language, Text, printable
from retrolife.life.verdict import brief
from retrolife.marking.run_file import Mark
from retrolife.paper.blocks import (
    Block,
    Code,
    Drawing,
    Entry,
    Heading,
    Pairs,
    Paragraph,
    Strong,
    Table,
    Title,
    Words,
)
from retrolife.paper.figure import FOUND, Figure, listing
from retrolife.paper.figure_html import thumbnail
from retrolife.paper.layout import Field

_WIDEST_START = 24  # mm

_SUGGESTED = Text("Suggested grade", "Предлагаемая оценка")
_START, _VERDICT, _RUN = Text("Start", "Фигура"), Text("Verdict", "Итог"), Text("Run", "Исход игры")


def pupil_page(row: Row, language: Language) -> Iterator[Block]:
    yield Title(printable(row.pupil))
    if row.is_marked:
        results = [(SCORE, f"{row.score} / 100"), (_SUGGESTED, row.grade)]
        yield Pairs([(name, Strong(value)) for name, value in results if value], "div.result")
    else:
        yield Paragraph(prose("reports.page.by_hand"), "p.result")
        yield Pairs([(SCORE, ""), (GRADE, ""), (COMMENT, "")], "div.result.blanks")
    yield from map(Paragraph, wording.notes(row))
    if row.marked:
        yield Heading(PARTS["program"] + ": " + printable(row.program_name))
        yield from _program(row, row.marked, language)
        findings = [*wording.step_findings(row), *wording.trial_findings(row)]
        yield from (Entry(finding.subject, _pictured(finding, row)) for finding in findings)
        if not row.is_marked:
            yield from whole_source(row, {finding.line for finding in findings})
    if row.work.runs:
        yield Heading(PARTS["files"])
        statuses = [(printable(mark.file), "right" if mark.ok else "wrong") for mark in row.work.runs]
        yield _status_list(statuses, language)
        yield from (Entry(finding.subject, _pictured(finding, row)) for finding in wording.file_findings(row))
    if answered := wording.part_cells(row)[-1]:
        yield Heading(PARTS["lessons"])
        yield Paragraph(prose("reports.page.answered", count=answered))


def _status(status: str, language: Language) -> str:
    words = abilities.status_words(status)(language)
    return Strong(words) if status == "wrong" else words


def _status_list(statuses: Sequence[tuple[Words, str]], language: Language) -> Block:
    return Pairs([(name, _status(status, language)) for name, status in statuses], "div.list")


def _program(row: Row, marked: ProgramResult, language: Language) -> Iterator[Block]:
    """What was seen of each ability, and how each start went."""
    named = [(wording.step_title(row, step), seen) for step, seen in marked.abilities.items()]
    yield _status_list(named, language)
    yield from map(Paragraph, wording.of_abilities(row))
    if any(trial.start or trial.mark for trial in marked.trials):
        yield Table([[_START, "", _VERDICT, _RUN], *(_trial_row(trial, language) for trial in marked.trials)])


def _pictured(finding: Finding, row: Row) -> Iterator[Block]:
    yield Paragraph(finding.words)
    if finding.mark:
        yield from _of_mark(finding.mark, finding.excerpts)
    if finding.line and row.source and (lines := lines_around(finding.line, row.source.text)):
        yield Code(lines)
    if finding.figure:
        yield Drawing(finding.figure)


def _trial_row(trial: Trial, language: Language) -> list[Field]:
    run = None
    if trial.mark and trial.mark.outcome:
        run = brief(trial.mark.outcome.ending)
    elif trial.mark:
        run = prose("reports.page.goes_wrong", number=trial.mark.generation)
    shape = (
        thumbnail(trial.pattern, side=min(1.8, _WIDEST_START / trial.pattern.width))
        if trial.pattern
        else None
    )
    return [wording.start_title(trial), shape, _status(trial.status, language), run]


def _of_mark(mark: Mark, excerpts: Excerpts | None) -> Iterator[Block]:
    """The first mistake's picture, and then the others, each with its words."""
    for mistake in mark.mistakes:
        if mistake is not mark.mistakes[0]:
            yield Paragraph(prose("reports.page.also", number=mistake.generation) + mistake.advice)
        if mistake.comparison:
            yield Drawing(mistake.comparison)
            yield Paragraph(prose("reports.page.boxed"), "p.small")
        elif excerpt := (excerpts or {}).get(mistake.generation):
            yield Drawing(Figure(tuple(listing(FOUND, text.split("\n")) for text in excerpt)))
