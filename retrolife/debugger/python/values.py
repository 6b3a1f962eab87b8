"""A copy of a value, as Python spells it and as cells."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from retrolife.debugger.inspector import LARGEST_GRID, LONGEST_TEXT, Grid, Value, looks_like_board
from retrolife.debugger.python.copies import Long, Thing

_DEEPEST = 8
_MOST_BITS = 4000  # of a number that is written out
_BRACKETS: dict[type, Sequence[str]] = {
    list: "[]",
    tuple: "()",
    set: "{}",
    dict: "{}",
    deque: ("deque([", "])"),
}


def value_of(copy: Any) -> Value:
    text = ""
    for piece in _pieces(copy, 0):
        if len(text := text + piece) > LONGEST_TEXT:
            text = text[: LONGEST_TEXT - 3] + "..."
            break
    plain = copy.tolist() if type(copy).__module__ == "numpy" and hasattr(copy, "tolist") else copy
    is_index = isinstance(plain, int) and abs(plain) < 10**9
    return Value(text, int(plain) if is_index else None, _grid(plain))


def _pieces(value: Any, depth: int) -> Iterator[str]:
    """One by one, since a value may hold itself."""
    kind = type(value)
    if depth > _DEEPEST or (kind is int and value.bit_length() > _MOST_BITS):
        yield "..."
    elif kind is Long and value.head is not None:
        head = value_of(value.head).text
        yield f"{head[:-1]}{'' if isinstance(value.head, str | bytes) else ', '}...{head[-1]}"
    elif isinstance(value, Thing):
        fields = dict(vars(value))
        name, label = fields.pop("#")
        named = ([f"{field}=", *_pieces(part, depth + 1)] for field, part in fields.items())
        yield from [label] if label else _listed((f"{name}(", ")"), map(iter, named))
    elif kind is dict:
        pairs = (_pair(key, part, depth + 1) for key, part in value.items())
        yield from _listed(_BRACKETS[dict], pairs)
    elif kind is list and set(map(type, value)) <= {str, bool, float} and len(value) <= LARGEST_GRID:
        yield repr(value)
    elif kind in _BRACKETS and value:
        brackets = ("(", ",)") if kind is tuple and len(value) == 1 else _BRACKETS[kind]
        yield from _listed(brackets, (_pieces(item, depth + 1) for item in value))
    else:
        yield " ".join(repr(value).split("\n"))


def _pair(key: object, value: object, depth: int) -> Iterator[str]:
    yield from _pieces(key, depth)
    yield ": "
    yield from _pieces(value, depth)


def _listed(brackets: Sequence[str], items: Iterable[Iterator[str]]) -> Iterator[str]:
    yield brackets[0]
    for number, item in enumerate(items):
        yield ", " if number else ""
        yield from item
    yield brackets[1]


def _grid(value: Any) -> Grid | None:
    if not isinstance(value, list | tuple) or not 1 < len(value) <= LARGEST_GRID:
        return None
    if not all(isinstance(row, str | list) and len(row) <= LARGEST_GRID for row in value):
        return None
    marks = [list(map(_mark, row)) for row in value]
    if any("" in row for row in marks) or max(map(len, marks)) < 3:
        return None
    rows = list(map("".join, marks))
    is_words = all(isinstance(row, str) for row in value) and not looks_like_board(rows)
    return None if is_words else Grid(rows, 0, 0)


def _mark(cell: object) -> str:
    """None if it is no cell."""
    if isinstance(cell, bool):
        return "*" if cell else "."
    if isinstance(cell, int):
        return str(cell) if 0 <= cell <= 9 else ""
    return cell if isinstance(cell, str) and len(cell) == 1 else ""
