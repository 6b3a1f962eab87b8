"""The file dialog: a name to type, a folder's list, and a preview."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeVar

from retrolife.dos.disk import Entry, refuse_unless_ordinary
from retrolife.dos.events import Event, is_wheel
from retrolife.dos.keyboard import DOWN, ENTER, ESC, PAGE_DOWN, PAGE_UP, UP
from retrolife.dos.machine import Machine
from retrolife.dos.video import Size
from retrolife.errors import Refusal
from retrolife.language import Text, printable
from retrolife.ui import theme
from retrolife.ui.dialogs import confirm, telling_refusals
from retrolife.ui.dialogs.box import draw_box, room_for_box
from retrolife.ui.dialogs.field import Field
from retrolife.ui.dialogs.lists import Item, ListBox, draw_preview
from retrolife.ui.frames import Area
from retrolife.ui.prose import shortened, wrap

Opened = TypeVar("Opened")
# Lines about a named file that fit a size. A Refusal is shown in their place.
Preview = Callable[[str, Size], Sequence[str]]

_NAME = Text("Name:", "Имя:")
_FOLDER = Text("<DIR>", "<ПАПКА>")
_IN_FOLDER = Text("Folder: ", "Папка: ")
_NO_FILES = Text("(no files here)", "(здесь нет файлов)")
_FOOT = Text("↑↓ - list  Enter - OK  Esc - cancel", "↑↓ список  Enter - да  Esc - отмена")
_REPLACE = Text("{name} already exists. Replace it?", "Файл {name} уже есть. Заменить его?")
_HERE = "."


@dataclass
class _Browser:
    folder: str = _HERE
    entries: list[Entry] = field(default_factory=list)
    listed: ListBox = field(default_factory=lambda: ListBox([], -1))
    typed: Field = field(default_factory=Field)

    def path(self, name: str) -> str:
        return os.path.normpath(os.path.join(self.folder, name))

    def typed_name(self) -> str:
        """Explorer copies a path in quotes, and a drive's letter alone means its top folder."""
        name = self.typed.text.strip('"') if os.name == "nt" else self.typed.text
        refuse_unless_ordinary(name)  # before `normpath` drops a dot; and NUL would swallow the work
        drive, rest = os.path.splitdrive(name)
        return self.path(drive + os.sep if drive and not rest else name)

    def enter(self, pc: Machine, folder: str, *, with_files: bool) -> None:
        found = [e for e in pc.disk.entries(folder) if e.name[0] != "." and (with_files or e.is_folder)]
        self.folder = folder
        self.entries = found if pc.disk.is_top(folder) else [Entry(os.pardir, True, 0), *found]
        items = [
            Item(printable(e.name), note=_FOLDER if e.is_folder else _size(e.size)) for e in self.entries
        ]
        self.listed = ListBox(items, -1)

    def take(self, event: Event | None) -> bool:
        """Say whether the name was accepted: by Enter, or by a click on what was already chosen."""
        before = self.listed.chosen
        if self.listed.click(event) and self.listed.chosen == before:
            return True
        if self.entries and (event in (UP, DOWN, PAGE_UP, PAGE_DOWN) or is_wheel(event)):
            self.listed.move(event)
        if self.listed.chosen != before:
            self.typed.offer(self.entries[self.listed.chosen].name)
        text = self.typed.text
        self.typed.take(event)
        if self.typed.text != text:
            self.follow_name()
        return event == ENTER

    def follow_name(self) -> None:
        self.listed.chosen = next((n for n, e in enumerate(self.entries) if e.name == self.typed.text), -1)


def _size(size: int) -> str:
    if size < 10_000:
        return str(size)
    return f"{size >> 10}K" if size < 10_000 << 10 else f"{size >> 20}M"


def _draw(pc: Machine, title: Text, browser: _Browser, preview: Preview | None) -> None:
    room = room_for_box(pc)
    box = draw_box(
        pc, title, room if preview else Size(min(room.columns, 44), min(room.rows, 14)), foot=_FOOT
    )
    video, label, where = pc.crt.video, pc.say(_NAME), pc.say(_IN_FOLDER)
    video.put(box.left, box.top, label, theme.DIALOG)
    browser.typed.draw(pc, box.left + len(label) + 1, box.top, box.width - len(label) - 1)
    folder = shortened(printable(browser.folder), box.width - len(where) - 4, keep_end=True)
    rule = "" if browser.folder == _HERE else f"─ {where}{folder} "
    video.put(box.left, box.top + 1, rule.ljust(box.width, "─"), theme.DIALOG_FRAME)
    width = min(28, box.width // 2) if preview else box.width
    browser.listed.draw(pc, Area(box.left, box.top + 2, width, box.height - 2))
    if not browser.entries:
        video.put(box.left, box.top + 2, pc.say(_NO_FILES), theme.DIALOG)
    if preview:
        entry = browser.entries[browser.listed.chosen] if browser.listed.chosen >= 0 else None
        name = browser.path(entry.name) if entry and not entry.is_folder else None
        pane = Area(box.left + width + 1, box.top + 2, box.width - width - 1, box.height - 2)
        draw_preview(pc, pane, lambda size: preview(name, size) if name else [])


def _remembering(pc: Machine, preview: Preview) -> Preview:
    """A file is read for its preview once, not at every key."""
    made: dict[tuple[str, Size], Sequence[str]] = {}

    def remembered(name: str, size: Size) -> Sequence[str]:
        if (name, size) not in made:
            try:
                made[name, size] = preview(name, size)
            except Refusal as refusal:
                lines = list(wrap(pc.say(refusal.text), size.columns))
                made[name, size] = lines if len(lines) <= size.rows else [*lines[: size.rows - 1], "..."]
        return made[name, size]

    return remembered


def browse(
    pc: Machine,
    title: Text,
    use: Callable[[str], Opened | None],
    *,
    offered: str = "",
    preview: Preview | None = None,
    for_folder: bool = False,
) -> Opened | None:
    """Let the user name a file, and give what `use` makes of it; None after Esc.

    If `use` raises a Refusal, that is shown. If it does so or returns None, the dialog stays.
    With `for_folder`, only folders are listed, and Enter on the name `.` takes the current one.
    """
    browser = _Browser()
    for folder in (os.path.dirname(offered) or _HERE, _HERE):
        with suppress(Refusal):  # an unreadable folder is an empty list; a name can still be typed
            browser.enter(pc, folder, with_files=not for_folder)
            break
    browser.typed.offer(_HERE if for_folder else os.path.basename(offered))
    browser.follow_name()
    shown = _remembering(pc, preview) if preview else None
    with pc.showing(lambda: _draw(pc, title, browser, shown), overlay=True):
        while (event := pc.wait()) != ESC:
            if not browser.take(event) or not browser.typed.text.strip():
                continue
            with telling_refusals(pc):
                name = browser.typed_name()
                if pc.disk.is_folder(name) and not (for_folder and browser.typed.text == _HERE):
                    browser.enter(pc, name, with_files=not for_folder)
                    browser.typed.offer(_HERE if for_folder else os.path.basename(offered))
                    browser.follow_name()
                elif (result := use(name)) is not None:
                    return result
    return None


def save_as(pc: Machine, title: Text, offered: str, save: Callable[[str], object]) -> str | None:
    """Ask for a name, ask before replacing a file, and call `save` until it works. Gives the name."""

    def use(name: str) -> str | None:
        if pc.disk.exists(name) and not confirm(pc, _REPLACE.format(name=printable(name)), title=title):
            return None
        save(name)
        return name

    return browse(pc, title, use, offered=offered)
