"""Words that exist in both English and Russian."""

import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Language = Literal["en", "ru"]

_WINDOWS_RUSSIAN = 0x19  # the low ten bits of a language's number; the rest are its country


@dataclass(frozen=True, slots=True)
class Text:
    """One message in both languages. Call it with a language to get the string."""

    en: str
    ru: str

    def __call__(self, language: Language) -> str:
        return self.ru if language == "ru" else self.en

    def __add__(self, other: "Text | str") -> "Text":
        return Text(self.en + in_language(other, "en"), self.ru + in_language(other, "ru"))

    def format(self, **values: object) -> "Text":
        """Fill the {fields}. A value that is itself a Text follows the language."""
        en = {name: value.en if isinstance(value, Text) else value for name, value in values.items()}
        ru = {name: value.ru if isinstance(value, Text) else value for name, value in values.items()}
        return Text(self.en.format_map(en), self.ru.format_map(ru))


def locale_language() -> Language:
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if sys.platform == "win32" and not locale:
        from ctypes import windll

        return "ru" if windll.kernel32.GetUserDefaultUILanguage() & 0x3FF == _WINDOWS_RUSSIAN else "en"
    return "ru" if locale.lower().startswith("ru") else "en"


def chosen_language() -> Language | None:
    languages: dict[str | None, Language] = {"en": "en", "ru": "ru"}
    return languages.get(os.environ.get("RETROLIFE_LANG"))


def environment_language() -> Language:
    return chosen_language() or locale_language()


def in_language(words: Text | str, language: Language) -> str:
    return words if isinstance(words, str) else words(language)


def joined(separator: str, parts: Iterable[Text | str]) -> Text:
    listed = list(parts)
    return Text(
        separator.join(in_language(part, "en") for part in listed),
        separator.join(in_language(part, "ru") for part in listed),
    )


def counted(number: int, forms: Text) -> Text:
    """A number with its noun. `forms` is Text("cell|cells", "клетка|клетки|клеток")."""
    one, few, many = forms.ru.split("|")
    units = 0 if 11 <= number % 100 <= 14 else number % 10
    russian = one if units == 1 else few if 2 <= units <= 4 else many
    return Text(f"{number} {forms.en.split('|')[number != 1]}", f"{number} {russian}")


def printable(text: str) -> str:
    """Users' text made safe for a terminal: anything that is not a visible character becomes `?`."""
    return text if text.isprintable() else "".join(c if c.isprintable() else "?" for c in text)
