"""The service lines of an 80-column screen."""

from collections.abc import Sequence

from retrolife.dos.machine import Machine
from retrolife.language import Text
from retrolife.ui import theme
from retrolife.ui.keys import caps
from retrolife.ui.labels import Hint
from retrolife.ui.prose import shortened


def status_bar(pc: Machine, row: int, left: Text | str, right: Text | str = "") -> None:
    columns = pc.crt.mode.columns
    end = f" {pc.say(right)} "
    start = " " + shortened(pc.say(left), columns - len(end) - 1)
    pc.crt.video.put(1, row, start.ljust(columns - len(end)) + end, theme.STATUS)


def key_bar(pc: Machine, row: int, hints: Sequence[Hint], note: str = "") -> None:
    """Keys and their labels. Put the way out last: a narrow window drops the hints before it."""
    video, columns = pc.crt.video, pc.crt.mode.columns
    shown = [(caps(pc, keys), pc.say(label)) for keys, label in hints]

    def spare() -> int:
        return columns + 1 - len(note) - bool(note) - sum(len(keys) + len(label) + 2 for keys, label in shown)

    while spare() < 0 and len(shown) > 1:
        del shown[-2]
    padding = " " if spare() >= len(shown) else ""
    video.put(1, row, note.rjust(columns), theme.KEY)
    column = 1
    for keys, label in shown:
        video.put(column, row, keys, theme.KEY)
        video.put(column + len(keys), row, f" {label}{padding}", theme.KEY_LABEL)
        column += len(keys) + len(label) + len(padding) + 2
