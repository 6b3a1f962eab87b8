"""Patterns into and out of the editor: files, the catalogue, pastes, and those that are too large."""

import os
from typing import NamedTuple

from retrolife.content import prose
from retrolife.dos.machine import Machine
from retrolife.dos.video import Size
from retrolife.errors import Refusal
from retrolife.formats.life_file.writer import RUN
from retrolife.formats.patterns import load_pattern, parse_pattern
from retrolife.formats.patterns.file import PatternFile
from retrolife.formats.patterns.writers import cells_text, rle_text
from retrolife.language import Text, joined, printable
from retrolife.life.board import WIDE, Board, interior
from retrolife.life.evolution import evolve
from retrolife.life.pattern import Pattern
from retrolife.programs.editor.state import Editor
from retrolife.ui.dialogs import CANCEL, OK, ask
from retrolife.ui.dialogs.files import browse, save_as
from retrolife.ui.figures import LISTED_SHAPES, captioned, choose_shape
from retrolife.ui.labels import SAVED

MAY_BE_CUT_OFF = Text("The pattern may be cut off", "Похоже, файл с фигурой оборван")
_OPEN = Text("Open a pattern", "Открыть фигуру")
_CATALOGUE = Text("Catalogue: stamp a shape at the cursor", "Каталог: фигура встанет у курсора")
_STAMPED = Text("T turn  X,Y flip  G move  U undo", "T поворот  X,Y зеркало  G сдвиг")
_TURN, _WIDEN, _DO_BOTH = Text("Turn it", "Повернуть"), Text("Wide board", "Широкое поле"), Text("Both", "Да")
_LARGEST_PREVIEW = 256 * 1024  # bytes; a larger pattern would hold up the list
_EXPLORE = Text("Explore", "За краем")


class _Remedy(NamedTuple):
    """A way to make a pattern fit."""

    turns: bool
    board: Board
    advice: Text
    button: Text

    def fits(self, pattern: Pattern) -> bool:
        room = interior(self.board)
        return (Board(room.rows, room.columns) if self.turns else room).holds(pattern)

    def applied_to(self, pattern: Pattern) -> Pattern:
        return pattern.turned() if self.turns else pattern


def _remedies(pattern: Pattern, board: Board) -> list[_Remedy]:
    """The simplest ways to make it fit."""
    turn = _Remedy(True, board, prose("too_large.editor.turned"), _TURN)
    widen = _Remedy(False, WIDE, prose("too_large.editor.wider"), _WIDEN)
    both = _Remedy(True, WIDE, prose("too_large.editor.both"), _DO_BOTH)
    simple = [way for way in (turn, widen) if way.fits(pattern)]
    return [both] if not simple and both.fits(pattern) else simple


def too_large(name: str, pattern: Pattern, board: Board, *, in_dialog: bool = False) -> Text:
    """Why the pattern does not fit, and what would help."""
    ways = _remedies(pattern, board)
    advice = [way.advice for way in ways] or [prose("too_large.editor.neither")]
    endings = [evolve(way.applied_to(pattern), way.board).ending for way in ways]
    if endings and all(ending.end in ("width", "height") for ending in endings):
        latest = max(ending.generation for ending in endings)
        advice.append(prose("too_large.editor.cut_short", generation=latest))
    if in_dialog:
        advice.append(prose("too_large.editor.explore_by_button"))
    else:
        advice.append(prose("too_large.editor.explore_by_command"))
    width, height, room = pattern.width, pattern.height, interior(board)
    cause = prose("too_large.editor.cause", name=printable(name), width=width, height=height, room=room)
    return joined("\n", [cause, joined(" ", advice)])


def made_to_fit(
    pc: Machine, name: Text | str, pattern: Pattern, board: Board
) -> tuple[Pattern, Board] | None:
    """The pattern and the board to put it on. If it is too large, the user is told and offered what helps."""
    if interior(board).holds(pattern):
        return pattern, board
    ways, message = _remedies(pattern, board), too_large(pc.say(name), pattern, board, in_dialog=True)
    answer = ask(pc, message, [*(way.button for way in ways), CANCEL if ways else OK, _EXPLORE])
    if answer == len(ways) + 1:
        from retrolife.programs.explorer import explore  # slow to import

        explore(pc, pattern, pc.say(name))
    if answer is None or answer >= len(ways):
        return None
    return ways[answer].applied_to(pattern), ways[answer].board


def open_pattern(pc: Machine, editor: Editor, given: str | None = None) -> None:
    """Open a file from the list, or the one `given`, with the same dialogs if it will not do."""

    def preview(name: str, room: Size) -> list[str]:
        head = pc.disk.read(name, _LARGEST_PREVIEW + 1)
        if len(head) > _LARGEST_PREVIEW and not RUN.recognises(head):
            raise Refusal(prose("screens.editor.no_preview"))
        return captioned(load_pattern(pc.disk, name).pattern, room, pc.language)

    def use(name: str) -> bool | None:
        with pc.disk.opening_inputs():
            opened = load_pattern(pc.disk, name)
        fitted = made_to_fit(pc, name, opened.pattern, editor.drawing.board)
        if not fitted:
            return None
        editor.drawing.start_over(*fitted, opened.corner)
        editor.drawing.mark_kept()
        if opened.warning:
            editor.drawing.notice = MAY_BE_CUT_OFF
        editor.pattern_file, editor.pattern_name, editor.comments = name, opened.name, opened.comments
        return True

    if given:
        use(given)
    else:
        browse(pc, _OPEN, use, offered=editor.pattern_file, preview=preview)


def save_pattern(pc: Machine, editor: Editor) -> None:
    drawing = editor.drawing
    if not drawing.cells:
        drawing.notice = prose("screens.editor.nothing_to_save")
        return

    def save(name: str) -> None:
        writer = rle_text if name.lower().endswith(".rle") else cells_text
        saved = PatternFile(drawing.placed.pattern, editor.pattern_name, editor.comments, None)
        pc.disk.save(name, writer(saved).encode())

    stem, ending = os.path.splitext(editor.pattern_file or "colony")
    offered = editor.pattern_file if ending.lower() in (".rle", ".cells") else stem + ".cells"
    if name := save_as(pc, Text("Save as .cells or .rle", "Сохранить как .cells или .rle"), offered, save):
        drawing.mark_kept()
        drawing.notice = SAVED.format(name=printable(name))
        editor.pattern_file = name


def _stamp(pc: Machine, editor: Editor, name: Text, pattern: Pattern, notice: Text = _STAMPED) -> None:
    if fitted := made_to_fit(pc, name, pattern, editor.drawing.board):
        editor.drawing.stamp(*fitted)
        editor.drawing.notice = notice


def stamp_from_catalogue(pc: Machine, editor: Editor) -> None:
    if (chosen := choose_shape(pc, _CATALOGUE, LISTED_SHAPES, editor.last_shape)) is not None:
        editor.last_shape, shape = chosen, LISTED_SHAPES[chosen]
        _stamp(pc, editor, shape.title, shape.pattern)


def paste(pc: Machine, editor: Editor, text: str) -> None:
    name = Text("Pasted text", "Вставленный текст")
    pasted = parse_pattern(text, pc.say(name))
    _stamp(pc, editor, name, pasted.pattern, MAY_BE_CUT_OFF if pasted.warning else _STAMPED)
