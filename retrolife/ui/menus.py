"""Turbo Pascal's menu bar and its menus, which are also a table of keys."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from retrolife.dos.events import Event, Mouse
from retrolife.dos.keyboard import BREAK, DOWN, ENTER, ESC, LEFT, NAMED, RIGHT, UP, Key, engraving
from retrolife.dos.machine import Machine
from retrolife.language import Text
from retrolife.ui import theme
from retrolife.ui.bars import status_line
from retrolife.ui.frames import Area, draw_frame
from retrolife.ui.keys import caps, spelling
from retrolife.ui.labels import Hint
from retrolife.ui.prose import shortened

Action = TypeVar("Action")


class Entry(NamedTuple, Generic[Action]):
    keys: str  # spelled keys that work without the menu
    action: Action
    label: Text


class Menu(NamedTuple, Generic[Action]):
    title: Text
    entries: Sequence[Entry[Action]]

    @property
    def keys(self) -> set[str]:
        """Alt and the title's first letter, in either language."""
        return {f"Alt+{engraving(title[0])}" for title in (self.title.en, self.title.ru)}


def _title_places(pc: Machine, menus: Sequence[Menu[Action]]) -> list[Area]:
    places, column = [], 2
    for menu in menus:
        places.append(Area(column, 1, len(pc.say(menu.title)) + 2, 1))
        column += places[-1].width
    return places


def draw_menu_bar(pc: Machine, menus: Sequence[Menu[Action]], note: str, lit: int | None = None) -> None:
    """The note goes at the right, if there is room."""
    video, columns, places = pc.crt.video, pc.crt.mode.columns, _title_places(pc, menus)
    fits = places[-1].left + places[-1].width + len(note) < columns
    video.put(1, 1, f"{note if fits else ''} ".rjust(columns), theme.MENU)
    for number, (menu, place) in enumerate(zip(menus, places, strict=True)):
        video.put(
            place.left, 1, f" {pc.say(menu.title)} ", theme.MENU_CHOSEN if number == lit else theme.MENU
        )
        video.paint(place.left + 1, 1, 1, theme.MENU_CHOSEN_KEY if number == lit else theme.MENU_KEY)


def menu_asked_for(pc: Machine, menus: Sequence[Menu[Action]], event: Event | None) -> int | None:
    """By a click on its title, or by Alt and its letter."""
    if isinstance(event, Mouse):
        return next((n for n, place in enumerate(_title_places(pc, menus)) if place.clicked(event)), None)
    return next((n for n, menu in enumerate(menus) if spelling(event) in menu.keys), None)


_MENU_HINTS: list[Hint] = [
    ("Left Right", Text("Menu", "Раздел")),
    ("Up Down", Text("Command", "Команда")),
    ("Enter", Text("Choose", "Выбрать")),
    ("Escape", Text("Back", "Назад")),
]


def pull_down(pc: Machine, menus: Sequence[Menu[Action]], number: int, **values: str) -> Action | None:
    """Open a menu and give the action chosen, also by its own keys. `values` fill the labels' fields."""
    chosen, inside = 0, Area()

    def draw() -> None:
        nonlocal inside
        draw_menu_bar(pc, menus, "", number)
        status_line(pc, _MENU_HINTS)
        inside = _draw_menu(pc, menus[number], _title_places(pc, menus)[number].left - 1, chosen, values)
        pc.crt.cursor_shown = False

    with pc.showing(draw, overlay=True):
        while (event := pc.wait()) not in (ESC, BREAK, NAMED["F10"]):
            entries, other = menus[number].entries, menu_asked_for(pc, menus, event)
            if event in (LEFT, RIGHT):
                other = (number + (1 if event == RIGHT else -1)) % len(menus)
            if other is not None:
                number, chosen = other, 0
            elif event in (UP, DOWN):
                chosen = (chosen + (1 if event == DOWN else -1)) % len(entries)
            elif event == ENTER:
                return entries[chosen].action
            elif isinstance(event, Mouse) and event.action == "press":
                place = inside.clicked(event)
                return entries[_first_shown(pc, chosen) + place.row].action if place else None
            elif isinstance(event, Key) and (action := action_of(menus, event)):
                return action
    return None


def action_of(menus: Sequence[Menu[Action]], key: Key) -> Action | None:
    name = spelling(key)
    return next(
        (entry.action for menu in menus for entry in menu.entries if name in entry.keys.split()), None
    )


def _first_shown(pc: Machine, chosen: int) -> int:
    """A menu that is taller than the window scrolls."""
    return max(0, chosen - (pc.crt.mode.rows - 3))


def _draw_menu(pc: Machine, menu: Menu[Action], left: int, chosen: int, values: dict[str, str]) -> Area:
    video, (columns, last_row) = pc.crt.video, pc.crt.mode
    rows = [
        (pc.say(entry.label.format(**values)), "  ".join(caps(pc, entry.keys).split()))
        for entry in menu.entries
    ]
    width = min(columns - 2, max(len(label) + len(keys) for label, keys in rows) + 5)
    left = max(1, min(left, columns - width - 1))
    first = _first_shown(pc, chosen)
    rows = rows[first : first + last_row - 2]
    top = min(2, last_row - len(rows) - 1)  # in a low window it covers the menu bar
    inside = draw_frame(pc, Area(left, top, width + 2, len(rows) + 2), theme.MENU_BOX)
    for number, (label, keys) in enumerate(rows):
        lit, row, room = first + number == chosen, inside.top + number, width - len(keys) - 3
        words = f" {shortened(label, room):{room}} {keys} "
        video.put(inside.left, row, words, theme.MENU_CHOSEN if lit else theme.MENU)
        video.paint(inside.left + room + 2, row, len(keys), theme.MENU_CHOSEN_KEY if lit else theme.MENU_KEY)
    return inside
