"""From the way a script names its input to the machine's events."""

import re
from difflib import get_close_matches
from typing import Literal, NamedTuple

from retrolife.dos.events import Mouse, Paste, way_between
from retrolife.dos.keyboard import ENTER, NAMED, Key, typed
from retrolife.dos.video import Position

# Keys that the BIOS of the day did not report.
SILENT = ("F11", "F12", "Ctrl+Up", "Ctrl+Down", "Ctrl+Insert", "Ctrl+Delete")
KEY_NAMES = (*NAMED, *SILENT)
MOUSE_ACTIONS: dict[str, Literal["press", "drag", "release"]] = {
    "Press": "press",
    "Move": "drag",
    "Release": "release",
}

_ENGRAVED = {"esc": "escape", "pgup": "pageup", "pgdn": "pagedown", "ins": "insert", "del": "delete"}
_SPELLINGS = {name.lower(): name for name in KEY_NAMES}


_HELD = ("Ctrl", "Alt", "Shift")
_COMBINATION = re.compile(r"((?:(?:ctrl|alt|shift)\+)*)(.+)", re.IGNORECASE | re.DOTALL)


class Silent(NamedTuple):
    """A key or a character that DOS does not have. Only a terminal sends anything for it."""

    name: str


class _CtrlH(Key):
    """Equal to Backspace, as in DOS. A terminal sends 08 for this one and 7F for that."""

    __slots__ = ()


CTRL_H = _CtrlH(8)


Input = Key | Silent | Mouse | Paste


def key_name(word: str) -> str | None:
    """The proper spelling of a key's name, given in any case or as engraved (`Esc`, `Ctrl+PgUp`)."""
    held, plus, key = word.lower().rpartition("+")
    return _SPELLINGS.get(held + plus + _ENGRAVED.get(key, key))


def held_and_key(name: str) -> tuple[list[str], str]:
    """`shift+ctrl++` is Ctrl and Shift, in that order, with `+`."""
    parts = _COMBINATION.fullmatch(name)
    return ([word for word in _HELD if word.lower() in parts[1].lower()], parts[2]) if parts else ([], "")


def dos_key(word: str) -> Key | Silent | None:
    if not (name := key_name(word)):
        return None
    return CTRL_H if name == "Ctrl+H" else NAMED.get(name) or Silent(name)


def terminal_key(word: str) -> Key | Silent | None:
    """Any named key or character with any of Ctrl, Alt and Shift."""
    held, key = held_and_key(word)
    if not (name := key if held and len(key) == 1 else key_name(key)):
        return None
    name = "+".join([*held, name])
    return dos_key(name) or Silent(name)


def nearest(word: str, choices: tuple[str, ...]) -> str | None:
    spellings = {choice.lower(): choice for choice in choices}
    return next((spellings[near] for near in get_close_matches(word[:40].lower(), spellings, n=1)), None)


def typing_key(character: str) -> Key | None:
    return ENTER if character == "\n" else typed(character)


def stroke(start: Position, end: Position) -> list[Mouse]:
    """The button goes down, moves through every cell on the way, and comes up. With no way, it is a click."""
    moves = [Mouse("drag", *place) for place in way_between(start, end)[1:]]
    return [Mouse("press", *start), *moves, Mouse("release", *end)]
