"""From a console's input records to events. It calls nothing of Windows, so every system can test it."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from retrolife.backends.terminal.decoder import LONGEST_PASTE
from retrolife.backends.terminal.keys import character_key
from retrolife.dos.events import Mouse, Paste
from retrolife.dos.keyboard import EDITOR_TWINS, NAMED, Key

RIGHT_ALT, LEFT_ALT, RIGHT_CTRL, LEFT_CTRL, SHIFT = 1, 2, 4, 8, 16
LEFT_BUTTON = 1
MOVED, WHEELED, WHEELED_SIDEWAYS = 1, 4, 8
_ALT, _CTRL = RIGHT_ALT | LEFT_ALT, RIGHT_CTRL | LEFT_CTRL
_ALT_KEY = 0x12
_WHEEL_NOTCH = 120
_SHORTEST_PASTE = 8  # characters; no hand types so many at once

# By virtual key, which tells an arrow from a digit on the keypad, and is Latin in the Russian layout too.
_KEY_NAMES = {
    **dict(enumerate(("PageUp", "PageDown", "End", "Home", "Left", "Up", "Right", "Down"), 0x21)),
    **{0x08: "Backspace", 0x09: "Tab", 0x0D: "Enter", 0x1B: "Escape", 0x2D: "Insert", 0x2E: "Delete"},
    **{0x70 + place: f"F{place + 1}" for place in range(10)},
}
_ENGRAVINGS = {ord(character): character for character in "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"}


class KeyRecord(NamedTuple):
    virtual_key: int
    character: str = ""  # one UTF-16 unit, in the layout that is on
    held: int = 0
    is_down: bool = True
    repeats: int = 1

    @property
    def text(self) -> str:
        """What it types, with Enter and Tab. AltGr comes as Ctrl with Alt."""
        if not self.is_down:  # a code typed on the keypad comes as Alt is let go
            return self.character if self.virtual_key == _ALT_KEY else ""
        is_command = bool(self.held & _ALT) != bool(self.held & _CTRL)
        is_text = self.character >= " " or self.character in ("\r", "\n", "\t")
        return self.character if is_text and not is_command else ""


class MouseRecord(NamedTuple):
    column: int  # in the window, from 1
    row: int
    buttons: int = 0  # for the wheel, its turn is in the high word, with a sign
    flags: int = 0


Record = KeyRecord | MouseRecord


def dos_key(record: KeyRecord, *, in_text_editor: bool = False) -> Key | None:
    """The key pressed; None for Shift alone, for letting go, and for one that the DOS keyboard lacks."""
    if record.text >= " ":
        return character_key(record.text)
    if not record.is_down:
        return None
    alt, ctrl = record.held & _ALT, record.held & _CTRL
    name = _KEY_NAMES.get(record.virtual_key) or (_ENGRAVINGS.get(record.virtual_key) if alt or ctrl else "")
    if alt:  # Alt outranks Ctrl, and Ctrl outranks Shift, as in the BIOS
        return NAMED.get(f"Alt+{name}")
    if ctrl and in_text_editor and (twin := EDITOR_TWINS.get(f"Ctrl+{name}")):
        return twin
    if name and ctrl:
        shifted = NAMED.get(f"Ctrl+Shift+{name}") if record.held & SHIFT else None
        return shifted or NAMED.get(name if name in ("Backspace", "Enter") else f"Ctrl+{name}")
    if name:
        return NAMED.get(f"Shift+{name}" if record.held & SHIFT else name) or NAMED[name]
    return character_key(record.character)


class Translator:
    """Turns records into events. Mouse positions are the window's, not yet the frame's."""

    def __init__(self) -> None:
        self.in_text_editor = False
        self._button_down = False
        self._wheel = 0  # a touchpad turns it by parts of a notch

    def events(self, records: Iterable[Record], *, at_once: bool = False) -> Iterator[Key | Mouse | Paste]:
        """A console has no brackets for a paste: it types it. Text that came `at_once` is taken for one."""
        telling = (each for each in records if isinstance(each, MouseRecord) or each.text or self._key(each))
        for is_text, group in groupby(telling, lambda each: isinstance(each, KeyRecord) and bool(each.text)):
            run = list(group)
            if is_text and at_once and (paste := _paste(run)):
                yield paste
                continue
            for record in run:
                if isinstance(record, MouseRecord):
                    yield from self._mouse(record)
                elif key := self._key(record):
                    yield from [key] * max(record.repeats, 1)

    def _key(self, record: KeyRecord) -> Key | None:
        return dos_key(record, in_text_editor=self.in_text_editor)

    def _mouse(self, record: MouseRecord) -> Iterator[Mouse]:
        """A record holds the state of the buttons, not what has changed."""
        place = record.column, record.row
        if record.flags & WHEELED:
            self._wheel += int.from_bytes((record.buttons >> 16).to_bytes(2), signed=True)
            notches = int(self._wheel / _WHEEL_NOTCH)
            self._wheel -= notches * _WHEEL_NOTCH
            yield from [Mouse("wheel-up" if notches > 0 else "wheel-down", *place)] * abs(notches)
        elif not record.flags & WHEELED_SIDEWAYS:
            was_down, self._button_down = self._button_down, bool(record.buttons & LEFT_BUTTON)
            if was_down != self._button_down:
                yield Mouse("release" if was_down else "press", *place)
            elif was_down and record.flags & MOVED:
                yield Mouse("drag", *place)


def _paste(run: list[Record]) -> Paste | None:
    units = "".join(each.text * max(each.repeats, 1) for each in run if isinstance(each, KeyRecord))
    if len(units) < _SHORTEST_PASTE or len(set(units)) == 1:  # a key held down is no paste
        return None
    text = units[:LONGEST_PASTE].encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return Paste(text.replace("\r\n", "\n").replace("\r", "\n"))
