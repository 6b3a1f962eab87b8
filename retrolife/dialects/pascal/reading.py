"""As much of Pascal's grammar as it takes to find a program's routines and its main block."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from retrolife.dialects.outline import Declaration, reached, reaching
from retrolife.dialects.pascal.dialect import CLOSES, OPENS, PASCAL

# In fpc's own modes, comments nest.
_NESTED = {"{": re.compile(r".*?(?:\}|(\{))"), "(*": re.compile(r".*?(?:\*\)|(\(\*))")}
_NESTING_LEXER = replace(PASCAL.lexer, closing={**PASCAL.lexer.closing, **_NESTED})
_MODE = re.compile(r"\{\$mode\s+(\w+)", re.IGNORECASE)
_FOR_FPC = re.compile(r"\{\$(mode\s|H\+)", re.IGNORECASE)
_ROUTINES = ("procedure", "function", "constructor", "destructor", "operator")
_READING = ("readkey", "keypressed", "read", "readln")
_INTERACTIVE = (*_READING, "reset", "halt", "exit", "goto")
_PAUSE = re.compile(r"(\w+ := )?readkey( \( \))?|readln( \( \))?|repeat until keypressed")
_DEEPEST = 32  # routines within routines; fpc takes no more
_LONGEST_TYPE = 32  # tokens, before a typed constant's value


class Routine(NamedTuple):
    heading: list[str]  # its words after the name
    place: slice  # in the text, without the last semicolon


class Call(NamedTuple):
    arguments: list[str]
    place: slice


class Program:
    """Raises IndexError or ValueError if the text ends before its main block does."""

    def __init__(self, text: str, *, nests: bool = False) -> None:
        self.outline: dict[str, Declaration] = {}
        self.routines: dict[str, Routine] = {}  # those of the top level
        self._tokens = _NESTING_LEXER.tokens(text) if nests else PASCAL.tokens(text)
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

    @property
    def main_place(self) -> slice:
        """From its `begin` up to its `end`."""
        return slice(self.main_start, self._tokens[self._end].start)

    @property
    def main(self) -> Declaration:
        return Declaration(self._tokens[self._main].line, set(self._words[self._main : self._end]), True)

    def main_uses(self, *words: str) -> bool:
        return not set(words).isdisjoint(self.main.uses)

    def main_has(self, *words: str) -> bool:
        """These words, one after another."""
        return f" {' '.join(words)} " in " ".join(self._words[self._main : self._end + 1])

    def calls(self, place: slice, names: Collection[str]) -> Iterator[Call]:
        """Those of these procedures, in a part of the text."""
        words, indices = self._words, self._indices(place)
        for at in indices:
            if words[at] in names and words[at - 1] not in _ROUTINES:
                end = at + 1
                while end < indices.stop and words[end] not in (";", "else", *CLOSES):
                    end += 1
                arguments = " ".join(words[at + 2 : end - 1]).split(" , ")
                whole = slice(self._tokens[at].start, self._tokens[end].start)
                yield Call(list(filter(None, arguments)), whole)

    def has_input(self, place: slice) -> bool:
        """Whether a part of the text reads anything, other than to wait for a key that it never looks at."""
        indices = self._indices(place)
        text = " ".join(self._words[indices.start : indices.stop + 1])
        pause = rf"(?:;|\b(?:begin|then|else)) (?:{_PAUSE.pattern})(?= (?:;|end|else|until))"
        keys = {found[1].split()[0] for found in re.finditer(pause, text) if found[1]}
        return not keys.union(_READING).isdisjoint(re.sub(pause, "", text).split())

    def _indices(self, place: slice) -> range:
        ends = (place.start, place.stop)
        return range(*(bisect_left(self._tokens, end, key=lambda token: token.start) for end in ends))

    def after_preparations(self, steps: Collection[str]) -> int:
        """The place in the main block before the first statement that uses a step or needs input.

        The article's program makes its empty row there, and the steps need it. A mere pause is no input.
        """
        return self.statement_using({*steps, *_INTERACTIVE})

    def statement_using(self, names: Collection[str]) -> int:
        """The place of the main block's first statement that uses one of them, or else of its end."""
        stops = reaching(self.outline, names)
        for start, words in self.main_statements():
            if not stops.isdisjoint(words) and not _PAUSE.fullmatch(" ".join(words)):
                return start
        return self._tokens[self._end].start

    def main_statements(self) -> Iterator[tuple[int, list[str]]]:
        """The place and the words of each."""
        at = statement = self._main + 1
        while at <= self._end:
            if at == self._end or self._words[at] == ";":
                yield self._tokens[statement].start, self._words[statement:at]
                statement = at + 1
            at = self._after_block(at) if self._words[at] in OPENS else at + 1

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
            depth += (self._words[at] in OPENS) - (self._words[at] in CLOSES)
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
            case [string] if string[0] == "'":
                outline[name] = Declaration(line, (), value=string.strip("'"))
            case terms if (total := _sum_of(terms, outline)) is not None:
                outline[name] = Declaration(line, (), value=total)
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


def _sum_of(words: list[str], outline: dict[str, Declaration]) -> int | None:
    """The value of a number, or of such as the article's `NSscr - (Nhelp + 1)`."""
    total, sign, brackets = None, 1, [1]
    for word in words:
        value = int(word[:9]) if word.isdecimal() else outline[word].value if word in outline else None
        if isinstance(value, int):
            total = (total or 0) + sign * value
        elif word in ("+", "-"):
            sign = brackets[-1] if word == "+" else -brackets[-1]
        elif word == "(":
            brackets.append(sign)
        elif word == ")" and len(brackets) > 1:
            brackets.pop()
        else:
            return None
    return total


def read(text: str, *, nests_by_default: bool) -> Program | None:
    mode = _MODE.search(text)
    try:
        return Program(text, nests=mode[1].lower() in ("fpc", "objfpc") if mode else nests_by_default)
    except (IndexError, ValueError):
        return None


def is_meant_for_fpc(text: str) -> bool:
    """Whether it says so, or has comments that fpc, which nests them, would read otherwise."""
    return bool(_FOR_FPC.search(text)) or _NESTING_LEXER.tokens(text) != PASCAL.tokens(text)
