"""Asking what a figure will do. The box shows the figure, because it may cover the page's own."""

from retrolife.course.gallery import figure_tiles
from retrolife.dos.keyboard import ENTER
from retrolife.dos.machine import Machine
from retrolife.dos.video import Size
from retrolife.language import Text
from retrolife.programs.lessons.state import LessonState
from retrolife.ui import theme
from retrolife.ui.dialogs.box import draw_box, put_lines, room_for_box
from retrolife.ui.dialogs.lists import Item, ListBox
from retrolife.ui.frames import Area
from retrolife.ui.keys import spelling

_FOOT = Text("Enter - run it  Esc - back", "Enter - проверить  Esc - назад")
_NO_IDEA = Item(Text("no idea, let me see", "не знаю, посмотрим"), "0")


def predict(pc: Machine, state: LessonState) -> bool:
    """Note the pupil's prediction for the chosen figure. False if they went back instead."""
    forecast = state.lesson.forecast
    items = [*(Item(option, str(number)) for number, option in enumerate(forecast.options, 1)), _NO_IDEA]
    listed = ListBox(items)

    def draw() -> None:
        room = room_for_box(pc)
        width = min(room.columns, max(len(pc.say(words)) for words in (forecast.asks, *forecast.options)) + 3)
        picture = figure_tiles(state.lesson, pc.language)[state.figure_number].lines
        indent = len(picture[0]) + 2
        if not room.holds(Size(indent + width, len(picture))):
            picture, indent = [], 0
        height = max(len(items), len(picture))
        box = draw_box(pc, forecast.asks, Size(indent + width, height), foot=_FOOT)
        put_lines(pc, box._replace(top=box.top + (height - len(picture)) // 2), picture, theme.BOARD)
        listed.draw(pc, Area(box.left + indent, box.top + (height - len(items)) // 2, width, len(items)))

    with pc.showing(draw, overlay=True):
        while (key := spelling(event := pc.wait())) not in ("Escape", "F10", "Q"):
            if event == ENTER or listed.click(event):
                key = items[listed.chosen].keys
            if any(key == item.keys for item in items):
                state.predictions[state.figure_number] = int(key) or None
                return True
            listed.move(event)
    return False
