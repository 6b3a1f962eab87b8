"""A terminal's rows as lines of text, and the lines that have left its screen."""

from collections import deque
from collections.abc import Iterable
from operator import itemgetter

from retrolife.pictures.cells import Cell

MOST_KEPT = 2_000_000  # characters
_MOST_PIECES = 2000  # short lines share one, or they would take far more memory than their text
_TEXT = itemgetter(0)  # of a cell; quicker than by its name


class Row(list[Cell]):
    wrap = 0  # after how many cells the line goes on in the next row; 0 if it ends in this one

    def text(self) -> str:
        """With a line feed if it ends a line."""
        text = "".join(map(_TEXT, self[: self.wrap] if self.wrap else self))
        return text if self.wrap else f"{text.rstrip()}\n"


def text_of(rows: Iterable[Row]) -> str:
    """Without the blank rows at the end."""
    text = "".join([row.text() for row in rows]).rstrip()
    return text and f"{text}\n"


class Scrollback:
    def __init__(self) -> None:
        self._pieces: deque[str] = deque()
        self._length = 0
        self.is_whole = True

    def keep(self, text: str) -> None:
        if self._pieces and len(self._pieces[-1]) < MOST_KEPT // _MOST_PIECES:
            self._pieces[-1] += text
        else:
            self._pieces.append(text)
        self._length += len(text)
        while self._length > MOST_KEPT:
            self._length -= len(self._pieces.popleft())
            self.is_whole = False

    def text(self) -> str:
        return "".join(self._pieces)
