"""Where a line of either language reaches into an array: `Gen[i][j]`, `Gen[i, j]` or `Gen[i]`."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

_INDEXED = re.compile(r"(?<![\w.])([^\W\d]\w*)\s*(?=\[)")
_LOOP = re.compile(r"(?i)\bfor\b(.{1,80}?)(?::=|\bin\b)")
_PIECE = re.compile(r"""'[^']*'|"[^"]*"|\S|\s+""")


class Reach(NamedTuple):
    name: str
    indices: list[str]


def reaches(code: str, *, is_in_turn: bool = False) -> Iterator[Reach]:
    """An index that hangs on a loop within the code is left out, unless that loop has begun its turn."""
    loops = [loop for loop in _LOOP.finditer(code.strip()) if loop.start() or not is_in_turn]
    counters = {word for loop in loops for word in _words(loop[1])}
    for name in _INDEXED.finditer(code):
        settled = takewhile(lambda index: not counters & _words(index), _indices(code, name.end()))
        if indices := list(settled):
            yield Reach(name[1], indices)


def _words(code: str) -> set[str]:
    return set(re.findall(r"\w+", code.lower()))


def _indices(code: str, start: int) -> list[str]:
    indices, depth = [], 0
    for piece in _PIECE.finditer(code, start):
        if depth == 1 and piece[0] in (",", "]"):
            indices.append(code[start : piece.start()])
        if (depth, piece[0]) in ((0, "["), (1, ",")):
            start = piece.end()
        elif not depth and not piece[0].isspace():
            break
        depth += (piece[0] in ("[", "(")) - (piece[0] in ("]", ")"))
    return indices
