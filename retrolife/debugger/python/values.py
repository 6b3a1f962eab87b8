"""A copy of a value, as Python spells it and as cells."""

from collections import Counter, OrderedDict, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from retrolife.debugger.inspector import (
    LARGEST_GRID,
    LONGEST_TEXT,
    Grid,
    NoValue,
    Value,
    looks_like_board,
    text_of,
)
from retrolife.debugger.python.standing_in import CONTENT, LABEL, Defaulting, Long, Thing

_DEEPEST = 8
_MOST_BITS = 4000  # of a number that is written out
_BRACKETS: dict[type, Sequence[str]] = {
    list: "[]",
    tuple: "()",
    set: "{}",
    frozenset: ("frozenset({", "})"),
    deque: ("deque([", "])"),
    dict: "{}",
    Defaulting: "{}",
    Counter: ("Counter({", "})"),
    OrderedDict: ("OrderedDict({", "})"),
}


def value_of(copy: Any, content: object) -> Value:
    """`content` tells apart values whose texts are cut short."""
    text, plain, is_true = f"<{type(copy).__name__}>", copy, None
    with suppress(Exception):  # a library's value is its own affair
        text = text_of(_pieces(copy, ()))
        plain = copy.tolist() if type(copy).__module__ == "numpy" and hasattr(copy, "tolist") else copy
        is_true = bool(copy)
    number = int(plain) if isinstance(plain, int) and abs(plain) < 10**9 else None
    return Value(text, number, _grid(plain), is_true, content if len(text) == LONGEST_TEXT else None)


def _pieces(value: Any, around: tuple[int, ...]) -> Iterator[str]:
    """One by one, since there may be too many. `around` has the ids of the values that hold this one."""
    kind, within = type(value), (*around, id(value))
    if len(around) > _DEEPEST or (kind is int and value.bit_length() > _MOST_BITS):
        yield "..."
    elif id(value) in around:
        yield "...".join(_BRACKETS.get(kind, ("", "")))
    elif kind is Long and (head := vars(value)[CONTENT]) is not None:
        text = text_of(_pieces(head, within))
        closing = len(_BRACKETS[type(head)][1]) if type(head) in _BRACKETS else 1 + (type(head) is bytearray)
        yield f"{text[:-closing]}{', ' if type(head) in _BRACKETS else ''}...{text[-closing:]}"
    elif isinstance(value, Thing):
        fields = dict(vars(value))
        name, label = fields.pop(LABEL)
        named = (_named(f"{field}=" if field else "", part, within) for field, part in fields.items())
        yield from [label] if label else _listed((f"{name}(", ")"), named)
    elif kind is list and len(value) <= LARGEST_GRID and set(map(type, value)) <= {str, bool, float}:
        yield repr(value)
    elif kind in _BRACKETS and isinstance(value, dict) and value:
        yield from _listed(_BRACKETS[kind], (_pair(key, part, within) for key, part in value.items()))
    elif kind in _BRACKETS and value:
        brackets = ("(", ",)") if kind is tuple and len(value) == 1 else _BRACKETS[kind]
        items = _in_order(value, within) if kind in (set, frozenset) else value
        yield from _listed(brackets, (_pieces(item, within) for item in items))
    else:
        yield " ".join(repr(value).split("\n"))


def _in_order(members: Iterable[Any], around: tuple[int, ...]) -> list[Any]:
    """Two copies of one set may have different orders, which would look like a change."""
    try:
        return sorted(members)
    except (TypeError, NoValue):
        return sorted(members, key=lambda member: text_of(_pieces(member, around)))


def _named(name: str, value: object, around: tuple[int, ...]) -> Iterator[str]:
    yield name
    yield from _pieces(value, around)


def _pair(key: object, value: object, around: tuple[int, ...]) -> Iterator[str]:
    yield from _pieces(key, around)
    yield from _named(": ", value, around)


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
