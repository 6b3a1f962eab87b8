"""Lines that scroll through a part of the screen."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil

from retrolife.dos.events import Event, Mouse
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


def _thumb(area: Area, place: int, last: int) -> int:
    """Counted from 0, along the track between the arrows."""
    return (area.height - 3) * place // max(1, last)


def draw_scroll_bar(pc: Machine, area: Area, place: int, last: int) -> None:
    track, thumb = area.height - 2, _thumb(area, place, last)
    marks = ["▲", *("■" if number == thumb else "▒" for number in range(track)), "▼"]
    for row, mark in enumerate(marks, area.top):
        pc.crt.video.put(area.left, row, mark, theme.SCROLL_BAR)


@dataclass
class ScrollBar:
    """The mouse on a scroll bar. A thumb that is held follows the pointer even beside the bar."""

    area: Area = field(default_factory=Area)
    _is_held: bool = False

    def take(self, event: Event | None, place: int, last: int) -> int | None:
        """Where the event takes a place between 0 and `last`; None if it is not for the bar."""
        if not isinstance(event, Mouse):
            return None
        along, end = event.row - self.area.top - 1, self.area.height - 3
        if self.area.clicked(event):
            self._is_held = 0 <= along <= end
            if not self._is_held:
                return max(0, min(place + (1 if along > 0 else -1), last))
            if along == _thumb(self.area, place, last):
                return place
        elif not (self._is_held and event.action == "drag"):
            self._is_held = False
            return None
        return max(0, min(ceil(last * along / max(1, end)), last))


@dataclass
class Scroller:
    top: int = 0  # the first line in view
    last_top: int = 0
    height: int = 1
    _bar: ScrollBar = field(default_factory=ScrollBar)

    @property
    def has_more(self) -> bool:
        return self.top < self.last_top

    def fit(self, length: int, height: int) -> None:
        """Have `height` rows in which to show `length` lines."""
        self.height, self.last_top = height, max(0, length - height)
        self.top = max(0, min(self.top, self.last_top))

    def show(self, pc: Machine, area: Area, lines: Sequence[Line]) -> None:
        """Draw the lines that are in view, with a margin at the left. The next column is a scroll bar's."""
        self._bar.area = area._replace(left=area.left + area.width, width=1)
        self.fit(len(lines), area.height)
        for row, line in enumerate(lines[self.top : self.top + area.height], area.top):
            put_line(pc, area.left + 1, row, line, area.width - 1)

    def take(self, event: Event | None) -> None:
        """Move by a cursor key, the space bar, the wheel or the scroll bar."""
        if (top := self._bar.take(event, self.top, self.last_top)) is not None:
            self.top = top
        self.top = moved(PAGE_DOWN if event == SPACE else event, self.top, self.last_top, self.height - 1)
