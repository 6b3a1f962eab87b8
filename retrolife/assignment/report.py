"""Verdicts as plain text, with their boards drawn, and as JSON."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from retrolife.assignment.own_steps import own_steps
from retrolife.assignment.steps import STEP_NAMES
from retrolife.assignment.verdict import SOURCE, Verdict
from retrolife.content import prose
from retrolife.dialects.source import Source
from retrolife.language import Language, Text, printable
from retrolife.paper.figure_text import figure_lines
from retrolife.paper.layout import paragraph

_INDENT = " " * 6
_OUTPUT_LINES = 3
_FILE = Text("the file", "файл")
_PRINTED = Text("It printed:", "Программа вывела:")


def as_json(verdict: Verdict, language: Language) -> dict[str, object]:
    return {
        "step": verdict.step,
        "status": verdict.status,
        "line": verdict.line,
        "message": verdict.explanation(language),
        "compiler": verdict.compiler,
    }


def verdict_lines(verdict: Verdict, source: Source, language: Language, width: int) -> Iterator[str]:
    number, title = "", _FILE(language)
    if verdict.step != SOURCE:
        number = str(STEP_NAMES.index(verdict.step) + 1)
        title = own_steps(source)[verdict.step].title(source.dialect)
    status = prose(f"results.workshop.status.{verdict.status}")
    heading = f"{number:>2}  {title:<11} {status(language):<8} "
    if verdict.status == "right":
        yield heading.rstrip()
        return
    if verdict.status != "wrong":
        yield from paragraph(verdict.message(language), width, heading)
        return
    yield (heading + (f"{printable(source.name)}:{verdict.line}" if verdict.line else "")).rstrip()
    room = width - len(_INDENT)
    said = filter(None, [verdict.message, verdict.cause])
    blocks = [[line for words in said for line in wrap(words(language), room)]]
    if verdict.is_error and verdict.line:
        text = source.text.split("\n")[verdict.line - 1]
        blocks.append([f"{verdict.line} | {printable(text.strip().expandtabs())}"[:room]])
    if verdict.example:
        blocks.append(figure_lines(verdict.example, language, room))
    if printed := verdict.output.strip("\n").splitlines()[-_OUTPUT_LINES:]:
        blocks.append([_PRINTED(language), *(f"  {printable(line)}"[:room] for line in printed)])
    for block in blocks:
        yield ""
        yield from ((_INDENT + line).rstrip() for line in block)
    yield ""


def summary_lines(verdicts: Sequence[Verdict], source: Source, language: Language, width: int) -> list[str]:
    count = sum(verdict.status == "right" for verdict in verdicts)
    words = prose("results.workshop.some_right", count=count)
    if count == len(STEP_NAMES):
        words = prose("results.workshop.all_right")
    for verdict in verdicts:
        if verdict.status in ("wrong", "missing") and (step := own_steps(source).get(verdict.step)):
            words += prose("results.workshop.next", title=step.title(source.dialect), job=step.job)
            break
    lines = ["", *wrap(words(language), width)]
    if any(verdict.compiler == "fpc" for verdict in verdicts):
        lines += wrap(prose("results.workshop.by_fpc")(language), width)
    return lines
