"""What an xterm sends for each key. Home and End go as a VT220's: Free Pascal reads CSI F as Esc."""

from retrolife.dos.events import Mouse
from retrolife.dos.keyboard import BACKSPACE, EXTENDED, Key
from retrolife.dos.video import Position
from retrolife.drivers.inputs import Silent

_ARROWS = {"Up": "A", "Down": "B", "Right": "C", "Left": "D"}
_FIRST_F_KEYS = {"F1": "P", "F2": "Q", "F3": "R", "F4": "S"}
_NUMBERED = {"Home": 1, "Insert": 2, "Delete": 3, "End": 4, "PageUp": 5, "PageDown": 6}
_NUMBERED |= {f"F{place}": number for place, number in enumerate((15, 17, 18, 19, 20, 21, 23, 24), 5)}
_LETTERED_WHEN_HELD = _ARROWS | _FIRST_F_KEYS | {"Home": "H", "End": "F"}
_HELD = {"Shift": 2, "Alt": 3, "Ctrl": 5}
_BUTTONS = {"press": 0, "release": 0, "drag": 32, "wheel-up": 64, "wheel-down": 65}


def key_sequence(key: Key | Silent, *, application_cursor: bool = False) -> str | None:
    """None for a scan code that no key has. A curses program asks for the application cursor keys."""
    if isinstance(key, Key) and key.code != EXTENDED:
        return "\x7f" if key == BACKSPACE else bytes(key).decode("cp866")
    held, _, name = key.name.rpartition("+")
    if not name:
        return None
    if name == "Tab":
        return "\x1b[Z"
    if len(name) == 1:
        return f"\x1b{name.lower()}"
    if held and name in _LETTERED_WHEN_HELD:
        return f"\x1b[1;{_HELD[held]}{_LETTERED_WHEN_HELD[name]}"
    if name in _NUMBERED:
        return f"\x1b[{_NUMBERED[name]};{_HELD[held]}~" if held else f"\x1b[{_NUMBERED[name]}~"
    return ("\x1bO" if application_cursor or name in _FIRST_F_KEYS else "\x1b[") + _LETTERED_WHEN_HELD[name]


def mouse_sequence(mouse: Mouse, place: Position, *, sgr: bool) -> bytes:
    button, released = _BUTTONS[mouse.action], mouse.action == "release"
    if sgr:
        return f"\x1b[<{button};{place.column};{place.row}{'m' if released else 'M'}".encode()
    return b"\x1b[M" + bytes(min(32 + number, 255) for number in (3 if released else button, *place))


def paste_sequence(text: str, *, bracketed: bool) -> str:
    text = text.replace("\n", "\r")
    return "\x1b[200~" + text.replace("\x1b", "") + "\x1b[201~" if bracketed else text
