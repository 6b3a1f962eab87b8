"""As much of Pascal's grammar as it takes to find a program's routines and its main block."""

import re
from collections.abc import Collection
from typing import NamedTuple

from retrolife.classroom.workshop.runners.outline import Declaration, reached

_TOKEN = re.compile(r"\{[^}]*\}|\(\*.*?\*\)|//[^\n]*|('[^'\n]*'|\w+|:=|\S)", re.DOTALL | re.ASCII)
_OPENS = ("begin", "case", "try", "asm", "repeat")
_CLOSES = ("end", "until")
_INTERACTIVE = ("readkey", "keypressed", "read", "readln", "reset", "halt", "exit", "goto", "delay")


class Token(NamedTuple):
    word: str  # in lower case
    start: int
    line: int


class Program:
    """Raises IndexError if the text ends before its main block does."""

    def __init__(self, text: str) -> None:
        self.outline: dict[str, Declaration] = {}
        self._tokens: list[Token] = []
        line, counted = 1, 0
        for found in _TOKEN.finditer(text):
            if found[1]:
                line, counted = line + text.count("\n", counted, found.start()), found.start()
                self._tokens.append(Token(found[1].lower(), counted, line))
        self._words = [token.word for token in self._tokens]
        self._main = self._after_declarations(0, self.outline)
        self._end = self._after_block(self._main) - 1

    @property
    def main_start(self) -> int:
        """Where the main block's `begin` is."""
        return self._tokens[self._main].start

    def main_uses(self, word: str) -> bool:
        return word in self._words[self._main : self._end]

    def after_preparations(self, steps: Collection[str]) -> int:
        """The place in the main block before the first statement that uses a step or waits for anything.

        The article's program makes its empty row there, and the steps need it.
        """
        at = statement = self._main + 1
        while at < self._end:
            after = self._after_block(at) if self._words[at] in _OPENS else at + 1
            if reached(self.outline, self._words[at:after]) & {*steps, *_INTERACTIVE}:
                return self._tokens[statement].start
            statement, at = after if self._words[at] == ";" else statement, after
        return self._tokens[self._end].start

    def _after_block(self, at: int) -> int:
        depth = 0
        while True:
            depth += (self._words[at] in _OPENS) - (self._words[at] in _CLOSES)
            at += 1
            if depth <= 0:
                return at

    def _after_declarations(self, at: int, outline: dict[str, Declaration]) -> int:
        words, depth = self._words, 0  # within records, objects and classes
        while depth or words[at] not in ("begin", "asm"):
            word, before, after = words[at], words[at - 1], words[at + 1]
            if word in ("procedure", "function") and not depth and before not in ("=", ":"):
                at = self._after_routine(at, outline)
                continue
            if word == "record" or (
                word in ("object", "class") and before in ("=", "packed") and after not in (";", "of")
            ):
                depth += 1
            elif word == "end":
                depth = max(depth - 1, 0)
            elif after == "=" and words[at + 2].isdecimal() and words[at + 3] == ";":
                outline[word] = Declaration(self._tokens[at].line, (), number=int(words[at + 2][:9]))
            at += 1
        return at

    def _after_routine(self, start: int, outline: dict[str, Declaration]) -> int:
        words, at, brackets = self._words, start, 0
        while brackets or words[at] != ";":
            brackets += (words[at] == "(") - (words[at] == ")")
            at += 1
        if words[at + 1] in ("forward", "external"):
            return at + 1
        inner: dict[str, Declaration] = {}
        body = self._after_declarations(at, inner)
        end = self._after_block(body)
        own = {words[n] for n in range(start + 2, body) if words[n + 1] in (",", ":")} | set(inner)
        uses = (set(words[body:end]) | {word for one in inner.values() for word in one.uses}) - own
        is_blank = set(words[body + 1 : end - 1]) <= {";"}
        outline[words[start + 1]] = Declaration(self._tokens[start].line, uses, True, is_blank)
        return end
