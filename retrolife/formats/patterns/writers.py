"""Writing RLE and plaintext, with the name and the comments."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from retrolife.formats.patterns.file import LARGEST_PATTERN_FILE, PatternFile
from retrolife.language import printable
from retrolife.life.pattern import Pattern

_RLE_COLUMNS = 70
_LONGEST_COMMENT = 1000  # Golly would read the rest of a very long line as cells
_JOINER = "\u200d"  # invisible, but a part of emoji and of some scripts
_AUTHOR = "Author: "


def _one_line(words: str) -> str:
    parts = re.sub(r"\s", " ", words).split(_JOINER)
    return _JOINER.join(map(printable, parts)).rstrip()


def _name(file: PatternFile) -> str:
    return _one_line(file.name[:_LONGEST_COMMENT]).strip()


def _comments(file: PatternFile) -> Iterator[str]:
    for comment in map(_one_line, file.comments):
        for start in range(0, len(comment) or 1, _LONGEST_COMMENT):
            yield comment[start : start + _LONGEST_COMMENT]


def _runs(pattern: Pattern) -> Iterator[tuple[int, str]]:
    above = 0
    for y, row in enumerate(pattern.picture("o", "b")):
        if runs := re.findall("b+|o+", row.rstrip("b")):
            yield y - above, "$"
            yield from ((len(run), run[0]) for run in runs)
            above = y


def rle_body(width: int, height: int, runs: Iterable[tuple[int, str]]) -> Iterator[str]:
    """The lines after the comments. A run is a count, which may be 0, and a tag."""
    yield f"x = {width}, y = {height}, rule = B3/S23"
    line = ""
    for count, tag in chain(runs, [(1, "!")]):
        token = f"{count}{tag}" if count > 1 else tag * count
        if len(line) + len(token) > _RLE_COLUMNS:
            yield line
            line = ""
        line += token
    yield line


def rle_text(file: PatternFile) -> str:
    """RLE, its cells in lines of at most 70 columns."""
    lines = [f"#N {_name(file)}"] if _name(file) else []
    for comment in _comments(file):
        is_author = comment.startswith(_AUTHOR)
        lines.append(f"#O {comment.removeprefix(_AUTHOR)}" if is_author else f"#C {comment}".rstrip())
    lines += rle_body(file.pattern.width, file.pattern.height, _runs(file.pattern))
    return "\n".join(lines) + "\n"


def cells_text(file: PatternFile) -> str:
    """Plaintext (.cells)."""
    lines = [f"!Name: {_name(file)}"] if _name(file) else []
    # A reader drops one space after the `!`.
    lines += [f"! {comment}" if comment.startswith(" ") else f"!{comment}" for comment in _comments(file)]
    rows = file.pattern.picture("O", ".")
    if (file.pattern.width + 1) * len(rows) > LARGEST_PATTERN_FILE // 2:  # or it might not be read back
        rows = [row.rstrip(".") or "." for row in rows]
    return "\n".join(lines + rows) + "\n"
