"""A part of the screen, and the frame round a dialog, a window or a menu. They differ only by palette."""

from typing import NamedTuple

from retrolife.dos.events import Event, Mouse
from retrolife.dos.machine import Machine
from retrolife.dos.video import Position
from retrolife.language import Text
from retrolife.ui import theme
from retrolife.ui.prose import shortened


class Area(NamedTuple):
    left: int = 0
    top: int = 0
    width: int = 0
    height: int = 0

    def clicked(self, event: Event | None, *, or_dragged: bool = False) -> Position | None:
        """Where inside a press fell, counted from 0."""
        if isinstance(event, Mouse) and (event.action == "press" or (or_dragged and event.action == "drag")):
            column, row = event.column - self.left, event.row - self.top
            if 0 <= column < self.width and 0 <= row < self.height:
                return Position(column, row)
        return None


def draw_frame(
    pc: Machine, area: Area, palette: theme.FramePalette, title: Text | str = "", foot: Text | str = ""
) -> Area:
    """Clear `area`, frame it, and give its inside. `title` and `foot` are set into the edges."""
    video, inside = pc.crt.video, Area(area.left + 1, area.top + 1, area.width - 2, area.height - 2)
    bottom = inside.top + inside.height
    top_left, top_right, bottom_left, bottom_right, across, upright = list(palette.lines)

    def edge_with(words: Text | str) -> str:
        label = f" {shortened(pc.say(words), inside.width - 2, keep_end=True)} " if words else ""
        return label.center(inside.width, across)

    video.put(area.left, area.top, top_left + edge_with(title) + top_right, palette.edge)
    for row in range(inside.top, bottom):
        video.put(area.left, row, upright + " " * inside.width + upright, palette.edge)
        video.paint(inside.left, row, inside.width, palette.ground)
    video.put(area.left, bottom, bottom_left + edge_with(foot) + bottom_right, palette.edge)
    if palette.has_shadow:
        for row in range(inside.top, bottom + 1):
            video.paint(area.left + area.width, row, 2, theme.SHADOW)
        video.paint(area.left + 2, bottom + 1, area.width, theme.SHADOW)
    return inside
