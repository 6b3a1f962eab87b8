"""The grammar of a LIFE file: a header is a line with a word and a number that has rows under it.

The first generations show which number counts them, how far above the rows it stands, and how it is worded.
A line worded so is a header even with no rows. Any other line is a title, a note or a closing message.
It is all matched in bytes, so it is the same in every encoding. A match begins at the line end above it.
"""

import re
from collections import Counter, defaultdict
from itertools import islice, pairwise
from typing import NamedTuple

from retrolife.formats.decoding import LIVE_MARKS
from retrolife.formats.life_file.source import ENCODINGS

LONGEST_LINE = 400
LOOKAHEAD = 5 * LONGEST_LINE  # from a header to the start of its rows
_SAMPLE = 24  # numbered lines

_LIVE = re.escape(b"".join(map(LIVE_MARKS.encode, ENCODINGS)))
# Twelve cells; or a row with a slip near its start; or a short line of cells that is not an ellipsis.
_CELLS = rb"[. \t%b]{12}|\..{0,40}?\.{12}|(?!\.{3}\n)[. \t%b]{2,}+\n" % (_LIVE, _LIVE)
_DOTTED_ROW = rb"(?=[ \t%b]{0,256}+\.)[ \t]*+(?:%b)" % (_LIVE, _CELLS)
_DOTLESS_ROW = rb"[ \t]*+[%b][ %b]*+\n" % (_LIVE, _LIVE)
_SHORT_LINE = rb"(?=[^\n]{0,%d}+\n)" % LONGEST_LINE
_NUMBERED_LINE = rb"(?![ \t*]*+\.(?:[.* ]{11}|[.* ]*+\d))(?=[^\n\d]*+\d)"  # a digit among dots is a slip
_RUSSIAN = [word.encode(each) for word in ("поколение", "Поколение", "ПОКОЛЕНИЕ") for each in ENCODINGS]
_HEADER_ALONE = re.compile(rb"\n++([^\n]++)\n[\n .*]*+")

USUAL_WORD = re.compile(
    rb"[-=* \t]*+(?:(?i:generation|gen|pokoleni[jy]?e)(?![a-z])|%b)" % b"|".join(_RUSSIAN)
)
COLONY = re.compile(rb"\n(?=[^\n]*?[%b])(?:%b|  %b)" % (_LIVE, _DOTTED_ROW, _DOTLESS_ROW))


class Header(NamedTuple):
    offset: int
    number: int


class Spelling(NamedTuple):
    """How one file writes its headers."""

    pattern: re.Pattern[bytes]  # one of its two groups is the number
    first: Header
    counts_up: bool


class _Place(NamedTuple):
    """Where the number of each generation may stand."""

    is_dotted: bool  # whether the rows below it have dots
    lines_between: int
    numbers_before: int  # in its line


class _Number(NamedTuple):
    before: bytes  # in its line
    value: int


def spelling_in(head: bytes) -> Spelling | None:
    """The spelling that a file's beginning shows, if it has a header. `head` begins with a line end."""
    sample = _numbers_above_rows(head)
    if not sample:
        return None
    place, numbers = max(sample.items(), key=lambda each: _likelihood(*each))
    wording = _wording(numbers)
    pattern = _header_pattern(place, wording, numbers)
    found = [Header(each.start(), int(each[1] or each[2])) for each in islice(pattern.finditer(head), 2)]
    if len(found) == 2 and found[1].number != found[0].number + 1:
        line = head[found[0].offset + 1 : found[1].offset]
        if not (re.match(wording, line) or USUAL_WORD.match(line)):
            del found[0]  # a title, with a picture or a line of dots under it
    return Spelling(pattern, found[0], _steps_up(numbers) > 0) if found else None


def _numbers_above_rows(head: bytes) -> dict[_Place, list[_Number]]:
    """The numbers in the three lines above each early block of rows; in those with the usual word, if any."""
    lines = []
    for row in (_DOTTED_ROW, _DOTLESS_ROW):
        above = rb"\n%b([^\n]++)(?=((?:\n++(?!%b)[^\n]++){0,2})\n++%b)" % (_NUMBERED_LINE, row, row)
        for found in islice(re.finditer(above, head + b"\n"), _SAMPLE):
            lines.append((found[1], row is _DOTTED_ROW, len(re.findall(rb"\n+", found[2]))))
    usual = [each for each in lines if USUAL_WORD.match(each[0])]
    if (cut := _HEADER_ALONE.fullmatch(head)) and USUAL_WORD.match(cut[1]):
        usual.append((cut[1], False, 0))
    sample = defaultdict(list)
    for line, is_dotted, between in usual or lines:
        for before, digits in enumerate(re.finditer(rb"\d{1,18}", line[:LONGEST_LINE])):
            sample[_Place(is_dotted, between, before)].append(_Number(line[: digits.start()], int(digits[0])))
    return sample


def _steps_up(numbers: list[_Number]) -> int:
    """How often the next is 1 more; 0 if that is less often than not."""
    steps = sum(following.value == number.value + 1 for number, following in pairwise(numbers))
    return steps if 2 * steps >= len(numbers) else 0


def _likelihood(place: _Place, numbers: list[_Number]) -> tuple[int, ...]:
    """A key by which the numbers of the generations come out highest."""
    return _steps_up(numbers), len(numbers), numbers[0].value == 0, place.is_dotted, -place.lines_between


def _wording(numbers: list[_Number]) -> bytes:
    """A regular expression for what most often stands before the number."""
    words = (number.before.lstrip().rstrip(b"- \t") for number in reversed(numbers))
    commonest = Counter(tuple(re.split(rb"\d+", each)) for each in words).most_common(1)[0][0]
    return rb"[ \t]*+" + rb"\d++".join(map(re.escape, commonest))


def _header_pattern(place: _Place, wording: bytes, numbers: list[_Number]) -> re.Pattern[bytes]:
    is_hyphen = any(before.endswith(b"-") and value == 0 for before, value in numbers)  # "Step-0", "Step-1"
    number = rb"(%b\d{1,18}+)(?!\d)" % (b"" if is_hyphen else b"-?")
    # With more words and no rows, it would be a closing message: "Поколение 11 повторяет 9".
    worded = rb"%b[- \t]*?%b(?=[-=*:. \t]*+\n)" % (wording, number)
    any_words = rb"%b(?:[^\n\d]*+\d++){%d}[^\n\d]*?" % (_NUMBERED_LINE, place.numbers_before)
    between = rb"(?:\n{1,16}+%b(?!%b)[^\n]++){%d}" % (_SHORT_LINE, _DOTTED_ROW, place.lines_between)
    above_rows = rb"%b%b(?=[^\n]*+%b\n{1,16}+%b)" % (any_words, number, between, _DOTTED_ROW)
    return re.compile(rb"\n(?!\.[.*]{11}+|\n)%b(?:%b|%b)" % (_SHORT_LINE, worded, above_rows))
