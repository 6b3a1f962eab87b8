"""Where a line of either language reaches into an array: `Gen[i][j]`, `Gen[i, j]` or `Gen[i]`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

_LOOP = re.compile(r"(?is)\bfor\b(.{1,80}?)(?::=|\bin\b)")
_HEADER = re.compile(r"(?is)for\b.*?(?:\bdo\b|:(?!=))")
_PASSED = re.compile(r"(?i)(?:end\s+)?else\b\s*:?")  # a step on such a line is in that branch
_PIECE = re.compile(r"\w+|[:<>=!]=|\S")
_PASCAL_ASIDES = re.compile(r"(?s)(?P<text>'[^'\n]*')|\{.*?(?:\}|$)|\(\*.*?(?:\*\)|$)|//[^\n]*")
_PYTHON_ASIDES = re.compile(r"""(?s)(?P<text>("{3}|'{3}|"|')(?:\\.|.)*?(?:\2|$))|#[^\n]*|\\\n""")
_BEGINNINGS = ("if", "elif", "while", "until", "return", "assert", "begin", ":=", "=", ",")
_PASCAL_ENDINGS = (";", "end", "with")
_PYTHON_ENDINGS = (";", "def", "class", "except", "case")
_DOUBTS = ("else", "for", "lambda", "of")

Guard = tuple[str, bool]  # a condition, and the value that it must have


class Reach(NamedTuple):
    name: str
    indices: list[str]
    guards: list[Guard] | None  # on which it is reached; None if they are not known


@dataclass
class _Level:
    """Of brackets."""

    start: int  # of its condition
    term: int  # the start of the part after the last `or`
    failed: list[Guard] = field(default_factory=list)  # all before that `or`
    passed: list[Guard] = field(default_factory=list)  # from there to the last `and`


def reaches(code: str, *, is_pascal: bool = False, is_in_turn: bool = False) -> Iterator[Reach]:
    """Of its first statement, since that may change the indices of the next.

    An index that hangs on a loop within the code is left out, unless that loop has begun its turn.
    """
    asides = _PASCAL_ASIDES if is_pascal else _PYTHON_ASIDES
    code = asides.sub(lambda aside: aside["text"] or " ", code).strip()
    bare = asides.sub(lambda aside: "0" * len(aside[0]), code)
    if passed := (_HEADER if is_in_turn else _PASSED).match(bare):
        code, bare = code[passed.end() :], bare[passed.end() :]
    counters = {word for loop in _LOOP.finditer(bare) for word in _words(loop[1])}
    for name, guards in _arrays(code, bare, is_pascal):
        indices = (code[start:end] for start, end in _indices(bare, name.end()))
        if settled := list(takewhile(lambda index: not counters & _words(index), indices)):
            yield Reach(name[0], settled, guards)


def _arrays(code: str, bare: str, is_pascal: bool) -> Iterator[tuple[re.Match[str], list[Guard] | None]]:
    """`bare` is the code without what its strings hold."""
    pieces = list(_PIECE.finditer(bare))
    words = [piece[0].lower() if is_pascal else piece[0] for piece in pieces]
    is_sure = is_pascal or "if" not in words[1:]  # in `a if b else c`, the guard comes after
    levels, entered = [_Level(0, 0)], list[Guard]()
    for number, (piece, word) in enumerate(zip(pieces, words, strict=True)):
        level, fresh = levels[-1], _Level(piece.end(), piece.end())
        if word in (_PASCAL_ENDINGS if is_pascal else _PYTHON_ENDINGS):
            return
        if word in _DOUBTS:
            is_sure = False
        elif word in "([{":
            levels.append(fresh)
        elif word in ")]}":
            levels = levels[:-1] or levels
        elif word == "and":
            level.passed = [(code[level.term : piece.start()], True)]
        elif word == "or":
            levels[-1] = _Level(level.start, piece.end(), [(code[level.start : piece.start()], False)])
        elif word in (("then", "do") if is_pascal else (":",)) and len(levels) == 1:
            entered.append((code[level.start : piece.start()], True))
            levels[-1] = fresh
        elif word in _BEGINNINGS and not (is_pascal and word == "="):
            levels[-1] = fresh
        elif word.isidentifier() and words[number + 1 : number + 2] == ["["] and words[number - 1] != ".":
            guards = entered + [guard for one in levels for guard in one.failed + one.passed]
            yield piece, guards if is_sure else None


def _words(code: str) -> set[str]:
    return set(re.findall(r"\w+", code.lower()))


def _indices(bare: str, start: int) -> Iterator[tuple[int, int]]:
    depth = 0
    for piece in _PIECE.finditer(bare, start):
        if depth == 1 and piece[0] in (",", "]"):
            yield start, piece.start()
        if (depth, piece[0]) in ((0, "["), (1, ",")):
            start = piece.end()
        elif not depth:
            break
        depth += (piece[0] in ("[", "(")) - (piece[0] in ("]", ")"))
