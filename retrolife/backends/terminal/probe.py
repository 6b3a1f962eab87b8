"""The one question put to the terminal. Nothing waits for the answers: they arrive among the keys."""

from typing import NamedTuple

from retrolife.backends.terminal.decoder import Answer
from retrolife.backends.terminal.output.painter import DOUBLE_WIDTH, SINGLE_WIDTH, move
from retrolife.dos.video import Size

_ROW = 2  # a position report from row 1 looks like F3 with a modifier
_SIXEL = 4
_CHARACTER_SIZE = 6

# Where does the cursor stop on a double-width line? How large is a character? Which terminal are you?
# Every terminal answers the last, so that answer is the end.
QUESTION = f"{move(1, _ROW)}{DOUBLE_WIDTH}\x1b[999C\x1b[6n{SINGLE_WIDTH}\x1b[16t\x1b[c"


class Abilities(NamedTuple):
    double_width: bool = False
    sixel: Size | None = None  # the pixels in a character


class Probe:
    def __init__(self, window: Size) -> None:
        self.finished = False
        self._half_width = min(window.columns // 2, 1000)
        self._double_width = self._sixel = False
        self._character_size: Size | None = None

    def hear(self, answer: Answer) -> None:
        letter, numbers = answer
        if letter == "R":
            self._double_width = numbers == (_ROW, self._half_width)
        elif letter == "t" and len(numbers) == 3 and numbers[0] == _CHARACTER_SIZE and all(numbers):
            _, height, width = numbers
            self._character_size = Size(width, height)
        elif letter == "c":
            self._sixel, self.finished = _SIXEL in numbers[1:], True

    def abilities(self, character_size: Size | None) -> Abilities:
        """The system's character size follows a change of font; the terminal's answer does not."""
        return Abilities(
            self._double_width, (character_size or self._character_size) if self._sixel else None
        )
