"""The time of day, as a program sees it."""

from datetime import datetime, timedelta
from time import monotonic

from retrolife.dos.calls import Perform

_TIGHT_LOOP = 0.002  # seconds between two looks at the clock
_REST = 10  # ms, which is the clock's own step


class Clock:
    """Where time is virtual, as under a tape, a Delay is over at once. The clock still moves on by it."""

    def __init__(self, perform: Perform) -> None:
        self._perform, self._ahead = perform, timedelta()
        self._looked, self._looks = 0.0, 0

    def wait(self, milliseconds: int) -> None:
        began = monotonic()
        self._perform("delay", milliseconds)
        self._ahead += timedelta(seconds=max(milliseconds / 1000 - (monotonic() - began), 0))

    def now(self) -> datetime:
        """A loop that only watches the clock is waiting, as in Delay."""
        self._looks = self._looks + 1 if monotonic() - self._looked < _TIGHT_LOOP else 0
        if self._looks > 3:
            self.wait(_REST)
        self._looked = monotonic()
        return datetime.now() + self._ahead

    def set(self, **parts: int) -> None:
        """For this program only. What is no date is ignored."""
        now = self.now()
        try:
            self._ahead += now.replace(**parts) - now  # type: ignore[arg-type]
        except ValueError:
            return
