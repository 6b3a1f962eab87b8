"""What the editor knows of Python and Pascal: their colours and their indents."""

import keyword
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from retrolife.ui import theme

_WORD = re.compile(r"\w+")
_PASCAL_WORDS = """and array asm begin case const div do downto else end file for function goto if
    implementation in interface label mod nil not of or packed procedure program record repeat set shl shr
    string then to type unit until uses var while with xor"""


@dataclass(frozen=True, eq=False)
class Syntax:
    keywords: frozenset[str]
    ignores_case: bool
    opening: re.Pattern[str]  # what begins a comment or a string
    closing: Mapping[str, re.Pattern[str]]  # for each opening, all that is left of it
    comments: tuple[str, ...]  # the openings that are not strings
    indent: int
    indents_after: re.Pattern[str]  # these are matched against a line without its comment
    dedents_after: re.Pattern[str]
    # A line typed as the first of a pair takes the indent of the enclosing line, if that is the second.
    aligned: tuple[tuple[re.Pattern[str], re.Pattern[str]], ...]


def _python_string(quote: str) -> re.Pattern[str]:
    """One in single quotes ends with its line at the latest."""
    return re.compile(rf"(?:\\.?|[^\\])*?(?:{quote}{'|$' if len(quote) == 1 else ''})")


PYTHON = Syntax(
    keywords=frozenset(keyword.kwlist),
    ignores_case=False,
    opening=re.compile(r"#|'''|\"\"\"|'|\""),
    closing={"#": re.compile(".*"), **{quote: _python_string(quote) for quote in ("'", '"', "'''", '"""')}},
    comments=("#",),
    indent=4,
    indents_after=re.compile(r".*:$"),
    dedents_after=re.compile(r"(?:return|break|continue|pass|raise)\b.*(?<![,\\])$"),
    aligned=(
        (re.compile(r"(?:else|finally|elif\b.*|except\b.*):$"), re.compile(r"(?:if|elif|try|except)\b.*:$")),
    ),
)
PASCAL = Syntax(
    keywords=frozenset(_PASCAL_WORDS.split()),
    ignores_case=True,
    opening=re.compile(r"//|\{|\(\*|'"),
    closing={
        "//": re.compile(".*"),
        "{": re.compile(r".*?\}"),
        "(*": re.compile(r".*?\*\)"),
        "'": re.compile("[^']*'?"),
    },
    comments=("//", "{", "(*"),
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


@lru_cache(maxsize=16384)
def _stretches(syntax: Syntax, line: str, inside: str) -> tuple[tuple[tuple[int, int, str], ...], str]:
    """A line's comments and strings, as (start, end, opening), and the opening that it leaves unclosed."""
    found: list[tuple[int, int, str]] = []
    start = place = 0
    while True:
        if not inside:
            if not (opened := syntax.opening.search(line, place)):
                return tuple(found), ""
            inside, (start, place) = opened[0], opened.span()
        closed = syntax.closing[inside].match(line, place)
        found.append((start, closed.end() if closed else len(line), inside))
        if not closed:
            return tuple(found), inside
        inside, place = "", closed.end()


def left_open(syntax: Syntax, lines: Iterable[str], inside: str = "") -> str:
    """The opening of the comment or string that goes on after these lines, if one does."""
    for line in lines:
        inside = _stretches(syntax, line, inside)[1]
    return inside


def code_of(syntax: Syntax, line: str) -> str:
    """A line without its indent and its comments."""
    for start, end, opening in reversed(_stretches(syntax, line, "")[0]):
        if opening in syntax.comments:
            line = line[:start] + line[end:]
    return line.strip()


def brackets_opened(syntax: Syntax, line: str) -> int:
    """How many more a line opens than it closes, outside its comments and strings."""
    for start, end, _ in reversed(_stretches(syntax, line, "")[0]):
        line = line[:start] + line[end:]
    return sum(map(line.count, "([{")) - sum(map(line.count, ")]}"))


@lru_cache(maxsize=512)
def colours(syntax: Syntax, line: str, inside: str) -> bytes:
    """An attribute for each character."""
    painted = bytearray([theme.SOURCE]) * len(line)

    def paint(start: int, end: int, attribute: int) -> None:
        painted[start:end] = bytes([attribute]) * (end - start)

    for word in _WORD.finditer(line):
        if (word[0].lower() if syntax.ignores_case else word[0]) in syntax.keywords:
            paint(*word.span(), theme.SOURCE_KEYWORD)
        elif word[0][0].isdigit():
            paint(*word.span(), theme.SOURCE_NUMBER)
    for start, end, opening in _stretches(syntax, line, inside)[0]:
        paint(start, end, theme.SOURCE_COMMENT if opening in syntax.comments else theme.SOURCE_STRING)
    return bytes(painted)
