"""How the tables spell keys, and the keys that mean the same on every screen."""

from string import digits

from retrolife.dos.events import Event, Mouse
from retrolife.dos.keyboard import DOWN, END, HOME, NAMED, ON_THE_CAP, PAGE_DOWN, PAGE_UP, UP, Key, engraving
from retrolife.dos.machine import Machine
from retrolife.language import Text

WHEEL_LINES = 3
HELP_KEYS = "F1 H ?"
LANGUAGE_KEYS = "L"
_TURNS = {"wheel-up": -1, "wheel-down": 1}
_SPACE_BAR = Text("Space", "Пробел")


def spelling(event: Event | None) -> str:
    """A key as the tables spell it: its name, or the Latin capital on it in either layout."""
    if not isinstance(event, Key):
        return ""
    name = Key(*event).name  # Shift with a cursor key makes no difference to the tables
    return name if name in NAMED else engraving(event.character)


def caps(pc: Machine, keys: str) -> str:
    """Spelled keys as they are printed on a keyboard."""
    keys = keys.replace(" ".join(digits), "0-9")
    return " ".join(
        pc.say(_SPACE_BAR) if key == "Space" else ON_THE_CAP.get(key, key) for key in keys.split()
    )


def wheel_turn(event: Event | None) -> int:
    """1 for a turn of the wheel down, -1 for up, and 0 for any other event."""
    return _TURNS.get(event.action, 0) if isinstance(event, Mouse) else 0


def moved(event: Event | None, place: int, last: int, page: int) -> int:
    """Where an event takes a place between 0 and `last`."""
    if isinstance(event, Key):
        place += {UP: -1, DOWN: 1, PAGE_UP: -page, PAGE_DOWN: page, HOME: -place, END: last}.get(event, 0)
    return max(0, min(place + WHEEL_LINES * wheel_turn(event), last))
