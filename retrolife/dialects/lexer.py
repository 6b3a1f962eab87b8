"""The one lexer, for the editor and for marking. It reads any text, however broken, in linear time."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

_TOKEN = re.compile(r"\w+|:=|\S")


class Inside(NamedTuple):
    """The comment or string that is open between two lines, if one is."""

    opening: str = ""
    depth: int = 0


OUTSIDE = Inside()


class Stretch(NamedTuple):
    """As much of a comment or a string as lies on one line."""

    start: int
    end: int
    is_comment: bool


class Token(NamedTuple):
    word: str  # in lower case, if the language ignores case
    start: int
    line: int  # from 1


@dataclass(frozen=True, eq=False)
class Lexer:
    keywords: frozenset[str]
    ignores_case: bool
    opening: re.Pattern[str]  # what begins a comment or a string
    # For each opening, all that is left of it. If the pattern's group matches, another opens within it.
    closing: Mapping[str, re.Pattern[str]]
    comments: tuple[str, ...]  # the openings that are not strings

    def stretches(self, line: str, inside: Inside = OUTSIDE) -> tuple[list[Stretch], Inside]:
        """A line's comments and strings, and what it leaves open."""
        found: list[Stretch] = []
        (opening, depth), start, place = inside, 0, 0
        while True:
            if not depth:
                if not (opened := self.opening.search(line, place)):
                    return found, OUTSIDE
                opening, depth, (start, place) = opened[0], 1, opened.span()
            while depth and (closed := self.closing[opening].match(line, place)):
                depth, place = depth + (1 if closed.lastindex else -1), closed.end()
            found.append(Stretch(start, len(line) if depth else place, opening in self.comments))
            if depth:
                return found, Inside(opening, depth)

    def tokens(self, text: str) -> list[Token]:
        """All but the comments. A string is one token, and so is a comment that is never closed."""
        found: list[Token] = []
        line, counted = 1, 0
        for start, end in self._spans(text):
            line, counted = line + text.count("\n", counted, start), start
            word = text[start:end]
            found.append(Token(word.lower() if self.ignores_case else word, start, line))
        return found

    def _spans(self, text: str) -> Iterator[tuple[int, int]]:
        inside, offset, code, opened = OUTSIDE, 0, 0, 0
        for line in text.split("\n"):
            carried = inside.depth > 0
            stretches, inside = self.stretches(line, inside)
            for stretch in stretches:
                if not carried:
                    opened = offset + stretch.start
                    yield from (token.span() for token in _TOKEN.finditer(text, code, opened))
                code, carried = offset + stretch.end, False
                if not stretch.is_comment and not (inside.depth and stretch is stretches[-1]):
                    yield opened, code
            offset += len(line) + 1
        if inside.depth:
            yield opened, len(text)
        else:
            yield from (token.span() for token in _TOKEN.finditer(text, code))
