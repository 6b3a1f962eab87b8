"""How the words after `Expect`, `Wait`, `Until` and `Set Mask` are read."""

import re
from collections.abc import Callable

from retrolife.content import prose
from retrolife.dos.colours import NAMES, attribute
from retrolife.dos.screen import TONES
from retrolife.drivers.inputs import nearest
from retrolife.language import Text
from retrolife.pictures.cells import Style
from retrolife.tapes.checks.context import Expectation
from retrolife.tapes.checks.expectations import Coloured, Equals, Exited, FileEquals, FileHolds, Styled
from retrolife.tapes.checks.masks import Area, Mask
from retrolife.tapes.checks.mismatch import cursor_words, key_words, mode_words, sound_words
from retrolife.tapes.checks.text import ScreenHolds, ScreenHoldsAt, WasShown
from retrolife.tapes.lexer import Words, quoted, refuse

_BYTE, _A_STATUS = Text("a byte", "байт"), Text("an exit status", "код завершения")
_A_COLOUR = Text("colours such as 70h or Black on LightGray", "цвет вида 70h или Black on LightGray")
_A_KIND = Text('"text", a /regex/ or one of {kinds}', '"текст", /выражение/ или одно из слов {kinds}')
_HERTZ = Text("a tone in hertz", "частота в герцах")
_PAPERS = NAMES[:8]


def expectation(words: Words) -> Expectation:
    if words.kind in ("string", "regex"):
        return ScreenHolds(words.search())
    word, kinds = words.peek(), tuple(_KINDS)
    if not (kind := words.accept(*kinds)):
        refuse(_A_KIND.format(kinds=", ".join(kinds)), word, nearest(word, kinds) or (word and quoted(word)))
    return _KINDS[kind](words)


def mask(words: Words) -> Mask:
    if words.kind == "regex":
        return words.search().pattern
    if not words.peek().isdigit():
        refuse(prose("tapes.expect.a_mask"), words.peek())
    (left, top), (right, bottom) = words.position(), words.position()
    return Area(min(left, right), min(top, bottom), max(left, right), max(top, bottom))


def _absence(words: Words) -> Expectation:
    match words.accept("At", "File", "Shown", "Sound"):
        case "Sound":
            return _played([0])
        case "Shown":
            return WasShown(words.search(), wanted=False)
        case "At":
            return ScreenHoldsAt(words.position(), words.search(), wanted=False)
        case "File":
            return FileHolds(words.name(), None if words.command_ended else words.search(), wanted=False)
    return ScreenHolds(words.search(), wanted=False)


def _colour(words: Words) -> Expectation:
    position = words.position()
    if re.fullmatch("[0-9a-fA-F]{2}h", words.peek()):
        return Coloured(position, int(words.take()[:2], 16))
    ink = words.choose(*NAMES, wanted=_A_COLOUR)
    words.choose("on")
    return Coloured(position, attribute(NAMES.index(ink), NAMES.index(words.choose(*_PAPERS))))


def _style(words: Words) -> Expectation:
    position, word = words.position(), words.peek()
    return Styled(position, Style.read(words.string()) or refuse(prose("tapes.expect.a_style"), word))


def _cursor(words: Words) -> Expectation:
    position = None if words.accept("Hidden") else words.position()
    return Equals(position, lambda driver: driver.screen().cursor, cursor_words)


def _keys(words: Words) -> Expectation:
    first = words.number(_BYTE, 0, 255)
    codes = bytes([first] if first else [first, words.number(_BYTE, 0, 255)])
    return Equals(codes, lambda driver: driver.last_keys(), key_words)


def _sound(words: Words) -> Expectation:
    tones = [words.number(_HERTZ, 0, TONES[-1])]
    while words.peek().isdigit():
        tones.append(words.number(_HERTZ, 0, TONES[-1]))
    return _played(tones)


def _played(tones: list[int]) -> Expectation:
    return Equals(tones, lambda driver: driver.tones()[-len(tones) :], sound_words)


def _file(words: Words) -> Expectation:
    name = words.name()
    if words.accept("Equals"):
        return FileEquals(name, words.name())
    return FileHolds(name, None if words.command_ended else words.search())


_KINDS: dict[str, Callable[[Words], Expectation]] = {
    "At": lambda words: ScreenHoldsAt(words.position(), words.search()),
    "No": _absence,
    "Shown": lambda words: WasShown(words.search()),
    "Colour": _colour,
    "Color": _colour,
    "Style": _style,
    "Cursor": _cursor,
    "Mode": lambda words: Equals(words.size(), lambda driver: driver.video_mode(), mode_words),
    "Keys": _keys,
    "Sound": _sound,
    "File": _file,
    "Exit": lambda words: Exited(words.number(_A_STATUS, 0, 255)),
    "Running": lambda words: Exited(None),
}
