"""A screen of prose that scrolls."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from retrolife.dos.keyboard import PAGE_DOWN, SPACE
from retrolife.dos.machine import Machine
from retrolife.dos.video import Size
from retrolife.language import Text
from retrolife.ui import theme
from retrolife.ui.bars import key_bar, status_bar
from retrolife.ui.keys import LANGUAGE_KEYS, moved, spelling
from retrolife.ui.labels import BACK, LANGUAGE, Hint
from retrolife.ui.prose import wrap

Span = tuple[str, int]  # text and its attribute
Line = str | Sequence[Span]

_MARGIN = 1
_LARGEST = Size(80, 50)
_LEAVING = ("Escape", "Enter", "Q", "F10", "F1", "H", "?")
_SCROLL: Hint = ("Up Down PageUp PageDown", Text("Scroll", "Листать"))
_MORE = Text("more below ↓", "ещё ниже ↓")


class Command(NamedTuple):
    """A key of the caller's own. It comes first in the key bar."""

    hint: Hint
    action: Callable[[], None]
    synonyms: str = ""  # more keys, which the bar does not show


def put_line(pc: Machine, column: int, row: int, line: Line) -> None:
    for text, attribute in [(line, theme.PAGE)] if isinstance(line, str) else line:
        pc.crt.video.put(column, row, text, attribute)
        column += len(text)


def page_through(
    pc: Machine, title: Text | str, lines: Callable[[int], Sequence[Line]], command: Command | None = None
) -> None:
    """`lines` is given the width, and is asked again when the window or the language changes."""
    top, last_top, height = 0, 0, 1
    made: dict[tuple[int, str], list[Line]] = {}

    def fitted(width: int) -> list[Line]:
        if (width, pc.language) not in made:
            made[width, pc.language] = [
                piece
                for line in lines(width)
                for piece in (wrap(line, width) if isinstance(line, str) and len(line) > width else [line])
            ]
        return made[width, pc.language]

    def draw() -> None:
        nonlocal top, last_top, height
        columns = pc.crt.fitted_mode().columns
        text = fitted(columns - 2 * _MARGIN)
        _, rows = pc.crt.fitted_mode(Size(columns, min(max(len(text) + 2, 25), _LARGEST.rows)))
        height = rows - 2
        last_top = max(0, len(text) - height)
        top = min(top, last_top)
        pc.crt.video.clear(theme.PAGE)
        status_bar(pc, 1, title, _MORE if top < last_top else "")
        for row, line in enumerate(text[top : top + height], 2):
            put_line(pc, 1 + _MARGIN, row, line)
        hints = [_SCROLL, LANGUAGE, BACK] if last_top else [LANGUAGE, BACK]
        key_bar(pc, rows, [command.hint, *hints] if command else hints)

    with pc.showing(draw):
        while (key := spelling(event := pc.wait())) not in _LEAVING:
            if key == LANGUAGE_KEYS:
                pc.switch_language()
            elif command and key in (command.hint[0], *command.synonyms.split()):
                command.action()
            top = moved(PAGE_DOWN if event == SPACE else event, top, last_top, height - 1)
