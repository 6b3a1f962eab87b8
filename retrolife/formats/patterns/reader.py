"""Telling a pattern's format by its content, and handing it to that format's reader."""

import re
from collections.abc import Callable
from io import BytesIO
from typing import BinaryIO

from retrolife.content import prose
from retrolife.errors import Refusal
from retrolife.formats import guessing
from retrolife.formats.cell_text import cell_text
from retrolife.formats.decoding import LIVE_MARKS, plain_lines
from retrolife.formats.life_file.headers import holds_run
from retrolife.formats.life_file.source import FileText
from retrolife.formats.patterns.assignments import has_assignments, read_assignments
from retrolife.formats.patterns.file import LARGEST_PATTERN_FILE, PatternFile, refuse_generation
from retrolife.formats.patterns.life_105 import read_life_105, read_life_106
from retrolife.formats.patterns.matrix import is_matrix, read_matrix
from retrolife.formats.patterns.plaintext import read_plaintext
from retrolife.formats.patterns.rle import find_header, is_bare_rle, read_rle
from retrolife.formats.patterns.text import PatternText, refusal_at
from retrolife.formats.patterns.wrappers import GZIP_SIGNATURE, code_block, unpacked
from retrolife.language import printable

_LARGEST_PICTURE = LARGEST_PATTERN_FILE + (1 << 20)  # 4096x4096 cells alone fill 16 MiB

_FIRST_CELL_LINE = re.compile(r"^[ \t]*+([^\s#!].*)", re.MULTILINE)


def read_stream(read: Callable[[int], bytes], name: str, generation: int | None) -> PatternFile:
    return read_file(BytesIO(_within_limit(read(_LARGEST_PICTURE + 1), name)), name, generation)


def _within_limit(data: bytes, name: str) -> bytes:
    if len(data) > LARGEST_PATTERN_FILE and (
        len(data) > _LARGEST_PICTURE
        or not re.fullmatch(rb"(?:\xef\xbb\xbf)?(?:![^\n]*+\n)*+[.O*\r\n]++", data)
    ):
        raise Refusal(prose("patterns.file.too_long"), name=printable(name))
    return data


def read_file(file: BinaryIO, name: str, generation: int | None) -> PatternFile:
    """Read a file and close it. Only a run may be much longer than 16 MiB."""
    with file:
        if not file.seekable():
            return read_stream(file.read, name, generation)
        source = FileText(file, name)
        if source.head.startswith(GZIP_SIGNATURE):
            file = BytesIO(_within_limit(unpacked(file, source.name, _LARGEST_PICTURE + 1), name))
            source = FileText(file, name)
        if holds_run(source):
            found = _read_run(file, name, generation)
        else:
            found = _read_text(code_block(_text_of(source)))
            refuse_generation(name, generation)
    if not found.pattern:
        raise Refusal(prose("patterns.file.no_cells"), name=source.name)
    return found


def _text_of(source: FileText) -> PatternText:
    if kind := guessing.foreign_format(source.head):
        raise _not_a_pattern(source.name, kind)
    if source.file_size > _LARGEST_PICTURE:
        raise Refusal(prose("patterns.file.too_long"), name=source.name)
    text = plain_lines(cell_text(_within_limit(b"".join(source.original()), source.name)))
    if not text or text.isspace():
        raise _not_a_pattern(source.name, "empty")
    return PatternText(text, source.name)


def _read_run(file: BinaryIO, name: str, number: int | None) -> PatternFile:
    from retrolife.formats.life_file.reader import LifeFile

    life = LifeFile(file, name)
    for line, words in enumerate(life.title if number is None else (), 1):
        if re.fullmatch(rf"(?=.*\.)(?=.*[{LIVE_MARKS}])[{LIVE_MARKS}. \t]++", words):
            raise refusal_at(life.name, line, 1, prose("patterns.file.rows_above"))
    found = life.first() if number is None else life.find(number)
    if found is None:
        first, last = life.first().number, life.last().number
        raise Refusal(
            prose("patterns.file.no_generation"), name=life.name, number=number, first=first, last=last
        )
    life.check(found)
    if found.cut_off:
        line = life.line_number(found) + len(found.lines) - 1
        raise Refusal(prose("patterns.file.cut_off"), name=life.name, line=line, number=found.number)
    life.check_even(found)
    return PatternFile(found.placed.pattern)


def _read_text(source: PatternText) -> PatternFile:
    text = source.text
    first = _FIRST_CELL_LINE.search(text)
    if not first:  # only comments, or rows that all begin with a live `#`
        return read_plaintext(source)
    header = find_header(text)
    if header and header.start() == first.start():
        return read_rle(source, header)
    if has_assignments(text):
        return read_assignments(source)
    if header:
        return read_rle(source, header)
    line = first[1][:200].partition("!")[0]
    if re.search(r"(?im)^[ \t]*+#Life 1\.06", text):
        return read_life_106(source)
    if is_matrix(text):
        return read_matrix(source)
    if re.fullmatch(r"[-+]?\d+[ \t,]+[-+]?\d+\s*", line):
        return read_life_106(source)
    if _mostly(line, "0123456789bo$xy.ABCDEF") and is_bare_rle(text):
        return read_rle(source, None)
    if re.search(r"(?m)^[ \t]*+#(?:(?i:Life 1\.05)|P(?![^\s\d+-]))", text):
        return read_life_105(source)
    if _mostly(line, LIVE_MARKS + ".") or line.startswith("."):
        return read_plaintext(source)
    if guessing.is_source(text):
        raise _not_a_pattern(source.name, "source")
    shown = first[1][:30].rstrip() + ("..." if len(first[1]) > 30 else "")
    raise source.refusal(first.start(1), prose("patterns.file.unknown_format"), line=shown)


def _not_a_pattern(name: str, kind: str) -> Refusal:
    return Refusal(prose("patterns.file.not_a_pattern"), name=name, kind=guessing.described(kind))


def _mostly(line: str, marks: str) -> bool:
    letters = "".join(line.split())
    return 2 * sum(letter in marks for letter in letters) >= len(letters)
