"""Messages, questions and prompts. Each is a function that returns its answer; Esc gives None."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from retrolife.dos.events import Event
from retrolife.dos.keyboard import ENTER, ESC, LEFT, RIGHT, SHIFT_TAB, SPACE, TAB, Key, engraving
from retrolife.dos.machine import Machine
from retrolife.dos.video import Size
from retrolife.errors import Refusal
from retrolife.language import Text
from retrolife.ui import theme
from retrolife.ui.dialogs.box import draw_box, put_lines, room_for_box
from retrolife.ui.dialogs.field import Field
from retrolife.ui.frames import Area
from retrolife.ui.prose import wrap
from retrolife.ui.scroller import Scroller

YES, NO, OK, CANCEL = Text("Yes", "Да"), Text("No", "Нет"), Text("OK", "OK"), Text("Cancel", "Отмена")

_WIDEST = 60
_ENTER_OR_ESC = Text("Enter - OK  Esc - cancel", "Enter - готово  Esc - отмена")
_MORE = Text("↑↓ more", "↑↓ ещё")
_BETWEEN = Text("Type a whole number from {least} to {most}.", "Введите целое число от {least} до {most}.")


def ask(
    pc: Machine,
    question: Text | str,
    buttons: Sequence[Text],
    *,
    title: Text | str = "",
    default: int = 0,
    alert: bool = False,
) -> int | None:
    """The number of the button chosen: by arrows and Enter, by its first letter, or by a click."""
    chosen, scroller = default, Scroller()
    places: list[Area] = []
    ground, key_colour = (theme.ALERT, theme.ALERT_KEY) if alert else (theme.DIALOG, theme.DIALOG_KEY)

    def draw() -> None:
        room = room_for_box(pc)
        labels = [f" {pc.say(button)} " for button in buttons]
        row_width = sum(map(len, labels)) + len(labels) - 1
        lines = wrap(pc.say(question), min(room.columns, _WIDEST))
        width = min(room.columns, max(row_width, len(pc.say(title)), *map(len, lines)))
        height = min(room.rows, len(lines) + 2)
        scroller.fit(len(lines), height - 2)
        box = draw_box(pc, title, Size(width, height), foot=_MORE if scroller.last_top else "", alert=alert)
        put_lines(pc, box._replace(height=height - 2), lines[scroller.top :], ground)
        places.clear()
        column, row = box.left + (width - row_width) // 2, box.top + height - 1
        for number, label in enumerate(labels):
            pc.crt.video.put(column, row, label, theme.SELECTED if number == chosen else ground)
            if len(labels) > 1:
                pc.crt.video.paint(column + 1, row, 1, theme.SELECTED_KEY if number == chosen else key_colour)
            places.append(Area(column, row, len(label), 1))
            column += len(label) + 1

    with pc.showing(draw, overlay=True):
        while (event := pc.wait()) != ESC:
            if event in (ENTER, SPACE):
                return chosen
            clicked = [number for number, place in enumerate(places) if place.clicked(event)]
            for number in clicked or _by_first_letter(event, buttons):
                return number
            if event in (LEFT, SHIFT_TAB, RIGHT, TAB):
                chosen = (chosen + (1 if event in (RIGHT, TAB) else -1)) % len(buttons)
            scroller.take(event)
    return None


def _by_first_letter(event: Event | None, buttons: Sequence[Text]) -> list[int]:
    """Letters outrank key positions: the Russian layout has Н on the Y key, and it must mean Нет."""
    letter = event.character.upper() if isinstance(event, Key) else ""
    initials = [(button.en[0].upper(), button.ru[0].upper()) for button in buttons]
    by_letter = [number for number, both in enumerate(initials) if letter in both]
    return by_letter or [n for n, both in enumerate(initials) if engraving(letter) in map(engraving, both)]


def tell(pc: Machine, message: Text | str, *, title: Text | str = "", alert: bool = False) -> None:
    ask(pc, message, [OK], title=title, alert=alert)


@contextmanager
def telling_refusals(pc: Machine) -> Iterator[None]:
    """A Refusal ends the block, and is shown."""
    try:
        yield
    except Refusal as refusal:
        tell(pc, refusal.text, alert=True)


def confirm(pc: Machine, question: Text | str, *, title: Text | str = "", default: bool = False) -> bool:
    return ask(pc, question, [YES, NO], title=title, default=0 if default else 1) == 0


def ask_text(
    pc: Machine, prompt: Text | str, *, title: Text | str = "", offered: str = "", keep_spaces: bool = False
) -> str | None:
    field = Field()
    field.offer(offered)

    def draw() -> None:
        room = room_for_box(pc)
        lines = wrap(pc.say(prompt), min(room.columns, _WIDEST))[: room.rows - 1]
        width = min(room.columns, max(32, *map(len, lines)))
        box = draw_box(pc, title, Size(width, len(lines) + 1), foot=_ENTER_OR_ESC)
        put_lines(pc, box, lines)
        field.draw(pc, box.left, box.top + len(lines), width)

    with pc.showing(draw, overlay=True):
        while (event := pc.wait()) != ESC:
            if event == ENTER:
                return field.text if keep_spaces else field.text.strip()
            field.take(event)
    return None


def ask_number(
    pc: Machine, prompt: Text, least: int, most: int, *, title: Text | str = "", offered: int | None = None
) -> int | None:
    """Asks again, naming the range, until the answer is within it."""
    typed: str | None = "" if offered is None else str(offered)
    asked = prompt
    while typed := ask_text(pc, asked, title=title, offered=typed or ""):
        if typed.isdecimal() and least <= int(typed) <= most:
            return int(typed)
        asked = prompt + "\n" + _BETWEEN.format(least=least, most=most)
    return None
