"""The editor's keys beyond the original's."""

import os
import re
from contextlib import suppress
from typing import NamedTuple

from retrolife.content import prose
from retrolife.dos.disk import HEAD_SIZE
from retrolife.dos.machine import Machine
from retrolife.errors import Refusal
from retrolife.formats.life_file.writer import RUN as RUN_FILE
from retrolife.language import Text
from retrolife.life.pattern import Pattern
from retrolife.programs.editor import patterns, running, tools
from retrolife.programs.editor.state import Editor, EditorAction
from retrolife.ui.dialogs import tell
from retrolife.ui.keymap import Keymap

DRAW_FIRST = Text("Draw a colony first", "Сначала нарисуйте колонию")


class Entry(NamedTuple):
    """A key on the board, a line of the help, and an entry in a menu."""

    keys: str
    action: EditorAction
    label: Text


def _latest_run(pc: Machine, output: str) -> str | None:
    """The file of the latest run, if there is one.

    A run goes to LIFE.1 when LIFE must be kept, and may have done so on an earlier visit.
    """
    if pc.disk.path(output) not in pc.disk.written:
        folder, stem = os.path.split(output)
        for name in pc.disk.newest_first(folder, re.escape(stem) + r"(\.\d+)?"):
            with suppress(Refusal):
                if RUN_FILE.recognises(pc.disk.read(name, HEAD_SIZE)):
                    return name
    return output if pc.disk.exists(output) else None


def _view(pc: Machine, editor: Editor) -> None:
    from retrolife.programs.viewer import view_file

    try:
        taken = view_file(pc, _latest_run(pc, editor.output))
    except Refusal as refusal:
        tell(pc, refusal.text, alert=True)
        taken = view_file(pc, None)
    if taken:
        running.take_generation(pc, editor, taken)


def _by_hand(pc: Machine, editor: Editor) -> None:
    from retrolife.programs.by_hand import play_by_hand

    if editor.drawing.cells:
        play_by_hand(pc, editor.drawing.cells, editor.drawing.board)
    else:
        editor.drawing.notice = DRAW_FIRST


RUN = Entry("Escape", running.run_drawing, Text("Run the colony", "Запустить колонию"))
OPEN = Entry("F3 O", patterns.open_pattern, Text("Open a pattern", "Открыть фигуру"))
SAVE = Entry("F2 S", patterns.save_pattern, Text("Save the drawing", "Сохранить рисунок"))
CATALOGUE = Entry("F4 C", patterns.stamp_from_catalogue, Text("Catalogue of shapes", "Каталог фигур"))
VIEW = Entry("F5 V", _view, Text("View the saved run", "Просмотр записанных поколений"))
BY_HAND = Entry("B", _by_hand, Text("Play by hand", "Сыграть вручную"))
QUIT = Entry("F10 Q", running.leave, Text("Quit", "Выход"))
TOOLS: tuple[tuple[str, EditorAction, Text], ...] = (
    ("U", tools.undo, Text("Undo", "Отменить")),
    ("R", tools.redo, Text("Redo", "Вернуть отменённое")),
    ("F6 G", tools.move, Text("Move the drawing with the arrows", "Сдвинуть рисунок стрелками")),
    ("T", tools.reshaping(Pattern.turned), Text("Turn it clockwise", "Повернуть по часовой стрелке")),
    ("X", tools.reshaping(Pattern.mirrored), Text("Flip it left to right", "Отразить слева направо")),
    ("Y", tools.reshaping(Pattern.flipped), Text("Flip it top to bottom", "Отразить сверху вниз")),
    ("F7 D", tools.random_fill, Text("Fill at random", "Заполнить случайно")),
    ("F8 N", tools.clear, Text("Clear the board", "Очистить поле")),
    ("W", tools.switch_board, Text("Board of 40 or 80 columns", "Поле в 40 или 80 колонок")),
)

# Not in the help, since a terminal keeps Ctrl+Z to suspend the program.
WITH_CTRL: dict[str, EditorAction] = {"Ctrl+Z": tools.undo, "Ctrl+Y": tools.redo}

KEYS: Keymap[EditorAction] = Keymap(
    Text("the board", "поле"),
    (
        "Space",
        lambda _, editor: editor.drawing.toggle(),
        Text("Set or clear a cell, as Enter does", "Поставить или снять фишку, как Enter"),
    ),
    RUN,
    (
        "F9 M",
        lambda pc, editor: editor.menu(pc, editor),
        Text("Menu: lessons, kaleidoscope and the rest", "Меню: уроки, калейдоскоп и остальное"),
    ),
    SAVE,
    OPEN,
    CATALOGUE,
    VIEW,
    BY_HAND,
    *TOOLS,
    QUIT,
    about=prose("help.editor"),
)
