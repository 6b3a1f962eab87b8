"""The framed, shadowed box that every dialog is drawn in."""

from typing import NamedTuple

from retrolife.dos.events import Event, Mouse
from retrolife.dos.machine import Machine
from retrolife.dos.video import Position, Size
from retrolife.language import Text
from retrolife.ui import theme
from retrolife.ui.prose import shortened


class Area(NamedTuple):
    left: int = 0
    top: int = 0
    width: int = 0
    height: int = 0

    def clicked(self, event: Event | None) -> Position | None:
        """Where inside a press fell, counted from 0."""
        if isinstance(event, Mouse) and event.action == "press":
            column, row = event.column - self.left, event.row - self.top
            if 0 <= column < self.width and 0 <= row < self.height:
                return Position(column, row)
        return None


def room_for_box(pc: Machine) -> Size:
    """Make the screen beneath ready for a dialog, and give the most that a box's inside can measure."""
    columns, rows = pc.crt.flatten()
    return Size(columns - (8 if columns >= 60 else 4), rows - (4 if rows >= 20 else 2))


def draw_box(
    pc: Machine, title: Text | str, inside: Size, *, foot: Text | str = "", alert: bool = False
) -> Area:
    """Draw a box in the middle of the screen and give its inside. `foot` is set into the bottom edge."""
    video, (columns, rows) = pc.crt.video, pc.crt.mode
    edge, ground = (theme.ALERT, theme.ALERT) if alert else (theme.DIALOG_FRAME, theme.DIALOG)
    width, height = inside.columns + 4, inside.rows + 2
    left, top = (columns - width) // 2 + 1, (rows - height) // 2 + 1

    def edge_with(words: Text | str) -> str:
        label = f" {shortened(pc.say(words), width - 4, keep_end=True)} " if words else ""
        return label.center(width - 2, "═")

    video.put(left, top, f"╔{edge_with(title)}╗", edge)
    for row in range(top + 1, top + height - 1):
        video.put(left, row, f"║{'':{width - 2}}║", edge)
        video.paint(left + 1, row, width - 2, ground)
    video.put(left, top + height - 1, f"╚{edge_with(foot)}╝", edge)
    for row in range(top + 1, top + height):
        video.paint(left + width, row, 2, theme.SHADOW)
    video.paint(left + 2, top + height, width, theme.SHADOW)
    return Area(left + 2, top + 1, *inside)


def put_lines(
    pc: Machine, area: Area, lines: list[str] | tuple[str, ...], attribute: int = theme.DIALOG
) -> None:
    for row, line in enumerate(lines[: area.height], area.top):
        pc.crt.video.put(area.left, row, shortened(line, area.width), attribute)
