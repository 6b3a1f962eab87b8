"""What can happen while a program waits."""

from dataclasses import dataclass
from typing import Literal

from retrolife.dos.keyboard import Key


@dataclass(frozen=True, slots=True)
class Mouse:
    """The left button or the wheel, at a position of the frame last shown, counted from 1."""

    action: Literal["press", "drag", "release", "wheel-up", "wheel-down"]
    column: int
    row: int


@dataclass(frozen=True, slots=True)
class Paste:
    text: str


class Dropped(Paste):
    """A file to open, by its name. It is sent only to a screen that sets `Crt.takes_files`."""


@dataclass(frozen=True, slots=True)
class Resize:
    """The window has changed, or what it can show; ask the machine for the new size."""


Event = Key | Mouse | Paste | Resize

GLANCE = -1  # as the moment to wait until: a poll that takes no time on a virtual clock


def is_wheel(event: object) -> bool:
    return isinstance(event, Mouse) and event.action.startswith("wheel")


def way_between(start: tuple[int, int], end: tuple[int, int]) -> list[tuple[int, int]]:
    """The places that a straight drag crosses, `start` first."""
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    steps = max(abs(across), abs(down))
    onward = [(x + round(across * n / steps), y + round(down * n / steps)) for n in range(1, steps + 1)]
    return [start, *onward]
