"""One table a screen, for both what its keys do and what its help says."""

from typing import Generic, TypeVar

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
_LAYOUTS = Text(
    "Letter keys work with the Russian layout on, too.", "Буквенные клавиши работают и в русской раскладке."
)
_WIDEST_KEYS = 16


class Keymap(Generic[Action]):
    """Rows of (keys, action, help), such as ("F2 S", save, Text("save", "сохранить")).

    A row without help joins its keys to the row above. `about` opens the help screen.
    On a screen for `typing`, letters belong to the field: they neither open the help nor switch the language.
    """

    def __init__(
        self,
        title: Text,
        *rows: tuple[str, Action, Text | None],
        about: Text | None = None,
        typing: bool = False,
    ) -> None:
        self.title = title
        self.about = about
        self.rows = rows
        self.typing = typing
        self._actions: dict[str, Action] = {}
        for keys, action, _ in rows:
            for key in keys.split():
                reserved = key in f"{HELP_KEYS} {LANGUAGE_KEYS}".split()
                if reserved or key in self._actions or not (key in NAMED or key == engraving(key[0])):
                    raise ValueError(f"{key} is taken, or is not a key")
                self._actions[key] = action

    def dispatch(self, pc: Machine, event: Event | None) -> Action | None:
        """The event's action. Help and the language switch work on every screen, and are done here."""
        if self.typing and isinstance(event, Key) and event.character.isalpha():
            return None
        key = spelling(event)
        if key in self._actions:
            return self._actions[key]
        if key in HELP_KEYS.split():
            self.show_help(pc)
        elif key in LANGUAGE_KEYS.split():
            pc.switch_language()
        return None

    def help_rows(self) -> list[tuple[str, Text]]:
        listed: list[tuple[str, Text]] = []
        for keys, _, says in self.rows:
            if says:
                listed.append((keys, says))
            else:
                listed[-1] = (f"{listed[-1][0]} {keys}", listed[-1][1])
        return [*listed, *(_WHILE_TYPING if self.typing else _ALWAYS)]

    def show_help(self, pc: Machine) -> None:
        about, rows = self.about, self.help_rows()

        def lines(width: int) -> list[Line]:
            page: list[Line] = [*wrap(pc.say(about), width), ""] if about else []
            indent = min(max(len(caps(pc, keys)) for keys, _ in rows), _WIDEST_KEYS, width // 3) + 2
            for keys, says in rows:
                sentence = pc.say(says)[:1].upper() + pc.say(says)[1:]
                left, right = wrap(caps(pc, keys), indent - 2), wrap(sentence, width - indent)
                for n in range(max(len(left), len(right))):
                    key, words = "".join(left[n : n + 1]), "".join(right[n : n + 1])
                    page.append([(key.ljust(indent), theme.PAGE_STRONG), (words, theme.PAGE)])
            return [*page, "", *wrap(pc.say(_LAYOUTS), width)]

        page_through(pc, _TITLE.format(screen=self.title), lines)
