"""The workshop's main screen: the window with its message bar, and any steps beneath it."""

from retrolife.assignment.steps import STEPS
from retrolife.assignment.verdict import Status
from retrolife.dos.machine import Machine
from retrolife.dos.video import MODE_80X25, SQUARE_LETTER, Size
from retrolife.formats.invisible import invisible_name
from retrolife.language import Text, printable
from retrolife.programs.workshop.debugger.marks import draw_marks
from retrolife.programs.workshop.debugger.pane import draw_pane, pane_height
from retrolife.programs.workshop.editor.editing import Editor, column_of
from retrolife.programs.workshop.state import Bar, Workshop
from retrolife.programs.workshop.task import step_title, task_lines
from retrolife.ui import theme
from retrolife.ui.bars import status_line
from retrolife.ui.frames import Area, draw_frame
from retrolife.ui.labels import Hint
from retrolife.ui.menus import draw_menu_bar
from retrolife.ui.prose import shortened, wrap
from retrolife.ui.scroller import Scroller

MARKS: dict[Status | None, str] = {"right": "√", "wrong": "!", "missing": "·", "waiting": "?", None: "·"}
_MARK_COLOURS: dict[Status | None, int] = {"right": theme.STEP_RIGHT, "wrong": theme.STEP_WRONG}
_LARGEST_DESKTOP = Size(180, 60)
_TALLEST_BAR = 4
_EDITOR_WIDTH, _TASK_WIDTH = 80, 74  # a window that holds both shows the task all the time
_REST_OF_TASK = Text(" F1 - more, and hints ", " F1 - дальше и подсказки ")
_HERE = Text("Here: {name}; Alt+N replaces", "Здесь {name}; Alt+N заменит")
_PASTED = Text("Pasted: {name}; Alt+N replaces", "Вставлено: {name}; Alt+N заменит")

TASK: Hint = ("F1", Text("Task", "Задание"))
TO_EDITOR: Hint = ("Escape", Text("To the editor", "В редактор"))
DEBUG: Hint = ("F7", Text("Debug", "Отладка"))
_CHECK: Hint = ("F9", Text("Check", "Проверка"))
_KEYS: Hint = ("F1", Text("Keys", "Клавиши"))
_COMPILE: Hint = ("F9", Text("Compile", "Компиляция"))
_OUTPUT: Hint = ("Ctrl+O", Text("Screen", "Экран"))
_RUN: Hint = ("Ctrl+R", Text("Run", "Пуск"))
_SAVE: Hint = ("F2", Text("Save", "Запись"))
_STEPS: Hint = ("F4", Text("Steps", "Шаги"))
_MENU: Hint = ("Escape", Text("Menu", "Меню"))
_FAILURE: Hint = ("F8", Text("Details", "Подробнее"))
_HIDE: Hint = ("Escape", Text("Hide", "Убрать"))
_LIFE: Hint = ("F3", Text("LIFE", "LIFE"))
_DRAFT: Hint = ("F6", Text("Open draft", "Черновик"))
_RULE: Hint = ("F5", Text("My rule", "Моё правило"))
_IN_A_PAUSE: list[Hint] = [
    ("F7", Text("Step", "Шаг")),
    ("F8", Text("Over", "Без захода")),
    ("Shift+F7", Text("Back", "Назад")),
    ("Ctrl+R", Text("Go on", "Дальше")),
    ("Alt+Q", Text("Reset", "Сброс")),
    _MENU,
]


def status_hints(shop: Workshop) -> list[Hint]:
    """The keys that matter now."""
    if shop.pause:
        return _IN_A_PAUSE
    first = [TASK, _CHECK] if shop.has_steps else [_KEYS, _COMPILE]
    if shop.bar and shop.bar.is_red:
        details = [_FAILURE] if shop.failure else []
        debug = [DEBUG] if shop.crash or (shop.failure and shop.failure.case) else []
        return [*first, *debug, *details, _RUN, _SAVE, _HIDE]
    return [*first, _RUN, _SAVE, *filter(None, [_timely_hint(shop)]), _MENU]


def _timely_hint(shop: Workshop) -> Hint | None:
    if shop.drafts.earlier:
        return _DRAFT
    if shop.life:
        return _LIFE
    if not shop.has_steps:
        return _OUTPUT if shop.output else None
    rule = shop.verdicts.get("new_gen")
    return _RULE if rule and rule.status in ("right", "wrong") else _STEPS


