"""Asking about a paused program: a watch, a value, the calls, and its screen."""

import re

from retrolife.child.protocol import Called, Shown
from retrolife.content import prose
from retrolife.debugger.indices import reaches
from retrolife.dialects.pascal.dialect import PASCAL
from retrolife.dos.keyboard import Key
from retrolife.dos.machine import Machine
from retrolife.dos.video import MODE_80X25
from retrolife.language import Text, printable
from retrolife.programs.workshop import running
from retrolife.programs.workshop.debugger.moving import looking, paused, run_to_cursor
from retrolife.programs.workshop.debugger.pane import routine_title, value_words, wrong_cells
from retrolife.programs.workshop.screen import TO_EDITOR
from retrolife.programs.workshop.state import Workshop
from retrolife.ui.dialogs import ask_text, tell
from retrolife.ui.dialogs.lists import Item, choose
from retrolife.ui.keys import caps, spelling

WATCH, UNWATCH = Text("Add a watch", "Следить за значением"), Text("Remove a watch", "Перестать следить")
EVALUATE, CALLS = Text("Evaluate", "Вычислить"), Text("The calls", "Цепочка вызовов")
UNTIL = Text("Run to the cursor if", "До курсора при условии")

_BOTH_IN_PASCAL, _BOTH_IN_PYTHON = "({} = {}) and ({} = {})", "{} == {} and {} == {}"
_MOST_WATCHES = 10
_LONGEST_IN_PROMPT = 200  # characters; a longer value gets a window that scrolls
_TERM = re.compile(r"[^\W\d]\w*(?:\[[^\[\]]*\])*")


def _at_cursor(shop: Workshop) -> str:
    """What is selected, or else the name there with its indices."""
    editor = shop.editor
    if editor.selected and "\n" not in editor.selected:
        return editor.selected.strip()
    terms = (
        term[0] for term in _TERM.finditer(editor.line) if term.start() <= editor.cursor.offset <= term.end()
    )
    term, lexer = next(terms, ""), editor.syntax.lexer
    return "" if (term.lower() if lexer.ignores_case else term) in lexer.keywords else term


def add_watch(pc: Machine, shop: Workshop) -> None:
    if expression := ask_text(pc, prose("debugger.ask_watch"), title=WATCH, offered=_at_cursor(shop)):
        _set_watches(shop, [*dict.fromkeys([*shop.watches, expression])][-_MOST_WATCHES:])
        shop.notice = None if shop.pause else prose("debugger.watch_later")


def remove_watch(pc: Machine, shop: Workshop) -> None:
    if not shop.watches:
        shop.notice = prose("debugger.no_watches")
    elif (chosen := choose(pc, UNWATCH, [Item(printable(watch)) for watch in shop.watches])) is not None:
        _set_watches(shop, shop.watches[:chosen] + shop.watches[chosen + 1 :])


def _set_watches(shop: Workshop, watches: list[str]) -> None:
    """One that brings the program down is not kept."""
    with looking(shop):
        if pause := shop.pause:
            pause.sight = pause.program.look(pause.sight.place.step, watches)
        shop.watches = watches


def evaluate(pc: Machine, shop: Workshop) -> None:
    """It asks again and again, under the last answer."""
    if not (pause := paused(shop)):
        return
    offered, answer = _at_cursor(shop), ""
    with looking(shop):
        while True:
            prompt = f"{answer}\n\n".lstrip("\n") + pc.say(prose("debugger.ask_value"))
            if (expression := ask_text(pc, prompt, title=EVALUATE, offered=offered)) is None:
                return
            values = pause.program.look(pause.sight.place.step, [expression] if expression else []).values
            offered = expression
            answer = "\n".join(_in_full(pc, one) for one in values if one.is_watch == bool(expression))
            if not expression or len(answer) > _LONGEST_IN_PROMPT:
                tell(pc, answer or prose("debugger.no_variables"), title=EVALUATE)
                answer = ""


def run_until(pc: Machine, shop: Workshop) -> None:
    """To the cursor's line, when a condition holds there."""
    prompt, offered = prose("debugger.ask_condition", line=shop.editor.cursor.row + 1), _at_wrong_cell(shop)
    if condition := ask_text(pc, prompt, title=UNTIL, offered=offered):
        with looking(shop):
            pause = shop.pause
            tried = pause.program.look(pause.sight.place.step, [condition]).values[0] if pause else None
            if tried and tried.trouble in ("error", "call"):
                tell(pc, _in_full(pc, tried), title=UNTIL, alert=True)
            else:
                run_to_cursor(pc, shop, condition)


def _at_wrong_cell(shop: Workshop) -> str:
    """That the indices on the cursor's line are those of the cell which came out wrong."""
    dialect = shop.document.dialect
    cells = wrong_cells(shop.failure, dialect) if shop.failure else []
    named = reaches(shop.editor.line, is_pascal=dialect is PASCAL)
    indices = next((reach.indices for reach in named if len(reach.indices) == 2), None)
    if not (cells and indices):
        return ""
    (x, y), (row, column) = cells[0], map(str.strip, indices)
    return (_BOTH_IN_PASCAL if dialect is PASCAL else _BOTH_IN_PYTHON).format(row, y, column, x)


def _in_full(pc: Machine, shown: Shown) -> str:
    words = f"{printable(shown.name)}: {value_words(pc, shown)}"
    if shown.trouble and shown.text:
        english, _, russian = shown.text.partition("\n")
        words += "\n" + printable(pc.say(Text(english, russian or english)))
    return words


def show_calls(pc: Machine, shop: Workshop) -> None:
    if not (pause := paused(shop)):
        return

    def item(call: Called, below: Called | None) -> Item:
        title = routine_title(pc, call.routine) + (f"({printable(call.arguments)})" if call.arguments else "")
        left_out = below.depth - call.depth - 1 if below else 0
        heading = prose("debugger.more_calls", count=left_out) if left_out else None
        return Item(title, note=prose("debugger.line", number=call.line), heading=heading)

    with looking(shop):
        calls = pause.program.look(pause.sight.place.step, [], has_calls=True).calls
        items = [item(call, below) for call, below in zip(calls, [None, *calls], strict=False)]
        if items and (chosen := choose(pc, CALLS, items)) is not None:
            shop.go_to(calls[chosen].line)


def show_screen(pc: Machine, shop: Workshop) -> None:
    """A key that is pressed there waits for the program's ReadKey, unless it is the way back."""
    if not (pause := shop.pause):
        running.show_output(pc, shop)
        return
    crt, hints = pause.crt, [TO_EDITOR]
    if not pause.program.has_screen:
        crt.text_mode(MODE_80X25)
        crt.write(pause.sight.output.replace("\n", "\r\n"))
    takes_keys = pause.program.has_screen and not pause.program.stop.is_final
    event = running.show_frame(pc, crt.frame(), hints, prose("debugger.other_keys") if takes_keys else None)
    key = spelling(event)
    if (
        takes_keys
        and isinstance(event, Key)
        and key not in ("Escape", "Ctrl+C", *running.SCREEN_KEYS.split())
    ):
        crt.press(event)
        shop.notice = prose("debugger.key_kept", key=caps(pc, key))
