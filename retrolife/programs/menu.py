"""The editor's F9 menu, which reaches every part of the product."""

from collections.abc import Callable

from retrolife.dos.machine import Machine
from retrolife.language import Text
from retrolife.programs.editor import commands
from retrolife.programs.editor.running import leave
from retrolife.programs.editor.state import Editor, EditorAction
from retrolife.programs.kaleidoscope import kaleidoscope
from retrolife.programs.keys import show_keys
from retrolife.programs.playback import go_beyond
from retrolife.programs.teacher import mark_folder, take_census
from retrolife.ui.dialogs.lists import Item, choose
from retrolife.ui.keys import HELP_KEYS, LANGUAGE_KEYS
from retrolife.ui.menus import Entry

Program = Callable[[Machine], None]


def show_menu(pc: Machine, editor: Editor, lessons: Program | None = None) -> None:
    """Show the menu. `lessons` is passed in since it opens the editor; without it, that entry leaves."""
    # Tapes count their way down from Run and up from Quit, so a new entry goes above Run.
    _menu(
        Text("Menu", "Меню"),
        ("W", _for_pupil("workshop", _workshop), Text("Programming workshop", "Мастерская программиста")),
        ("X", _explore, Text("Run on an endless plane", "Запустить на бесконечном поле")),
        Text("Colony", "Колония"),
        _as_on_board("Escape")._replace(keys="R"),
        _as_on_board("F5 V"),
        _as_on_board("F3 O"),
        _as_on_board("F2 S"),
        _as_on_board("F4 C"),
        ("T", _TOOLS, Text("Drawing tools", "Инструменты рисования")),
        Text("Learn and watch", "Учёба и опыты"),
        ("E", _for_pupil("lessons", lessons) if lessons else leave, Text("Lessons", "Уроки")),
        _as_on_board("B"),
        ("K", _starting(kaleidoscope), Text("Kaleidoscope", "Калейдоскоп")),
        ("Y", _starting(show_keys), Text("Scan codes of the keys", "Скан-коды клавиш")),
        Text("For the teacher", "Учителю"),
        ("P", _starting(mark_folder), Text("Mark pupils' files", "Проверить файлы учеников")),
        ("A", _starting(take_census), Text("Census of all small shapes", "Перепись всех малых фигур")),
        "",
        (LANGUAGE_KEYS, _starting(Machine.switch_language), Text("Русский язык", "English")),
        (HELP_KEYS, _starting(commands.KEYS.show_help), Text("Help", "Помощь")),
        _as_on_board("F10 Q"),
        home=2,
    )(pc, editor)


def _as_on_board(keys: str) -> Entry[EditorAction]:
    """The entry that does what these keys do on the board, in the words of the help."""
    return Entry(keys, commands.KEYS.actions[keys.split()[0]], commands.KEYS.help_words()[keys])


def _workshop(pc: Machine) -> None:
    from retrolife.programs.workshop import workshop  # slow

    workshop(pc)


def _explore(pc: Machine, editor: Editor) -> None:
    if editor.drawing.cells:
        go_beyond(pc, editor.drawing.placed.pattern, editor.pattern_name or "")
    else:
        editor.drawing.notice = commands.DRAW_FIRST


def _starting(program: Program) -> EditorAction:
    return lambda pc, _: program(pc)


def _for_pupil(command: str, program: Program) -> EditorAction:
    """An action that starts a program that keeps marks, once a register has asked who is there."""

    def start(pc: Machine, _: Editor) -> None:
        if not pc.register or pc.register.admits(pc, [command]):
            program(pc)

    return start


def _menu(title: Text, *lines: tuple[str, EditorAction, Text] | Text | str, home: int = 0) -> EditorAction:
    """An action that shows a menu, opened on entry `home`. Bare words head the entries after them."""
    items, actions = [], []
    for above, line in zip((None, *lines), lines, strict=False):
        if isinstance(line, tuple):
            keys, action, label = line
            items.append(Item(label, keys, heading=None if isinstance(above, tuple) else above))
            actions.append(action)

    def show(pc: Machine, editor: Editor) -> None:
        chosen = choose(pc, title, items, chosen=home, home=home)
        if chosen is not None:
            actions[chosen](pc, editor)

    return show


_TOOLS = _menu(Text("Drawing tools", "Рисование"), *(_as_on_board(keys) for keys, _ in commands.TOOLS))
