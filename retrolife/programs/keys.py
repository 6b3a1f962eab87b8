"""The article's lesson on scan codes: what ReadKey returns for each key."""

from collections import deque

from retrolife.dos.keyboard import ESC, Key
from retrolife.dos.machine import Machine
from retrolife.language import Text
from retrolife.ui import theme
from retrolife.ui.bars import key_bar, status_bar
from retrolife.ui.prose import wrap

_TITLE = Text("What ReadKey returns", "Что возвращает ReadKey")
_ABOUT = Text(
    "Press any key. A letter gives one byte, its code. A key with no letter gives two: 0, then its scan "
    "code. That is how a program tells Up (0 72) from H (72).",
    "Нажимайте любые клавиши. Буква даёт один байт, свой код. Специальная клавиша даёт два: 0, затем "
    "скан-код. Так программа отличает стрелку вверх (0 72) от H (72).",
)
_TWICE = ("Escape Escape", Text("Leave", "Выйти"))
_ONCE_MORE = ("Escape", Text("Once more to leave", "Ещё раз, чтобы выйти"))


def show_keys(pc: Machine) -> None:
    pressed: deque[Key] = deque(maxlen=25)

    def draw() -> None:
        columns, rows = pc.crt.fitted_mode()
        video = pc.crt.video
        video.clear(theme.PAGE)
        status_bar(pc, 1, _TITLE)
        about = wrap(pc.say(_ABOUT), columns - 2)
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
