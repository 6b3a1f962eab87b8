"""Finding a file's headers, and telling a run from other text that has a number above a picture."""

import re
from collections.abc import Iterator
from io import BytesIO
from itertools import takewhile

from retrolife.dos.disk import HEAD_SIZE
from retrolife.formats.guessing import foreign_format, is_source
from retrolife.formats.life_file.grammar import (
    COLONY,
    LONGEST_LINE,
    LOOKAHEAD,
    USUAL_WORD,
    Header,
    Spelling,
    spelling_in,
)
from retrolife.formats.life_file.source import FileText

WINDOW = 1 << 18
_FIRST_WINDOW = 1 << 11
_SIGNATURE = 48  # bytes of the header's own line that may show another format
_RLE_LINE = re.compile(rb"\n[ \t]*+(?:x ?= ?\d+[ ,]+y|[\dbo$ \t]++!)")
_HEADER_LIKE_A_COMMENT = re.compile(rb"\n++[#!](?!P )[^\n]*+\n++[.*]{40}(?![.*])")


class Headers:
    """The headers of one file, from `first` on."""

    def __init__(self, source: FileText, spelling: Spelling) -> None:
        self._source, self._pattern, self.first = source, spelling.pattern, spelling.first

    def within(self, start: int, stop: int) -> list[Header]:
        """Those whose lines begin in a stretch of the file."""
        start = max(start, self.first.offset)
        data = _from_line_end(self._source, start, stop + LOOKAHEAD)
        matches = self._pattern.finditer(data)
        found = (Header(start + each.start(), int(each[1] or each[2])) for each in matches)
        return list(takewhile(lambda header: header.offset < stop, found))

    def onward(self, start: int) -> Iterator[Header]:
        """Those at or after an offset. The reads begin small, for a caller who wants only one."""
        size = _FIRST_WINDOW
        while start < self._source.size:
            yield from self.within(start, start + size)
            start, size = start + size, min(2 * size, WINDOW)

    def backward(self, stop: int) -> Iterator[Header]:
        """Those before an offset, the nearest first."""
        size = _FIRST_WINDOW
        while stop > 0:
            yield from reversed(self.within(stop - size, stop))
            stop, size = stop - size, min(2 * size, WINDOW)


def find_headers(source: FileText) -> Headers | None:
    """A run's headers, or None if the file does not begin as a run does."""
    head = _from_line_end(source, 0, HEAD_SIZE)
    spelling = spelling_in(head)
    return Headers(source, spelling) if spelling and _is_run(source, head, spelling) else None


def holds_run(source: FileText) -> bool:
    return find_headers(source) is not None


def looks_like_run(head: bytes) -> bool:
    return holds_run(FileText(BytesIO(head), ""))


def _from_line_end(source: FileText, start: int, stop: int) -> bytes:
    """A stretch with the character before it, so that a match begins at its own line's offset."""
    return source.scan(start - 1, stop) if start else b"\n" + source.scan(0, stop)


def _is_run(source: FileText, head: bytes, spelling: Spelling) -> bool:
    """False for a pattern with a number in its comments, and for a program or prose with a picture in it."""
    offset, number = spelling.first
    title, line = head[:offset], head[offset + 1 :].partition(b"\n")[0]
    if _RLE_LINE.search(title + b"\n" + line) or foreign_format(source.head[: (offset & ~3) + _SIGNATURE]):
        return False
    if line.lstrip().startswith((b"#", b"!")):
        return number == 0 and bool(_HEADER_LIKE_A_COMMENT.match(head))
    is_plain = number == 0 or USUAL_WORD.match(line)
    if not (is_plain or COLONY.search(head)):
        return False
    if not title.strip() and (is_plain or spelling.counts_up):
        return True
    ends = source.lines(0, offset + len(line)), source.lines(source.size - LONGEST_LINE, source.size)
    return not any(is_source("\n".join(end)) for end in ends)
