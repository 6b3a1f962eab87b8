"""What the machine needs from whatever it is plugged into."""

from typing import Protocol

from retrolife.dos.events import Event
from retrolife.dos.video import Frame, Size


class InputEnded(BaseException):
    """A script has no more input. Programs never catch it."""


class Backend(Protocol):
    is_real_time: bool  # or else its clock is virtual, and every run must be the same

    def show(self, frame: Frame) -> None:
        """Called before every wait."""

    def wait(self, until: int | None) -> Event | None:
        """The next event, or None once the clock reads `until`. A moment already past is a poll."""

    def now(self) -> int:
        """Whole milliseconds since the start."""

    def window(self) -> Size: ...

    def dots(self) -> Size:
        """The most pixels that one character of the window can show."""

    def copy(self, text: str) -> None:
        """Put text on the system's clipboard, if there is a way to."""
