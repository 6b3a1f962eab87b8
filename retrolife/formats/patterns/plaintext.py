"""Reading plaintext (.cells) and bare pictures."""

import re
from collections.abc import Iterator
from itertools import dropwhile
from typing import NamedTuple

from retrolife.content import prose
from retrolife.formats.decoding import LIVE_MARKS
from retrolife.formats.patterns.file import PatternFile
from retrolife.formats.patterns.text import (
    LARGEST_PATTERN_SIDE,
    TOO_LARGE,
    Canvas,
    PatternText,
    Remarks,
    require_life,
)
from retrolife.life.board import NARROW, WIDE

MOST_LINES = 64 * LARGEST_PATTERN_SIDE

_BITS = str.maketrans(LIVE_MARKS + ". ", "1" * len(LIVE_MARKS) + "00")
_UNKNOWN = re.compile(f"[^{LIVE_MARKS}. ]")
_LINE = re.compile(r"^([ \t]*+)([^\s!].*|[^\S \t\n].*|!.*)", re.MULTILINE)
_HASH_ROW = re.compile(rf"#(?=.*\.)[#.{LIVE_MARKS}]++")
_HASH_COMMENT = re.compile(rf"#[A-Z][ \t]|#++[ \t]*+(?![{LIVE_MARKS}#. ]*+$)(?:\w|[^\0-\x7f]){{2}}")


class PictureLine(NamedTuple):
    """A line that is not blank."""

    position: int  # of `marks` in the text
    blanks_above: int
    indent: str
    marks: str

    @property
    def is_comment(self) -> bool:
        return self.marks[0] in "!#"


def lines_of(source: PatternText) -> Iterator[PictureLine]:
    end = 0
    for count, found in enumerate(_LINE.finditer(source.text)):
        if count > MOST_LINES:
            raise source.refusal(found.start(2), TOO_LARGE)
        blanks = source.text.count("\n", end, found.start()) - bool(count)
        marks = found[2] if found[2][0] in "!#" else found[2].partition("!")[0]
        yield PictureLine(found.start(2), blanks, found[1], marks.rstrip(" \t"))
        end = found.end()


def row_bits(source: PatternText, rows: list[PictureLine]) -> Iterator[str]:
    """A picture's rows as `0` and `1`. A space is read only where it can mean just one thing."""
    for row in rows:
        if stray := _UNKNOWN.search(row.marks):
            raise source.stray(row.position + stray.start())
    spaced = not any(row.marks[1::2].strip() or " " in row.marks[::2] for row in rows)
    for row in rows:
        if not spaced and " " in row.marks:
            raise source.refusal(row.position + row.marks.index(" "), prose("patterns.picture.space"))
    uneven = next((row for row in rows if row.indent.expandtabs() != rows[0].indent.expandtabs()), None)
    if (
        uneven
        and not spaced
        and {len(row.indent + row.marks) for row in rows} in ({NARROW.columns}, {WIDE.columns})
    ):
        # They are out of a LIFE file.
        return ((row.indent.replace("\t", " ") + row.marks).translate(_BITS) for row in rows)
    # Full rows of one length show where they begin, however they are indented.
    if uneven and not (len({len(row.marks) for row in rows}) == 1 and any("." in row.marks for row in rows)):
        raise source.refusal(uneven.position, prose("patterns.picture.uneven"))
    return (row.marks[:: 1 + spaced].translate(_BITS) for row in rows)


def _with_hashes_as_cells(source: PatternText) -> PatternText:
    """`#` is the live cell in a picture that has no other. Above the picture it may still begin a comment."""
    text = source.text
    if "#" not in text or re.search(rf"(?m)^[ \t]*+(?![#!])[^\n!{LIVE_MARKS}]*+[{LIVE_MARKS}]", text):
        return source
    lines = [line for line in lines_of(source) if line.marks[0] != "!"]
    rows = list(dropwhile(lambda line: _HASH_COMMENT.match(line.marks), lines))
    # Below such a comment, a line of hashes may be its underlining. Only full rows rule that out.
    is_full = len({len(row.marks) for row in rows}) == 1 and any("." in row.marks for row in rows)
    if not rows or (len(rows) < len(lines) and not is_full):
        return source
    top = rows[0].position
    picture = re.sub(r"(?m)^[^!\n]++", lambda cells: cells[0].replace("#", "*"), text[top:])
    return source._replace(text=text[:top] + picture)


def read_plaintext(source: PatternText) -> PatternFile:
    source = _with_hashes_as_cells(source)
    remarks, canvas = Remarks(), Canvas(source)
    for comment in source.marked_lines("!#"):
        if _HASH_ROW.fullmatch(comment[1].rstrip()):  # a row with two kinds of live cell, not a comment
            raise source.stray(comment.start(1))
        if rule := re.match(r"#[rR][ \t]++(\S*/\S*)", comment[1]):
            require_life(source, comment.start(1), rule[1])
        else:
            remarks.add(comment[1])
    rows, ys, y = [], [], 0
    for line in lines_of(source):
        y += line.blanks_above
        if not line.is_comment:
            rows.append(line)
            ys.append(y)
            y += 1
    for row, y, bits in zip(rows, ys, row_bits(source, rows), strict=True):
        canvas.put(0, y, bits, row.position)
    return PatternFile(canvas.placed().pattern, remarks.name, tuple(remarks.comments))
