"""From a browser's key to what ReadKey gives."""

from retrolife.dos.events import Paste
from retrolife.dos.keyboard import EDITOR_TWINS, NAMED, Key, typed


def key_event(name: str, letter: str, *, in_text_editor: bool) -> Key | Paste | None:
    """The key that the page names.

    `name` is a character, or a name such as Ctrl+F9. `letter` is the Latin one on the same key, if any.
    """
    if in_text_editor and name in EDITOR_TWINS:
        return EDITOR_TWINS[name]
    if len(name) > 1:
        return NAMED.get(name) or NAMED.get(name.replace("Shift+", ""))  # Shift+Insert is Insert
    if key := typed(name):
        return key
    if in_text_editor:  # a source file holds more than CP866 does
        return Paste(name)
    # In a Greek or an Arabic layout, the commands stay where their Latin letters are.
    return typed(letter) if letter and name.isalpha() and not _is_latin_or_cyrillic(name) else None


def _is_latin_or_cyrillic(character: str) -> bool:
    return character <= "\u024f" or "\u0400" <= character <= "\u04ff"
