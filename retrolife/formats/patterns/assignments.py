"""Reading the start of the article's program 1: statements such as `Gen[2][3]:='*';`, in Pascal or C."""

import re
from collections.abc import Iterator

from retrolife.content import prose
from retrolife.formats.decoding import LIVE_MARKS
from retrolife.formats.patterns.file import PatternFile
from retrolife.formats.patterns.text import (
    LARGEST_PATTERN_SIDE,
    MOST_COMMENTS,
    TOO_LARGE,
    TOO_MANY_COMMENTS,
    PatternText,
    stray_mark,
)
from retrolife.life.pattern import Cell, Placed

_QUOTES = str.maketrans("‘’“”«»", '\'\'""""')  # a word processor curls them
_ASSIGNING_LINE = re.compile(r"^[ \t]*+[^\s#!].*?\]\s{0,40}+(?::=|=\s{0,40}+['\"‘“«])", re.MULTILINE)
_TOKEN = re.compile(r"""'[^'\n]{0,255}+'|"[^"\n]{0,255}+"|//|/\*|\(\*|[{}]|^[ \t]*+\#""", re.MULTILINE)
_C = re.compile(r"^[ \t]*+(?:#include|(?:void|int) \w++ ?\()", re.MULTILINE)
_CLOSERS = {"//": "\n", "#": "\n", "/*": "*/", "(*": "*)", "{": "}"}
_LETTER = r"(?:\w|[^\0-\x7f])"  # a Russian name, even in a wrongly guessed encoding
_INDEX = r"([^\[\],;\n]{0,60}+)"
_STATEMENT = re.compile(
    r"\b(?P<routine>procedure|function|void)\b"
    rf"|(?<!{_LETTER})(?P<array>{_LETTER}{{1,60}}+)\s*+\[{_INDEX}(?:\]\s*+\[|,){_INDEX}\]\s*+"
    r"""(?:(?P<operator>:=|[=!]=|<>|=)\s*+(?P<value>'[^'\n]?'|"[^"\n]?")?)?"""
    r"""|(?P<loose>'[. ]{0,255}+\*[.* ]{0,255}+'|"[. ]{0,255}+\*[.* ]{0,255}+")"""
    r"""|'[^'\n]{0,255}+'|"[^"\n]{0,255}+\"""",
    re.IGNORECASE,
)
_CONDITION_GOES_ON = re.compile(r"\s*+(?:\)|(?:then|do|and|or)\b)", re.IGNORECASE)
_STATEMENT_MAY_BEGIN = re.compile(r"(?:^|[;{}]|\bbegin|\n)[ \t]*+\Z", re.IGNORECASE)


def has_assignments(text: str) -> bool:
    return "]" in text and bool(_ASSIGNING_LINE.search(text))


def _comments(source: PatternText, text: str, *, pascal: bool) -> Iterator[tuple[int, int]]:
    """Where the comments begin and end. In C, braces after `)` or inside a function hold code."""
    position = depth = 0
    last_pascal_closer = text.rfind("*)")
    while token := _TOKEN.search(text, position):
        opener, position = token[0].strip(), token.end()
        if not pascal:
            before = text[max(token.start() - 200, 0) : token.start()] if opener == "{" else ""
            if opener == "{" and (
                depth or re.search(r"(?:[)=]|\belse|\bdo)\s*+(?://.*\s*+|/\*.*\*/\s*+)?\Z", before)
            ):
                depth += 1
                continue
            if opener == "}":
                depth = max(depth - 1, 0)
            if opener == "(*" and (
                position > last_pascal_closer or re.match(r"\w++[)+]", text[position : position + 60])
            ):
                continue  # a pointer
        if closer := _CLOSERS.get(opener):
            end = text.find(closer, position)
            if end < 0 and closer != "\n":
                raise source.refusal(token.start(), prose("patterns.assignments.unclosed"))
            position = len(text) if end < 0 else end + len(closer.strip())
            yield token.start(), position


def _without_comments(source: PatternText) -> str:
    """The text with spaces in place of comments, so that positions stay true."""
    text = source.text.translate(_QUOTES)
    pascal = ":=" in text and not _C.search(text)
    pieces: list[str] = []
    kept = 0
    for start, end in _comments(source, text, pascal=pascal):
        if len(pieces) > 2 * MOST_COMMENTS:
            raise source.refusal(start, TOO_MANY_COMMENTS)
        pieces += [text[kept:start], " " * (end - start)]
        kept = end
    return "".join([*pieces, text[kept:]])


def _index(source: PatternText, found: re.Match[str], group: int) -> int:
    written, position = found[group].strip(), found.start(group)
    if not re.fullmatch("[-+]?[0-9]+", written):
        raise source.refusal(position, prose("patterns.assignments.not_a_number"), index=written)
    if int(written) < 1:
        raise source.refusal(position, prose("patterns.assignments.below_one"), index=written)
    if int(written) > LARGEST_PATTERN_SIDE:
        raise source.refusal(position, TOO_LARGE)
    return int(written) - 1


def _assigned_mark(source: PatternText, code: str, found: re.Match[str]) -> str | None:
    """The character that a statement stores. What only looks like a cell's assignment is refused."""
    before = code[max(found.start() - 40, 0) : found.start()]
    if found["loose"]:
        if not re.search(r"(?:[(,]|[=!]=|<>)\s*+\Z", before) and not _CONDITION_GOES_ON.match(
            code, found.end()
        ):
            raise source.refusal(found.start(), prose("patterns.assignments.malformed"))
        return None
    operator = found["operator"]
    if operator in ("!=", "<>") or (operator != ":=" and _CONDITION_GOES_ON.match(code, found.end())):
        return None
    if operator in (":=", "=") and found["value"]:
        return found["value"][1:-1] or " "
    if found[3].strip().isdigit() and found[4].strip().isdigit() and _STATEMENT_MAY_BEGIN.search(before):
        raise source.refusal(found.start(), prose("patterns.assignments.malformed"))
    return None


def read_assignments(source: PatternText) -> PatternFile:
    code = _without_comments(source)
    cells: set[Cell] = set()
    routine, owner = 0, None
    for found in _STATEMENT.finditer(code):
        routine += bool(found["routine"])
        mark = _assigned_mark(source, code, found) if found["array"] or found["loose"] else None
        if mark is None:
            continue
        here = (routine, found["array"].lower())
        if mark in LIVE_MARKS:
            y, x = _index(source, found, 3), _index(source, found, 4)
            if here != (owner := owner or here):
                raise source.refusal(found.start(), prose("patterns.assignments.two_starts"))
            cells.add((x, y))
        elif mark not in ". ":
            raise source.refusal(found.start("value") + 1, stray_mark(mark))
        elif here == owner:  # before the first cell, it is the loop that clears the board
            y, x = _index(source, found, 3), _index(source, found, 4)
            cells.discard((x, y))
    placed = Placed.from_cells(cells)
    return PatternFile(placed.pattern, corner=(placed.left, placed.top))
