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


@dataclass(frozen=True, slots=True)
class Resize:
    """The window has changed, or what it can show; ask the machine for the new size."""


Event = Key | Mouse | Paste | Resize
