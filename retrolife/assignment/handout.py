"""The programming assignment. Its nine steps are the workshop's, in the workshop's own words."""

from pathlib import Path

from retrolife.assignment.steps import STEPS, Step
from retrolife.content import prose
from retrolife.dialects.dialect import Dialect
from retrolife.language import Language, Text
from retrolife.paper.blocks import Block, Code, Drawing, Entry, Heading, Rich, Section, Title, blocks_of
from retrolife.paper.report import Report

_STEP = Text("Step {number}. {job}", "Шаг {number}. {job}")
_EXAMPLE = Text("Example", "Пример")


def assignment_report(dialect: Dialect, language: Language) -> Report:
    title = prose(f"reports.assignment.title.{dialect.name}")(language)
    blocks: list[Block] = [
        Title(title),
        *blocks_of(prose("reports.assignment.goal")(language)),
        *blocks_of(prose("reports.assignment.how", file=dialect.usual_file)(language)),
        *(_step(number, step, dialect, language) for number, step in enumerate(STEPS, 1)),
    ]
    return Report(language, blocks, title, Path(__file__).with_suffix(".css"))


def _step(number: int, step: Step, dialect: Dialect, language: Language) -> Section:
    example = step.example(dialect)
    blocks: list[Block] = [
        Heading(Rich(_STEP.format(number=number, job=step.job)(language).removesuffix("."))),
        Code([step.heading(dialect)]),
        *blocks_of(step.task(dialect)(language)),
        Entry(_EXAMPLE, [Drawing(example)], "div.whole.example"),
    ]
    return Section(blocks, "section.whole.step.beside" if len(example.panels) == 1 else "section.whole.step")
