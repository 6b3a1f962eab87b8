"""Reading a matrix of 0 and 1, as a program prints it or a spreadsheet saves it."""

import re

from retrolife.content import prose
from retrolife.formats.patterns.file import PatternFile
from retrolife.formats.patterns.plaintext import lines_of
from retrolife.formats.patterns.text import Canvas, PatternText, Remarks

_ROW = re.compile(r"[01]++|[01]([ \t]*+[,;][ \t]*+|[ \t]++)[01](?:\1[01])*+[,;]?")
_UNKNOWN = re.compile(r"[^01,; \t]")
_SEPARATORS = str.maketrans("", "", ",; \t")
_SAMPLE_SIZE = 64 * 1024


def is_matrix(text: str) -> bool:
    """Digits also begin RLE. Two spaced columns are Life 1.06, unless that would name a cell twice."""
    lines = (line.partition("!")[0].strip() for line in text[:_SAMPLE_SIZE].split("\n"))
    rows = [line for line in lines if line and not line.startswith("#")]
    if not rows or not _ROW.fullmatch(rows[0]) or re.search("[bo$]", "".join(rows)):
        return False
    if re.fullmatch(r"[01][ \t,]+[01]", rows[0]):
        return all(map(_ROW.fullmatch, rows)) and len(set(rows)) < len(rows)
    return True


def read_matrix(source: PatternText) -> PatternFile:
    remarks, canvas = Remarks(), Canvas(source)
    for comment in source.marked_lines("!#"):
        remarks.add(comment[1])
    width = 0
    for y, row in enumerate(line for line in lines_of(source) if not line.is_comment):
        if stray := _UNKNOWN.search(row.marks):
            raise source.stray(row.position + stray.start())
        bits = row.marks.translate(_SEPARATORS)
        if not _ROW.fullmatch(row.marks) or (y and (row.blanks_above or len(bits) != width)):
            raise source.refusal(row.position, prose("patterns.matrix.uneven"))
        width = len(bits)
        canvas.put(0, y, bits, row.position)
    return PatternFile(canvas.placed().pattern, remarks.name, tuple(remarks.comments))
