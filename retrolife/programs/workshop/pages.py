"""The pages that open over the editor, as Turbo Pascal's help did: a step's task, and a failure."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from retrolife.assignment.steps import STEP_NAMED, STEPS
from retrolife.assignment.verdict import Verdict
from retrolife.dos.keyboard import PAGE_DOWN, SPACE
from retrolife.dos.machine import Machine
from retrolife.language import Text, printable
from retrolife.life.board import NARROW
from retrolife.life.pattern import Pattern
from retrolife.programs.workshop.chrome import draw_frame, draw_status_line
from retrolife.programs.workshop.editor.window import draw_scroll_bar
from retrolife.programs.workshop.figures import Spans, example_lines
from retrolife.programs.workshop.screen import TASK, TO_EDITOR
from retrolife.programs.workshop.state import Workshop
from retrolife.programs.workshop.task import hint_title, prose, put_spans, step_title, task_lines
from retrolife.ui import theme
from retrolife.ui.dialogs.box import Area
from retrolife.ui.keys import moved, spelling
from retrolife.ui.labels import BACK, Hint
from retrolife.ui.prose import wrap

TASK_KEYS, FAILURE_KEYS, LIFE_KEYS, LANGUAGE_KEY = "F1 Ctrl+D", "F8 Ctrl+U", "F3 Ctrl+E", "Alt+L"

_LEAVING = ("Escape", "Ctrl+C", "F10")
_MORE = Text(" more below ↓ ", " ниже есть ещё ↓ ")
_SCROLL: Hint = ("Up Down", Text("Scroll", "Листать"))
_OTHER_STEPS: Hint = ("Left Right", Text("Other steps", "Другие шаги"))
_COMPARE: Hint = ("F3", Text("Compare with the right run", "Сравнить с верной записью"))
_MISTAKE = Text("A mistake in {title}", "Ошибка в {title}")
_IN_PROGRAM = Text("the program", "программе")
_LINE = Text("Line {line}:", "Строка {line}:")
_PRINTED = Text("It printed:", "Программа вывела:")


class Content(NamedTuple):
    title: Text
    lines: Callable[[int], Sequence[Spans]]  # for a width
    hints: Sequence[Hint]


@dataclass
class Page:
    """A cyan window that scrolls."""

    pc: Machine
    content: Callable[[], Content]
    top: int = 0
    last_top: int = 0
    height: int = 1

    def draw(self) -> None:
        pc, (title, lines_for, _) = self.pc, self.content()
        columns, rows = pc.crt.mode
        inside = draw_frame(pc, Area(1, 2, columns, rows - 2), pc.say(title), theme.DIALOG_FRAME, theme.HELP)
        lines, self.height = lines_for(inside.width - 2), inside.height
        self.last_top = max(0, len(lines) - inside.height)
        self.top = min(self.top, self.last_top)
        put_spans(pc, inside, lines[self.top :])
        if self.last_top:
            draw_scroll_bar(pc, inside._replace(left=columns), self.top, self.last_top)
        if self.top < self.last_top:
            pc.crt.video.put(columns - 2 - len(pc.say(_MORE)), rows - 1, pc.say(_MORE), theme.HELP_STRONG)
        draw_status_line(pc, self._hints())
        pc.crt.cursor_shown = False

    def next_key(self) -> str | None:
        """Show the page and scroll it until another key comes. None is the way out."""
        with self.pc.showing(self.draw, overlay=True):
            event = self.pc.wait()
        self.top = moved(PAGE_DOWN if event == SPACE else event, self.top, self.last_top, self.height - 1)
        if (key := spelling(event)) == LANGUAGE_KEY:
            self.pc.switch_language()
        return None if key in _LEAVING else key

    def _hints(self) -> list[Hint]:
        return [*([_SCROLL] if self.last_top else []), *self.content().hints]


def show_task(pc: Machine, shop: Workshop) -> None:
    """The marked step's. It opens where it was left, so a pupil can go to and fro."""
    step, dialect = shop.step, shop.document.dialect

    def lines(width: int) -> Sequence[Spans]:
        return task_lines(step.name, dialect, pc.language, width, shop.hints_shown[step.name])

    def content() -> Content:
        shown = shop.hints_shown[step.name]
        offer = [("Enter", hint_title(step, dialect, shown + 1))] if shown < len(step.hints(dialect)) else []
        return Content(step_title(step, dialect), lines, [*offer, _OTHER_STEPS, TO_EDITOR])

    page = Page(pc, content, shop.task_scroll[step.name])
    while (key := page.next_key()) is not None and key not in TASK_KEYS.split():
        shop.task_scroll[step.name] = page.top
        if key == "Enter":
            shop.hints_shown[step.name] = min(shop.hints_shown[step.name] + 1, len(step.hints(dialect)))
            page.top = shop.task_scroll[step.name] = len(lines(pc.crt.mode.columns - 4))
        elif key in ("Left", "Right"):
            step = STEPS[(STEPS.index(step) + (1 if key == "Right" else -1)) % len(STEPS)]
            page.top = shop.task_scroll[step.name]


def show_failure(pc: Machine, shop: Workshop, verdict: Verdict) -> None:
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
    page = Page(pc, lambda: Content(title, lines, [*([_COMPARE] if verdict.life else []), TASK, TO_EDITOR]))
    while (key := page.next_key()) not in (None, "Enter", *FAILURE_KEYS.split()):
        if key in TASK_KEYS.split():
            show_task(pc, shop)
        elif key in LIFE_KEYS.split():
            view_failed_run(pc, verdict)


def _marked_in_red(line: Spans) -> Spans:
    return [(text, theme.ERROR_BAR if colours == theme.BOARD_MARKED else colours) for text, colours in line]


def view_failed_run(pc: Machine, verdict: Verdict) -> None:
    if verdict.life:
        board = verdict.example.board if verdict.example else ()
        view_life(pc, verdict.life, Pattern.from_picture("/".join(board)) if board else None)


def view_life(pc: Machine, life: bytes, start: Pattern | None = None) -> None:
    """A pupil's run, opened where it first differs from the right one."""
    from retrolife.programs.viewer import view_mistake  # slow

    view_mistake(pc, life, "LIFE", NARROW, start=start)


def show_text(pc: Machine, title: Text, lines: Callable[[int], list[Spans]]) -> None:
    page = Page(pc, lambda: Content(title, lines, [BACK]))
    while page.next_key() not in (None, "Enter"):
        pass
