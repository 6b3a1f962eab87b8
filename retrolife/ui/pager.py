"""A screen of prose that scrolls."""

from collections.abc import Callable, Sequence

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


def put_line(pc: Machine, column: int, row: int, line: Line) -> None:
    for text, attribute in [(line, theme.PAGE)] if isinstance(line, str) else line:
        pc.crt.video.put(column, row, text, attribute)
        column += len(text)


def page_through(pc: Machine, title: Text | str, lines: Callable[[int], Sequence[Line]]) -> None:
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
        key_bar(pc, rows, [_SCROLL, LANGUAGE, BACK] if last_top else [LANGUAGE, BACK])

    with pc.showing(draw):
        while spelling(event := pc.wait()) not in _LEAVING:
            if spelling(event) == LANGUAGE_KEYS:
                pc.switch_language()
            top = moved(PAGE_DOWN if event == SPACE else event, top, last_top, height - 1)
