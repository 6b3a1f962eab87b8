"""A value as Pascal spells it, and as cells."""

import re
from binascii import crc32
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any

from retrolife.debugger.inspector import LARGEST_GRID, LONGEST_TEXT, Grid, Value, looks_like_board, text_of
from retrolife.dos import cp866
from retrolife.turbo.memory import Memory
from retrolife.turbo.types import (
    Array,
    Ordinal,
    Real,
    Record,
    Set,
    String,
    Type,
    is_characters,
    is_of,
)

_STRETCH = re.compile(rb"([^\x00-\x1f\x7f\xff]+)|.", re.DOTALL)


class Values:
    """`spellings` has the words of the source by their lower case, in which the types keep their fields."""

    def __init__(self, memory: Memory, spellings: Mapping[str, str]) -> None:
        self._memory, self._spellings = memory, spellings

    def of(self, value: Any, kind: Type) -> Value:
        """An array or a record is given by its address."""
        text, number = text_of(self._pieces(value, kind)), int(value) if isinstance(kind, Ordinal) else None
        is_cut = len(text) == LONGEST_TEXT and isinstance(kind, Array | Record)
        content = crc32(self._memory.data[value : value + kind.size]) if is_cut else None
        return Value(text, number, self._grid(value, kind), None if number is None else bool(number), content)

    def _at(self, address: int, kind: Type) -> Any:
        if isinstance(kind, String):
            return self._memory.string_at(address)
        if isinstance(kind, Set):
            return self._memory.set_at(address, kind.size)
        return self._memory.get(address, kind) if kind.format else address

    def _elements(self, address: int, kind: Array) -> Iterator[Any]:
        element = kind.element
        return (self._at(address + number * element.size, element) for number in range(_length(kind)))

    def _pieces(self, value: Any, kind: Type) -> Iterator[str]:
        match kind:
            case Ordinal():
                yield _ordinal(int(value), kind)
            case Real():
                yield _real(value, kind)
            case String():
                yield _string(bytes(value))
            case Set():
                yield _set(value, kind)
            case Array() if is_characters(kind):
                yield _string(bytes(self._memory.bytes_at(value, min(kind.size, LONGEST_TEXT))))
            case Array():
                for number, element in enumerate(self._elements(value, kind)):
                    yield ", " if number else "("
                    yield from self._pieces(element, kind.element)
                yield ")"
            case Record():
                yield "("
                for number, (word, field) in enumerate(kind.fields.items()):
                    yield f"{'; ' if number else ''}{self._spellings.get(word, word)}: "
                    yield from self._pieces(self._at(value + field.offset, field.type), field.type)
                yield ")"
            case _ if kind.format:  # a pointer or a routine
                yield f"Ptr(${value >> 16:X}, ${value & 0xFFFF:X})" if value else "nil"
            case _:
                yield kind.name

    def _grid(self, address: Any, kind: Type) -> Grid | None:
        if not (isinstance(kind, Array) and 1 < _length(kind) <= LARGEST_GRID):
            return None
        row, addresses = kind.element, self._elements(address, kind)
        if isinstance(row, String):
            rows = [cp866.decode(bytes(text[: min(row.capacity, LARGEST_GRID)])) for text in addresses]
            return Grid(rows, kind.index.low, 1) if looks_like_board(rows) else None
        if not (
            isinstance(row, Array) and isinstance(row.element, Ordinal) and 2 < _length(row) <= LARGEST_GRID
        ):
            return None
        marks = [[_mark(cell, row.element) for cell in self._elements(start, row)] for start in addresses]
        if any("" in line for line in marks):
            return None
        return Grid(list(map("".join, marks)), kind.index.low, row.index.low)


def _length(kind: Array) -> int:
    return kind.index.high - kind.index.low + 1


def _mark(cell: int, kind: Ordinal) -> str:
    """None if it is no cell."""
    if is_of(kind, "char"):
        return cp866.decode(bytes([cell]))
    if is_of(kind, "boolean"):
        return "*" if cell else "."
    return str(cell) if 0 <= cell <= 9 else ""


def _ordinal(value: int, kind: Ordinal) -> str:
    if kind.family == "char":
        return _string(bytes([value & 0xFF]))
    if kind.family == "boolean":
        return "True" if value else "False"
    is_named = isinstance(kind.family, tuple) and 0 <= value < len(kind.family)
    return kind.family[value] if is_named else str(value)


def _real(value: float, kind: Real) -> str:
    text = f"{value:.{7 if kind.size == 4 else 11}G}"
    return text + ".0" if text.lstrip("-").isdecimal() else text


def _string(text: bytes) -> str:
    pieces = (
        "'" + cp866.decode(piece[1]).replace("'", "''") + "'" if piece[1] else f"#{piece[0][0]}"
        for piece in _STRETCH.finditer(text)
    )
    return "".join(pieces) or "''"


def _set(members: int, kind: Set) -> str:
    parts = []
    for is_in, numbers in groupby(range(256), lambda number: members >> number & 1):
        if is_in and kind.element:
            names = [_ordinal(number, kind.element) for number in numbers]
            parts += names if len(names) < 3 else [f"{names[0]}..{names[-1]}"]
    return f"[{', '.join(parts)}]"
