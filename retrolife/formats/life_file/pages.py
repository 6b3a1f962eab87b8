"""Moving about a LIFE file by offset, without reading more than the generations asked for."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain, pairwise
from string import digits
from typing import NamedTuple

from retrolife.content import prose
from retrolife.errors import Refusal
from retrolife.formats.decoding import LIVE_MARKS
from retrolife.formats.life_file.generation import TOO_LARGE, Flaw, Generation, Layout, parse_generation
from retrolife.formats.life_file.grammar import Header
from retrolife.formats.life_file.headers import WINDOW, Headers
from retrolife.formats.life_file.source import FileText
from retrolife.formats.patterns.text import refusal_at
from retrolife.life.board import LARGEST_SIDE, NARROW, WIDE

_LONGEST_GENERATION = 1 << 18
_LAYOUT_SAMPLE = 8 * 1024
_WHITE_SPACE = b" \t\n"


class RawGeneration(NamedTuple):
    """A generation not yet parsed, for work that passes over very many."""

    offset: int
    number: int
    marks: bytes  # all that lies below the header, less white space


class Pages:
    """The generations of a run, in the file's order."""

    def __init__(self, source: FileText, headers: Headers, given_columns: int | None) -> None:
        self._source = source
        self._headers = headers
        self.name = source.name
        self.size = source.size  # the offset of the end
        self.windows = range(0, self.size, WINDOW)
        self._end = Header(self.size, 0)
        first = headers.first
        lines = source.lines(first.offset, first.offset + _LAYOUT_SAMPLE)[1:]
        self.layout = Layout.of(lines[:-1] or lines, given_columns)
        if self.layout.columns > LARGEST_SIDE:
            raise self._refusal(first.offset, Flaw(1, LARGEST_SIDE + 1, TOO_LARGE))

    @cached_property
    def title(self) -> tuple[str, ...]:
        """The lines above the first header."""
        return tuple(self._source.lines(0, self._headers.first.offset))

    def __iter__(self) -> Iterator[Generation]:
        return self.onward(0)

    def onward(self, offset: int) -> Iterator[Generation]:
        """The generations that begin at or after an offset."""
        headers = chain(self._headers.onward(offset), [self._end])
        return (self._read(header, following.offset) for header, following in pairwise(headers))

    def backward(self, offset: int) -> Iterator[Generation]:
        """The generations that begin before an offset, the nearest first."""
        end = next(self._headers.onward(offset), self._end)
        headers = chain([end], self._headers.backward(min(offset, self.size)))
        return (self._read(header, following.offset) for following, header in pairwise(headers))

    def first(self) -> Generation:
        return self.at(0)

    def last(self) -> Generation:
        """The last generation, even one that is cut off."""
        return self.at(self.size)

    def after(self, generation: Generation) -> Generation | None:
        return next(self.onward(generation.end), None)

    def before(self, generation: Generation) -> Generation | None:
        return next(self.backward(generation.offset), None)

    def at(self, offset: int) -> Generation:
        """The generation in which an offset lies. The title belongs to the first."""
        found = next(self.backward(max(offset, self._headers.first.offset) + 1), None)
        if found is None:
            raise self._source.changed()
        return found

    @cached_property
    def cut_off(self) -> bool:
        """Whether the file ends in the middle of a generation or of a header."""
        last = self.last()
        if last.cut_off or not last.notes or not last.lines[-1].strip() or self._ends_line():
            return last.cut_off
        begun = last.lines[-1].replace("\ufffd", "").strip().rstrip(digits)
        return last.header.strip().startswith(begun)

    def check(self, generation: Generation) -> None:
        """Refuse, with line and column, a generation that has a flaw."""
        if generation.flaw:
            raise self._refusal(generation.offset, generation.flaw)

    def check_even(self, generation: Generation) -> None:
        """Refuse a generation with a row that has lost or gained characters, as a wrapped line has."""
        columns = self.layout.columns
        for line, row in zip(generation.row_lines, generation.rows, strict=True):
            if len(row) != columns and not self.layout.dotless:
                cause = prose("life_file.pages.uneven", length=len(row), columns=columns)
                raise self._refusal(generation.offset, Flaw(line, min(len(row), columns) + 1, cause))

    def marks(self, start: int, stop: int) -> bytes:
        return self._source.scan(start, stop).translate(None, _WHITE_SPACE)

    def blocks(self, start: int) -> list[RawGeneration]:
        """The generations that begin in one of the `windows`."""
        return [
            RawGeneration(offset, number, body.translate(None, _WHITE_SPACE))
            for offset, number, _, body in self._bodies(start)
        ]

    def _bodies(self, start: int) -> Iterator[tuple[int, int, int, bytes]]:
        """Of each generation that begins in a window: its offset, its number, its end, and its rows' text."""
        headers = self._headers.within(start, start + WINDOW)
        if not headers:
            return
        end = next(self._headers.onward(start + WINDOW), self._end)
        data = self._source.scan(start, min(end.offset, start + WINDOW + _LONGEST_GENERATION))
        for (offset, number), (stop, _) in pairwise([*headers, end]):
            yield offset, number, stop, data[data.find(b"\n", offset - start) : stop - start]

    def population(self, block: RawGeneration) -> int:
        stars = block.marks.translate(None, b".")
        if stars.strip(b"*") or b"*" in block.marks[:1] + block.marks[-1:]:  # words, or a rule of stars
            return self.at(block.offset).placed.pattern.population
        return len(stars)

    def line_number(self, generation: Generation) -> int:
        """The line of a generation's header, from 1. It reads the file up to there."""
        return self._source.line_number(generation.offset)

    def original(self) -> Iterator[bytes]:
        """The file's own bytes, in chunks."""
        return self._source.original()

    def utf8(self) -> Iterator[bytes]:
        """The whole text as UTF-8 with LF, in chunks. Control codes but LF and Tab become `?`."""
        controls = bytes([*range(9), *range(11, 32), 127])
        harmless = bytes.maketrans(controls, b"?" * len(controls))
        for piece in self._source.pieces(self.size):
            chunk = piece.encode().translate(harmless)
            if b"\xc2" in chunk:
                for code in range(0x80, 0xA0):
                    chunk = chunk.replace(bytes([0xC2, code]), b"?")
            yield chunk

    def _refusal(self, offset: int, flaw: Flaw) -> Refusal:
        line = self._source.line_number(offset) + flaw.line
        return refusal_at(self.name, line, flaw.column, flaw.cause)

    def _read(self, header: Header, end: int) -> Generation:
        stop = min(end, header.offset + _LONGEST_GENERATION)
        lines = self._source.lines(header.offset, stop)
        generation = parse_generation(header.offset, end, header.number, lines, self.layout)
        if stop < end and not generation.flaw:
            generation = replace(generation, flaw=Flaw(len(lines) - 1, 1, TOO_LARGE))
        if end == self.size and self._is_cut(generation):
            return replace(generation, cut_off=True)
        return generation

    def _ends_line(self) -> bool:
        return self._source.scan(self.size - 1, self.size) == b"\n"

    def _is_cut(self, last: Generation) -> bool:
        """Whether its last row is short, or it lacks rows in a file that has the whole board each time."""
        before = self.before(last)
        rows, columns, line = last.rows, self.layout.columns, last.lines[-1].strip()
        if line and not line.strip(LIVE_MARKS + ". ") and not self._ends_line() and not self.layout.dotless:
            if len(rows) == 1 and not before and not last.notes:  # no other row shows the width
                margin = (columns - last.placed.pattern.width) // 2
                is_centred = bool(last.placed.pattern) and last.placed.left == margin
                return not is_centred and columns not in (NARROW.columns, WIDE.columns)
            others_are_whole = all(len(row) == columns for row in rows[:-1])
            if others_are_whole and len(self.layout.row(last.lines[-1])) < columns:
                return True
        if any(map(str.strip, last.notes)):
            return False
        if not before:
            return not rows
        height = len(before.rows)
        return height >= NARROW.rows and height > max(before.placed.pattern.height, len(rows))
