"""A pupil's source on their page, with its lines numbered."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from retrolife.content import prose
from retrolife.dialects.source import decode_source
from retrolife.errors import Refusal
from retrolife.grading.roster.names import stem
from retrolife.grading.scoring import Row
from retrolife.language import printable
from retrolife.paper.blocks import Block, Code, Heading, Paragraph, Section, Strong

_LINES_AROUND = 2
_MOST_LINES, _LONGEST_LINE, _MOST_MODULES = 1000, 300, 5


def lines_around(line: int, source: str) -> list[str]:
    lines = enumerate(source.rstrip().split("\n"), 1)
    return [_numbered(at, text, at == line) for at, text in lines if abs(at - line) <= _LINES_AROUND]


def whole_source(row: Row, flagged: Collection[int | None]) -> Iterator[Block]:
    """The program, and then the pupil's own modules that it uses."""
    program = row.work.programs[row.program_name]
    yield from _listing(row.program_name, program.source.text, flagged)
    used = {name.lower() for name in program.source.dialect.imports(program.source.text)}
    for name in [name for name in program.companions if stem(name).lower() in used][:_MOST_MODULES]:
        with suppress(Refusal):  # it is data, not a source
            yield from _listing(name, decode_source(name, program.companions[name]).text, ())


def _listing(name: str, source: str, flagged: Collection[int | None]) -> Iterator[Block]:
    lines = source.rstrip().split("\n")
    yield Heading(prose("reports.page.source", name=printable(name)))
    shown = [_numbered(at, text, at in flagged) for at, text in enumerate(lines[:_MOST_LINES], 1)]
    yield Section([Code(shown)], "div.source")
    if len(lines) > _MOST_LINES:
        yield Paragraph(prose("reports.page.cut", shown=_MOST_LINES, all=len(lines)), "p.small")


def _numbered(number: int, text: str, is_flagged: bool) -> str:
    text = text.expandtabs(4)
    shown = f"{number:3} {printable(text[:_LONGEST_LINE])}" + "…" * (len(text) > _LONGEST_LINE)
    return Strong(shown) if is_flagged else shown
