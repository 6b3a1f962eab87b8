"""The article's lesson on scan codes: what ReadKey returns for each key."""

from collections import deque

from retrolife.content import prose
from retrolife.dos.keyboard import ESC, Key
from retrolife.dos.machine import Machine
from retrolife.language import Text
from retrolife.ui import theme
from retrolife.ui.bars import key_bar, status_bar
from retrolife.ui.prose import wrap

_TITLE = Text("What ReadKey returns", "Что возвращает ReadKey")
_TWICE = ("Escape Escape", Text("Leave", "Выйти"))
_ONCE_MORE = ("Escape", Text("Once more to leave", "Ещё раз, чтобы выйти"))


def show_keys(pc: Machine) -> None:
    pressed: deque[Key] = deque(maxlen=25)

    def draw() -> None:
        columns, rows = pc.crt.fitted_mode()
        video = pc.crt.video
        video.clear(theme.PAGE)
        status_bar(pc, 1, _TITLE)
        about = wrap(pc.say(prose("help.scan_codes")), columns - 2)
        for row, line in enumerate(about, 2):
            video.put(2, row, line, theme.PAGE)
        first_row = len(about) + 3
        shown = list(pressed)[first_row - rows :]
        for row, key in enumerate(shown, first_row):
            newest = row == first_row + len(shown) - 1
            line = " ".join([*map(str, bytes(key)), key.name])
            video.put(2, row, line, theme.PAGE_STRONG if newest else theme.PAGE)
        key_bar(pc, rows, [_ONCE_MORE if shown[-1:] == [ESC] else _TWICE])

    with pc.showing(draw):
        while list(pressed)[-2:] != [ESC, ESC]:
            if isinstance(event := pc.wait(), Key):
                pressed.append(event)
