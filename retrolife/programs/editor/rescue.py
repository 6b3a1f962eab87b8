"""Keeping a drawing when the program is ended from outside, or fails, and opening it again."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from retrolife.dos.keyboard import Key
from retrolife.dos.machine import Machine, Rescued
from retrolife.language import Text, printable
from retrolife.life.board import WIDE, interior
from retrolife.life.pattern import Pattern
from retrolife.programs.drafts import Drafts, save_rescue
from retrolife.programs.editor.drawing import Drawing

DRAFT_KEY = "Z"
DRAFT_OFFER = Text("Z - open your unsaved drawing", "Z - открыть несохранённый рисунок")

_RESCUED = Text("Your drawing is safe in {name}.", "Рисунок сохранён в {name}.")
_NEXT_TIME = Text(" The editor will offer to open it.", " Редактор предложит его открыть.")
_BY_COMMAND = Text(" To go on with it: retrolife edit {name}", " Чтобы продолжить: retrolife edit {name}")
_NOWHERE = Text(
    "The drawing could not be saved anywhere. Here it is, to copy:",
    "Рисунок не удалось сохранить. Вот он, его можно скопировать:",
)


@contextmanager
def rescuing(pc: Machine, drawing: Drawing, *, pure: bool = False) -> Iterator[Drafts]:
    """Keep the drawing safe while the block runs.

    The original's screen has no room for an offer, so with `pure` the last words give a command.
    """
    drafts = Drafts(pc, lambda: os.curdir, lambda: _picture(drawing) if drawing.would_be_lost else None)
    with drafts.keeping(partial(_rescue, pc, drawing, _BY_COMMAND if pure else _NEXT_TIME)):
        yield drafts


def open_draft(drawing: Drawing, drafts: Drafts) -> None:
    draft = drafts.earlier[0]
    pattern = Pattern.from_picture(draft.text)
    drawing.start_over(pattern, drawing.board if interior(drawing.board).holds(pattern) else WIDE)
    drafts.forget(draft)


def _picture(drawing: Drawing, mark: str = "*") -> str:
    return "\n".join(drawing.placed.pattern.picture(mark))


def _rescue(pc: Machine, drawing: Drawing, advice: Text) -> str | None:
    picture = _picture(drawing, "O")
    if name := save_rescue(pc, "", "RESCUE-{}.cells", f"{picture}\n".encode()):
        pc.parting_words.append((_RESCUED + advice).format(name=printable(name)))
        pc.rescued.append(Rescued(name, ["edit"], Key(ord(DRAFT_KEY))))
    else:
        pc.parting_words.append(_NOWHERE + f"\n{picture}")
    return name
