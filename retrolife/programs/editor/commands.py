"""The editor's keys beyond the original's, and the F9 menu, which reaches every part of the product."""

from collections.abc import Callable

from retrolife.dos.machine import Machine
from retrolife.errors import Refusal
from retrolife.language import Text
from retrolife.life.pattern import Pattern
from retrolife.programs.editor import patterns, running, tools
from retrolife.programs.editor.state import Editor
from retrolife.ui.dialogs import tell
from retrolife.ui.dialogs.lists import Item, choose
from retrolife.ui.keymap import Keymap
from retrolife.ui.keys import HELP_KEYS, LANGUAGE_KEYS

Command = Callable[[Machine, Editor], None]


def _view(pc: Machine, editor: Editor) -> None:
    from retrolife.programs.viewer import view_file

    try:
        taken = view_file(pc, editor.output if pc.disk.exists(editor.output) else None)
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
        editor.drawing.notice = Text("Draw a colony first", "Сначала нарисуйте колонию")


def _lessons(pc: Machine, editor: Editor) -> None:
    from retrolife.programs.lessons import lessons

    if editor.in_lesson:
        running.leave(pc, editor)
    else:
        lessons(pc)


def _kaleidoscope(pc: Machine, _: Editor) -> None:
    from retrolife.programs.kaleidoscope import kaleidoscope

    kaleidoscope(pc)


def _scan_codes(pc: Machine, _: Editor) -> None:
    from retrolife.programs.keys import show_keys

    show_keys(pc)


def _mark(pc: Machine, _: Editor) -> None:
    from retrolife.programs.teacher import mark_folder

    mark_folder(pc)


def _census(pc: Machine, _: Editor) -> None:
    from retrolife.programs.teacher import take_census

    take_census(pc)


def _menu(title: Text, *entries: tuple[str, Command, Text]) -> Command:
    def show(pc: Machine, editor: Editor) -> None:
        chosen = choose(pc, title, [Item(label, keys) for keys, _, label in entries])
        if chosen is not None:
            entries[chosen][1](pc, editor)

    return show


# Each of these rows is a key on the board, a line of the help, and an entry in a menu.
_RUN = ("Escape", running.run_drawing, Text("Run the colony", "Запустить колонию"))
_OPEN = ("F3 O", patterns.open_pattern, Text("Open a pattern", "Открыть фигуру"))
_SAVE = ("F2 S", patterns.save_pattern, Text("Save the drawing", "Сохранить рисунок"))
_CATALOGUE = ("F4 C", patterns.stamp_from_catalogue, Text("Catalogue of shapes", "Каталог фигур"))
_VIEW = ("F5 V", _view, Text("View the saved run", "Просмотр записанных поколений"))
_BY_HAND = ("B", _by_hand, Text("Play by hand", "Сыграть вручную"))
_QUIT = ("F10 Q", running.leave, Text("Quit", "Выход"))
_TOOLS: tuple[tuple[str, Command, Text], ...] = (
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

_MENU = _menu(
    Text("Menu", "Меню"),
    ("R", *_RUN[1:]),
    _VIEW,
    _OPEN,
    _SAVE,
    _CATALOGUE,
    ("T", _menu(Text("Drawing tools", "Рисование"), *_TOOLS), Text("Drawing tools", "Инструменты рисования")),
    ("E", _lessons, Text("Lessons", "Уроки")),
    _BY_HAND,
    ("K", _kaleidoscope, Text("Kaleidoscope", "Калейдоскоп")),
    ("Y", _scan_codes, Text("Scan codes of the keys", "Скан-коды клавиш")),
    ("P", _mark, Text("Mark pupils' files", "Проверить файлы учеников")),
    ("A", _census, Text("Census of all small shapes", "Перепись всех малых фигур")),
    (LANGUAGE_KEYS, lambda pc, _: pc.switch_language(), Text("Русский язык", "English")),
    (HELP_KEYS, lambda pc, _: KEYS.show_help(pc), Text("Help", "Помощь")),
    _QUIT,
)

KEYS: Keymap[Command] = Keymap(
    Text("the board", "поле"),
    (
        "Space",
        lambda _, editor: editor.drawing.toggle(),
        Text("Set or clear a cell, as Enter does", "Поставить или снять фишку, как Enter"),
    ),
    _RUN,
    ("F9 M", _MENU, Text("Menu: lessons, kaleidoscope and the rest", "Меню: уроки, калейдоскоп и остальное")),
    _SAVE,
    _OPEN,
    _CATALOGUE,
    _VIEW,
    _BY_HAND,
    *_TOOLS,
    _QUIT,
    about=Text(
        "Arrows, Home, End, PgUp and PgDn move the cursor; Enter sets or clears a cell. "
        "You can also draw with the mouse, or paste a pattern.",
        "Стрелки, Home, End, PgUp и PgDn двигают курсор, Enter ставит или снимает фишку. "
        "Можно рисовать мышью или вставить фигуру из буфера обмена.",
    ),
)
