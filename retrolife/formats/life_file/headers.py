"""Finding the `Поколение N` lines, however a pupil's program spells them."""

import re
from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple

from retrolife.dos.disk import HEAD_SIZE
from retrolife.formats.decoding import CYRILLIC_ENCODINGS
from retrolife.formats.guessing import foreign_format, is_source
from retrolife.formats.life_file.source import FileText

WINDOW = 1 << 18
_FIRST_WINDOW = 1 << 11
_LONGEST_HEADER = 512  # with the start of the row that follows it
_ENCODINGS = ("utf-8", *CYRILLIC_ENCODINGS)


def _any_case(word: str, encoding: str) -> bytes:
    pairs = ((letter.encode(encoding), letter.upper().encode(encoding)) for letter in word)
    return b"".join(b"(?:%b|%b)" % pair for pair in pairs)


def _garbled(word: str) -> bytes:
    """The word as it is saved after being read in a wrong code page, or in one that lacks its letters."""
    misread = {
        spelling.encode(written).decode(read, "replace")
        for spelling in (word, word.title(), word.upper())
        for written in _ENCODINGS
        for read in (*_ENCODINGS, "cp1252", "latin-1", "cp437")
    }
    # UTF-16 is searched as CP1251.
    forms = {text.encode(saved, "replace") for text in misread for saved in ("utf-8", "cp1251")}
    forms |= {lost.encode() * len(word) * size for lost in "?\ufffd" for size in (1, 2)}
    longest_first = sorted(forms, key=lambda form: (-len(form), form))
    return rb"(?:%b)(?: [?\x80-\xff]{1,9}+)?" % b"|".join(map(re.escape, longest_first))  # and perhaps №


_WORDS = {encoding: _any_case("поколение", encoding) for encoding in _ENCODINGS}
_NUMBER_SIGNS = b"|".join(_any_case("номер", encoding) for encoding in _ENCODINGS)
_ROW_START = rb"[ \t]{0,128}+(?:[.*][.* ]{2}|[.*OoXx]{2}|\*[ \n])"
_HEADER = re.compile(
    rb"\n(?![.\n])(?:\xef\xbb\xbf)?[-=* \t\x0c\x1a]{0,60}+"
    + b"(?:%b|(?i:generation|pokoleni[jy]?e|gen)" % b"|".join(_WORDS.values())
    + rb"|(?=[?\x80-\xff])%b)" % _garbled("поколение")
    # № is E2 84 96 in UTF-8, FC in CP866 and B9 in CP1251.
    + rb"(?:[ \t:=#.\xfc\xb9\xa0\xff]|\xe2\x84\x96|\xc2\xa0|- |(?i:number|no?)|%b){0,40}+" % _NUMBER_SIGNS
    + rb"(-?\d{1,18}+)(?!\d)"
    # With more words and no row below, it is a closing message: "Поколение 11 повторяет 9".
    + rb"(?=[-=*:. \t]{0,60}+\n|[^\n]{0,120}+\n{1,6}+[ \t]{0,128}+[*OoXx]{0,80}+\.[.*OoXx ]{2})"
)
_ROW_BELOW = re.compile(rb"(?:[^\n]{0,200}+\n{1,6}+){1,3}?" + _ROW_START)


class Header(NamedTuple):
    offset: int
    number: int


def headers_in(source: FileText, start: int, stop: int) -> list[Header]:
    """The headers whose lines begin in a stretch of the file."""
    data = b"\n" * (start == 0) + source.scan(start - 1, stop + _LONGEST_HEADER)
    found = (Header(start + match.start(), int(match[1])) for match in _HEADER.finditer(data))
    return [header for header in found if header.offset < stop]


def headers_from(source: FileText, start: int) -> Iterator[Header]:
    """The headers at or after an offset. The reads begin small, for a caller who wants only one."""
    size = _FIRST_WINDOW
    while start < source.size:
        yield from headers_in(source, start, start + size)
        start, size = start + size, min(2 * size, WINDOW)


def headers_before(source: FileText, stop: int) -> Iterator[Header]:
    """The headers before an offset, the nearest first."""
    size = _FIRST_WINDOW
    while stop > 0:
        yield from reversed(headers_in(source, max(stop - size, 0), stop))
        stop, size = stop - size, min(2 * size, WINDOW)


def holds_run(source: FileText) -> bool:
    """Whether the file begins as a run does: a header with a row below it, and no program round them."""
    data = b"\n" + source.scan(0, HEAD_SIZE)
    first = _HEADER.search(data)
    if not first:
        return False
    has_rows = any(_ROW_BELOW.match(data, header.end()) for header in _HEADER.finditer(data))
    title = source.text(0, first.start()).replace("\r", "\n")
    if not title.strip():
        return has_rows or not data[first.end() :].strip(b"\n .*")
    is_pattern = re.search(r"(?m)^[ \t]*+x ?= ?\d|^[\dbo$ \t]++!", title)  # text may follow an RLE's cells
    return (
        has_rows
        and not (is_pattern or foreign_format(source.head[: first.start() & ~3]))
        and not is_source(title)
        and not is_source(source.text(source.size - _LONGEST_HEADER, source.size).replace("\r", "\n"))
    )


def looks_like_run(head: bytes) -> bool:
    return holds_run(FileText(BytesIO(head), ""))


def header_encoding(source: FileText, header: Header) -> str:
    """The Russian word in a header shows the file's encoding more surely than any guess."""
    line = source.scan(header.offset, header.offset + _LONGEST_HEADER).partition(b"\n")[0]
    shown = (encoding for encoding, word in _WORDS.items() if re.search(word, line))
    return source.encoding if source.is_wide else next(shown, source.encoding)
