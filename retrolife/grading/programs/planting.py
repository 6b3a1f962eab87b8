"""Putting our start in place of the one that is written into a program 1."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from retrolife.dialects.source import Source
from retrolife.life.pattern import Pattern

# One cell, in the text around its two numbers, and what parts it from the next.
_CELLS = (
    (r"([\w.]+ *\[ *)(\d+)( *(?:\] *\[|,) *)(\d+)( *\] *:?= *(?:'.'|\".\"|#?\w+))", "; "),
    (r"([\w.]+ *\((?:\w+, *)??[(\[]?)(\d+)( *, *)(\d+)([)\]]??(?:, *(?:\w+|'.'))?\))(?![)\],])", "; "),
    (r"([(\[] *)(\d+)( *, *)(\d+)( *[)\]])", ", "),
)
_ROWS = re.compile(r"""(['"])[.*]+\1(?:\s*,\s*\1[.*]+\1)*""")
_PICTURE = re.compile(r"""(?<=\"\"\"|''')\s*(?:[.*]+\s*)+(?=\"\"\"|''')""")
_MOST_TRIED = 200  # lists of cells in one source

Planter = Callable[[Pattern], Source]


def planters(source: Source, own: Pattern) -> Iterator[Planter]:
    """One for each place in the source that lists `own`, the start that the program was seen to have."""
    code = _without_comments(source)
    for cell, joint in _CELLS:
        for listed in list(re.finditer(rf"{cell}(?:[\s{joint[0]}]+{cell})*", code))[:_MOST_TRIED]:
            pairs = [(int(one[1][:4]), int(one[3][:4])) for one in re.findall(cell, listed[0])]
            for order, cells in ((-1, [(x, y) for y, x in pairs]), (1, pairs)):  # the row usually comes first
                if Pattern.from_cells(cells) == own:
                    yield partial(_as_cells, source, listed, joint, order)
    for listed in [*_ROWS.finditer(code), *_PICTURE.finditer(code)][:_MOST_TRIED]:
        rows = re.findall(r"[.*]+", listed[0])
        cells = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "*"]
        if Pattern.from_cells(cells) == own:
            yield partial(_as_rows, source, listed)


def _without_comments(source: Source) -> str:
    """Blanks take their place."""
    code = [" " if character != "\n" else "\n" for character in source.text]
    for word, start, _ in source.dialect.tokens(source.text):
        code[start : start + len(word)] = source.text[start : start + len(word)]
    return "".join(code)


def _as_cells(source: Source, listed: re.Match[str], joint: str, order: int, start: Pattern) -> Source:
    before, _, between, _, after = listed.groups()[:5]
    margin = source.dialect.first + 1
    pairs = ((x + margin, y + margin)[::order] for x, y in start.cells())
    written = joint.join(f"{before}{one}{between}{other}{after}" for one, other in pairs)
    return _replaced(source, listed, written + "\n" * listed[0].count("\n"))


def _as_rows(source: Source, listed: re.Match[str], start: Pattern) -> Source:
    if listed.re is _ROWS:
        written = ", ".join(f"'{row}'" for row in start.picture())
        return _replaced(source, listed, written + "\n" * listed[0].count("\n"))
    return _replaced(source, listed, re.sub(r"(?s)\S.*\S|\S", "\n".join(start.picture()), listed[0]))


def _replaced(source: Source, listed: re.Match[str], text: str) -> Source:
    return source.with_text(source.text[: listed.start()] + text + source.text[listed.end() :])
