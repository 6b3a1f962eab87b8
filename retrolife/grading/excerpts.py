"""The lines of a LIFE file around a mistake, for one that has no cells to compare."""

import re

from retrolife.formats.decoding import decode
from retrolife.language import printable
from retrolife.marking.run_file import Mark

Excerpts = dict[int, list[str]]  # by a mistake's generation: the one before it, and itself if it is there

LARGEST_RUN = 2 << 20  # bytes; the five starts need under 100 KB each

_MOST_LINES, _LONGEST_LINE = 23, 84


def excerpts_of(mark: Mark, content: bytes) -> Excerpts:
    wanted = [mistake.generation for mistake in mark.mistakes if not mistake.comparison]
    generations = re.split(r"\n(?=[^\n\d]*\d)", decode(content).strip("\n")) if wanted and content else []
    return {number: list(map(_cut, generations[max(number - 1, 0) : number + 1])) for number in wanted}


def _cut(generation: str) -> str:
    lines = generation.split("\n")
    shown = [*lines[:_MOST_LINES], *["…"] * (len(lines) > _MOST_LINES)]
    return "\n".join(printable(line[:_LONGEST_LINE]) + "…" * (len(line) > _LONGEST_LINE) for line in shown)
