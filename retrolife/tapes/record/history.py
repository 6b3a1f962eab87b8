"""The screens of a recorded session, and what was steady on each. Times are in ms."""

import re
from typing import NamedTuple

from retrolife.dos.video import Position, Size
from retrolife.drivers.screen import Screen
from retrolife.tapes.record.changing import RowChanges
from retrolife.tapes.record.phrases import Phrase, phrases

SEEN = 150  # what was there for less may be half a repaint, which a replay need not catch
BLANK = Screen(Size(0, 0), [], b"", None)
_LETTERS = re.compile(r"[^\W\d_]{2,}")


class Pause(NamedTuple):
    """A moment at which the person could look at the screen: before an input, or at the end."""

    screen: Screen
    time: int
    last_input: int
    changed_at: int  # the screen's text
    moved_at: int  # the cursor


class ScreenHistory:
    """Ask what was steady only at the end, when the whole session has shown what changes by itself."""

    def __init__(self) -> None:
        self.last_input = self.end = 0
        self._screen = self._at_last_input = BLANK
        self._texts, self._looks = RowChanges(), RowChanges()
        self._changed_at = self._moved_at = 0

    def see(self, screen: Screen, now: int) -> None:
        old = self._screen
        moved = (old.scrolls, old.is_alternate, old.mode) != (
            screen.scrolls,
            screen.is_alternate,
            screen.mode,
        )
        self._texts.see(screen.rows, now, self.last_input, moved=moved)
        looks = [[cell.seen for cell in row] for row in screen.cells or ()]
        self._looks.see(looks, now, self.last_input, moved=moved)
        if screen.rows != old.rows:
            self._changed_at = now
        if screen.cursor != old.cursor:
            self._moved_at = now
        self._screen, self.end = screen, now

    def note_input(self, now: int) -> None:
        self._at_last_input, self.last_input, self.end = self._screen, now, now

    def pause(self, now: int) -> Pause:
        self.end = now
        return Pause(self._screen, now, self.last_input, self._changed_at, self._moved_at)

    def has_new_words(self) -> bool:
        """Since the last input, and apart from the line that is being typed."""
        screen, known = self._screen, self._at_last_input.text
        typed_in = screen.rows_of_line(screen.current_row)
        others = (text for row, text in enumerate(screen.rows, 1) if row not in typed_in)
        return any(word not in known for text in others for word in _LETTERS.findall(text))

    def is_ticking(self, pause: Pause, row: int) -> bool:
        return bool(self._texts.ticking(row, pause.time, self.end))

    def came_at(self, pause: Pause, row: int) -> int:
        """When a row's text came. A tick does not count."""
        if self.is_ticking(pause, row):
            return pause.last_input
        return self._texts.lasted(row, pause.time, self.end).start

    def steady_phrases(self, pause: Pause) -> list[Phrase]:
        rows = range(1, len(pause.screen.rows) + 1)
        ticking = {row: self._texts.ticking(row, pause.time, self.end) for row in rows}
        return [
            phrase
            for phrase in phrases(pause.screen, ticking)
            if ticking[phrase.start.row] or self._has_stayed(self._texts, pause, phrase.start.row)
        ]

    def has_steady_look(self, pause: Pause, place: Position) -> bool:
        if blinking := self._looks.ticking(place.row, pause.time, self.end):
            return place.column - 1 not in blinking
        return self._has_stayed(self._looks, pause, place.row)

    def _has_stayed(self, changes: RowChanges, pause: Pause, row: int) -> bool:
        lasted = changes.lasted(row, pause.time, self.end)
        return len(lasted) >= SEEN or lasted.stop == self.end
