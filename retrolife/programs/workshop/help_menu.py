"""The workshop's Help menu."""

from retrolife.content import load
from retrolife.dos.machine import Machine
from retrolife.language import Text
from retrolife.programs.workshop import pages
from retrolife.programs.workshop.figures import Spans
from retrolife.programs.workshop.state import Workshop, WorkshopAction
from retrolife.ui import theme
from retrolife.ui.keys import caps
from retrolife.ui.menus import Entry, Menu
from retrolife.ui.prose import wrap

_KEYS = Text("Keys", "Клавиши")


def _show_keys(pc: Machine, shop: Workshop) -> None:
    editing: dict[str, Text] = load("workshop")["keys"]
    commands = [(entry.keys, entry.label) for menu in shop.menus for entry in menu.entries if entry.keys]

    def lines(width: int) -> list[Spans]:
        indent = max(map(len, editing)) + 2
        return [
            [(("" if number else caps(pc, keys)).ljust(indent), theme.HELP_STRONG), (line, theme.HELP)]
            for keys, label in [*editing.items(), *commands]
            for number, line in enumerate(wrap(pc.say(label).rstrip("."), width - indent))
        ]

    pages.show_text(pc, _KEYS, lines)


def _explain_word(pc: Machine, shop: Workshop) -> None:
    from retrolife.programs.workshop.glossary.explaining import explain_word  # slow

    explain_word(pc, shop)


def _show_index(pc: Machine, shop: Workshop) -> None:
    from retrolife.programs.workshop.glossary.index import show_index  # slow

    show_index(pc, shop.document.dialect)


def help_menu(keys: str) -> Menu[WorkshopAction]:
    return Menu(
        Text("Help", "Справка"),
        [
            Entry(keys, _show_keys, Text("All the keys", "Все клавиши")),
            Entry(pages.LANGUAGE_KEY, lambda pc, _: pc.switch_language(), Text("Русский язык", "English")),
            Entry("Ctrl+F1 Alt+J", _explain_word, Text("The word under the cursor", "Слово под курсором")),
            Entry("", _show_index, Text("Index...", "Указатель...")),
        ],
    )
