"""What a replay should wait for where the person waited: the last thing that came on the screen."""

import re
from typing import NamedTuple

from retrolife.dos.video import Position
from retrolife.drivers.protocol import Screen
from retrolife.tapes.lexer import quoted
from retrolife.tapes.record.lines import time_word

# ms
_SEEN = 150  # what was there for less may be half a repaint, which a replay need not catch
_PROMPT = 300  # a change that comes sooner is the program's answer to the key, which a replay awaits anyway
_LONGEST_PHRASE = 40
# Words with a space between each. Digits are left out: times, sizes and process numbers do not come again.
_WORD = r"(?<!\w)[^\W\d_]+(?!\w)"
_PHRASE = re.compile(rf"{_WORD}(?:(?:[,:;.!?]? |['/.-]){_WORD})*")
_CALENDAR = "Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|AM|PM|UTC|GMT"
_CHANGEABLE = re.compile(rf"\S*retrolife-\S*|\b(?:{_CALENDAR})\b")  # the scratch folder, and dates


class Wait(NamedTuple):
    line: str
    took: int = 0  # ms, in the recording


class ScreenHistory:
    """Since the last wait. Times are in ms."""

    def __init__(self) -> None:
        self._text, self._changed_at = "", 0
        self._at_last_wait = ""
        self._row = ""  # the cursor's
        self._came: dict[str, int] = {}  # phrases that are on the screen, and when each came
        self._cursor: Position | None = None
        self._moved_at: int | None = None

    def see(self, screen: Screen, now: int) -> None:
        if (text := screen.text) != self._text:
            phrases = (_shortened(found) for found in _PHRASE.findall(_CHANGEABLE.sub("0", text)))
            old = f"{self._at_last_wait}\n{self._text}"  # what is only wiped and drawn again is not new
            new = {phrase: now for phrase in phrases if len(phrase) > 1 and phrase not in old}
            self._came = {phrase: came for phrase, came in (self._came | new).items() if phrase in text}
            self._text, self._changed_at = text, now
        self._row = screen.rows[screen.current_row - 1]
        if screen.cursor != self._cursor:
            self._cursor, self._moved_at = screen.cursor, now

    def news(self, now: int, last_input: int, typed: bool) -> dict[str, int]:
        """The phrases worth a wait. If text was `typed` last, its echo in the cursor's row is not."""
        return {
            phrase: came
            for phrase, came in self._came.items()
            if now - came >= _SEEN and (came > last_input + _PROMPT or not (typed and phrase in self._row))
        }

    def waits(self, now: int, last_input: int, typed: bool) -> list[Wait]:
        """They begin the history afresh."""
        waits, reached = [], last_input
        if seen := self.news(now, last_input, typed):
            # What one repaint brought came together, and the longest phrase of it says the most.
            latest = max(seen.values())
            phrase = max((phrase for phrase, came in seen.items() if came > latest - _SEEN), key=len)
            came = seen[phrase]
            waits.append(Wait(f"Wait {quoted(phrase)}", came - last_input))
            reached = max(reached, came)
        moved = self._moved_at
        if self._cursor and moved is not None and moved > reached + _SEEN and now - moved >= _SEEN:
            waits.append(Wait("Wait Cursor {} {}".format(*self._cursor), moved - last_input))
            reached = moved
        if (rest := self._changed_at - reached) > _PROMPT:  # an animation, with nothing to wait for
            waits.append(Wait(f"Sleep {time_word(round(rest, -1))}"))
        self._came, self._moved_at, self._at_last_wait = {}, None, self._text
        return waits


def _shortened(phrase: str) -> str:
    """Its end, which is drawn last, in whole words."""
    return phrase[-_LONGEST_PHRASE:].split(" ", 1)[-1] if len(phrase) > _LONGEST_PHRASE else phrase
