"""Edit, Replace: each match in turn, from the cursor round to the cursor."""

import re
from collections.abc import Sequence
from itertools import groupby

from retrolife.content import prose
from retrolife.dos.machine import Machine
from retrolife.formats.invisible import first_invisible, invisible_name
from retrolife.language import Text, printable
from retrolife.programs.workshop.editor.buffer import Place
from retrolife.programs.workshop.editor.editing import Editor
from retrolife.programs.workshop.state import Workshop
from retrolife.ui.dialogs import CANCEL, NO, YES, ask, ask_text
from retrolife.ui.prose import shortened

_WHAT = Text("Text to replace:", "Что заменить:")
_WHAT_UNSEEN = Text("Text to replace (? is the {name}):", "Что заменить (? - это {name}):")
_WITH = Text("Replace {text} with:", "Заменить {text} на:")
_THIS_ONE = Text("Replace this one?", "Заменить здесь?")
_NUMBER = Text("{number} of {count}", "{number} из {count}")
_ALL = Text("All", "Все")
_ANSWERS = (YES, NO, _ALL, CANCEL)
_QUESTION_HEIGHT = 5
_LONGEST_QUOTATION = 40


class Replacing:
    """The matches are found once, so what has been put in is never replaced again."""

    def __init__(self, editor: Editor, old: str, new: str) -> None:
        """Case matters where it does to the language: in Python, `x` and `X` are two names."""
        pattern = re.compile(re.escape(old), re.IGNORECASE if editor.syntax.lexer.ignores_case else 0)
        lines, (row, offset) = enumerate(editor.lines), editor.selection[0]
        found = [Place(number, match.start()) for number, line in lines for match in pattern.finditer(line)]
        self.matches = sorted(found, key=lambda match: match <= (row, offset - len(old)))
        self._editor, self._length, self._new = editor, len(old), new
        self._old_lines = editor.lines[:]
        self._done: set[Place] = set()

    @property
    def count(self) -> int:
        return len(self._done)

    def select(self, match: Place) -> None:
        start = self._now_at(match)
        self._editor.select(start, start._replace(offset=start.offset + self._length))

    def _now_at(self, match: Place) -> Place:
        before = sum(done.row == match.row and done < match for done in self._done)
        return Place(match.row, match.offset + before * (len(self._new) - self._length))

    def replace(self, matches: Sequence[Place]) -> None:
        """As one step of undo. The cursor stands after the first."""
        self._done.update(matches)
        lines = self._old_lines[:]
        for row, group in groupby(sorted(self._done), lambda match: match.row):
            starts = [match.offset for match in group]
            ends = [start + self._length for start in starts]
            kept = zip([0, *ends], [*starts, None], strict=True)
            lines[row] = self._new.join(lines[row][start:end] for start, end in kept)
        (row, offset), first, last = self._now_at(matches[0]), min(matches).row, max(matches).row
        self._editor.replace_lines(first, last, lines[first : last + 1], Place(row, offset + len(self._new)))


def replace_text(pc: Machine, shop: Workshop) -> None:
    editor = shop.editor
    selected = "" if "\n" in editor.selected else editor.selected
    offered = selected or editor.invisible_arrived or editor.invisible_at_cursor or shop.sought
    prompt = _WHAT_UNSEEN.format(name=_quoted(offered)) if _is_one_invisible(offered) else _WHAT
    if not (old := ask_text(pc, prompt, offered=offered, keep_spaces=True)):
        return
    if (new := ask_text(pc, _WITH.format(text=_quoted(old)), keep_spaces=True)) is None:
        return
    shop.sought, replacing = old, Replacing(editor, old, new)
    if not replacing.matches:
        shop.notice = prose("workshop.commands.not_found", text=printable(old))
        return
    bar, shop.bar = shop.bar, None  # a low window has no room for it, a match and the question
    with shop.window.above_dialog(_QUESTION_HEIGHT):
        _ask_at_each(pc, shop, replacing)
    shop.bar = bar
    editor.move(editor.cursor)
    shop.notice = prose("workshop.commands.replaced", count=replacing.count)


def _ask_at_each(pc: Machine, shop: Workshop, replacing: Replacing) -> None:
    matches = replacing.matches
    for number, match in enumerate(matches):
        replacing.select(match)
        shop.window.centre()
        chosen = ask(pc, _THIS_ONE, _ANSWERS, title=_NUMBER.format(number=number + 1, count=len(matches)))
        answer = CANCEL if chosen is None else _ANSWERS[chosen]
        if answer in (YES, _ALL):
            replacing.replace([match] if answer == YES else matches[number:])
        if answer in (_ALL, CANCEL):
            return


def _is_one_invisible(text: str) -> bool:
    return first_invisible(text) == text != ""


def _quoted(text: str) -> Text | str:
    if _is_one_invisible(text):
        return invisible_name(text)
    return f'"{shortened(printable(text), _LONGEST_QUOTATION)}"'
