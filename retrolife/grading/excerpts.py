"""The lines of a LIFE file around a mistake, for one that has no cells to compare."""

from collections.abc import Sequence

from retrolife.formats.life_file.reader import written_lines
from retrolife.language import printable
from retrolife.marking.run_file import Mark

Excerpts = dict[int, list[str]]  # by a mistake's generation: the one before it, and itself if it is there

LARGEST_RUN = 2 << 20  # bytes; the five starts need under 100 KB each

_MOST_LINES, _LONGEST_LINE = 23, 84


def excerpts_of(mark: Mark, content: bytes) -> Excerpts:
    wanted = [mistake.generation for mistake in mark.mistakes if not mistake.comparison]
    generations = written_lines(content, max(wanted) + 1) if wanted else []
    return {number: list(map(_cut, generations[max(number - 1, 0) : number + 1])) for number in wanted}


def _cut(lines: Sequence[str]) -> str:
    shown = [line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + "…" for line in lines]
    if len(shown) > _MOST_LINES:
        shown[_MOST_LINES:] = ["…"]
    return "\n".join(map(printable, shown))
