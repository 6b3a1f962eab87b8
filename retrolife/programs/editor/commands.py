"""The editor's keys beyond the original's."""

import os
import re
from contextlib import suppress

from retrolife.dos.disk import HEAD_SIZE
from retrolife.dos.machine import Machine
from retrolife.errors import Refusal
from retrolife.formats.life_file.writer import RUN
from retrolife.language import Text
from retrolife.life.pattern import Pattern
from retrolife.programs.editor import patterns, running, tools
from retrolife.programs.editor.state import Editor, EditorAction
from retrolife.ui.dialogs import tell
from retrolife.ui.keymap import Keymap

DRAW_FIRST = Text("Draw a colony first", "Сначала нарисуйте колонию")


def _latest_run(pc: Machine, output: str) -> str | None:
    """The file of the latest run, if there is one.

    A run goes to LIFE.1 when LIFE must be kept, and may have done so on an earlier visit.
    """
    if pc.disk.path(output) not in pc.disk.written:
        folder, stem = os.path.split(output)
        for name in pc.disk.newest_first(folder, re.escape(stem) + r"(\.\d+)?"):
            with suppress(Refusal):
                if RUN.recognises(pc.disk.read(name, HEAD_SIZE)):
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


# Not in the help, since a terminal keeps Ctrl+Z to suspend the program.
WITH_CTRL: dict[str, EditorAction] = {"Ctrl+Z": tools.undo, "Ctrl+Y": tools.redo}

TOOLS: tuple[tuple[str, EditorAction], ...] = (
    ("U", tools.undo),
    ("R", tools.redo),
    ("F6 G", tools.move),
    ("T", tools.reshaping(Pattern.turned)),
    ("X", tools.reshaping(Pattern.mirrored)),
    ("Y", tools.reshaping(Pattern.flipped)),
    ("F7 D", tools.random_fill),
    ("F8 N", tools.clear),
    ("W", tools.switch_board),
)
KEYS = Keymap[EditorAction](
    "editor",
    ("Space", lambda _, editor: editor.drawing.toggle()),
    ("Escape", running.run_drawing),
    ("F9 M", lambda pc, editor: editor.menu(pc, editor)),
    ("F2 S", patterns.save_pattern),
    ("F3 O", patterns.open_pattern),
    ("F4 C", patterns.stamp_from_catalogue),
    ("F5 V", _view),
    ("B", _by_hand),
    *TOOLS,
    ("F10 Q", running.leave),
)
