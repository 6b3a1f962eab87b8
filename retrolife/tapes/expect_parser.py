"""The words after `Expect`."""

import re
from collections.abc import Callable

from retrolife.dos.colours import NAMES, attribute
from retrolife.drivers.inputs import nearest
from retrolife.language import Text
from retrolife.tapes.expectations import (
    Coloured,
    CursorAt,
    Exited,
    Expectation,
    FileEquals,
    FileHolds,
    InMode,
    LastKeys,
    Shown,
    ShownAt,
)
from retrolife.tapes.lexer import Words, quoted, refuse

_BYTE, _STATUS = Text("a byte", "байт"), Text("an exit status", "код завершения")
_A_COLOUR = Text("colours such as 70h or Black on LightGray", "цвет вида 70h или Black on LightGray")
_A_KIND = Text('"text", a /regex/ or one of {kinds}', '"текст", /выражение/ или одно из слов {kinds}')
_PAPERS = NAMES[:8]


def expectation(words: Words) -> Expectation:
    if words.kind in ("string", "regex"):
        return Shown(words.search())
    word, kinds = words.peek(), tuple(_KINDS)
    if not (kind := words.accept(*kinds)):
        refuse(_A_KIND.format(kinds=", ".join(kinds)), word, nearest(word, kinds) or (word and quoted(word)))
    return _KINDS[kind](words)


def _absence(words: Words) -> Expectation:
    match words.accept("At", "File"):
        case "At":
            return ShownAt(words.position(), words.search(), wanted=False)
        case "File":
            return FileHolds(words.name(), None if words.ended else words.search(), wanted=False)
    return Shown(words.search(), wanted=False)


def _colour(words: Words) -> Expectation:
    position = words.position()
    if re.fullmatch("[0-9a-fA-F]{2}h", words.peek()):
        return Coloured(position, int(words.take()[:2], 16))
    ink = words.choose(*NAMES, wanted=_A_COLOUR)
    words.choose("on")
    return Coloured(position, attribute(NAMES.index(ink), NAMES.index(words.choose(*_PAPERS))))


def _keys(words: Words) -> Expectation:
    first = words.number(_BYTE, 0, 255)
    return LastKeys(bytes([first] if first else [first, words.number(_BYTE, 0, 255)]))


def _file(words: Words) -> Expectation:
    name = words.name()
    if words.accept("Equals"):
        return FileEquals(name, words.name())
    return FileHolds(name, None if words.ended else words.search())


_KINDS: dict[str, Callable[[Words], Expectation]] = {
    "At": lambda words: ShownAt(words.position(), words.search()),
    "No": _absence,
    "Colour": _colour,
    "Color": _colour,
    "Cursor": lambda words: CursorAt(None if words.accept("Hidden") else words.position()),
    "Mode": lambda words: InMode(words.size()),
    "Keys": _keys,
    "File": _file,
    "Exit": lambda words: Exited(words.number(_STATUS, 0, 255)),
    "Running": lambda words: Exited(None),
}
