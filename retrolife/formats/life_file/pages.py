"""Moving about a LIFE file by offset, without reading more than the generations asked for."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice, pairwise
from typing import NamedTuple

from retrolife.errors import Refusal
from retrolife.formats.decoding import LIVE_MARKS
from retrolife.formats.life_file.generation import TOO_LARGE, Flaw, Generation, Layout, parse_generation
from retrolife.formats.life_file.headers import WINDOW, Header, headers_before, headers_from, headers_in
from retrolife.formats.life_file.source import FileText
from retrolife.formats.patterns.text import refusal_at
from retrolife.language import Text
from retrolife.life.board import LARGEST_SIDE, NARROW, WIDE
from retrolife.life.pattern import Pattern, Placed

_LONGEST_GENERATION = 1 << 18
_LAYOUT_SAMPLE = 8 * 1024
MOST_SPARE_ROWS = 2  # more empty rows than this are a part of the board that the program always writes
_WHITE_SPACE = b" \t\n"

_UNEVEN = Text(
    "this row is {length} long and the board {columns} wide, so the place of its cells is unclear",
    "длина этой строки {length}, а ширина поля {columns}, поэтому неясно, где стоят фишки",
)


class RawGeneration(NamedTuple):
    """A generation not yet parsed, for work that passes over very many."""

    offset: int
    number: int
    marks: bytes  # all that lies below the header, less white space


class Pages:
    """The generations of a run, in the file's order."""

    def __init__(self, source: FileText, first: Header, given_columns: int | None) -> None:
        self._source = source
        self._first = first
        self.name = source.name
        self.size = source.size  # the offset of the end
        self.windows = range(0, self.size, WINDOW)
        lines = source.lines(first.offset, first.offset + _LAYOUT_SAMPLE)[1:]
        self.layout = Layout.of(lines[:-1] or lines, given_columns)
        if self.layout.columns > LARGEST_SIDE:
            raise self._refusal(first.offset, Flaw(1, LARGEST_SIDE + 1, TOO_LARGE))

    @cached_property
    def title(self) -> tuple[str, ...]:
        """The lines above the first header."""
        return tuple(self._source.lines(0, self._first.offset))

    def __iter__(self) -> Iterator[Generation]:
        return self.onward(0)

    def onward(self, offset: int) -> Iterator[Generation]:
        """The generations that begin at or after an offset."""
        headers = chain(headers_from(self._source, offset), [Header(self.size, 0)])
        return (self._read(header, following.offset) for header, following in pairwise(headers))

    def backward(self, offset: int) -> Iterator[Generation]:
        """The generations that begin before an offset, the nearest first."""
        end = next(headers_from(self._source, offset), Header(self.size, 0))
        headers = chain([end], headers_before(self._source, min(offset, self.size)))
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
        found = next(self.backward(max(offset, self._first.offset) + 1), None)
        if found is None:
            raise self._source.changed()
        return found

    @cached_property
    def cut_off(self) -> bool:
        """Whether the file ends in the middle of a generation or of a header."""
        last = self.last()
        rest = last.lines[-1].replace("\ufffd", "").strip() if last.notes and not self._ends_line() else None
        # Half a header: the start of the one above it, or the word and a part of a number.
        word = last.header.strip().rstrip("0123456789")
        return last.cut_off or (
            rest is not None and bool(last.lines[-1].strip()) and word.startswith(rest.rstrip("0123456789"))
        )

    def check(self, generation: Generation) -> None:
        """Refuse, with line and column, a generation that has a flaw."""
        if generation.flaw:
            raise self._refusal(generation.offset, generation.flaw)

    def check_even(self, generation: Generation) -> None:
        """Refuse a generation with a row that has lost or gained characters, as a wrapped line has."""
        columns = self.layout.columns
        for line, row in zip(generation.row_lines, generation.rows, strict=True):
            if len(row) != columns and not self.layout.dotless:
                cause = _UNEVEN.format(length=len(row), columns=columns)
                raise self._refusal(generation.offset, Flaw(line, min(len(row), columns) + 1, cause))

    def marks(self, start: int, stop: int) -> bytes:
        return self._source.scan(start, stop).translate(None, _WHITE_SPACE)

    def blocks(self, start: int) -> list[RawGeneration]:
        """The generations that begin in one of the `windows`."""
        headers = headers_in(self._source, start, start + WINDOW)
        if not headers:
            return []
        end = next(headers_from(self._source, start + WINDOW), Header(self.size, 0))
        data = self._source.scan(start, min(end.offset, start + WINDOW + _LONGEST_GENERATION))
        return [
            RawGeneration(
                offset,
                number,
                data[data.find(b"\n", offset - start) : stop - start].translate(None, _WHITE_SPACE),
            )
            for (offset, number), (stop, _) in pairwise([*headers, end])
        ]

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
        return (
            replace(generation, cut_off=True) if end == self.size and self._is_cut(generation) else generation
        )

    def _ends_line(self) -> bool:
        return self._source.scan(self.size - 1, self.size) == b"\n"

    def _is_cut(self, last: Generation) -> bool:
        earlier = list(islice(self.backward(last.offset), 2))
        rows, columns, line = last.rows, self.layout.columns, last.lines[-1].strip()
        if line and not line.strip(LIVE_MARKS + ". ") and not self._ends_line() and not self.layout.dotless:
            if len(rows) == 1 and not earlier and not last.notes:  # no other row shows the width
                margin = (columns - last.placed.pattern.width) // 2
                is_centred = bool(last.placed.pattern) and last.placed.left == margin
                return not is_centred and columns not in (NARROW.columns, WIDE.columns)
            if len(self.layout.row(last.lines[-1])) < columns and all(
                len(row) == columns for row in rows[:-1]
            ):
                return True
        if any(map(str.strip, last.notes)):
            return False
        if not earlier:
            return not rows
        height, spare = len(earlier[0].rows), earlier[0].margins
        if spare and 0 < sum(spare) <= MOST_SPARE_ROWS and height < NARROW.rows and last.margins == spare:
            return False  # a loop that writes a row too many has come to its end
        if height > earlier[0].placed.pattern.height:  # the whole board is written each time
            return len(earlier[-1].rows) == height > len(rows)
        return _is_top_of_next(last, earlier, columns)


def _is_top_of_next(last: Generation, earlier: list[Generation], columns: int) -> bool:
    """Cut between two rows, a generation is the top of what the rules give, in a file that keeps them."""
    before, height = earlier[0].placed, len(last.rows)
    due = before.stepped()
    top = Placed.from_rows(due.pattern.rows[:height], due.pattern.width)
    centred = replace(top, left=top.left + (columns - due.pattern.width) // 2) if height else top
    return (
        height < due.pattern.height
        and last.placed == centred
        and all(first.placed.stepped().pattern == before.pattern for first in earlier[1:])
        # Without births, as in the article's listing, a blinker leaves one cell: the top of the true one.
        and (len(earlier) > 1 or last.placed.pattern != Pattern.from_cells(before.cells() & due.cells()))
    )
