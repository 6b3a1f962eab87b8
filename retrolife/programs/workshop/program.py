"""The workshop's loop."""

from retrolife.classroom.course.progress import Progress
from retrolife.classroom.workshop.marks import passed_steps
from retrolife.classroom.workshop.steps import STEPS
from retrolife.dos import unsaved
from retrolife.dos.backend import InputEnded
from retrolife.dos.events import Event, Mouse, Paste, Resize
from retrolife.dos.keyboard import ESC, NAMED, Key
from retrolife.dos.machine import Machine
from retrolife.errors import Refusal
from retrolife.language import Text
from retrolife.programs.workshop.chrome import action_of, menu_asked_for, pull_down, wait_over_status_line
from retrolife.programs.workshop.commands import MENUS
from retrolife.programs.workshop.document import Document
from retrolife.programs.workshop.editor.window import Window
from retrolife.programs.workshop.screen import draw, status_hints
from retrolife.programs.workshop.state import Bar, Command, Workshop
from retrolife.ui.dialogs import tell

_LOOK_AT_DISK = 1000  # ms without a key, so that no question interrupts typing

_WELCOME = Text(
    "You are going to write the Game of Life, in nine steps. F1 (or Ctrl+D) gives a step's task, "
    "and F9 (or Ctrl+K) checks what you have written.",
    "Вам предстоит написать игру «Жизнь» - за девять шагов. F1 (или Ctrl+D) покажет задание, "
    "а F9 (или Ctrl+K) проверит написанное.",
)
_WELCOME_BACK = Text(
    "F9 (or Ctrl+K) checks the program and shows which step is next.",
    "F9 (или Ctrl+K) проверит программу и покажет, какой шаг следующий.",
)
_RELOADED = Text(
    "Another program has changed the file, and this is its new text. F9 checks it.",
    "Файл изменён другой программой и загружен заново. F9 проверит его.",
)


def workshop(pc: Machine, name: str = "life.py", pupil: str | None = None) -> None:
    """A file that cannot be opened or begun is a Refusal."""
    document: Document | None = Document(pc, name)
    progress = Progress(pc.disk, pupil or "")
    before, pc.crt.check_break = pc.crt.check_break, False
    try:
        while document:
            shop = _opened(document, progress)
            _work(pc, shop)
            document = shop.next_document
    except BaseException as error:
        if document and document.modified and not isinstance(error, InputEnded):
            pc.parting_words.append(document.rescue())
        raise
    finally:
        pc.crt.check_break = before


def _opened(document: Document, progress: Progress) -> Workshop:
    """Opening a file never runs it, so until the first check the pupil's marks suggest the step."""
    shop = Workshop(document, progress, Window(document.editor), MENUS)
    passed = [] if document.is_new else passed_steps(progress)
    shop.turn_to(next((step for step in STEPS if step.name not in passed), STEPS[0]))
    shop.bar = Bar(_WELCOME if document.is_new else _WELCOME_BACK)
    return shop


def _work(pc: Machine, shop: Workshop) -> None:
    with unsaved.watching(lambda: shop.document.modified), pc.showing(lambda: draw(pc, shop)):
        while not shop.finished:
            event = wait_over_status_line(pc, status_hints(shop), pc.crt.now() + _LOOK_AT_DISK)
            try:
                if event is None:
                    if shop.document.follow_disk():
                        shop.bar, shop.error_line = Bar(_RELOADED), None
                elif not isinstance(event, Resize):
                    _obey(pc, shop, event)
            except Refusal as refusal:
                tell(pc, refusal.text, alert=True)


def _obey(pc: Machine, shop: Workshop, event: Event) -> None:
    if not (isinstance(event, Mouse) and event.action == "release"):
        shop.notice = None
    if event == ESC and shop.bar and shop.bar.is_red:
        shop.bar = shop.error_line = None
        return
    lines, bar = shop.editor.lines[:], shop.bar
    menu = 0 if event in (ESC, NAMED["F10"]) else menu_asked_for(pc, MENUS, event)
    command: Command | None = action_of(MENUS, event) if isinstance(event, Key) else None
    if menu is not None:
        command = pull_down(pc, MENUS, menu)
    if command:
        command(pc, shop)
    elif menu is None:
        _edit(pc, shop, event)
    if shop.editor.lines != lines and shop.bar is bar:
        shop.bar = bar if bar and bar.is_red else None
        if len(shop.editor.lines) != len(lines):
            shop.error_line = None


def _edit(pc: Machine, shop: Workshop, event: Event) -> None:
    if isinstance(event, Key):
        shop.editor.press(event)
    elif isinstance(event, Paste):
        shop.editor.paste(event.text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", ""))
    elif isinstance(event, Mouse):
        shop.window.take(event, pc.crt.now())
        for step, place in zip(STEPS, shop.step_places, strict=True):
            if place.clicked(event):
                shop.turn_to(step)
