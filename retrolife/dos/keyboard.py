"""What ReadKey gives for every key, and each key's name."""

from typing import NamedTuple

EXTENDED = 0  # ReadKey's first byte for a key that has no character


class Key(NamedTuple):
    """A CP866 character, or EXTENDED and a scan code."""

    code: int
    scan: int = 0

    def __bytes__(self) -> bytes:
        return bytes([EXTENDED, self.scan] if self.code == EXTENDED else [self.code])

    @property
    def character(self) -> str:
        """What the key types, or nothing for a control or extended key."""
        return bytes(self).decode("cp866") if self.code >= 0x20 and self.code != 0x7F else ""

    @property
    def name(self) -> str:
        return _NAMES.get(self) or self.character


class Shifted(Key):
    """A cursor key with Shift held. It equals the plain key: in DOS only the BIOS's shift flag differs."""

    __slots__ = ()

    @property
    def name(self) -> str:
        held, plus, key = _NAMES[self].rpartition("+")
        return f"{held}{plus}Shift+{key}"


BREAK, BACKSPACE, TAB, ENTER, ESC, SPACE = Key(3), Key(8), Key(9), Key(13), Key(27), Key(32)
UP, DOWN, LEFT, RIGHT = Key(EXTENDED, 72), Key(EXTENDED, 80), Key(EXTENDED, 75), Key(EXTENDED, 77)
HOME, END, PAGE_UP, PAGE_DOWN = Key(EXTENDED, 71), Key(EXTENDED, 79), Key(EXTENDED, 73), Key(EXTENDED, 81)
INSERT, DELETE, SHIFT_TAB = Key(EXTENDED, 82), Key(EXTENDED, 83), Key(EXTENDED, 15)

_CTRL_SCANS = {"Left": 115, "Right": 116, "Home": 119, "End": 117, "PageUp": 132, "PageDown": 118}
_F1_SCANS = {"": 59, "Shift+": 84, "Ctrl+": 94, "Alt+": 104}
_ALT_ROWS = {"QWERTYUIOP": 16, "ASDFGHJKL": 30, "ZXCVBNM": 44, "1234567890": 120}

# Ctrl+Up, Ctrl+Down, Ctrl+Insert, Ctrl+Delete, F11 and F12 give nothing, so they are not here.
NAMED: dict[str, Key] = {
    **{"Backspace": BACKSPACE, "Tab": TAB, "Enter": ENTER, "Escape": ESC, "Space": SPACE},
    **{"Up": UP, "Down": DOWN, "Left": LEFT, "Right": RIGHT, "Home": HOME, "End": END},
    **{"PageUp": PAGE_UP, "PageDown": PAGE_DOWN, "Insert": INSERT, "Delete": DELETE, "Shift+Tab": SHIFT_TAB},
    **{f"Ctrl+{chr(64 + code)}": Key(code) for code in range(1, 27)},
    **{f"Ctrl+{name}": Key(EXTENDED, scan) for name, scan in _CTRL_SCANS.items()},
    **{f"{held}F{n + 1}": Key(EXTENDED, first + n) for held, first in _F1_SCANS.items() for n in range(10)},
    **{f"Alt+{c}": Key(EXTENDED, first + n) for row, first in _ALT_ROWS.items() for n, c in enumerate(row)},
}
_CURSOR_KEYS = ("Up", "Down", "Left", "Right", "Home", "End", "PageUp", "PageDown")
NAMED |= {f"Shift+{name}": Shifted(*NAMED[name]) for name in _CURSOR_KEYS}
NAMED |= {f"Ctrl+Shift+{name}": Shifted(*NAMED[f"Ctrl+{name}"]) for name in ("Left", "Right", "Home", "End")}
_NAMES = {key: name for name, key in reversed(NAMED.items())}  # 13 is Enter before it is Ctrl+M

# Keys that ReadKey cannot tell. In the text editor alone, a backend gives their twins.
EDITOR_TWINS = {"Ctrl+Backspace": NAMED["Ctrl+W"], "Ctrl+Delete": NAMED["Ctrl+T"]}

# How keys are labelled, where that is not by their names.
ON_THE_CAP = {
    **{"Escape": "Esc", "PageUp": "PgUp", "PageDown": "PgDn", "Insert": "Ins", "Delete": "Del"},
    **{"Up": "↑", "Down": "↓", "Left": "←", "Right": "→"},
}
_LATIN_TWINS = str.maketrans("ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮЁ", "QWERTYUIOP[]ASDFGHJKL;'ZXCVBNM,.`")


def typed(character: str) -> Key | None:
    """The key that types a character; None if CP866 lacks it."""
    code = character.encode("cp866", "ignore")
    return Key(code[0]) if code and code[0] != EXTENDED else None


def engraving(character: str) -> str:
    """The Latin capital on the key that typed this, whichever of the two layouts was on."""
    return character.upper().translate(_LATIN_TWINS)
