"""From what a terminal sends for a key to what ReadKey gives."""

import re
from collections.abc import Callable

from retrolife.dos.keyboard import BACKSPACE, EDITOR_TWINS, ENTER, NAMED, SHIFT_TAB, Key, engraving, typed

_F_NUMBERS = (11, 12, 13, 14, 15, 17, 18, 19, 20, 21)  # CSI n ~, for F1 to F10
_TILDE_KEYS = {1: "Home", 2: "Insert", 3: "Delete", 4: "End", 5: "PageUp", 6: "PageDown", 7: "Home", 8: "End"}
_TILDE_KEYS |= {number: f"F{place}" for place, number in enumerate(_F_NUMBERS, 1)}
_LETTER_KEYS = {"A": "Up", "B": "Down", "C": "Right", "D": "Left", "H": "Home", "F": "End"}

# What terminals send whatever TERM says. Blessed knows only the sequences of the one named there.
_FALLBACKS = {
    **{f"\x1b[{number}~": name for number, name in _TILDE_KEYS.items()},
    **{f"\x1bO{letter}": name for letter, name in _LETTER_KEYS.items()},
    **{f"\x1b[1;2{letter}": f"Shift+{name}" for letter, name in _LETTER_KEYS.items()},
    **{f"\x1b[1;6{letter}": f"Ctrl+Shift+{name}" for letter, name in _LETTER_KEYS.items()},
    **{f"\x1b[{number};2~": f"Shift+{name}" for number, name in _TILDE_KEYS.items()},
    **{f"\x1b[[{letter}": f"F{place}" for place, letter in enumerate("ABCDE", 1)},  # the Linux console
    **{f"\x1b[{number}^": f"Ctrl+{name}" for number, name in _TILDE_KEYS.items()},  # rxvt, from here on
    **{f"\x1b[{number}$": f"Shift+{name}" for number, name in _TILDE_KEYS.items()},
    **{f"\x1b[{letter.lower()}": f"Shift+{_LETTER_KEYS[letter]}" for letter in "ABCD"},
    **{f"\x1bO{letter.lower()}": f"Ctrl+{_LETTER_KEYS[letter]}" for letter in "ABCD"},
    **{
        f"\x1bO{prefix}{code}{letter}": f"{held}+F{place}"  # Konsole, and old GNOME Terminal
        for prefix in ("", "1;")
        for code, held in ((2, "Shift"), (3, "Alt"), (5, "Ctrl"))
        for place, letter in enumerate("PQRS", 1)
    },
    "\x1b[Z": "Shift+Tab",
}
# Ctrl+Backspace is not here: it sends 08, as some terminals do for Backspace alone.
EDITOR_SEQUENCES = dict.fromkeys(("\x1b[3;5~", "\x1b[3^"), EDITOR_TWINS["Ctrl+Delete"])
_SIGNALS = "\x03\x1a\x1c"  # Ctrl+C, Ctrl+Z and Ctrl+\ act even straight after Esc
_KEYPAD = {
    f"\x1bO{letter}": sign for letter, sign in zip("jklmnopqrstuvwxyX", "*+,-./0123456789=", strict=True)
}
_BLESSED_WORDS = {
    "PGUP": "PageUp",
    "PGDOWN": "PageDown",
    "BTAB": "Shift+Tab",
    "SUP": "Shift+Up",
    "SDOWN": "Shift+Down",
    "SLEFT": "Shift+Left",
    "SRIGHT": "Shift+Right",
}
_BLESSED_NAME = re.compile(r"KEY_((?:(?:CTRL|ALT|SHIFT)_)*)(.+)")


def character_key(character: str) -> Key | None:
    """The key for a character.

    Enter typed before start-up arrives as LF. Ctrl+Space is NUL, the DOS prefix, and gives nothing.
    """
    return {"\n": ENTER, "\x7f": BACKSPACE}.get(character) or typed(character)


def alt_key(character: str) -> Key | None:
    """The key for Esc and a character. The BIOS has Alt with letters and digits only."""
    if character == "\t":  # the Linux console
        return SHIFT_TAB
    return typed(character) if character in _SIGNALS else NAMED.get(f"Alt+{engraving(character)}")


def with_alt(key: Key | None) -> Key | None:
    """For Esc and a sequence, as PuTTY and rxvt send Alt. Of such keys the BIOS has only Alt+F1 to F10."""
    return NAMED.get(f"Alt+{key.name}") if key and not key.character else None


def sequence_key(sequence: str, blessed_name: Callable[[str], str | None]) -> Key | None:
    if sequence in _KEYPAD:
        return typed(_KEYPAD[sequence])
    name = _FALLBACKS.get(sequence) or _dos_name(blessed_name(sequence) or "")
    return NAMED.get(name) or NAMED.get(name.replace("Shift+", ""))  # Shift+Insert is Insert


def _dos_name(blessed_name: str) -> str:
    parts = _BLESSED_NAME.fullmatch(blessed_name)
    if not parts:
        return ""
    modifiers, name = parts.groups()
    # In the order in which the BIOS ranks them.
    held = next((word for word in ("ALT", "CTRL", "SHIFT") if word in modifiers), "")
    key = _BLESSED_WORDS.get(name) or name.capitalize()
    return f"{held.capitalize()}+{key}" if held else key
