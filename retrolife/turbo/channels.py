"""Open files: a text that is read, a text that is written, and a file of records."""

import os
import re
from collections.abc import Callable

from retrolife.turbo import errors, numerals
from retrolife.turbo.errors import InOutError
from retrolife.turbo.folder import Folder

END_OF_FILE = 0x1A

_BLANKS, _BLANKS_IN_LINE = re.compile(rb"[\x00- ]*"), re.compile(rb"[^\r\n!-\xff]*")
_WORD = re.compile(rb"[!-\xff]{0,255}")
_REST_OF_LINE, _LINE = re.compile(rb"[^\r\n]*"), re.compile(rb"[^\r\n]*\r?\n?")


class Channel:
    name = ""  # of the file on disk that it holds open

    def flush(self) -> None:
        """Write out what is held back."""

    def abandon(self) -> None:
        """Let go of the file, and lose what is held back."""


class Reading(Channel):
    """After `text`, `more` gives whole lines, or nothing at the end."""

    def __init__(self, text: bytes, more: Callable[[], bytes] = bytes) -> None:
        self._text, self._more, self._at = text, more, 0

    def is_at_end(self) -> bool:
        if self._at == len(self._text):
            self._text, self._at = self._more(), 0
        return not self._text

    def is_at_line_end(self) -> bool:
        return self.is_at_end() or self._text[self._at] in b"\r\n"

    def character(self) -> int:
        if self.is_at_end():
            return END_OF_FILE
        self._at += 1
        return self._text[self._at - 1]

    def string(self, capacity: int) -> bytes:
        return self._take(_REST_OF_LINE, capacity)

    def skip_line(self) -> None:
        self._take(_LINE)

    def skip_blanks(self) -> None:
        while not self.is_at_end() and self._text[self._at] <= ord(" "):
            self._take(_BLANKS)

    def skip_blanks_in_line(self) -> None:
        self._take(_BLANKS_IN_LINE)

    def numeral(self, *, is_real: bool) -> bytes:
        """At the end of the file, it is 0."""
        self.skip_blanks()
        word = self._take(_WORD) or b"0"
        if numerals.fault_in(word, is_real):
            raise InOutError(errors.NOT_A_NUMBER)
        return word

    def _take(self, pattern: re.Pattern[bytes], most: int | None = None) -> bytes:
        self.is_at_end()
        found = pattern.match(self._text, self._at, len(self._text) if most is None else self._at + most)
        assert found
        self._at = found.end()
        return found[0]


class Writing(Channel):
    def __init__(self, write: Callable[[bytes], object]) -> None:
        self.write = write


class DiskFile(Channel):
    """Nothing is held back, so two variables on one file see the same."""

    def __init__(self, folder: Folder, name: str, mode: str, record_size: int = 1) -> None:
        self.name, self.record_size, self.position = name, record_size, 0
        self._folder, self._file = folder, folder.open(name, mode)
        self._first_size = os.fstat(self._file.fileno()).st_size
        if name in folder.sizes:  # a judge may have emptied it
            folder.resize(name, self._first_size)

    @property
    def size(self) -> int:
        return self._folder.sizes.get(self.name, self._first_size)

    def seek(self, position: int) -> None:
        """The system is not asked for a place that no file can have."""
        self.position = position
        self._file.seek(min(position, max(self.size, self._folder.largest)))

    def take(self, size: int) -> bytes:
        content = self._file.read(min(size, self.size, self._folder.largest))
        self.position += len(content)
        return content

    def put(self, content: bytes | bytearray) -> None:
        end = self.position + len(content)
        self._change(max(end, self.size) if content else self.size, self._file.write, content)
        self.position = end

    def truncate(self) -> None:
        self._change(self.position, self._file.truncate, self.position)

    def _change(self, size: int, action: Callable[..., object], argument: object) -> None:
        if not self._file.writable():
            raise InOutError(errors.ACCESS_DENIED)
        self._folder.resize(self.name, size)
        try:
            action(argument)
        except OSError:
            raise InOutError(errors.DISK_FULL) from None

    def abandon(self) -> None:
        self._file.close()
