"""One table a screen, for both what its keys do and what its help says."""

from string import digits
from typing import Generic, TypeVar

from retrolife.dos.events import Event
from retrolife.dos.keyboard import NAMED, Key, engraving
from retrolife.dos.machine import Machine
from retrolife.language import Text

Action = TypeVar("Action")

HELP_KEYS = "F1 H ?"
LANGUAGE_KEYS = "L"
_THIS_HELP = Text("this help", "эта справка")
_WHILE_TYPING = (("F1 ?", _THIS_HELP),)
_ALWAYS = (
    (HELP_KEYS, _THIS_HELP),
    (LANGUAGE_KEYS, Text("Russian or English", "русский или английский язык")),
)
_ON_THE_CAP = {
    **{"Escape": "Esc", "PageUp": "PgUp", "PageDown": "PgDn", "Insert": "Ins", "Delete": "Del"},
    **{"Up": "↑", "Down": "↓", "Left": "←", "Right": "→"},
}
_SPACE_BAR = Text("Space", "Пробел")


def spelling(event: Event | None) -> str:
    """A key as the tables spell it: its name, or the Latin capital on it in either layout."""
    if not isinstance(event, Key):
        return ""
    return event.name if event.name in NAMED else engraving(event.character)


def caps(pc: Machine, keys: str) -> str:
    """Spelled keys as they are printed on a keyboard."""
    keys = keys.replace(" ".join(digits), "0-9")
    return " ".join(
        pc.say(_SPACE_BAR) if key == "Space" else _ON_THE_CAP.get(key, key) for key in keys.split()
    )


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
        from retrolife.programs.ui.help import show_help

        show_help(pc, self.title, self.about, self.help_rows())
