"""As much of Pascal's grammar as it takes to find a program's routines and its main block."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from retrolife.dialects.outline import Declaration, reached, reaching
from retrolife.dialects.pascal.dialect import PASCAL

# In fpc's own modes, comments nest.
_NESTED = {"{": re.compile(r".*?(?:\}|(\{))"), "(*": re.compile(r".*?(?:\*\)|(\(\*))")}
_NESTING_LEXER = replace(PASCAL.lexer, closing={**PASCAL.lexer.closing, **_NESTED})
_MODE = re.compile(r"\{\$mode\s+(\w+)", re.IGNORECASE)
_FOR_FPC = re.compile(r"\{\$(mode\s|H\+)", re.IGNORECASE)
_ROUTINES = ("procedure", "function", "constructor", "destructor", "operator")
_OPENS = ("begin", "case", "try", "asm", "repeat")
_CLOSES = ("end", "until")
_INTERACTIVE = ("readkey", "keypressed", "read", "readln", "reset", "halt", "exit", "goto")
_PAUSE = re.compile(r"(\w+ := )?readkey( \( \))?|readln( \( \))?|repeat until keypressed")
_DEEPEST = 32  # routines within routines; fpc takes no more
_LONGEST_TYPE = 32  # tokens, before a typed constant's value


class Routine(NamedTuple):
    heading: list[str]  # its words after the name
    place: slice  # in the text, without the last semicolon


class Program:
    """Raises IndexError or ValueError if the text ends before its main block does."""

    def __init__(self, text: str, *, nests: bool = False) -> None:
        self.outline: dict[str, Declaration] = {}
        self.routines: dict[str, Routine] = {}  # those of the top level
        self._tokens = (_NESTING_LEXER if nests else PASCAL.lexer).tokens(text)
        self._words = [token.word for token in self._tokens]
        self._assigned: dict[str, set[str]] = {}  # by each routine, of the variables that are not its own
        self._main = self._after_declarations(0, self.outline, 0)
        self._end = self._after_block(self._main) - 1

    def prepared_variables(self, steps: Collection[str]) -> dict[str, Declaration]:
        """The globals that get their values outside the steps. A loop counter that they share is not one."""
        of_steps = reached(self.outline, steps)
        prepared = self._assigned_in(self._main, self._end).union(*self._assigned.values())
        prepared.difference_update(self.outline, *(self._assigned.get(name, ()) for name in of_steps))
        first_lines = {token.word: token.line for token in reversed(self._tokens)}
        return {name: Declaration(first_lines[name], ()) for name in prepared}

    @property
    def main_start(self) -> int:
        """Where the main block's `begin` is."""
        return self._tokens[self._main].start

    def main_uses(self, *words: str) -> bool:
        return not set(words).isdisjoint(self._words[self._main : self._end])

    def after_preparations(self, steps: Collection[str]) -> int:
        """The place in the main block before the first statement that uses a step or needs input.

        The article's program makes its empty row there, and the steps need it. A mere pause is no input.
        """
        stops = reaching(self.outline, {*steps, *_INTERACTIVE})
        at = statement = self._main + 1
        while at <= self._end:
            if at == self._end or self._words[at] == ";":
                words = self._words[statement:at]
                if not stops.isdisjoint(words) and not _PAUSE.fullmatch(" ".join(words)):
                    return self._tokens[statement].start
                statement = at + 1
            at = self._after_block(at) if self._words[at] in _OPENS else at + 1
        return self._tokens[self._end].start

    def _assigned_in(self, start: int, end: int) -> set[str]:
        """The names that stand before `:=`, with an index or without."""
        assigned, name, depth = set(), "", 0
        for word in self._words[start:end]:
            if word == ":=":
                assigned.add(name)
            elif word in ("[", "]"):
                depth = depth + 1 if word == "[" else max(depth - 1, 0)
            elif not depth:
                name = word
        return set(filter(str.isidentifier, assigned))

    def _after_block(self, at: int) -> int:
        depth = 0
        while True:
            depth += (self._words[at] in _OPENS) - (self._words[at] in _CLOSES)
            at += 1
            if depth <= 0:
                return at

    def _after_declarations(self, at: int, outline: dict[str, Declaration], nesting: int) -> int:
        if nesting > _DEEPEST:
            raise ValueError(nesting)
        words, depth = self._words, 0  # within records, objects and classes
        while depth or words[at] not in ("begin", "asm"):
            word, before, after = words[at], words[at - 1], words[at + 1]
            if word in _ROUTINES and not depth and before not in ("=", ":"):
                at = self._after_routine(at, outline, nesting)
                continue
            if word == "record" or (
                word in ("object", "class") and before in ("=", "packed") and after not in (";", "of")
            ):
                depth += 1
            elif word == "end":
                depth = max(depth - 1, 0)
            elif after in ("=", ":") and before in ("const", "var", ";") and not depth:
                self._note_constant(at, outline)
            at += 1
        return at

    def _note_constant(self, at: int, outline: dict[str, Declaration]) -> None:
        """If it is one: with a type or without, or a variable with a first value."""
        name, line = self._words[at], self._tokens[at].line
        words = list(takewhile(";".__ne__, self._words[at : at + _LONGEST_TYPE]))
        match words[words.index("=") + 1 :] if "=" in words else []:
            case [number] if number.isdecimal():
                outline[name] = Declaration(line, (), value=int(number[:9]))
            case [string] if string[0] == "'":
                outline[name] = Declaration(line, (), value=string.strip("'"))
            case [first, *_] if first[0] in "'(#[":
                outline[name] = Declaration(line, ())

    def _after_routine(self, start: int, outline: dict[str, Declaration], nesting: int) -> int:
        words, at, brackets = self._words, start, 0
        while brackets or words[at] != ";":
            brackets += (words[at] == "(") - (words[at] == ")")
            at += 1
        if words[at + 1] in ("forward", "external"):
            return at + 1
        inner: dict[str, Declaration] = {}
        body = self._after_declarations(at, inner, nesting + 1)
        end = self._after_block(body)
        own = {words[n] for n in range(start + 2, body) if words[n + 1] in (",", ":")} | set(inner)
        uses = (set(words[body:end]) | {word for one in inner.values() for word in one.uses}) - own
        self._assigned[words[start + 1]] = self._assigned_in(start, end) - own
        is_blank = set(words[body + 1 : end - 1]) <= {";"}
        outline[words[start + 1]] = Declaration(self._tokens[start].line, uses, True, is_blank)
        if not nesting:
            place = slice(self._tokens[start].start, self._tokens[end - 1].start + len("end"))
            self.routines[words[start + 1]] = Routine(words[start + 2 : at], place)
        return end


def read(text: str, *, nests_by_default: bool) -> Program | None:
    mode = _MODE.search(text)
    try:
        return Program(text, nests=mode[1].lower() in ("fpc", "objfpc") if mode else nests_by_default)
    except (IndexError, ValueError):
        return None


def is_meant_for_fpc(text: str) -> bool:
    """Whether it says so, or has comments that fpc, which nests them, would read otherwise."""
    return bool(_FOR_FPC.search(text)) or _NESTING_LEXER.tokens(text) != PASCAL.tokens(text)
