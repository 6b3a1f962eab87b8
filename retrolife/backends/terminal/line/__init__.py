"""The wire between the program and the terminal."""

from enum import Enum, auto
from typing import Protocol

from retrolife.dos.video import Size

USUAL_WINDOW = Size(80, 24)  # for a serial line, which does not know its size


class Notice(Enum):
    """What the system tells the program, as opposed to what the terminal sends."""

    RESIZED = auto()
    ASKED_TO_STOP = auto()
    CONTINUED = auto()


class Line(Protocol):
    notices: list[Notice]

    @property
    def busy(self) -> bool:
        """Some of what was sent has not left yet."""

    def make_raw(self) -> None:
        """Pass every key on at once, unechoed, and keep what has been typed already."""

    def restore(self, last_words: bytes) -> None:
        """Send all that is left, and undo `make_raw`."""

    def send(self, data: bytes) -> None: ...

    def receive(self, timeout: float | None) -> bytes:
        """Wait for input. It is empty after the time-out, on a notice, and when the line stops being busy."""

    def size(self) -> Size: ...

    def character_size(self) -> Size | None:
        """In pixels, if the system knows."""

    def stop(self, *, whole_job: bool) -> None:
        """Go to the shell's background; this returns after `fg`."""
