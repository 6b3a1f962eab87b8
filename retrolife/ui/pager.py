"""A screen of prose that scrolls."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from retrolife.dos.machine import Machine
from retrolife.dos.video import Size
from retrolife.language import Language, Text
from retrolife.ui import theme
from retrolife.ui.bars import key_bar, status_bar
from retrolife.ui.frames import Area
from retrolife.ui.keys import LANGUAGE_KEYS, spelling
from retrolife.ui.labels import BACK, LANGUAGE, Hint
from retrolife.ui.prose import wrap
from retrolife.ui.scroller import Line, Scroller

_MARGIN = 1
_LARGEST = Size(80, 50)
_LEAVING = ("Escape", "Enter", "Q", "F10", "F1", "H", "?")
_SCROLL: Hint = ("Up Down PageUp PageDown", Text("Scroll", "Листать"))
_MORE = Text("more below ↓", "ещё ниже ↓")


class PageKey(NamedTuple):
    """A key of the caller's own. It comes first in the key bar."""

    hint: Hint
    action: Callable[[], None]
    synonyms: str = ""  # more keys, which the bar does not show


def page_through(
    pc: Machine, title: Text | str, lines: Callable[[int], Sequence[Line]], command: PageKey | None = None
) -> None:
    """`lines` is given the width, and is asked again when the window or the language changes."""
    scroller = Scroller()

    @cache
    def fitted(width: int, _: Language) -> list[Line]:
        return [
            piece
            for line in lines(width)
            for piece in (wrap(line, width) if isinstance(line, str) and len(line) > width else [line])
        ]

    def draw() -> None:
        columns = pc.crt.fitted_mode().columns
        text = fitted(columns - 2 * _MARGIN, pc.language)
        _, rows = pc.crt.fitted_mode(Size(columns, min(max(len(text) + 2, 25), _LARGEST.rows)))
        pc.crt.video.clear(theme.PAGE)
        scroller.show(pc, Area(1, 2, columns, rows - 2), text)
        status_bar(pc, 1, title, _MORE if scroller.has_more else "")
        hints = [_SCROLL, LANGUAGE, BACK] if scroller.last_top else [LANGUAGE, BACK]
        key_bar(pc, rows, [command.hint, *hints] if command else hints)

    with pc.showing(draw):
        while (key := spelling(event := pc.wait())) not in _LEAVING:
            if key == LANGUAGE_KEYS:
                pc.switch_language()
            elif command and key in (command.hint[0], *command.synonyms.split()):
                command.action()
            scroller.take(event)
