"""From text to tokens. Comments end here, and so do directives: switches, conditionals and includes."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from math import isinf
from typing import NamedTuple

from retrolife.dos import cp866
from retrolife.formats.invisible import is_invisible
from retrolife.turbo.errors import CompileError, Place

Finder = Callable[[str], str | None]  # the text of a unit's or an include's file, by its name

_RESERVED_WORDS = """and array asm begin case const constructor destructor div do downto else end file for
    function goto if implementation in inherited inline interface label mod nil not object of or packed
    procedure program record repeat set shl shr string then to type unit until uses var while with xor"""
RESERVED = frozenset(_RESERVED_WORDS.split())

_TOKEN = re.compile(
    r"""(?P<blank>[\s\x00-\x19\x1b-\x1f\ufeff]+)
    |(?P<comment>\{|\(\*|//.*)
    |(?P<name>[^\W\d]\w*)
    |(?P<real>[0-9]+(?:\.(?![.)]|[A-Za-z]{2})[0-9]*(?:[eE][-+]?[0-9]+)?|[eE][-+]?[0-9]+))
    |(?P<integer>[0-9]+|\$[0-9A-Fa-f]+)
    |(?P<text>(?:'[^'\n]*'|\#[0-9]+|\#\$[0-9A-Fa-f]+)+)
    |(?P<sign>[-+*/:<>]=|<>|\.\.|\(\.|\.\)|\*\*|->|[-+*/=<>()\[\].,:;^@]|(?<=\^)\\)
    |(?P<other>[^\x1a])""",
    re.VERBOSE,
)
_PIECE = re.compile(r"'((?:[^']|'')*)'|#(\$?\w+)")
_DIRECTIVE = re.compile(r"\$([A-Za-z]*)")
_SWITCH = re.compile(r"\b([A-Z])([-+])")
_BRACKETS = {"(.": "[", ".)": "]"}
_COMMENT_EDGES = {"{": re.compile(r"(\{)|\}"), "(*": re.compile(r"(\(\*)|\*\)")}
_USUAL = frozenset("ADILSVX")  # the switches that are on
_LONG_SWITCHES = {
    "RANGECHECKS": "R",
    "OVERFLOWCHECKS": "Q",
    "IOCHECKS": "I",
    "LONGSTRINGS": "H",
    "INDEXSLACK": "slack",  # our own: an index may be one beyond either end, as marking sometimes allows
}
# Besides the letters that are on: in Free Pascal's modes, comments may nest and Integer may have 32 bits.
_MODES = {"FPC": {"nesting"}, "OBJFPC": {"nesting", "wide"}, "DELPHI": {"wide", "H"}}
_MOST_INCLUDES = 64
_LONGEST_NUMBER, _LONGEST_NAME = 40, 63  # the rest of a name does not count
_STRAY_SIGNS = {"'": "open_quote", "%": "c_sign", "!": "c_sign", "&": "c_sign", "|": "c_sign"}
_OTHER_QUOTES = '"`«»“”‘’'

MOST_TOKENS = 80_000
_CHARACTERS_A_TOKEN = 32  # what a file costs for its mere length


class Token(NamedTuple):
    kind: str  # a sign, a reserved word, "name", "integer", "real", "text", or "stop" after the last
    text: str  # as it is written
    place: Place
    switches: frozenset[str]
    value: int | float | bytes = 0

    @property
    def word(self) -> str:
        return self.text.lower()


class Budget:
    """Keeps compiling short. It counts the tokens of all files, and more for what takes longer."""

    def __init__(self) -> None:
        self._left = MOST_TOKENS

    def spend(self, tokens: int, place: Place) -> None:
        self._left -= tokens
        if self._left < 0:
            raise CompileError("too_long", place, most=MOST_TOKENS)


class Lexer:
    """For one program or unit, with its includes."""

    def __init__(self, find: Finder, budget: Budget, switches: frozenset[str] = _USUAL) -> None:
        self._find, self._budget, self._includes = find, budget, 0
        self._switches = switches
        self._defined = {"VER70", "MSDOS", "CPU86", "CPU87"}
        self._conditions: list[Place] = []  # where each that is still open begins
        self._false = 0  # how many of the innermost of those lie in text that is passed over

    def tokens(self, text: str, file: str = "", origin: Place | None = None) -> Iterator[Token]:
        """Nothing is read before it is asked for, so what follows the last `end.` may be anything."""
        at, line, line_start = 0, 1, 0
        self._budget.spend(len(text) // _CHARACTERS_A_TOKEN, Place(1, 1, file, origin))
        while found := _TOKEN.match(text, at):
            kind, end = found.lastgroup, found.end()
            if kind != "blank":
                place = Place(line, at - line_start + 1, file, origin)
                self._budget.spend(1, place)
                if kind == "comment":
                    body, end = self._comment(text, found, place)
                    if directive := _DIRECTIVE.match(body):
                        yield from self._obey(directive[1].upper(), body[directive.end() :].strip(), place)
                elif not self._false:
                    yield self._token(found, place)
            if breaks := text.count("\n", at, end):
                line, line_start = line + breaks, text.rindex("\n", at, end) + 1
            at = end
        if self._false:
            raise CompileError("no_endif", self._conditions[-self._false])
        yield Token("stop", "", Place(line, at - line_start + 1, file, origin), self._switches)

    def _token(self, found: re.Match[str], place: Place) -> Token:
        kind, text = found.lastgroup, found[0]
        match kind:
            case "name" if text.isascii():
                kind = text.lower() if text.lower() in RESERVED else kind
                return Token(kind, text[:_LONGEST_NAME], place, self._switches)
            case "name":
                raise CompileError("not_latin", place, name=text)
            case "sign":
                return Token(_BRACKETS.get(text, text), text, place, self._switches)
            case "integer":
                return Token(kind, text, place, self._switches, _integer(text, place))
            case "real" if not isinf(float(text)):
                return Token(kind, text, place, self._switches, float(text))
            case "real":
                raise CompileError("bad_real", place)
            case "text":
                return Token(kind, text, place, self._switches, _characters(text, place))
        if (pair := found.string[found.start() : found.start() + 2]) in ("$'", "##"):
            raise CompileError("abc", place, absent=pair)
        if is_invisible(text):
            raise CompileError("invisible", place, code=ord(text))
        cause = "other_quotes" if text in _OTHER_QUOTES else _STRAY_SIGNS.get(text, "bad_character")
        raise CompileError(cause, place, character=text)

    def _comment(self, text: str, opening: re.Match[str], place: Place) -> tuple[str, int]:
        """What is in it, and where it ends."""
        if opening[0].startswith("//"):
            return "", opening.end()
        depth = 1
        for edge in _COMMENT_EDGES[opening[0]].finditer(text, opening.end()):
            if not edge[1]:
                depth -= 1
            elif "nesting" in self._switches:
                depth += 1
            elif edge[1] == "(*" and text.startswith(")", edge.end()):
                return text[opening.end() : edge.start()], edge.end() + 1
            if not depth:
                return text[opening.end() : edge.start()], edge.end()
        raise CompileError("open_comment", place)

    def _obey(self, word: str, rest: str, place: Place) -> Iterator[Token]:
        argument = next(iter(rest.upper().split()), "")
        if word in ("IFDEF", "IFNDEF", "IFOPT", "IF"):
            self._conditions.append(place)
            if self._false or not self._holds(word, argument, place):
                self._false += 1
        elif word in ("ELSE", "ENDIF", "IFEND") and not self._conditions:
            raise CompileError("no_ifdef", place, word=word)
        elif word in ("ENDIF", "IFEND"):
            self._conditions.pop()
            self._false = max(self._false - 1, 0)
        elif word == "ELSE" and self._false <= 1:
            self._false = 1 - self._false
        elif self._false:
            return
        elif word == "DEFINE":
            self._defined.add(argument)
        elif word == "UNDEF":
            self._defined.discard(argument)
        elif word == "MODE":
            self._switches |= _MODES.get(argument, set())
        elif word in _LONG_SWITCHES:
            self._set(_LONG_SWITCHES[word], argument in ("ON", "+"))
        elif len(word) == 1 and rest.startswith(("+", "-")):
            for letter, sign in dict(_SWITCH.findall(word + rest.upper())).items():
                self._set(letter, sign == "+")
        elif word in ("I", "INCLUDE"):
            yield from self._included(rest.strip("'"), place)

    def _holds(self, word: str, argument: str, place: Place) -> bool:
        if word == "IF":
            raise CompileError("free_pascal", place, absent="{$IF}")
        if word == "IFOPT":
            return (argument[:1] in self._switches) == argument.endswith("+")
        return (argument in self._defined) == (word == "IFDEF")

    def _set(self, switch: str, is_on: bool) -> None:
        self._switches = self._switches | {switch} if is_on else self._switches - {switch}

    def _included(self, name: str, place: Place) -> Iterator[Token]:
        self._includes += 1
        if self._includes > _MOST_INCLUDES:
            raise CompileError("too_many_includes", place._replace(file=""), most=_MOST_INCLUDES)
        text = self._find(name if "." in name else f"{name}.pas")
        if text is None:
            raise CompileError("no_include", place, absent=name)
        yield from (token for token in self.tokens(text, name, place) if token.kind != "stop")


def _integer(text: str, place: Place) -> int:
    digits = text.removeprefix("$")
    if len(digits) > _LONGEST_NUMBER or (value := int(digits, 10 if digits == text else 16)) >> 63:
        raise CompileError("bad_integer", place)
    return value - (1 << 32) if digits != text and value >> 31 == 1 else value


def _characters(text: str, place: Place) -> bytes:
    """In CP866, whatever the file's encoding."""
    characters = bytearray()
    for quoted, code in _PIECE.findall(text):
        if not code:
            characters += bytes_of(quoted.replace("''", "'"))
        elif (value := _integer(code, place)) in range(256):
            characters.append(value)
        else:
            raise CompileError("constant_out_of_range", place, value=value, low=0, high=255)
    return bytes(characters)


def bytes_of(text: str) -> bytes:
    """A byte for each character. A picture such as ♥ becomes the control code that looks like it."""
    if text.isascii():
        return text.encode()
    return b"".join(map(_byte_of, text))


@cache
def _byte_of(character: str) -> bytes:
    return character.encode("cp866", "ignore") or cp866.encode(character)
