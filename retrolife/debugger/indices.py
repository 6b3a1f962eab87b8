"""Where a line of either language reaches into an array: `Gen[i][j]`, `Gen[i, j]` or `Gen[i]`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_INDEXED = re.compile(r"(?<![\w.])([^\W\d]\w*)\s*(?=\[)")
_PIECE = re.compile(r"""'[^']*'|"[^"]*"|\S|\s+""")


class Reach(NamedTuple):
    name: str
    indices: list[str]


def reaches(code: str) -> Iterator[Reach]:
    for name in _INDEXED.finditer(code):
        if indices := _indices(code, name.end()):
            yield Reach(name[1], indices)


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
