"""Patterns into and out of the editor: files, the catalogue, pastes, and those that are too large."""

import os

from retrolife.dos.machine import Machine
from retrolife.dos.video import Size
from retrolife.errors import Refusal
from retrolife.formats.life_file.writer import RUN
from retrolife.formats.patterns import load_pattern, parse_pattern
from retrolife.formats.patterns.file import PatternFile
from retrolife.formats.patterns.writers import cells_text, rle_text
from retrolife.language import Text, joined, printable
from retrolife.life.board import WIDE, Board, interior
from retrolife.life.catalogue import SHAPES
from retrolife.life.evolution import evolve
from retrolife.life.pattern import Pattern
from retrolife.programs.editor.state import Editor
from retrolife.ui.dialogs import OK, ask
from retrolife.ui.dialogs.files import browse, save_as
from retrolife.ui.dialogs.lists import Item, choose
from retrolife.ui.figures import captioned
from retrolife.ui.labels import SAVED

MAY_BE_CUT_OFF = Text("The pattern may be cut off", "Похоже, файл с фигурой оборван")
_OPEN = Text("Open a pattern", "Открыть фигуру")
_STAMPED = Text("T turn  X,Y flip  G move  U undo", "T поворот  X,Y зеркало  G сдвиг")
_CANCEL = Text("Cancel", "Отмена")
_TURN, _WIDEN, _DO_BOTH = Text("Turn it", "Повернуть"), Text("Wide board", "Широкое поле"), Text("Both", "Да")
# The article's lettered exercises come after the shapes with names of their own.
_SHAPES = sorted(SHAPES, key=lambda shape: shape.name.startswith(("triplet-", "tetromino-", "pentomino-")))
_LARGEST_PREVIEW = 256 * 1024  # bytes; a larger pattern would hold up the list
_TOO_LARGE = Text(
    "{name}: the pattern is {width}x{height}, and the editor holds {room}.",
    "{name}: размер фигуры {width}x{height}, а в редакторе помещается {room}.",
)
_TURNED = Text("Turned on its side it would fit.", "Если положить её на бок, она поместится.")
_WIDER = Text("It would fit with --board 80x21.", "Она поместится с --board 80x21.")
_BOTH = Text(
    "It would fit only turned on its side and with --board 80x21.",
    "Она поместится, только если положить её на бок и задать --board 80x21.",
)
_NEITHER = Text(
    "Neither turning it nor --board 80x21 would do.",
    "Не помогут ни поворот, ни --board 80x21.",
)
_CUT_SHORT = Text(
    "But the run would meet a limit by generation {generation}.",
    "Но уже к поколению {generation} колония дорастёт до края.",
)
_EXPLORE = Text("Explore", "За краем")
_BY_COMMAND = Text(
    "`retrolife explore` plays it on an endless plane.", "На бесконечном поле её покажет `retrolife explore`."
)
_BY_BUTTON = Text(
    "Explore plays it on an endless plane.", 'Кнопка "За краем" покажет её на бесконечном поле.'
)


def _remedies(pattern: Pattern, board: Board) -> list[tuple[bool, Board]]:
    """The simplest ways to make it fit, each as (turn it, the board)."""

    def fits(turn: bool, on: Board) -> bool:
        room = interior(on)
        return (Board(room.rows, room.columns) if turn else room).holds(pattern)

    simple = [way for way in ((True, board), (False, WIDE)) if fits(*way)]
    return simple or ([(True, WIDE)] if fits(True, WIDE) else [])


def too_large(name: str, pattern: Pattern, board: Board, explorer: Text = _BY_COMMAND) -> Text:
    ways = _remedies(pattern, board)
    advice = [_WIDER if not turn else _TURNED if on == board else _BOTH for turn, on in ways]
    endings = [evolve(pattern.turned() if turn else pattern, on).ending for turn, on in ways]
    if endings and all(ending.end in ("width", "height") for ending in endings):
        advice.append(_CUT_SHORT.format(generation=max(ending.generation for ending in endings)))
    cause = _TOO_LARGE.format(
        name=printable(name), width=pattern.width, height=pattern.height, room=interior(board)
    )
    return joined("\n", [cause, joined(" ", [*(advice or [_NEITHER]), explorer])])


def made_to_fit(
    pc: Machine, name: Text | str, pattern: Pattern, board: Board
) -> tuple[Pattern, Board] | None:
    """The pattern and the board to put it on. If it is too large, the user is told and offered what helps."""
    if interior(board).holds(pattern):
        return pattern, board
    ways, message = _remedies(pattern, board), too_large(pc.say(name), pattern, board, _BY_BUTTON)
    buttons = [_WIDEN if not turn else _TURN if on == board else _DO_BOTH for turn, on in ways]
    answer = ask(pc, message, [*buttons, _CANCEL if ways else OK, _EXPLORE])
    if answer == len(ways) + 1:
        from retrolife.programs.explorer import explore  # slow to import

        explore(pc, pattern, pc.say(name))
    if answer is None or answer >= len(ways):
        return None
    turn, on = ways[answer]
    return pattern.turned() if turn else pattern, on


def open_pattern(pc: Machine, editor: Editor, given: str | None = None) -> None:
    """A file that is `given` is opened without the list, and has the same dialogs if it will not do."""

    def preview(name: str, room: Size) -> list[str]:
        head = pc.disk.read(name, _LARGEST_PREVIEW + 1)
        if len(head) > _LARGEST_PREVIEW and not RUN.recognises(head):
            raise Refusal(Text("Too large for a preview.", "Файл слишком велик для показа."))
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
        drawing.notice = Text("The board is empty: nothing to save", "Поле пусто: сохранять нечего")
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
    chosen = choose(
        pc,
        Text("Catalogue: stamp a shape at the cursor", "Каталог: фигура встанет у курсора"),
        [Item(shape.title, aliases=shape.aliases) for shape in _SHAPES],
        chosen=editor.last_shape,
        preview=lambda number, room: captioned(_SHAPES[number].pattern, room, pc.language),
    )
    if chosen is not None:
        editor.last_shape = chosen
        _stamp(pc, editor, _SHAPES[chosen].title, _SHAPES[chosen].pattern)


def paste(pc: Machine, editor: Editor, text: str) -> None:
    name = Text("Pasted text", "Вставленный текст")
    pasted = parse_pattern(text, pc.say(name))
    _stamp(pc, editor, name, pasted.pattern, MAY_BE_CUT_OFF if pasted.warning else _STAMPED)