def draw(pc: Machine, shop: Workshop) -> None:
    # A true VGA has 50 lines only by halving the letters, which makes a program hard to read.
    is_vga = pc.crt.backend.dots() == SQUARE_LETTER
    columns, rows = pc.crt.fitted_mode(MODE_80X25 if is_vga else _LARGEST_DESKTOP)
    video, editor = pc.crt.video, shop.editor
    bottom = rows - 2 if shop.has_steps else rows - 1  # the window's last row
    if shop.pause:  # its pane takes the place of the steps and of the task
        bottom = rows - 1 - pane_height(rows)
        draw_pane(pc, Area(1, bottom + 1, columns, pane_height(rows)), shop.pause, shop.document.dialect)
    draw_menu_bar(
        pc,
        shop.menus,
        pc.say(step_title(shop.own[shop.step.name], shop.document.dialect)) if shop.has_steps else "",
    )
    if shop.has_steps and not shop.pause and columns >= _EDITOR_WIDTH + _TASK_WIDTH:
        columns -= _TASK_WIDTH
        _draw_task(pc, shop, Area(columns + 1, 2, _TASK_WIDTH, rows - 3))
    name = printable(shop.document.name)
    inside = draw_frame(pc, Area(1, 2, columns, bottom - 1), theme.SOURCE_WINDOW, name)
    taken = _draw_bar(pc, shop.bar, inside) if shop.bar else 0
    shop.window.draw(
        pc, inside._replace(top=inside.top + taken, height=inside.height - taken), shop.error_line
    )
    draw_marks(pc, shop)
    place = f" {editor.cursor.row + 1}:{column_of(editor.line, editor.cursor.offset) + 1} "
    if shop.document.encoding != "utf-8":
        place += f"═ {shop.document.encoding.upper()} "
    video.put(3, bottom, f"{'☼' if shop.document.modified else '═'}══{place}", theme.WINDOW_FRAME)
    if notice := shop.notice or _about_invisible(editor):
        words = f" {shortened(pc.say(notice), columns - 20)} "
        video.put(columns - 1 - len(words), bottom, words, theme.SUCCESS_BAR)
    shop.step_places = []
    if shop.has_steps and not shop.pause:
        _draw_steps(pc, shop, rows - 1)
    status_line(pc, status_hints(shop))


def _about_invisible(editor: Editor) -> Text | None:
    if editor.invisible_arrived:
        return _PASTED.format(name=invisible_name(editor.invisible_arrived))
    return _HERE.format(name=invisible_name(here)) if (here := editor.invisible_at_cursor) else None


def _draw_task(pc: Machine, shop: Workshop, area: Area) -> None:
    step, dialect, more = shop.step, shop.document.dialect, pc.say(_REST_OF_TASK)
    inside = draw_frame(pc, area, theme.HELP_WINDOW, TASK[1])
    lines = task_lines(step.name, dialect, pc.language, inside.width - 2, shop.hints_shown[step.name])
    Scroller(shop.task_scroll[step.name]).show(pc, inside, lines)
    pc.crt.video.put(
        area.left + inside.width - len(more), area.top + area.height - 1, more, theme.HELP_STRONG
    )


def _draw_bar(pc: Machine, bar: Bar, inside: Area) -> int:
    width, most = inside.width - 2, min(_TALLEST_BAR, max(1, inside.height // 3))
    lines = list(wrap(pc.say(bar.words), width))
    if len(lines) > most:
        lines[most - 1 :] = [shortened(" ".join(lines[most - 1 :]), width)]
    for row, line in enumerate(lines, inside.top):
        pc.crt.video.put(
            inside.left, row, f" {line:{width}} ", theme.ERROR_BAR if bar.is_red else theme.SUCCESS_BAR
        )
    return len(lines)


def _draw_steps(pc: Machine, shop: Workshop, row: int) -> None:
    """Their names fill 80 columns exactly. A narrower window has their numbers."""
    columns, labels = pc.crt.mode.columns, [shop.title(step) for step in STEPS]
    if sum(len(step.title(shop.document.dialect)) + 2 for step in STEPS) - 1 > columns:
        labels = [str(number) for number, _ in enumerate(STEPS, 1)]
    gap = (columns - sum(len(label) + 1 for label in labels)) // (len(labels) - 1) or 1
    column = 1
    for step, label in zip(STEPS, labels, strict=True):
        status, marked = shop.status(step), step == shop.step
        colours = _MARK_COLOURS.get(status, theme.STEP_TO_DO)
        if marked:
            colours = {"right": theme.SUCCESS_BAR, "wrong": theme.ERROR_BAR}.get(status or "", theme.STATUS)
        mark = "►" if marked and status not in _MARK_COLOURS else MARKS[status]
        column = min(column, columns - len(label))  # start_gen2 is a letter longer than there is room for
        pc.crt.video.put(column, row, mark + label, colours)
        shop.step_places.append(Area(column, row, len(label) + 1, 1))
        column += len(label) + 1 + gap
