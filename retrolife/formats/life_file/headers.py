"""The grammar of a LIFE file: a header is a line with a word and a number that has rows under it.

The first generations show which number counts them, how far above the rows it stands, and how it is worded.
A line worded so is a header even with no rows. Any other line is a title, a note or a closing message.
It is all matched in bytes, so it is the same in every encoding.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from io import BytesIO
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from retrolife.dos.disk import HEAD_SIZE
from retrolife.formats.decoding import LIVE_MARKS
from retrolife.formats.guessing import foreign_format, is_source
from retrolife.formats.life_file.source import ENCODINGS, FileText

WINDOW = 1 << 18
_FIRST_WINDOW = 1 << 11
_LONGEST_LINE = 400
_LOOKAHEAD = 5 * _LONGEST_LINE  # from a header to the start of its rows
_SIGNATURE = 48  # bytes of the header's own line that may show another format
_SAMPLE = 24  # numbered lines

_LIVE = re.escape(b"".join(map(LIVE_MARKS.encode, ENCODINGS)))
_CELL = rb"[. \t%b]" % _LIVE
# Twelve cells, near the start if the row has a slip; or a short line of cells that is not an ellipsis.
_DOTTED_ROW = rb"(?=[ \t%b]{0,256}+\.)[ \t]*+(?:%b{12}|\..{0,40}?\.{12}|(?!\.{3}\n)%b{2,}+\n)" % (
    _LIVE,
    _CELL,
    _CELL,
)
_DOTLESS_ROW = rb"[ \t]*+[%b][ %b]*+\n" % (_LIVE, _LIVE)
_NEXT_LINE = rb"\n{1,16}+(?=[^\n]{0,%d}+\n)" % _LONGEST_LINE
_COLONY = re.compile(rb"\n(?=[^\n]*?[%b])(?:%b|  %b)" % (_LIVE, _DOTTED_ROW, _DOTLESS_ROW))
# A digit among dots is a slip in a row.
_NOT_A_ROW = rb"(?![ \t*]*+\.(?:[.* ]{11}|[.* ]*+\d))"
_RUSSIAN_WORDS = [word.encode(each) for word in ("поколение", "Поколение", "ПОКОЛЕНИЕ") for each in ENCODINGS]
_USUAL_WORD = re.compile(
    rb"[-=* \t]*+(?:(?i:generation|gen|pokoleni[jy]?e)(?![a-z])|%b)" % b"|".join(_RUSSIAN_WORDS)
)
_RLE_LINE = re.compile(rb"\n[ \t]*+(?:x ?= ?\d+[ ,]+y|[\dbo$ \t]++!)")
_HEADER_ALONE = re.compile(rb"\n++([^\n]++)\n[\n .*]*+")
_HEADER_LIKE_A_COMMENT = re.compile(rb"\n++[#!](?!P )[^\n]*+\n++[.*]{40}(?![.*])")


class Header(NamedTuple):
    offset: int
    number: int


class _Place(NamedTuple):
    """Where the number of each generation may stand."""

    is_dotted: bool  # whether the rows below it have dots
    lines_between: int
    numbers_before: int  # in its line


class _Number(NamedTuple):
    wording: bytes  # all that stands before it in its line
    value: int


class Headers:
    """The headers of one file, from `first` on."""

    def __init__(self, source: FileText, pattern: re.Pattern[bytes], first: Header) -> None:
        self._source, self._pattern, self.first = source, pattern, first

    def within(self, start: int, stop: int) -> list[Header]:
        """Those whose lines begin in a stretch of the file."""
        start = max(start, self.first.offset)
        data = _from_line_end(self._source, start, stop + _LOOKAHEAD)
        found = (
            Header(start + each.start(), int(each[1] or each[2])) for each in self._pattern.finditer(data)
        )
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
    sample = _numbers_above_rows(head)
    if not sample:
        return None
    place, numbers = max(sample.items(), key=lambda each: _likelihood(*each))
    wording = _wording(numbers)
    pattern = _header_pattern(place, wording, numbers)
    found = [Header(each.start(), int(each[1] or each[2])) for each in islice(pattern.finditer(head), 2)]
    if len(found) == 2 and found[1].number != found[0].number + 1:
        line = head[found[0].offset + 1 : found[1].offset]
        if not (re.match(wording, line) or _USUAL_WORD.match(line)):
            del found[0]  # a title, with a picture or a line of dots under it
    if found and _is_run(source, head, found[0], numbers):
        return Headers(source, pattern, found[0])
    return None


def holds_run(source: FileText) -> bool:
    return find_headers(source) is not None


def looks_like_run(head: bytes) -> bool:
    return holds_run(FileText(BytesIO(head), ""))


def _from_line_end(source: FileText, start: int, stop: int) -> bytes:
    """A stretch with the character before it, so that a match begins at its own line's offset."""
    return source.scan(start - 1, stop) if start else b"\n" + source.scan(0, stop)


