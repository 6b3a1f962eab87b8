"""The last screen of both original programs: a message, and a wait for a key."""

from collections.abc import Sequence

from retrolife.dos.keyboard import Key
from retrolife.dos.machine import Machine
from retrolife.dos.video import Size
from retrolife.language import Text
from retrolife.programs.ui.prose import wrap

_ANY_KEY = Text("Press any key.", "Нажмите любую клавишу.")


def print_and_wait(pc: Machine, mode: Size, paragraphs: Sequence[Text]) -> None:
    def draw() -> None:
        crt = pc.crt
        crt.text_mode(mode)
        width = min(mode.columns, crt.backend.window().columns) - 1  # Write would wrap a full line by itself
        for paragraph in paragraphs:
            for line in wrap(pc.say(paragraph), width):
                crt.write_ln(line)
        crt.write_ln()
        crt.write(pc.say(_ANY_KEY))
        crt.spare_rows = tuple(range(mode.rows, crt.cursor.row, -1))
        crt.focus = crt.cursor._replace(column=1)

    with pc.showing(draw):
        while not isinstance(pc.wait(), Key):
            pass
