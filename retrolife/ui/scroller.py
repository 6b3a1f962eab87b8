"""Lines that scroll through a part of the screen."""

from collections.abc import Sequence
from dataclasses import dataclass

from retrolife.dos.events import Event
from retrolife.dos.keyboard import PAGE_DOWN, SPACE
from retrolife.dos.machine import Machine
from retrolife.ui import theme
from retrolife.ui.frames import Area
from retrolife.ui.keys import moved

Span = tuple[str, int]  # text and its attribute
Line = str | Sequence[Span]


def put_line(pc: Machine, column: int, row: int, line: Line, width: int | None = None) -> None:
    """Draw a line, cut to `width` if there is one."""
    end = None if width is None else column + width
    for text, attribute in [(line, theme.PAGE)] if isinstance(line, str) else line:
        pc.crt.video.put(column, row, text if end is None else text[: max(0, end - column)], attribute)
        column += len(text)


def draw_scroll_bar(pc: Machine, area: Area, place: int, last: int) -> None:
    track = area.height - 2
    thumb = (track - 1) * place // max(1, last)
    marks = ["▲", *("■" if number == thumb else "▒" for number in range(track)), "▼"]
    for row, mark in enumerate(marks, area.top):
        pc.crt.video.put(area.left, row, mark, theme.SCROLL_BAR)


@dataclass
class Scroller:
    top: int = 0  # the first line in view
    last_top: int = 0
    height: int = 1

    @property
    def has_more(self) -> bool:
        return self.top < self.last_top

    def fit(self, length: int, height: int) -> None:
        """Have `height` rows in which to show `length` lines."""
        self.height, self.last_top = height, max(0, length - height)
        self.top = max(0, min(self.top, self.last_top))

    def show(self, pc: Machine, area: Area, lines: Sequence[Line]) -> None:
        """Draw the lines that are in view, with a margin at the left."""
        self.fit(len(lines), area.height)
        for row, line in enumerate(lines[self.top : self.top + area.height], area.top):
            put_line(pc, area.left + 1, row, line, area.width - 1)

    def take(self, event: Event | None) -> None:
        """Move by a cursor key, the space bar or the wheel."""
        self.top = moved(PAGE_DOWN if event == SPACE else event, self.top, self.last_top, self.height - 1)
