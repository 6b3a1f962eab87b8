"""From the way a script names its input to the machine's events."""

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


class Silent(NamedTuple):
    name: str


Input = Key | Silent | Mouse | Paste


def key_name(word: str) -> str | None:
    """The proper spelling of a key's name, given in any case or as engraved (`Esc`, `Ctrl+PgUp`)."""
    held, plus, key = word.lower().rpartition("+")
    return _SPELLINGS.get(held + plus + _ENGRAVED.get(key, key))


def nearest(word: str, choices: tuple[str, ...]) -> str | None:
    spellings = {choice.lower(): choice for choice in choices}
    return next((spellings[near] for near in get_close_matches(word[:40].lower(), spellings, n=1)), None)


def typing_key(character: str) -> Key | None:
    return ENTER if character == "\n" else typed(character)


def stroke(start: Position, end: Position) -> list[Mouse]:
    """The button goes down, moves through every cell on the way, and comes up. With no way, it is a click."""
    moves = [Mouse("drag", *place) for place in way_between(start, end)[1:]]
    return [Mouse("press", *start), *moves, Mouse("release", *end)]
