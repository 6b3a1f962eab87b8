"""F9: check the steps, and show the pupil what to do next."""

from collections.abc import Callable
from contextlib import closing
from itertools import cycle

from retrolife.assignment.checking import check
from retrolife.assignment.own_steps import own_steps
from retrolife.assignment.standing import note_check
from retrolife.assignment.steps import STEP_NAMED, STEPS
from retrolife.assignment.verdict import SOURCE, Verdict, right_steps
from retrolife.child.launcher import Launcher
from retrolife.content import prose
from retrolife.dialects.runner import Compiler, Setup
from retrolife.dos.events import Paste
from retrolife.dos.keyboard import BACKSPACE, DELETE, ENTER, TAB, Key
from retrolife.dos.machine import Machine
from retrolife.language import Text, joined
from retrolife.programs.workshop.pages import show_failure
from retrolife.programs.workshop.screen import draw
from retrolife.programs.workshop.state import Bar, Workshop
from retrolife.ui.bars import status_line
from retrolife.ui.dialogs import telling_refusals
from retrolife.ui.labels import Hint

_WHEEL = "||//--\\\\"  # turns while a long step is checked
_EDITING = (ENTER, TAB, BACKSPACE, DELETE)
_STOP: Hint = ("Ctrl+C", Text("Stop the check", "Остановить проверку"))
_CHECKING = Text("Checking {title} {bar} {wheel}", "Проверяем {title} {bar} {wheel}")


def setup_for(pc: Machine, shop: Workshop, meanwhile: Callable[[], None] = lambda: None) -> Setup:
    """A program finds its own modules beside its file."""
    return Setup(pc.language, pc.launcher or Launcher(), pc.disk.path(shop.document.name).parent, meanwhile)


def name_compiler(shop: Workshop, compiler: Compiler | None) -> None:
    """The built-in one goes without saying."""
    if compiler == "fpc":
        shop.notice = prose("workshop.run.by_fpc")


def check_steps(pc: Machine, shop: Workshop) -> None:
    if not shop.document.save():
        return
    before, shop.own = shop.verdicts, own_steps(shop.document.source)
    shop.bar = shop.failure = shop.crash = shop.error_line = None
    try:
        _collect_verdicts(pc, shop)
    except KeyboardInterrupt:
        shop.verdicts, shop.notice = before, prose("workshop.check.stopped")
        return
    name_compiler(shop, next(iter(shop.verdicts.values())).compiler)
    note_check(shop.progress, shop.verdicts.values(), shop.step.name)
    if unloadable := shop.verdicts.get(SOURCE):
        shop.verdicts = before  # a slip of the finger does not take the ticks away
        blame(pc, shop, unloadable)
        return
    were_right = {name for name, verdict in before.items() if verdict.status == "right"}
    newly_right = [step for step in STEPS if shop.status(step) == "right" and step.name not in were_right]
    with telling_refusals(pc):  # the marks still count, and are saved with the next ones
        shop.progress.record_steps(right_steps(shop.verdicts.values()))
    if wrong := [verdict for verdict in shop.verdicts.values() if verdict.status == "wrong"]:
        blame(pc, shop, next((verdict for verdict in wrong if verdict.step == shop.step.name), wrong[0]))
    else:
        _go_on(pc, shop, [shop.title(step) for step in newly_right])


def _collect_verdicts(pc: Machine, shop: Workshop) -> None:
    """Each shows among the steps as it comes."""

    wheel = cycle(_WHEEL)

    def show() -> None:
        left = [step for step in STEPS if step.name not in shop.verdicts]
        bar = ("█" * (len(STEPS) - len(left))).ljust(len(STEPS), "░")
        shop.notice = _CHECKING.format(title=shop.title((left or STEPS[-1:])[0]), bar=bar, wheel=next(wheel))
        draw(pc, shop)
        status_line(pc, [_STOP])
        pc.crt.glance()

    shop.verdicts = {}
    try:
        show()
        verdicts = check(shop.document.source, setup_for(pc, shop, show))
        with closing(verdicts):
            for verdict in verdicts:
                shop.verdicts[verdict.step] = verdict
                show()
    finally:
        shop.notice = None


def blame(pc: Machine, shop: Workshop, verdict: Verdict) -> None:
    """An error puts the cursor on its line. A wrong result opens its picture."""
    shop.failure, shop.bar = verdict, Bar(verdict.explanation, is_red=True)
    step = STEP_NAMED.get(verdict.step)
    shop.step = step or shop.step
    shop.error_line = verdict.line if verdict.is_error or not step else None
    if _is_typing(pc):
        return
    if step:
        shop.turn_to(step)
    if shop.error_line:
        shop.go_to(shop.error_line, verdict.column)
    elif verdict.example:
        show_failure(pc, shop, verdict)


def _is_typing(pc: Machine) -> bool:
    """Whether text was typed during the check. It belongs where the cursor is, so that must stay."""
    return any(
        isinstance(event, Paste) or event in _EDITING or (isinstance(event, Key) and event.character)
        for event in pc.crt.postponed
    )


def _go_on(pc: Machine, shop: Workshop, newly_right: list[str]) -> None:
    left = [step for step in STEPS if shop.status(step) != "right"]
    if not left:
        shop.bar, shop.step = Bar(prose("workshop.check.all_right")), STEPS[-1]
        return
    step = next((step for step in left if shop.status(step) == "missing"), left[0])
    if 0 < len(newly_right) <= 3:
        news = [prose("workshop.check.right", titles=", ".join(newly_right))]
    elif newly_right:
        news = [prose("workshop.check.so_far", count=len(STEPS) - len(left))]
    else:
        news = [shop.verdicts[step.name].explanation]
    if shop.title(STEP_NAMED["new_gen"]) in newly_right:
        news.append(prose("workshop.check.rule"))
    if newly_right:
        news.append(prose("workshop.check.next", title=shop.title(step)))
    shop.bar, shop.step = Bar(joined(" ", news)), step
    if not _is_typing(pc):
        shop.turn_to(step)
