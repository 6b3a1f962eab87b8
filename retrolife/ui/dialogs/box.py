"""The framed, shadowed box that every dialog is drawn in."""

from retrolife.dos.machine import Machine
from retrolife.dos.video import Size
from retrolife.language import Text
from retrolife.ui import theme
from retrolife.ui.frames import Area, draw_frame
from retrolife.ui.prose import shortened


def room_for_box(pc: Machine) -> Size:
    """Make the screen beneath ready for a dialog, and give the most that a box's inside can measure."""
    columns, rows = pc.crt.flatten()
    return Size(columns - (8 if columns >= 60 else 4), rows - (4 if rows >= 20 else 2))


def draw_box(
    pc: Machine, title: Text | str, inside: Size, *, foot: Text | str = "", alert: bool = False
) -> Area:
    """Draw a box in the middle of the screen and give its inside. `foot` is set into the bottom edge."""
    columns, rows = pc.crt.mode
    width, height = inside.columns + 4, inside.rows + 2
    box = Area((columns - width) // 2 + 1, (rows - height) // 2 + 1, width, height)
    draw_frame(pc, box, theme.ALERT_BOX if alert else theme.DIALOG_BOX, title, foot)
    return Area(box.left + 2, box.top + 1, *inside)


def put_lines(
    pc: Machine, area: Area, lines: list[str] | tuple[str, ...], attribute: int = theme.DIALOG
) -> None:
    for row, line in enumerate(lines[: area.height], area.top):
        pc.crt.video.put(area.left, row, shortened(line, area.width), attribute)
