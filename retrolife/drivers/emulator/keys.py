"""What xterm sends for each key."""

from functools import lru_cache

from retrolife.dos.keyboard import BACKSPACE, EXTENDED, Key
from retrolife.drivers.inputs import CTRL_H, Silent, held_and_key

_CURSOR = {"Up": "A", "Down": "B", "Right": "C", "Left": "D", "Home": "H", "End": "F"}
_FIRST_F_KEYS = {"F1": "P", "F2": "Q", "F3": "R", "F4": "S"}
_NUMBERED = {"Home": 1, "Insert": 2, "Delete": 3, "End": 4, "PageUp": 5, "PageDown": 6}
_NUMBERED |= {f"F{place}": number for place, number in enumerate((15, 17, 18, 19, 20, 21, 23, 24), 5)}
_HELD = {"Shift": 1, "Alt": 2, "Ctrl": 4}
_CHARACTERS = {"Enter": "\r", "Tab": "\t", "Escape": "\x1b", "Space": " ", "Backspace": "\x7f"}
_SHIFTED = dict(zip("`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?', strict=True))  # a US keyboard
_CONTROLS = dict(zip(" 2345678/?\x7f", "\0\0\x1b\x1c\x1d\x1e\x1f\x7f\x1f\x7f\b", strict=True))
_CONTROLS |= {chr(code): chr(code & 31) for code in range(ord("@"), ord("~") + 1)}


@lru_cache(maxsize=1024, typed=True)  # by type, since Ctrl+H equals Backspace
def key_sequence(key: Key | Silent, *, application_cursor: bool) -> str | None:
    """None for a scan code that no key has."""
    if key is CTRL_H:
        return "\b"
    if isinstance(key, Key) and key.code != EXTENDED:
        return "\x7f" if key == BACKSPACE else bytes(key).decode("cp866")
    if len(key.name) <= 1:
        return key.name or None
    return _named(key.name, application_cursor)


def _named(name: str, application_cursor: bool) -> str:
    held, key = held_and_key(name)
    if key in _CHARACTERS or len(key) == 1:
        character = _character(_CHARACTERS.get(key, key.lower()), held)
        return "\x1b" + character if "Alt" in held else character
    letter = _CURSOR.get(key) or _FIRST_F_KEYS.get(key)
    if held:
        modifier = 1 + sum(_HELD[word] for word in held)
        return f"\x1b[1;{modifier}{letter}" if letter else f"\x1b[{_NUMBERED[key]};{modifier}~"
    if key in _FIRST_F_KEYS or (letter and application_cursor):  # curses turns that mode on
        return f"\x1bO{letter}"
    # Home and End go as a VT220's here: Free Pascal's Crt reads CSI F as Esc.
    return f"\x1b[{_NUMBERED[key]}~" if key in _NUMBERED else f"\x1b[{letter}"


def _character(character: str, held: list[str]) -> str:
    if "Shift" in held:
        character = "\x1b[Z" if character == "\t" else _SHIFTED.get(character, character.upper())
    return _CONTROLS.get(character, character) if "Ctrl" in held else character
