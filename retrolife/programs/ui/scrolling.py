"""The keys that move through any list or page."""

from retrolife.dos.events import Event, Mouse
from retrolife.dos.keyboard import DOWN, END, HOME, PAGE_DOWN, PAGE_UP, UP, Key

WHEEL_LINES = 3


def moved(event: Event | None, place: int, last: int, page: int) -> int:
    """Where an event takes a place between 0 and `last`."""
    if isinstance(event, Key):
        place += {UP: -1, DOWN: 1, PAGE_UP: -page, PAGE_DOWN: page, HOME: -place, END: last}.get(event, 0)
    elif isinstance(event, Mouse):
        place += {"wheel-up": -WHEEL_LINES, "wheel-down": WHEEL_LINES}.get(event.action, 0)
    return max(0, min(place, last))