def _numbers_above_rows(head: bytes) -> dict[_Place, list[_Number]]:
    """The numbers in the three lines above each early block of rows; in those with the usual word, if any."""
    lines = []
    for row in (_DOTTED_ROW, _DOTLESS_ROW):
        above = rb"\n%b([^\n\d]*+\d[^\n]*+)(?=((?:\n++(?!%b)[^\n]++){0,2})\n++%b)" % (_NOT_A_ROW, row, row)
        for found in islice(re.finditer(above, head + b"\n"), _SAMPLE):
            lines.append((found[1], row is _DOTTED_ROW, len(re.findall(rb"\n+", found[2]))))
    usual = [each for each in lines if _USUAL_WORD.match(each[0])]
    if (cut := _HEADER_ALONE.fullmatch(head)) and _USUAL_WORD.match(cut[1]):
        usual.append((cut[1], False, 0))
    sample = defaultdict(list)
    for line, is_dotted, between in usual or lines:
        for before, digits in enumerate(re.finditer(rb"\d{1,18}", line[:_LONGEST_LINE])):
            sample[_Place(is_dotted, between, before)].append(_Number(line[: digits.start()], int(digits[0])))
    return sample


def _counts_up(numbers: list[_Number]) -> bool:
    steps = sum(following.value == number.value + 1 for number, following in pairwise(numbers))
    return 2 * steps >= len(numbers)


def _likelihood(place: _Place, numbers: list[_Number]) -> tuple[int, ...]:
    """A key by which the numbers of the generations come out highest."""
    return _counts_up(numbers), len(numbers), numbers[0].value == 0, place.is_dotted, -place.lines_between


def _wording(numbers: list[_Number]) -> bytes:
    """A regular expression for what most often stands before the number."""
    words = (number.wording.lstrip().rstrip(b"- \t") for number in reversed(numbers))
    commonest = Counter(tuple(re.split(rb"\d+", each)) for each in words).most_common(1)[0][0]
    return rb"[ \t]*+" + rb"\d++".join(map(re.escape, commonest))


def _header_pattern(place: _Place, wording: bytes, numbers: list[_Number]) -> re.Pattern[bytes]:
    """It begins at the line end above a header. One of its two groups is the number."""
    is_hyphen = any(before.endswith(b"-") and value == 0 for before, value in numbers)  # "Step-0", "Step-1"
    number = rb"(%b\d{1,18}+)(?!\d)" % (b"" if is_hyphen else b"-?")
    # With more words and no rows, it would be a closing message: "Поколение 11 повторяет 9".
    worded = rb"%b[- \t]*?%b(?=[-=*:. \t]*+\n)" % (wording, number)
    any_words = rb"%b(?=[^\n\d]*+\d)(?:[^\n\d]*+\d++){%d}[^\n\d]*?" % (_NOT_A_ROW, place.numbers_before)
    between = rb"(?:%b(?!%b)[^\n]++){%d}" % (_NEXT_LINE, _DOTTED_ROW, place.lines_between)
    above_rows = rb"%b%b(?=[^\n]*+%b\n{1,16}+%b)" % (any_words, number, between, _DOTTED_ROW)
    return re.compile(
        rb"\n(?!\.[.*]{11}|\n)(?=[^\n]{0,%d}+\n)(?:%b|%b)" % (_LONGEST_LINE, worded, above_rows)
    )


def _is_run(source: FileText, head: bytes, first: Header, numbers: list[_Number]) -> bool:
    """False for a pattern with a number in its comments, and for a program or prose with a picture in it."""
    opening = head[: head.find(b"\n", first.offset + 1)]
    is_plain = first.number == 0 or _USUAL_WORD.match(numbers[0].wording)
    if _RLE_LINE.search(opening) or foreign_format(source.head[: (first.offset & ~3) + _SIGNATURE]):
        return False
    if not (is_plain or _COLONY.search(head)):
        return False
    if opening[first.offset :].lstrip().startswith((b"#", b"!")):
        return first.number == 0 and bool(_HEADER_LIKE_A_COMMENT.match(head))
    if not head[: first.offset].strip() and (is_plain or _counts_up(numbers)):
        return True
    ends = source.lines(0, len(opening) - 1), source.lines(source.size - _LONGEST_LINE, source.size)
    return not any(is_source("\n".join(end)) for end in ends)
