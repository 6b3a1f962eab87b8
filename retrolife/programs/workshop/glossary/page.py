"""An entry as lines, and its page."""

import re
from collections.abc import Sequence

from retrolife.content import prose
from retrolife.dos.machine import Machine
from retrolife.language import Language
from retrolife.programs.workshop import pages, task
from retrolife.programs.workshop.figures import Spans
from retrolife.programs.workshop.glossary.entries import Entry
from retrolife.ui import theme

_CONSTANT = re.compile(r"\w+ = \S+")
_GAP = "  "


def entry_lines(name: str, entry: Entry, language: Language, width: int) -> list[Spans]:
    """`name` is the one of its names that was asked about. It stands out in the example."""
    lines: list[Spans] = [[(line, theme.HELP_STRONG)] for line in _heading_lines(entry.headings, width)]
    lines += [[], *task.prose(entry.words(language), width), []]
    lines.append([(prose("glossary.example")(language), theme.HELP_STRONG)])
    sought = re.compile(rf"(\b{name}\b)" if name.isidentifier() else f"({re.escape(name)})")
    for line in entry.example.split("\n"):
        pieces = enumerate(sought.split(_GAP + line))
        lines.append([(piece, theme.HELP_STRONG if at % 2 else theme.HELP_CODE) for at, piece in pieces])
    return lines


def _heading_lines(headings: Sequence[str], width: int) -> list[str]:
    """Constants share lines. A long heading breaks between its parameters or fields."""
    if all(map(_CONSTANT.fullmatch, headings)):
        return _filled([heading + " " for heading in headings], width, "")
    lines = []
    for heading in headings:
        first, *rest = re.split(r"(?<=;) " if "; " in heading else r"(?<=,) ", heading)
        start = re.split(r"(?<=\()", first, maxsplit=1) if len(first) > width else [first]
        lines += _filled([*start, *rest], width, _GAP)
    return lines


def _filled(pieces: Sequence[str], width: int, margin: str) -> list[str]:
    lines = [pieces[0]]
    for piece in pieces[1:]:
        if len(longer := f"{lines[-1]} {piece}") <= width:
            lines[-1] = longer
        else:
            lines.append(margin + piece)
    return lines


def show_entry(pc: Machine, name: str, entry: Entry) -> None:
    title = prose("glossary.title", name=name, origin=entry.origin)
    pages.show_text(pc, title, lambda width: entry_lines(name, entry, pc.language, width))
