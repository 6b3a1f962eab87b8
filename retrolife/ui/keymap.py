"""A screen's table of keys, and its help page, whose words are in content/help.toml."""

from itertools import zip_longest
from typing import Generic, TypeVar

from retrolife.content import load, prose
from retrolife.dos.events import Event
from retrolife.dos.keyboard import NAMED, Key, engraving
from retrolife.dos.machine import Machine
from retrolife.language import Text
from retrolife.ui import theme
from retrolife.ui.keys import HELP_KEYS, LANGUAGE_KEYS, caps, spelling
from retrolife.ui.pager import page_through
from retrolife.ui.prose import wrap
from retrolife.ui.scroller import Line

Action = TypeVar("Action")

_THIS_HELP = Text("this help", "эта справка")
_WHILE_TYPING = (("F1 ?", _THIS_HELP),)
_ALWAYS = (
    (HELP_KEYS, _THIS_HELP),
    (LANGUAGE_KEYS, Text("Russian or English", "русский или английский язык")),
)
_TITLE = Text("Help: {screen}", "Справка: {screen}")
_WIDEST_KEYS = 16


def leave(*_: object) -> bool:
    """The action that ends a screen."""
    return True


class Keymap(Generic[Action]):
    """Rows of keys and their action, such as ("F2 S", save). `screen` names their table in help.toml.

    On a screen for `typing`, letters belong to the field: they neither open the help nor switch the language.
    """

    def __init__(self, screen: str, *rows: tuple[str, Action], typing: bool = False) -> None:
        self.screen, self.typing = screen, typing
        self.actions: dict[str, Action] = {}
        for keys, action in rows:
            for key in keys.split():
                reserved = key in f"{HELP_KEYS} {LANGUAGE_KEYS}".split()
                if reserved or key in self.actions or not (key in NAMED or key == engraving(key[0])):
                    raise ValueError(f"{key} is taken, or is not a key")
                self.actions[key] = action

    def dispatch(self, pc: Machine, event: Event | None) -> Action | None:
        """The event's action. Help and the language switch work on every screen, and are done here."""
        if self.typing and isinstance(event, Key) and event.character.isalpha():
            return None
        key = spelling(event)
        if key in self.actions:
            return self.actions[key]
        if key in HELP_KEYS.split():
            self.show_help(pc)
        elif key in LANGUAGE_KEYS.split():
            pc.switch_language()
        return None

    def help_words(self) -> dict[str, Text]:
        """The screen's `title`, its `about` if it has one, and what its keys do."""
        screens = load("help")
        return {
            name: words if isinstance(words, Text) else screens[words][name]
            for name, words in screens[self.screen].items()
        }

    def show_help(self, pc: Machine) -> None:
        words = self.help_words()
        title, about = words.pop("title"), words.pop("about", None)
        rows = [*words.items(), *(_WHILE_TYPING if self.typing else _ALWAYS)]

        def lines(width: int) -> list[Line]:
            page: list[Line] = [*wrap(pc.say(about), width), ""] if about else []
            indent = min(max(len(caps(pc, keys)) for keys, _ in rows), _WIDEST_KEYS, width // 3) + 2
            for keys, says in rows:
                sentence = pc.say(says)[:1].upper() + pc.say(says)[1:]
                left, right = wrap(caps(pc, keys), indent - 2), wrap(sentence, width - indent)
                for key, words in zip_longest(left, right, fillvalue=""):
                    page.append([(key.ljust(indent), theme.PAGE_STRONG), (words, theme.PAGE)])
            return [*page, "", *wrap(pc.say(prose("help.layouts")), width)]

        page_through(pc, _TITLE.format(screen=title), lines)
