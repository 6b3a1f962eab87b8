"""A check that has failed, and the words for what it expected and found."""

import signal
from collections.abc import Iterable
from dataclasses import dataclass

from retrolife.dos.colours import BLINK, NAMES, background, foreground
from retrolife.dos.video import Position, Size
from retrolife.drivers.screen import Screen
from retrolife.language import Text

_BUT = Text("expected {wanted}, found {actual}", "ожидалось: {wanted}; получилось: {actual}")
_AT = Text("{what} at {place}", "{what} в позиции {place}")
_CURSOR, _HIDDEN = Text("the cursor", "курсор"), Text("the cursor hidden", "курсор скрыт")
_COLOURS = Text("{code:02X}h ({ink} on {paper})", "{code:02X}h ({ink} на {paper})")
_MODE = Text("mode {mode}", "режим {mode}")
_NO_KEY = Text("no key yet", "ещё ни одной клавиши")
_SOUND, _SILENCE = Text("sound {tones}", "звук {tones}"), Text("silence", "тишина")
_RUNNING = Text("the program running", "программа работает")
_STATUS = Text("exit status {status}", "код завершения {status}")
_SIGNAL = Text("signal {name}", "сигнал {name}")


@dataclass
class Mismatch(Exception):
    words: Text
    marks: frozenset[Position] = frozenset()
    wanted: Screen | None = None  # a golden


def unlike(wanted: Text | str, actual: Text | str, marks: Iterable[Position | None] = ()) -> Mismatch:
    return Mismatch(_BUT.format(wanted=wanted, actual=actual), frozenset(filter(None, marks)))


def at(what: Text | str, position: Position) -> Text:
    return _AT.format(what=what, place=place_words(position))


def cursor_words(cursor: Position | None) -> Text:
    return at(_CURSOR, cursor) if cursor else _HIDDEN


def mode_words(mode: Size) -> Text:
    return _MODE.format(mode=mode)


def colour_words(code: int) -> Text:
    ink = NAMES[foreground(code)] + ("+Blink" if code >= BLINK else "")
    return _COLOURS.format(code=code, ink=ink, paper=NAMES[background(code)])


def key_words(codes: bytes) -> Text | str:
    return " ".join(map(str, codes)) or _NO_KEY


def sound_words(tones: list[int]) -> Text:
    return _SOUND.format(tones=" ".join(map(str, tones))) if any(tones) else _SILENCE


def status_words(status: int | None) -> Text:
    if status is None:
        return _RUNNING
    if status >= 0:
        return _STATUS.format(status=status)
    return _SIGNAL.format(name=next((known.name for known in signal.Signals if known == -status), -status))


def place_words(position: Position) -> str:
    return f"{position.column},{position.row}"
