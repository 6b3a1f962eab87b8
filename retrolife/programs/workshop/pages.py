"""The pages that open over the editor, as Turbo Pascal's help did: a step's task, and a failure."""

from collections.abc import Callable, Sequence
from io import BytesIO

from retrolife.assignment.steps import STEP_NAMED, STEPS
from retrolife.assignment.verdict import Verdict
from retrolife.dos.keyboard import NAMED
from retrolife.dos.machine import Machine
from retrolife.language import Text, printable
from retrolife.life.board import NARROW
from retrolife.life.pattern import Pattern
from retrolife.programs.workshop.figures import Spans, example_lines
from retrolife.programs.workshop.screen import DEBUG, TASK, TO_EDITOR
from retrolife.programs.workshop.state import Workshop
from retrolife.programs.workshop.task import hint_title, prose, step_title, task_lines
from retrolife.ui import theme
from retrolife.ui.bars import status_line
from retrolife.ui.frames import Area, draw_frame
from retrolife.ui.keys import spelling
from retrolife.ui.labels import BACK, Hint
from retrolife.ui.prose import wrap
from retrolife.ui.scroller import Scroller, draw_scroll_bar

TASK_KEYS, FAILURE_KEYS, LIFE_KEYS, LANGUAGE_KEY = "F1 Ctrl+D", "F8 Ctrl+U", "F3 Ctrl+E", "Alt+L"
STEP_KEYS, CHOICE_KEYS = "F7 Alt+T", "F4 Ctrl+P"

_LEAVING = ("Escape", "Ctrl+C", "F10")
_MORE = Text(" more below ↓ ", " ниже есть ещё ↓ ")
_SCROLL: Hint = ("Up Down", Text("Scroll", "Листать"))
_OTHER_STEPS: Hint = ("Left Right", Text("Other steps", "Другие шаги"))
_COMPARE: Hint = ("F3", Text("Compare with the right run", "Сравнить с верной записью"))
_MISTAKE = Text("A mistake in {title}", "Ошибка в {title}")
_IN_PROGRAM = Text("the program", "программе")
_LINE = Text("Line {line}:", "Строка {line}:")
_PRINTED = Text("It printed:", "Программа вывела:")


def _show_page(
    pc: Machine, page: Scroller, title: Text, lines: Callable[[int], Sequence[Spans]], hints: Sequence[Hint]
) -> str | None:
    """Show a cyan window for one event, and give its key. None is the way out. `lines` is given the width."""

    def draw() -> None:
        columns, rows = pc.crt.mode
        inside = draw_frame(pc, Area(1, 2, columns, rows - 2), theme.HELP_WINDOW, title)
        page.show(pc, inside, lines(inside.width - 2))
        if page.last_top:
            draw_scroll_bar(pc, inside._replace(left=columns), page.top, page.last_top)
        if page.has_more:
            pc.crt.video.put(columns - 2 - len(pc.say(_MORE)), rows - 1, pc.say(_MORE), theme.HELP_STRONG)
        status_line(pc, [_SCROLL, *hints] if page.last_top else hints)
        pc.crt.cursor_shown = False

    with pc.showing(draw, overlay=True):
        event = pc.wait()
    page.take(event)
    if (key := spelling(event)) == LANGUAGE_KEY:
        pc.switch_language()
    return None if key in _LEAVING else key


def show_task(pc: Machine, shop: Workshop) -> None:
    """The marked step's. It opens where it was left, so a pupil can go to and fro."""
    step, dialect = shop.step, shop.document.dialect

    def lines(width: int) -> Sequence[Spans]:
        return task_lines(step.name, dialect, pc.language, width, shop.hints_shown[step.name])

    def next_key() -> str | None:
        shown = shop.hints_shown[step.name]
        offer = [("Enter", hint_title(step, dialect, shown + 1))] if shown < len(step.hints(dialect)) else []
        return _show_page(
            pc, page, step_title(shop.own[step.name], dialect), lines, [*offer, _OTHER_STEPS, TO_EDITOR]
        )

    page = Scroller(shop.task_scroll[step.name])
    while (key := next_key()) not in (None, *TASK_KEYS.split()):
        shop.task_scroll[step.name] = page.top
        if key == "Enter":
            shop.hints_shown[step.name] = min(shop.hints_shown[step.name] + 1, len(step.hints(dialect)))
            page.top = shop.task_scroll[step.name] = len(lines(pc.crt.mode.columns - 4))
        elif key in ("Left", "Right"):
            step = STEPS[(STEPS.index(step) + (1 if key == "Right" else -1)) % len(STEPS)]
            page.top = shop.task_scroll[step.name]


def show_failure(pc: Machine, shop: Workshop, verdict: Verdict) -> None:
    """F7 is left for the workshop, which goes into the call."""
    step = STEP_NAMED.get(verdict.step)

    def lines(width: int) -> list[Spans]:
        page = [[(f"{text:{width}}", theme.ERROR_BAR)] for text in wrap(pc.say(verdict.message), width)]
        if verdict.is_error and verdict.line and verdict.line <= len(shop.editor.lines):
            code = printable(shop.editor.lines[verdict.line - 1].strip())
            page.append(
                [(pc.say(_LINE.format(line=verdict.line)), theme.HELP), (f" {code}", theme.HELP_CODE)]
            )
        if verdict.cause:
            page += prose(pc.say(verdict.cause), width, theme.HELP_STRONG)
        if verdict.example:
            page += [[], *map(_marked_in_red, example_lines(verdict.example, pc.language, width))]
        if verdict.output.strip():
            page += [[], [(pc.say(_PRINTED), theme.HELP_STRONG)]]
            page += [
                [(printable(line.expandtabs()), theme.HELP_CODE)] for line in verdict.output.splitlines()
            ]
        return page

    title = _MISTAKE.format(title=shop.title(step) if step else _IN_PROGRAM)
    offers = [(DEBUG, verdict.case), (_COMPARE, verdict.life)]
    page, hints = Scroller(), [*(hint for hint, is_offered in offers if is_offered), TASK, TO_EDITOR]
    while (key := _show_page(pc, page, title, lines, hints)) not in (None, "Enter", *FAILURE_KEYS.split()):
        if key in TASK_KEYS.split():
            show_task(pc, shop)
        elif key in LIFE_KEYS.split():
            view_failed_run(pc, verdict)
        elif key in STEP_KEYS.split() and verdict.case:
            pc.crt.press(NAMED[key])
            return


def _marked_in_red(line: Spans) -> Spans:
    return [(text, theme.ERROR_BAR if colours == theme.BOARD_MARKED else colours) for text, colours in line]


def view_failed_run(pc: Machine, verdict: Verdict) -> None:
    if verdict.life:
        board = verdict.example.board if verdict.example else ()
        view_life(pc, verdict.life, Pattern.from_picture("/".join(board)) if board else None)


def view_life(pc: Machine, life: bytes, start: Pattern | None = None) -> None:
    """A pupil's run, opened where it first differs from the right one."""
    from retrolife.programs.viewer import view_mistake  # slow

    view_mistake(pc, BytesIO(life), "LIFE", NARROW, start=start)


def show_text(pc: Machine, title: Text, lines: Callable[[int], list[Spans]]) -> None:
    page = Scroller()
    while _show_page(pc, page, title, lines, [BACK]) not in (None, "Enter"):
        pass
