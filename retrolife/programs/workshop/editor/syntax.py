"""What the editor knows of Python and Pascal: their colours and their indents."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from retrolife.dialects.lexer import OUTSIDE, Inside, Lexer
from retrolife.dialects.pascal.dialect import PASCAL
from retrolife.dialects.python.dialect import PYTHON
from retrolife.ui import theme

_WORD = re.compile(r"\w+")


@dataclass(frozen=True, eq=False)
class Syntax:
    lexer: Lexer
    has_semicolons: bool  # after one, the indent goes back to the statement's first line
    indent: int
    indents_after: re.Pattern[str]  # these are matched against a line without its comment
    dedents_after: re.Pattern[str]
    # A line typed as the first of a pair takes the indent of the enclosing line, if that is the second.
    aligned: tuple[tuple[re.Pattern[str], re.Pattern[str]], ...]


_PYTHON = Syntax(
    PYTHON.lexer,
    has_semicolons=False,
    indent=4,
    indents_after=re.compile(r".*:$"),
    dedents_after=re.compile(r"(?:return|break|continue|pass|raise)\b.*(?<![,\\])$"),
    aligned=(
        (re.compile(r"(?:else|finally|elif\b.*|except\b.*):$"), re.compile(r"(?:if|elif|try|except)\b.*:$")),
    ),
)
_PASCAL = Syntax(
    PASCAL.lexer,
    has_semicolons=True,
    indent=2,
    indents_after=re.compile(r"(?i)(?:.*\b(?:begin|then|else|do|repeat|record|of)|var|const|type)$"),
    dedents_after=re.compile(r"(?!)"),
    aligned=(
        (
            re.compile(r"(?i)(?:end[;. ]|until )$"),
            re.compile(r"(?i).*\b(?:begin|repeat|record|case\b.*\bof)$"),
        ),
        (re.compile(r"(?i)begin$"), re.compile(r"(?i).*\b(?:then|else|do)$|(?:var|const|type)\b")),
        (re.compile(r"(?i)else$"), re.compile(r"(?i).*\bthen$")),
    ),
)
SYNTAXES = {PYTHON: _PYTHON, PASCAL: _PASCAL}

_stretches = lru_cache(maxsize=16384)(Lexer.stretches)


def left_open(syntax: Syntax, lines: Iterable[str], inside: Inside = OUTSIDE) -> Inside:
    """The comment or string that goes on after these lines, if one does."""
    for line in lines:
        inside = _stretches(syntax.lexer, line, inside)[1]
    return inside


def code_of(syntax: Syntax, line: str) -> str:
    """A line without its indent and its comments."""
    for start, end, is_comment in reversed(_stretches(syntax.lexer, line)[0]):
        if is_comment:
            line = line[:start] + line[end:]
    return line.strip()


def brackets_opened(syntax: Syntax, line: str) -> int:
    """How many more a line opens than it closes, outside its comments and strings."""
    for start, end, _ in reversed(_stretches(syntax.lexer, line)[0]):
        line = line[:start] + line[end:]
    return sum(map(line.count, "([{")) - sum(map(line.count, ")]}"))


@lru_cache(maxsize=512)
def colours(syntax: Syntax, line: str, inside: Inside) -> bytes:
    """An attribute for each character."""
    painted = bytearray([theme.SOURCE]) * len(line)

    def paint(start: int, end: int, attribute: int) -> None:
        painted[start:end] = bytes([attribute]) * (end - start)

    for word in _WORD.finditer(line):
        if (word[0].lower() if syntax.lexer.ignores_case else word[0]) in syntax.lexer.keywords:
            paint(*word.span(), theme.SOURCE_KEYWORD)
        elif word[0][0].isdigit():
            paint(*word.span(), theme.SOURCE_NUMBER)
    for start, end, is_comment in _stretches(syntax.lexer, line, inside)[0]:
        paint(start, end, theme.SOURCE_COMMENT if is_comment else theme.SOURCE_STRING)
    return bytes(painted)
