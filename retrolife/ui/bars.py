"""The service lines of an 80-column screen."""

from collections.abc import Sequence

from retrolife.dos.keyboard import NAMED, Key
from retrolife.dos.machine import Machine
from retrolife.dos.video import Position
from retrolife.language import Text
from retrolife.ui import theme
from retrolife.ui.keys import caps
from retrolife.ui.labels import Hint
from retrolife.ui.prose import shortened

_ONWARD = ("Right", "Down", "PageDown", ".")


def bar_colours(pc: Machine) -> int:
    """A square letter reaches the top of its cell, where black would run into a black row above."""
    return theme.STATUS_IN_50_LINES if pc.crt.has_square_letters else theme.STATUS


def add_button(pc: Machine, column: int, row: int, width: int, key: str) -> None:
    """Have a click on these cells press a spelled key."""
    pressed = NAMED.get(key) or Key(ord(key.lower()))
    pc.crt.buttons |= {Position(column + offset, row): pressed for offset in range(width)}


def _main_key(keys: str) -> str:
    """Of a hint's several keys, the one that its label stands for."""
    return keys.split()[-1] if keys.split()[-1] in _ONWARD else keys.split()[0]


def plain_hints(pc: Machine, column: int, row: int, phrases: Sequence[Hint], colours: int) -> None:
    """Phrases that name their own keys, two spaces apart, as the board has them. Each takes a click."""
    pc.crt.video.put(column, row, "  ".join(pc.say(words) for _, words in phrases), colours)
    for keys, words in phrases:
        add_button(pc, column, row, len(pc.say(words)), _main_key(keys))
        for offset, key in enumerate(keys.split()):  # several keys are a character each, as in ←→
            add_button(pc, column + offset, row, 1, key)
        column += len(pc.say(words)) + 2


def status_bar(pc: Machine, row: int, left: Text | str, right: Text | str = "") -> None:
    columns = pc.crt.mode.columns
    end = f" {pc.say(right)} "
    start = " " + shortened(pc.say(left), columns - len(end) - 1)
    pc.crt.video.put(1, row, start.ljust(columns - len(end)) + end, bar_colours(pc))


def key_bar(
    pc: Machine, row: int, hints: Sequence[Hint], note: str = "", palette: theme.BarPalette | None = None
) -> None:
    """Keys and labels, which take clicks. Put the way out last: a narrow window drops those before it."""
    video, columns, shown = pc.crt.video, pc.crt.mode.columns, list(hints)
    palette = palette or theme.BarPalette(theme.KEY, theme.KEY, bar_colours(pc))
    margin = 1 if palette.is_roomy else 0
    room = columns - len(note) if note else columns + 1  # the last label needs no gap after it

    def spare() -> int:
        return room - sum(len(f"{caps(pc, keys)} {pc.say(label)} ") + margin for keys, label in shown)

    while spare() < 0 and len(shown) > 1:
        del shown[-2]
    padding = " " if palette.is_roomy or spare() >= len(shown) else ""
    video.put(1, row, note.rjust(columns), palette.ground)
    pc.crt.buttons = {place: key for place, key in pc.crt.buttons.items() if place.row != row}
    column = 1 + margin
    for keys, label in shown:
        printed, words = caps(pc, keys), f" {pc.say(label)}{padding}"
        video.put(column, row, printed, palette.key)
        video.put(column + len(printed), row, words, palette.label)
        _add_hint_buttons(pc, column, row, len(printed + words), keys)
        column += len(printed + words) + 1


def status_line(pc: Machine, hints: Sequence[Hint]) -> None:
    """The key bar as Turbo Pascal has it."""
    key_bar(pc, pc.crt.mode.rows, hints, palette=theme.STATUS_LINE)


def _add_hint_buttons(pc: Machine, column: int, row: int, width: int, keys: str) -> None:
    """Have each of a hint's keys take a click, and its label too."""
    add_button(pc, column, row, width, _main_key(keys))
    for key in keys.split():
        add_button(pc, column, row, len(caps(pc, key)), key)
        column += len(caps(pc, key)) + 1
