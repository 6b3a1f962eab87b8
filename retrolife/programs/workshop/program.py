"""The workshop's loop."""

from contextlib import suppress

from retrolife.assignment.own_steps import own_steps
from retrolife.assignment.steps import STEP_NAMES, STEPS, has_steps
from retrolife.content import prose
from retrolife.course.progress import Progress
from retrolife.dialects.source import USUAL_FILE
from retrolife.dos.events import Event, Mouse, Paste, Resize
from retrolife.dos.keyboard import ESC, NAMED, Key
from retrolife.dos.machine import Machine
from retrolife.errors import Refusal
from retrolife.language import Text, printable
from retrolife.programs.drafts import Drafts, last_file, note_last_file
from retrolife.programs.workshop.commands import menus
from retrolife.programs.workshop.debugger.marks import moved
from retrolife.programs.workshop.debugger.moving import end_pause
from retrolife.programs.workshop.document import DRAFT_KEYS, Document
from retrolife.programs.workshop.editor.window import SCROLL_EVERY, Window
from retrolife.programs.workshop.screen import draw
from retrolife.programs.workshop.state import Bar, Workshop, WorkshopAction
from retrolife.ui.dialogs import telling_refusals
from retrolife.ui.keys import spelling
from retrolife.ui.menus import action_of, menu_asked_for, pull_down

_LOOK_AT_DISK = 1000  # ms without a key, so that no question interrupts typing
_LOOKING_KEYS = ("F1", "Ctrl+D", "F2", "Ctrl+S", "F9", "Ctrl+K")  # before these, it looks for steps again


def workshop(pc: Machine, name: str | None = None) -> None:
    """With no name, the file last worked on. A file that cannot be opened or begun is a Refusal."""
    document: Document | None = _last_document(pc) if name is None else Document(pc, name)
    progress = Progress(pc.disk, pc.pupil)
    before, pc.crt.check_break = pc.crt.check_break, False
    try:
        while document:
            shop = _opened(pc, document, progress)
            try:
                _work(pc, shop)
            finally:
                if shop.pause:  # the workshop has been broken off
                    shop.pause.program.close()
            document = shop.next_document
    finally:
        pc.crt.check_break = before


def _last_document(pc: Machine) -> Document:
    with suppress(Refusal):  # it is no longer a program
        if name := last_file(pc):
            return Document(pc, name)
    return Document(pc, USUAL_FILE)


def _opened(pc: Machine, document: Document, progress: Progress) -> Workshop:
    """Opening a file never runs it, so until the first check the pupil's marks suggest the step."""
    note_last_file(pc, document.name)
    drafts = Drafts(pc, lambda: document.name, lambda: document.editor.text if document.modified else None)
    for draft in [draft for draft in drafts.earlier if draft.text == document.editor.text]:
        drafts.forget(draft)
    shop = Workshop(document, progress, drafts, Window(document.editor))
    _look_for_steps(shop)
    passed = [] if document.is_new else list(filter(progress.has_step, STEP_NAMES))
    if shop.has_steps:
        shop.turn_to(next((step for step in STEPS if step.name not in passed), STEPS[0]))
    if greeting := _greeting(shop):
        shop.bar = Bar(greeting)
    return shop


def _look_for_steps(shop: Workshop) -> None:
    """The steps never come while the pupil types, and once they have come they stay."""
    shop.has_steps = shop.has_steps or has_steps(shop.document.source)
    shop.menus = menus(has_steps=shop.has_steps, is_paused=bool(shop.pause))
    if shop.has_steps:
        shop.own = own_steps(shop.document.source)


def _greeting(shop: Workshop) -> Text | None:
    document = shop.document
    if document.backup:
        words = prose("workshop.news.backup_opened")
        return words.format(backup=printable(document.backup), name=printable(document.name))
    if shop.drafts.earlier:
        return prose("workshop.news.draft_kept")
    if not shop.has_steps:
        return None
    return prose("workshop.news.welcome") if document.is_new else prose("workshop.news.welcome_back")


def _work(pc: Machine, shop: Workshop) -> None:
    document = shop.document
    with shop.drafts.keeping(document.rescue), pc.showing(lambda: draw(pc, shop)):
        while not shop.finished:
            event = pc.wait(pc.crt.now() + (SCROLL_EVERY if shop.window.is_scrolling else _LOOK_AT_DISK))
            lines = shop.editor.lines[:]
            with telling_refusals(pc):
                if event is None and shop.window.is_scrolling:
                    shop.window.drag_on()
                elif event is None:
                    if document.follow_disk():
                        _look_for_steps(shop)
                        news = "reloaded" if shop.has_steps else "reloaded_plain"
                        shop.bar, shop.error_line = Bar(prose(f"workshop.news.{news}")), None
                elif not isinstance(event, Resize):
                    _obey(pc, shop, event, lines)
            _follow_text(pc, shop, lines)
            if document.kept_as:
                shop.notice = prose("workshop.file.other_kept", name=printable(document.kept_as))
                document.kept_as = None
        end_pause(pc, shop)


def _follow_text(pc: Machine, shop: Workshop, before: list[str]) -> None:
    shop.breakpoints = moved(shop.breakpoints, before, shop.editor.lines)
    if shop.pause and shop.pause.text != shop.editor.text:
        end_pause(pc, shop)
        shop.notice = prose("debugger.edited")
    shop.menus = menus(has_steps=shop.has_steps, is_paused=bool(shop.pause))


def _open_draft(shop: Workshop) -> None:
    draft = shop.drafts.earlier[0]
    shop.document.load(draft.text)
    shop.drafts.forget(draft)
    shop.bar, shop.error_line = Bar(prose("workshop.news.draft_opened")), None


def _obey(pc: Machine, shop: Workshop, event: Event, lines: list[str]) -> None:
    """`lines` are the text's before the event."""
    if not (isinstance(event, Mouse) and event.action == "release"):
        shop.notice = None
    if not isinstance(event, Mouse):
        shop.window.let_go()
    if event == ESC and shop.bar and shop.bar.is_red:
        shop.bar = shop.error_line = None
        return
    if shop.drafts.earlier and spelling(event) in DRAFT_KEYS:
        _open_draft(shop)
        return
    if spelling(event) in _LOOKING_KEYS:
        _look_for_steps(shop)
    bar = shop.bar
    menu = 0 if event in (ESC, NAMED["F10"]) else menu_asked_for(pc, shop.menus, event)
    command: WorkshopAction | None = action_of(shop.menus, event) if isinstance(event, Key) else None
    if menu is not None:
        command = pull_down(pc, shop.menus, menu, encoding=shop.document.encoding.upper())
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
        for step, place in zip(STEPS, shop.step_places, strict=False):
            if place.clicked(event):
                shop.turn_to(step)
