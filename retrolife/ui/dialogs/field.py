"""One line of text being typed."""

from dataclasses import dataclass

from retrolife.dos.events import Event, Paste
from retrolife.dos.keyboard import BACKSPACE, DELETE, END, HOME, LEFT, RIGHT, Key
from retrolife.dos.machine import Machine
from retrolife.language import printable
from retrolife.ui import theme

_LONGEST = 250


@dataclass
class Field:
    """As in Norton Commander, the first character typed replaces an offered text."""

    text: str = ""
    place: int = 0
    offered: bool = False

    def offer(self, text: str) -> None:
        self.text, self.place, self.offered = text, len(text), True

    def take(self, event: Event | None) -> None:
        if isinstance(event, Paste):
            self._insert(printable("".join(event.text.strip().splitlines()[:1])))
        elif isinstance(event, Key) and event.character:
            self._insert(event.character)
        elif event in (BACKSPACE, DELETE):
            start = self.place - (event == BACKSPACE)
            if start >= 0:
                self.text, self.place = self.text[:start] + self.text[start + 1 :], start
        elif isinstance(event, Key) and event in (LEFT, RIGHT, HOME, END):
            wanted = {LEFT: self.place - 1, RIGHT: self.place + 1, HOME: 0, END: len(self.text)}[event]
            self.place = max(0, min(wanted, len(self.text)))
        else:
            return
        self.offered = False

    def draw(self, pc: Machine, column: int, row: int, width: int) -> None:
        hidden = max(0, self.place - width + 1)
        pc.crt.video.put(
            column, row, printable(self.text[hidden : hidden + width]).ljust(width), theme.SELECTED
        )
        pc.crt.goto_xy(column + self.place - hidden, row)
        pc.crt.cursor_shown = True

    def _insert(self, typed: str) -> None:
        if self.offered:
            self.text, self.place = "", 0
        typed = typed[: max(0, _LONGEST - len(self.text))]
        self.text = self.text[: self.place] + typed + self.text[self.place :]
        self.place += len(typed)
