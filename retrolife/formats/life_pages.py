"""Moving about a LIFE file by offset, without reading more than the generations asked for."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice, pairwise

from retrolife.errors import Refusal
from retrolife.formats.life_generation import TOO_LARGE, Flaw, Generation, Layout, parse_generation
from retrolife.formats.life_headers import Header, headers_before, headers_from
from retrolife.formats.life_source import Source
from retrolife.formats.pattern_text import refusal_at
from retrolife.life.board import LARGEST_SIDE, NARROW, WIDE
from retrolife.life.pattern import Placed

_LONGEST_GENERATION = 1 << 18
_LAYOUT_SAMPLE = 8 * 1024


class Pages:
    """The generations of a run, in the file's order."""

    def __init__(self, source: Source, first: Header, given_columns: int | None) -> None:
        self._source = source
        self._first = first
        self.name = source.name
        self.size = source.size  # the offset of the end
        lines = source.lines(first.offset, first.offset + _LAYOUT_SAMPLE)[1:]
        self._layout = Layout.of(lines[:-1] or lines, given_columns)
        if self._layout.columns > LARGEST_SIDE:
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

    def line_number(self, generation: Generation) -> int:
        """The line of a generation's header, from 1. It reads the file up to there."""
        return self._source.line_number(generation.offset)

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
        generation = parse_generation(header.offset, end, header.number, lines, self._layout)
        if stop < end and not generation.flaw:
            generation = replace(generation, flaw=Flaw(len(lines) - 1, 1, TOO_LARGE))
        return (
            replace(generation, cut_off=True) if end == self.size and self._is_cut(generation) else generation
        )

    def _ends_line(self) -> bool:
        return self._source.scan(self.size - 1, self.size) == b"\n"

    def _is_cut(self, last: Generation) -> bool:
        if any(map(str.strip, last.notes)):
            return False
        earlier = list(islice(self.backward(last.offset), 2))
        rows, columns = last.rows, self._layout.columns
        if rows and not last.notes and not self._ends_line() and not self._layout.dotless:
            if len(rows) == 1 and not earlier:  # no other row shows the width
                margin = (columns - last.placed.pattern.width) // 2
                return columns not in (NARROW.columns, WIDE.columns) and last.placed.left != margin
            if len(rows[-1]) < columns and all(len(row) == columns for row in rows[:-1]):
                return True
        if not earlier:
            return not rows
        if len(earlier[0].rows) > earlier[0].placed.pattern.height:  # the whole board is written each time
            return len({len(generation.rows) for generation in earlier}) == 1 and len(rows) < len(
                earlier[0].rows
            )
        # Cut between two rows, it is the top of what the rules give.
        due = earlier[0].placed.stepped().pattern
        top = Placed.from_rows(due.rows[: len(rows)], due.width)
        centred = replace(top, left=top.left + (columns - due.width) // 2)
        return len(rows) < due.height and (not rows or last.placed == centred)
