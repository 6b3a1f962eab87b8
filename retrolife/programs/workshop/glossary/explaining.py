"""What Ctrl+F1 shows for the word under the cursor."""

from retrolife.assignment.own_steps import own_steps
from retrolife.assignment.steps import STEP_NAMED, Step
from retrolife.content import prose
from retrolife.dos.machine import Machine
from retrolife.language import printable
from retrolife.programs.workshop import pages
from retrolife.programs.workshop.glossary.entries import glossary, name_for
from retrolife.programs.workshop.glossary.index import show_index
from retrolife.programs.workshop.glossary.page import show_entry
from retrolife.programs.workshop.glossary.words import declaring_line, word_at
from retrolife.programs.workshop.state import Workshop
from retrolife.ui.prose import shortened

_LONGEST_WORD = 30


def explain_word(pc: Machine, shop: Workshop) -> None:
    editor, dialect = shop.editor, shop.document.dialect
    word = word_at(editor.line, editor.cursor.offset)
    shown = printable(shortened(word, _LONGEST_WORD))
    if not word:
        show_index(pc, dialect, note=prose("glossary.no_word"))
    elif step := _step_called(word, shop):
        _show_task(pc, shop, step)
    elif line := declaring_line(word, editor.cursor.row + 1, editor.text, dialect):
        show_index(pc, dialect, shown, prose("glossary.own_word", word=shown, line=line), hides_entry=True)
    elif name := name_for(word, dialect):
        show_entry(pc, name, glossary(dialect)[name])
    else:
        note = prose("glossary.not_found" if word.isascii() else "glossary.nothing_like", word=shown)
        show_index(pc, dialect, shown, note)


def _step_called(word: str, shop: Workshop) -> Step | None:
    dialect = shop.document.dialect
    steps = own_steps(shop.document.source) if shop.has_steps else {}
    called = (
        name for name, step in steps.items() if dialect.words(step.title(dialect)) == dialect.words(word)
    )
    return next((STEP_NAMED[name] for name in called), None)


def _show_task(pc: Machine, shop: Workshop, step: Step) -> None:
    """The marked step stays as it was."""
    marked, shop.step = shop.step, step
    try:
        pages.show_task(pc, shop)
    finally:
        shop.step = marked
