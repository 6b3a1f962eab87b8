"""Choosing from a list: menus, the catalogue, and the list inside the file dialog."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from retrolife.dos.events import Event
from retrolife.dos.keyboard import ENTER, ESC, HOME, PAGE_UP, Key, engraving
from retrolife.dos.machine import Machine
from retrolife.dos.video import Size
from retrolife.language import Text, in_language
from retrolife.ui import theme
from retrolife.ui.dialogs.box import draw_box, put_lines, room_for_box
from retrolife.ui.frames import Area
from retrolife.ui.keys import caps, moved, spelling
from retrolife.ui.prose import shortened

_FOOT = Text("Enter - choose  Esc - back", "Enter - выбрать  Esc - назад")


class Item(NamedTuple):
    label: Text | str
    keys: str = ""  # spelled keys that choose it at once
    note: Text | str = ""  # shown at the right when there are no keys
    heading: Text | str | None = None  # set into a rule above it, if the whole list has room for its rules
    aliases: Sequence[str] = ()  # more names that typing finds it by


@dataclass
class ListBox:
    items: Sequence[Item]
    chosen: int = 0  # -1 for none
    top: int = 0
    area: Area = Area()  # noqa: RUF009
    home: int = 0  # where Home leads

    @property
    def full_height(self) -> int:
        return len(self.items) + sum(item.heading is not None for item in self.items)

    def _rows(self) -> list[int | None]:
        """The item on each row of the area; None is the rule above the next."""
        if self.full_height > self.area.height:
            return list(range(self.top, min(len(self.items), self.top + self.area.height)))
        rows: list[int | None] = []
        for number, item in enumerate(self.items):
            rows += [number] if item.heading is None else [None, number]
        return rows

    def draw(self, pc: Machine, area: Area) -> None:
        """The column after the area takes arrows when there is more above or below."""
        video, self.area = pc.crt.video, area
        self.top = min(
            max(self.top, self.chosen - area.height + 1), self.chosen, len(self.items) - area.height
        )
        self.top = max(0, self.top)
        rows = self._rows()
        for row, number in enumerate(rows, area.top):
            if number is None:
                continue
            item, lit = self.items[number], number == self.chosen
            if item.heading is not None and None in rows:
                heading = f" {shortened(pc.say(item.heading), area.width - 2)} " if item.heading else ""
                video.put(
                    area.left - 2, row - 1, f"╟{heading.center(area.width + 2, '─')}╢", theme.DIALOG_FRAME
                )
            end = caps(pc, item.keys) or pc.say(item.note)
            label = shortened(pc.say(item.label), area.width - len(end) - bool(end))
            colours = theme.SELECTED if lit else theme.DIALOG
            video.put(area.left, row, label.ljust(area.width - len(end)) + end, colours)
            if item.keys:
                column = area.left + area.width - len(end)
                video.paint(column, row, len(end), theme.SELECTED_KEY if lit else theme.DIALOG_KEY)
        if self.top:
            video.put(area.left + area.width, area.top, "↑", theme.DIALOG_FRAME)
        if self.top + area.height < len(self.items):
            video.put(area.left + area.width, area.top + area.height - 1, "↓", theme.DIALOG_FRAME)

    def click(self, event: Event | None) -> bool:
        """Move to a clicked item, and say whether there was one."""
        place, rows = self.area.clicked(event), self._rows()
        if place is None or place.row >= len(rows) or (number := rows[place.row]) is None:
            return False
        self.chosen = number
        return True

    def move(self, event: Event | None) -> None:
        first = self.home if event == HOME or (event == PAGE_UP and self.chosen >= self.home) else 0
        self.chosen = max(first, moved(event, self.chosen, len(self.items) - 1, self.area.height - 1))


def draw_preview(pc: Machine, area: Area, lines: Callable[[Size], Sequence[str]]) -> None:
    """A pane to the right of a list, behind a rule."""
    for row in range(area.top, area.top + area.height):
        pc.crt.video.put(area.left, row, "│", theme.DIALOG_FRAME)
    pane = Area(area.left + 2, area.top, area.width - 2, area.height)
    put_lines(pc, pane, list(lines(Size(pane.width, pane.height))))


def _as_typed(name: str) -> str:
    """Its keys, in either layout. Case, spaces, hyphens and ё make no difference."""
    return "".join(engraving(letter) for letter in name.lower().replace("ё", "е") if letter not in " -")


def _found_by_typing(pc: Machine, items: Sequence[Item], chosen: int, typed: str) -> int | None:
    """One letter goes to the next item that it begins. More find a name, or a word of it, in any language."""
    if len(typed) == 1:
        onward = [*range(chosen + 1, len(items)), *range(chosen + 1)]
        return next((n for n in onward if engraving(pc.say(items[n].label)[:1]) == engraving(typed)), None)
    wanted, found = _as_typed(typed), []
    for number, (label, *_, aliases) in enumerate(items):
        for name in [in_language(label, "en"), in_language(label, "ru"), *aliases]:
            for word in re.finditer(r"\w+", name):
                if (rest := _as_typed(name[word.start() :])).startswith(wanted):
                    found.append((word.start() > 0, rest != wanted, number))
    return min(found)[-1] if found else None


def choose(
    pc: Machine,
    title: Text | str,
    items: Sequence[Item],
    *,
    chosen: int = 0,
    home: int = 0,
    preview: Callable[[int, Size], Sequence[str]] | None = None,
) -> int | None:
    """The number of the item chosen. In a list without keys, typing a name goes to it."""
    listed, typed = ListBox(items, chosen, home=home), ""

    def draw() -> None:
        room = room_for_box(pc)
        widest = 2 + max(
            len(pc.say(item.label)) + len(caps(pc, item.keys) or pc.say(item.note)) for item in items
        )
        if preview:
            box = draw_box(pc, title, room, foot=_FOOT)
            width = min(widest, room.columns // 2)
            pane = Area(box.left + width + 1, box.top, box.width - width - 1, box.height)
            draw_preview(pc, pane, lambda size: preview(listed.chosen, size))
        else:
            width = min(max(widest, len(pc.say(_FOOT)) + 2, len(pc.say(title))), room.columns)
            height = min(len(items), room.rows)
            if len(items) < listed.full_height <= pc.crt.mode.rows - 2:  # the rules are worth the margin
                height = listed.full_height
            box = draw_box(pc, title, Size(width, height), foot=_FOOT)
        listed.draw(pc, box._replace(width=width))

    with pc.showing(draw, overlay=True):
        while (event := pc.wait()) != ESC:
            key, before = spelling(event), listed.chosen
            # With a preview to look at, the first click only moves there.
            if event == ENTER or (listed.click(event) and (not preview or listed.chosen == before)):
                return listed.chosen
            for number, item in enumerate(items):
                if key in item.keys.split():
                    return number
            letter = event.character if isinstance(event, Key) else ""
            typed = (typed + letter).lstrip() if letter else ""
            if typed and not any(item.keys for item in items):
                if (found := _found_by_typing(pc, items, before, typed)) is None:
                    typed, found = letter, _found_by_typing(pc, items, before, letter)
                listed.chosen = before if found is None else found
            listed.move(event)
    return None
