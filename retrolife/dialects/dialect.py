"""All that differs between the languages in reading and spelling a program. Running one is a Runner's job."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from retrolife.child.fault import Fault
from retrolife.dialects.lexer import Lexer, Token
from retrolife.dialects.signature import Name, Signature

_FULL_PATH = re.compile(r"""['"]((?:[A-Za-z]:[\\/]|/\w+/)[^'"]*)['"]""")


class Dialect(ABC):
    name: Literal["python", "pascal"]  # also that of its tables in content/
    usual_file: str
    suffixes: tuple[str, ...]
    first: int  # the number of the first row and column
    lexer: Lexer
    routine_words: tuple[str, ...]  # that begin a heading
    leniency = ""  # put before a source, it has the compiler check only what Turbo Pascal did
    may_declare_encoding: bool  # in a `coding` comment
    wraps_negative_indices: bool
    returns_boards: bool  # or else fills one that it is given

    def __repr__(self) -> str:
        return self.name

    # Spelling

    def spelt(self, name: Name) -> str:
        return str(getattr(name, self.name))

    def title(self, step: Signature) -> str:
        return step.own or self.spelt(step.names)

    @abstractmethod
    def heading(self, step: Signature) -> str: ...

    @abstractmethod
    def call(self, step: Signature, numbers: Sequence[int]) -> str:
        """Its call, with these numbers in place of the first parameters that take one."""

    def literal(self, value: object) -> str:
        return str(value)

    # Reading, without running

    @lru_cache(maxsize=4)  # noqa: B019  there are only two dialects, and they are never freed
    def tokens(self, text: str) -> list[Token]:
        return self.lexer.tokens(text)

    def words(self, text: str) -> list[str]:
        """The tokens that say something to the computer."""
        return [token.word for token in self.tokens(text)]

    def routines(self, text: str) -> set[tuple[str, int]]:
        """Each one's name, and how many of its parameters have no default."""
        words = self.words(text)
        starts = [at for at, word in enumerate(words[:-1]) if word in self.routine_words]
        return {
            (words[start + 1], _parameter_count(words[start + 2 : end]))
            for start, end in zip(starts, [*starts[1:], len(words)], strict=False)
        }

    @lru_cache(maxsize=2)  # noqa: B019
    def bodies(self, text: str) -> dict[str, list[Token]]:
        """Each routine's tokens from its name on, as far as its end or the next heading."""
        tokens = self.tokens(text)
        starts = [at for at, token in enumerate(tokens[:-1]) if token.word in self.routine_words]
        return {
            tokens[start + 1].word: self._to_routines_end(tokens[start + 1 : end], text)
            for start, end in pairwise([*starts, len(tokens)])
        }

    @abstractmethod
    def _to_routines_end(self, tokens: list[Token], text: str) -> list[Token]: ...

    @abstractmethod
    def line_of(self, step: Signature, text: str) -> int | None:
        """That of its last heading: Python keeps the last, and in Pascal `forward` comes first."""

    @abstractmethod
    def imports(self, text: str) -> set[str]:
        """Python's modules, or Pascal's units."""

    def is_unit(self, text: str) -> bool:
        """Whether it can only be a part of another program."""
        return False

    def needs_terminal(self, text: str) -> bool:
        """Whether it draws on a terminal of its own, and not on the machine's screen."""
        return False

    def lacked(self, text: str, fault: Fault | None) -> str | None:
        """What a program that has failed could not have here, so that its failure proves nothing.

        A mistake in the source, or an error, is judged by itself and by its line. Only a failure that tells
        no cause, such as hanging or writing nothing, is put down to what the program wants from outside.
        """
        if fault and (fault.lacks or fault.kind == "source"):
            return fault.lacks
        tokens = self.tokens(text)
        wants = self._outside_wants(text)
        if fault and fault.kind == "error":
            tokens = [token for token in tokens if token.line == fault.line]
        for word, _, _ in tokens:
            if path := _FULL_PATH.fullmatch(word):
                return path[1]
            if word in wants:
                return word
        return None

    @abstractmethod
    def _outside_wants(self, text: str) -> set[str]:
        """Its names for a command line, a clock, a desktop or the hardware."""


def _parameter_count(words: list[str]) -> int:
    if words[:1] != ["("] or words[1:2] == [")"]:
        return 0
    depth = count = 0
    for word in words:
        depth += (word in ("(", "[")) - (word in (")", "]"))
        if depth == 0:
            break
        if depth == 1:
            count += (word in ("(", ",", ";")) - (word == "=")
    return count
