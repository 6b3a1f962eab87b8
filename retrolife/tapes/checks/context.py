"""What every kind of check is given, and what it answers."""

import re
from contextlib import AbstractContextManager
from time import monotonic
from typing import NamedTuple, Protocol

from retrolife.dos.disk import Disk
from retrolife.dos.video import Position
from retrolife.drivers.protocol import ProgramDriver, Skipped
from retrolife.drivers.screen import Screen
from retrolife.language import Text
from retrolife.tapes.checks.alarm import alarm
from retrolife.tapes.checks.mismatch import Mismatch, place_words
from retrolife.tapes.lexer import LONGEST_TIME, Search

OUT_OF_VIEW = Text("the window does not show that place", "это место не видно в окне")
_OFF_SCREEN = Text("{place} is outside the {mode} screen", "позиция {place} вне экрана {mode}")


class CheckContext(NamedTuple):
    driver: ProgramDriver
    scratch: Disk
    beside_tape: Disk
    ignores_case: bool = False

    def searching(self) -> AbstractContextManager[None]:
        """Stops at the deadline: a search such as /(.*)*x/ would never end."""
        left = self.driver.deadline - monotonic()
        return alarm(min(max(left, 0.01), LONGEST_TIME / 1000))  # a system's timer takes no endless time

    def find(self, search: Search, text: str, *, at_start: bool = False) -> re.Match[str] | None:
        look = search.pattern.match if at_start else search.pattern.search
        if search.text is not None:
            return look(text)
        with self.searching():
            return look(text)


class Expectation(Protocol):
    def holds(self, context: CheckContext) -> bool:
        """Asked often, and so quick."""

    def mismatch(self, context: CheckContext) -> Mismatch:
        """Why it does not hold."""


def is_on(screen: Screen, position: Position) -> bool:
    """A check of a place that the window does not show is skipped."""
    if position.column > screen.mode.columns or position.row > screen.mode.rows:
        return False
    if not screen.shows(position):
        raise Skipped(OUT_OF_VIEW)
    return True


def off_screen(screen: Screen, position: Position) -> Mismatch:
    return Mismatch(_OFF_SCREEN.format(place=place_words(position), mode=screen.mode))
