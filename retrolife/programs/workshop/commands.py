"""The workshop's menus, which are also its table of keys. A letter is never a command."""

from collections.abc import Callable, Sequence
from functools import cache

from retrolife.assignment.steps import STEPS
from retrolife.content import prose
from retrolife.dos.keyboard import typed
from retrolife.dos.machine import Machine
from retrolife.dos.video import Size
from retrolife.language import Text, printable
from retrolife.programs.drafts import note_last_file
from retrolife.programs.workshop import pages, running
from retrolife.programs.workshop.beginning import EXAMPLES, blank_program, copy_of_example
from retrolife.programs.workshop.checking import check_steps
from retrolife.programs.workshop.debugger import asking, moving
from retrolife.programs.workshop.debugger.menu import DEBUGGING
from retrolife.programs.workshop.document import Document
from retrolife.programs.workshop.editor.replacing import replace_text
from retrolife.programs.workshop.encoding import ENCODING, choose_encoding
from retrolife.programs.workshop.figures import example_lines
from retrolife.programs.workshop.help_menu import help_menu
from retrolife.programs.workshop.own_rule import watch_rule
from retrolife.programs.workshop.screen import MARKS
from retrolife.programs.workshop.state import Workshop, WorkshopAction
from retrolife.ui.dialogs import CANCEL, NO, YES, ask, ask_number, ask_text
from retrolife.ui.dialogs.files import browse, save_as
from retrolife.ui.dialogs.lists import Item, choose
from retrolife.ui.labels import SAVED
from retrolife.ui.menus import Entry, Menu
from retrolife.ui.prose import wrap

_SAVE_AS = Text("Save as", "Сохранить как")
_OPEN = Text("Open or begin a .py or .pas file", "Открыть или начать файл .py или .pas")
_FIND = Text("Text to find:", "Что найти:")
_LINE = Text("Go to line:", "Перейти к строке:")
_NINE_STEPS = Text("The nine steps", "Девять шагов")


def _save(pc: Machine, shop: Workshop) -> None:
    if shop.document.save():
        shop.notice = SAVED.format(name=printable(shop.document.name))


def _save_as(pc: Machine, shop: Workshop) -> None:
    if name := save_as(pc, _SAVE_AS, shop.document.name, shop.document.save_as):
        note_last_file(pc, name)
        shop.notice = SAVED.format(name=printable(name))


def _may_leave(pc: Machine, shop: Workshop) -> bool:
    if not shop.document.modified:
        return True
    question = prose("workshop.commands.save_first", name=printable(shop.document.name))
    answer = ask(pc, question, [YES, NO, CANCEL])
    return shop.document.save() if answer == 0 else answer == 1


def _leave(pc: Machine, shop: Workshop) -> None:
    shop.finished = _may_leave(pc, shop)


def _going_on_with(chosen: Callable[[Machine, Document], Document | None]) -> WorkshopAction:
    def go_on(pc: Machine, shop: Workshop) -> None:
        if _may_leave(pc, shop):
            shop.next_document = chosen(pc, shop.document)
            shop.finished = shop.next_document is not None

    return go_on


def _unpaused(action: WorkshopAction) -> WorkshopAction:
    """For a command that starts the program anew."""

    def act(pc: Machine, shop: Workshop) -> None:
        moving.end_pause(pc, shop)
        action(pc, shop)

    return act


def _another_file(pc: Machine, current: Document) -> Document | None:
    return browse(pc, _OPEN, lambda name: Document(pc, name), offered=current.name)


def _copy(pc: Machine, shop: Workshop) -> None:
    pc.copy(shop.editor.copy())
    shop.notice = prose("workshop.commands.copied")


def _delete_word(pc: Machine, shop: Workshop) -> None:
    shop.editor.delete_word()


def _find(pc: Machine, shop: Workshop) -> None:
    selected = shop.editor.selected
    offered = selected if selected and all(map(typed, selected)) and "\n" not in selected else shop.sought
    if sought := ask_text(pc, _FIND, offered=offered, keep_spaces=True):
        shop.sought = sought
        _find_again(pc, shop)


def _find_again(pc: Machine, shop: Workshop) -> None:
    if not shop.sought:
        _find(pc, shop)
    elif shop.editor.find(shop.sought):
        shop.notice = prose("workshop.commands.found")
        shop.window.centre()
    else:
        shop.notice = prose("workshop.commands.not_found", text=shop.sought)


def _go_to_line(pc: Machine, shop: Workshop) -> None:
    if line := ask_number(pc, _LINE, 1, len(shop.editor.lines)):
        shop.go_to(line)


def _show_failure(pc: Machine, shop: Workshop) -> None:
    if shop.failure:
        pages.show_failure(pc, shop, shop.failure)
    else:
        shop.notice = prose("workshop.commands.no_failure")


def _choose_step(pc: Machine, shop: Workshop) -> None:
    def preview(number: int, room: Size) -> list[str]:
        step, verdict = shop.own[STEPS[number].name], shop.verdicts.get(STEPS[number].name)
        parts: list[Text | str] = [step.heading(shop.document.dialect), step.job]
        if verdict and verdict.status in ("wrong", "waiting"):
            parts.append(verdict.explanation)
        lines = list(wrap("\n\n".join(map(pc.say, parts)), room.columns))
        shown = (
            verdict.example if verdict and verdict.status == "wrong" else step.example(shop.document.dialect)
        )
        example = example_lines(shown, pc.language, room.columns) if shown else [[]]
        drawn = ["".join(text for text, _ in line).rstrip() for line in example]
        fits = len(lines) + len(drawn) < room.rows and max(map(len, drawn)) <= room.columns
        return [*lines, "", *drawn] if fits else lines

    items = []
    for number, step in enumerate(STEPS, 1):
        note = prose(f"workshop.status.{shop.status(step) or 'unchecked'}")
        items.append(Item(f"{MARKS[shop.status(step)]} {number} {shop.title(step)}", note=note))
    if (chosen := choose(pc, _NINE_STEPS, items, chosen=STEPS.index(shop.step), preview=preview)) is not None:
        shop.turn_to(STEPS[chosen])


