"""Writing RLE and plaintext, with the name and the comments."""

import re
from collections.abc import Iterator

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


def _counted(count: int, tag: str) -> str:
    return f"{count}{tag}" if count > 1 else tag


def _tokens(pattern: Pattern) -> Iterator[str]:
    above = 0
    for y, row in enumerate(pattern.picture("o", "b")):
        if runs := re.findall("b+|o+", row.rstrip("b")):
            if y:
                yield _counted(y - above, "$")
            yield from (_counted(len(run), run[0]) for run in runs)
            above = y
    yield "!"


def rle_text(file: PatternFile) -> str:
    """RLE, its cells in lines of at most 70 columns."""
    lines = [f"#N {_name(file)}"] if _name(file) else []
    for comment in _comments(file):
        is_author = comment.startswith(_AUTHOR)
        lines.append(f"#O {comment.removeprefix(_AUTHOR)}" if is_author else f"#C {comment}".rstrip())
    lines.append(f"x = {file.pattern.width}, y = {file.pattern.height}, rule = B3/S23")
    lines += re.findall(rf".{{0,{_RLE_COLUMNS - 1}}}\D", "".join(_tokens(file.pattern)))
    return "\n".join(lines) + "\n"


def cells_text(file: PatternFile) -> str:
    """Plaintext (.cells)."""
    lines = [f"!Name: {_name(file)}"] if _name(file) else []
    # A reader drops one space after the `!`.
    lines += ["!" + " " * comment.startswith(" ") + comment for comment in _comments(file)]
    rows = file.pattern.picture("O", ".")
    if (file.pattern.width + 1) * len(rows) > LARGEST_PATTERN_FILE // 2:  # or it might not be read back
        rows = [row.rstrip(".") or "." for row in rows]
    return "\n".join(lines + rows) + "\n"
