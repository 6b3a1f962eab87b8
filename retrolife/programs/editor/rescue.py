"""Keeping a drawing when the program is ended from outside, or fails."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from retrolife.dos import unsaved
from retrolife.dos.backend import InputEnded
from retrolife.dos.machine import Machine
from retrolife.errors import Refusal
from retrolife.language import Text, printable
from retrolife.programs.editor.drawing import Drawing

_RESCUED = Text(
    "Your drawing is safe in {name}. To go on with it: retrolife edit {name}",
    "Рисунок сохранён в {name}. Чтобы продолжить: retrolife edit {name}",
)
_NOWHERE = Text(
    "The drawing could not be saved anywhere. Here it is, to copy:",
    "Рисунок не удалось сохранить. Вот он, его можно скопировать:",
)


@contextmanager
def rescuing(pc: Machine, drawing: Drawing) -> Iterator[None]:
    try:
        with unsaved.watching(lambda: drawing.would_be_lost):
            yield
    except InputEnded:
        raise
    except BaseException:
        if drawing.would_be_lost:
            pc.parting_words.append(_rescue(pc, drawing))
        raise


def _rescue(pc: Machine, drawing: Drawing) -> Text:
    picture = "\n".join(drawing.placed.pattern.picture("O"))
    for folder in ("", pc.disk.user_folder()):
        with suppress(Refusal):
            pc.disk.make_folder(folder)
            name = pc.disk.free_name(os.path.join(folder, "RESCUE-{}.cells"))
            pc.disk.save(name, f"{picture}\n".encode())
            return _RESCUED.format(name=printable(name))
    return _NOWHERE + f"\n{picture}"
