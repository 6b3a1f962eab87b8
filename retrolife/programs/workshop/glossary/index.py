"""The index: every name at the left, and the chosen one's entry beside it."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from retrolife.content import prose
from retrolife.dialects.dialect import Dialect
from retrolife.dos.events import Event, Resize
from retrolife.dos.keyboard import BACKSPACE, ENTER, Key, engraving
from retrolife.dos.machine import Machine
from retrolife.language import Text
from retrolife.programs.workshop import pages
from retrolife.programs.workshop.figures import Spans
from retrolife.programs.workshop.glossary.entries import Entry, glossary, sort_key
from retrolife.programs.workshop.glossary.page import entry_lines, show_entry
from retrolife.programs.workshop.screen import TO_EDITOR
from retrolife.ui import theme
from retrolife.ui.bars import status_line
from retrolife.ui.dialogs.lists import Item, ListBox
from retrolife.ui.frames import Area, draw_frame
from retrolife.ui.keys import spelling
from retrolife.ui.labels import Hint
from retrolife.ui.prose import wrap
from retrolife.ui.scroller import Scroller

LIST_WIDTH = 19  # of the longest name
_LEAVING = ("Escape", "Ctrl+C", "F10")
_ALIKE = 0.75  # of a misspelt name and the right one
_HINTS: list[Hint] = [
    ("Up Down", Text("Choose", "Выбрать")),
    ("Enter", Text("Whole page", "На весь экран")),
    TO_EDITOR,
]


@dataclass
class _Index:
    entries: dict[str, Entry]
    names: list[str]
    listed: ListBox
    note: Text | None = None  # above the entry, until the next key
    hides_entry: bool = False  # so long as there is a note
    typed: str = ""

    @property
    def name(self) -> str:
        return self.names[self.listed.chosen]

    def go_to(self, word: str) -> None:
        self.listed.chosen = nearest(self.names, word)
        self.listed.top = self.listed.chosen - 3


def nearest(names: Sequence[str], word: str) -> int:
    """The word itself, or a name that begins with it, is spelt nearly so, holds it, or begins alike."""
    keys, key = [sort_key(name) for name in names], sort_key(word)
    if word in names:
        return names.index(word)
    found = (
        [one for one in keys if one.startswith(key)]
        or get_close_matches(key, keys, 1, _ALIKE)
        or [one for one in keys if key in one]
        or [one for size in range(len(key), -1, -1) for one in keys if one.startswith(key[:size])]
    )
    return keys.index(found[0])


def show_index(
    pc: Machine, dialect: Dialect, word: str = "", note: Text | None = None, *, hides_entry: bool = False
) -> None:
    """It opens at the name nearest to `word`."""
    entries = glossary(dialect)
    index = _Index(entries, list(entries), ListBox([Item(name) for name in entries]), note, hides_entry)
    index.go_to(word)
    title = prose(f"glossary.index.{dialect.name}")
    with pc.showing(lambda: _draw(pc, index, title), overlay=True):
        while (key := spelling(event := pc.wait())) not in _LEAVING:
            if key == pages.LANGUAGE_KEY:
                pc.switch_language()
            elif not isinstance(event, Resize):
                _obey(pc, index, event)


def _obey(pc: Machine, index: _Index, event: Event | None) -> None:
    before = index.listed.chosen
    if isinstance(event, Key):
        index.note, index.hides_entry = None, False
    if event == ENTER or (index.listed.click(event) and index.listed.chosen == before):
        index.typed = ""
        show_entry(pc, index.name, index.entries[index.name])
    elif event == BACKSPACE:
        _find(index, index.typed[:-1])
    elif isinstance(event, Key) and (letter := event.character.strip()):
        _find(index, index.typed + (letter if letter.isascii() else engraving(letter).lower()))
    else:
        index.listed.move(event)
        if index.listed.chosen != before:
            index.typed, index.note, index.hides_entry = "", None, False


def _find(index: _Index, typed: str) -> None:
    index.typed = typed[: LIST_WIDTH - 1]
    if index.typed:
        index.go_to(index.typed)
        if sort_key(index.typed) not in sort_key(index.name):
            index.note = prose("glossary.not_found", word=index.typed)


def _draw(pc: Machine, index: _Index, title: Text) -> None:
    video, (columns, rows) = pc.crt.video, pc.crt.mode
    inside = draw_frame(pc, Area(1, 2, columns, rows - 2), theme.HELP_WINDOW, title)
    left, rule = inside.left + 1, inside.left + LIST_WIDTH + 2
    field = index.typed or pc.say(prose("glossary.type_a_name"))
    video.put(
        left, inside.top, field.ljust(LIST_WIDTH), theme.SOURCE if index.typed else theme.SOURCE_COMMENT
    )
    index.listed.draw(pc, Area(left, inside.top + 1, LIST_WIDTH, inside.height - 1))
    for row in range(inside.top, inside.top + inside.height):
        video.put(rule, row, "│", theme.HELP_STRONG)
    pane, page = Area(rule + 1, inside.top, columns - rule - 1, inside.height), Scroller()
    page.show(pc, pane, _pane_lines(pc, index, pane.width - 2))
    if page.has_more:
        more = pc.say(prose("glossary.more"))
        video.put(columns - 2 - len(more), rows - 1, more, theme.HELP_STRONG)
    status_line(pc, _HINTS)
    pc.crt.cursor_shown = True
    pc.crt.goto_xy(left + len(index.typed), inside.top)


def _pane_lines(pc: Machine, index: _Index, width: int) -> list[Spans]:
    lines: list[Spans] = []
    if index.note:
        lines += [[(f" {line}".ljust(width), theme.MENU)] for line in wrap(pc.say(index.note), width - 2)]
    if not index.hides_entry:
        entry = index.entries[index.name]
        lines.append([(pc.say(entry.origin).rjust(width), theme.HELP_FAINT)])
        lines += entry_lines(index.name, entry, pc.language, width)
    return lines
