"""What the output needs to know of a terminal, or of a Windows console."""

from typing import Protocol


class Display(Protocol):
    colours: int  # how many it may use
    colours_allowed: bool  # False under NO_COLOR
    has_braille: bool

    def can_encode(self, character: str) -> bool: ...