# Desktops and laptops take F keys for themselves, so each has a twin with Ctrl.
_FILE: Menu[WorkshopAction] = Menu(
    Text("File", "Файл"),
    [
        Entry("F2 Ctrl+S", _save, Text("Save", "Сохранить")),
        Entry("", _save_as, _SAVE_AS + "..."),
        Entry("", _going_on_with(_another_file), Text("Another file...", "Другой файл...")),
        Entry("Alt+X Ctrl+Q", _leave, Text("Exit", "Выход")),
        Entry("", _going_on_with(blank_program), Text("New program...", "Новая программа...")),
        Entry("", _going_on_with(copy_of_example), EXAMPLES + "..."),
    ],
)
_EDIT: Menu[WorkshopAction] = Menu(
    Text("Edit", "Правка"),
    [
        Entry("Ctrl+Z", lambda _, shop: shop.editor.undo(), Text("Undo", "Отменить")),
        Entry("Ctrl+Y", lambda _, shop: shop.editor.redo(), Text("Redo", "Вернуть отменённое")),
        Entry("Ctrl+X", lambda pc, shop: pc.copy(shop.editor.cut()), Text("Cut", "Вырезать")),
        Entry("Ctrl+C", _copy, Text("Copy", "Копировать")),
        Entry("Ctrl+V", lambda pc, shop: shop.editor.paste(pc.clipboard), Text("Paste", "Вставить")),
        Entry("Ctrl+A", lambda _, shop: shop.editor.select_all(), Text("Select all", "Выделить всё")),
        Entry("Ctrl+F", _find, Text("Find...", "Найти...")),
        Entry("Ctrl+L", _find_again, Text("Find again", "Найти дальше")),
        Entry("Ctrl+G", _go_to_line, Text("Go to line...", "Перейти к строке...")),
        Entry("", choose_encoding, ENCODING + "..."),
        Entry("Alt+N", replace_text, Text("Replace...", "Заменить...")),
        Entry("Alt+Y", lambda _, shop: shop.editor.delete_line(), Text("Delete line", "Удалить строку")),
        Entry("Alt+D Ctrl+T", _delete_word, Text("Delete word", "Удалить слово")),
    ],
)
_STEPS: Menu[WorkshopAction] = Menu(
    Text("Steps", "Шаги"),
    [
        Entry(pages.TASK_KEYS, pages.show_task, Text("The task and hints", "Задание и подсказки")),
        Entry("F9 Ctrl+K", _unpaused(check_steps), Text("Check", "Проверить")),
        Entry(pages.FAILURE_KEYS, _show_failure, Text("The last mistake", "Последняя ошибка")),
        Entry(pages.CHOICE_KEYS, _choose_step, Text("Choose a step...", "Выбрать шаг...")),
    ],
)
_RUNNING: list[Entry[WorkshopAction]] = [
    Entry("Ctrl+F9 Ctrl+R", moving.run, Text("Run; Ctrl+C stops it", "Пуск (стоп - Ctrl+C)")),
    Entry(running.SCREEN_KEYS, asking.show_screen, Text("The program's screen", "Экран программы")),
    Entry(pages.LIFE_KEYS, running.show_life, Text("View its LIFE", "Посмотреть файл LIFE")),
]
_WATCH: Entry[WorkshopAction] = Entry(
    "F5 Ctrl+B", _unpaused(watch_rule), Text("Watch my rule...", "Испытать своё правило...")
)
_COMPILE: Entry[WorkshopAction] = Entry(
    "Alt+F9 Alt+M", _unpaused(running.compile_only), Text("Compile", "Компилировать")
)
_RUN = Text("Run", "Запуск")


@cache
def menus(*, has_steps: bool, is_paused: bool) -> Sequence[Menu[WorkshopAction]]:
    """F8 and F4 are the debugger's in a pause, and at other times the steps', if there are any."""
    debugging = DEBUGGING if is_paused or not has_steps else _without_shared_keys(DEBUGGING)
    if not has_steps:
        compiling = _COMPILE._replace(keys="F9 Alt+F9 Ctrl+K Alt+M")
        return _FILE, _EDIT, Menu(_RUN, [*_RUNNING, compiling, *debugging]), help_menu("F1 Shift+F1")
    steps = _STEPS._replace(entries=_without_shared_keys(_STEPS.entries)) if is_paused else _STEPS
    return _FILE, _EDIT, Menu(_RUN, [*_RUNNING, _WATCH, _COMPILE, *debugging]), steps, help_menu("Shift+F1")


def _without_shared_keys(entries: Sequence[Entry[WorkshopAction]]) -> list[Entry[WorkshopAction]]:
    shared = (pages.FAILURE_KEYS, pages.CHOICE_KEYS)
    return [entry._replace(keys="") if entry.keys in shared else entry for entry in entries]
