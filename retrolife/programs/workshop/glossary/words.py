"""The word at the cursor, and whether the program itself declares it. The program may be half written."""

import re
from collections.abc import Iterator, Sequence

from retrolife.dialects.dialect import Dialect
from retrolife.dialects.lexer import Token

_WORD, _SIGN = re.compile(r"\b[^\W\d]\w*"), re.compile(r"[-+*/%<>=!^@]+|:=")
_MEMBER = re.compile(r"(?<!\.)\.$")
_OUR_UNIT = re.compile(r"(?i)\b(?:system|crt|graph|dos|retrolife|math|random)\.$")
_SECTIONS = ("var", "const", "type", "label", "procedure", "function", "constructor", "destructor")
_LONGEST_LIST = 200  # tokens


def word_at(line: str, offset: int) -> str:
    """Or just before it; failing that, a sign. A field or a method comes with its full stop."""
    for pattern in (_WORD, _SIGN):
        for found in pattern.finditer(line):
            if found.start() <= offset <= found.end():
                before = line[: found.start()]
                is_member = pattern is _WORD and _MEMBER.search(before) and not _OUR_UNIT.search(before)
                return f".{found[0]}" if is_member else found[0]
    return ""


def declaring_line(word: str, line: int, text: str, dialect: Dialect) -> int | None:
    """Where the program declares a word that it uses on `line`. Another routine's locals do not count."""
    word = word.lower() if dialect.lexer.ignores_case else word
    if word in dialect.lexer.keywords:
        return None
    bodies = filter(None, dialect.bodies(text).values())
    hidden = {token for body in bodies if not body[0].line <= line <= body[-1].line for token in body[1:]}
    declared = _DECLARED[dialect.name]([Token("", 0, 0)] * 2 + dialect.tokens(text))
    lines = [token.line for token in declared if token.word == word and token not in hidden]
    return min(lines, default=None)


def _listed(tokens: Sequence[Token], at: int) -> tuple[Sequence[Token], list[str]]:
    """The names from here on with commas between them, and the two words that follow."""
    end = at + 1
    while end < min(len(tokens), at + _LONGEST_LIST) and tokens[end].word == ",":
        end += 2
    return tokens[at:end:2], [*(token.word for token in tokens[end : end + 2]), "", ""][:2]


def _in_pascal(tokens: Sequence[Token]) -> Iterator[Token]:
    section, records = "", 0
    for at in range(2, len(tokens)):
        earlier, before, word = (token.word for token in tokens[at - 2 : at + 1])
        if word in ("record", "object") or (records and word == "end"):
            records += -1 if word == "end" else 1
        elif records:
            continue
        elif word == "begin" or (word in _SECTIONS and before != "for"):
            section = "" if word == "begin" else word
        elif before in _SECTIONS:
            yield from _listed(tokens, at)[0]
        elif section and before in (";", "("):
            names, (after, _) = _listed(tokens, at)
            is_enumeration = before == "(" and (earlier == ":" or (section, earlier) == ("type", "="))
            if after in (":", "=") or is_enumeration:
                yield from names


def _in_python(tokens: Sequence[Token]) -> Iterator[Token]:
    is_in_heading = False
    for at in range(2, len(tokens)):
        before, token = tokens[at - 1 : at + 1]
        is_in_heading = before.word in ("def", "lambda") or (is_in_heading and before.word not in (")", ":"))
        if before.word in ("def", "class", "as", "lambda") or (
            is_in_heading and before.word in ("(", ",", "*")
        ):
            yield token
        elif before.word == "for" or before.line != token.line:
            names, (after, then) = _listed(tokens, at)
            if before.word == "for" or (after == "=" and then != "=" and before.word not in ("(", ",")):
                yield from names


_DECLARED = {"pascal": _in_pascal, "python": _in_python}
