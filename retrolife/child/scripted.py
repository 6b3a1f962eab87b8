"""A console at which a judge, and no person, presses the keys."""

from collections.abc import Callable

from retrolife.dos import cp866
from retrolife.dos.keyboard import EXTENDED, NAMED, Key
from retrolife.dos.screen import Console
from retrolife.dos.video import MODE_80X25, Size

POLLS = 3  # before a key comes: a program that polls may draw after the poll, or empty the buffer first


class ScriptedConsole(Console):
    """`next_key` gives a key's name or its character. Time does not pass here: a Delay is over at once."""

    def __init__(self, next_key: Callable[[], str], mode: Size = MODE_80X25) -> None:
        super().__init__(mode)
        self.unread = ""  # of the latest key
        self.polls = 0  # since the latest key
        self._next_key = next_key

    @property
    def text(self) -> str:
        """The screen's rows, run together."""
        return cp866.decode(bytes(self.video.characters))

    def read_character(self) -> str:
        if not self.unread:
            self._press()
        character, self.unread = self.unread[0], self.unread[1:]
        return character

    def key_pressed(self) -> bool:
        self.polls += 1
        if not self.unread and self.has_waited():
            self._press()
        return bool(self.unread)

    def has_waited(self) -> bool:
        """Whether a program that polls is now given its key."""
        return self.polls >= POLLS

    def read_ln(self) -> str:
        return ""

    def delay(self, milliseconds: int) -> None:
        pass

    def _press(self) -> None:
        key, self.polls = key_named(self._next_key()), 0
        self.unread = "\0" + chr(key.scan) if key.code == EXTENDED else chr(key.code)


def key_named(name: str) -> Key:
    return NAMED.get(name) or Key(ord(name))
