"""Open files: a text that is read, a text that is written, and a file of records."""

import re
from collections.abc import Callable
from typing import BinaryIO

from retrolife.turbo import errors, numerals
from retrolife.turbo.errors import InOutError
from retrolife.turbo.folder import Folder

END_OF_FILE = 0x1A

_BUFFER = 128  # bytes
_BLANKS, _BLANKS_IN_LINE = re.compile(rb"[\x00- ]*"), re.compile(rb"[^\r\n!-\xff]*")
_WORD, _REST_OF_LINE, _LINE = (
    re.compile(rb"[!-\xff]*"),
    re.compile(rb"[^\r\n]*"),
    re.compile(rb"[^\r\n]*\r?\n?"),
)


class Channel:
    def flush(self) -> None:
        pass

    def abandon(self) -> None:
        pass

    def close(self) -> None:
        self.flush()
        self.abandon()


class Reading(Channel):
    """`more` gives whole lines, or nothing at the end."""

    def __init__(self, more: Callable[[], bytes]) -> None:
        self._more, self._text, self._at = more, b"", 0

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

    def skip_blanks(self, *, within_line: bool = False) -> None:
        while self._take(_BLANKS_IN_LINE if within_line else _BLANKS):
            pass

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
    def __init__(self, folder: Folder, name: str, file: BinaryIO, record_size: int) -> None:
        self._folder, self._name, self.file, self.record_size = folder, name, file, record_size
        self.size = file.seek(0, 2)
        file.seek(0)

    def put(self, content: bytes | bytearray) -> None:
        if not self.file.writable():
            raise InOutError(errors.ACCESS_DENIED)
        if (end := self.file.tell() + len(content)) > self.size:
            self._folder.resize(self._name, end)
            self.size = end
        try:
            self.file.write(content)
        except OSError:
            raise InOutError(errors.DISK_FULL) from None

    def truncate(self) -> None:
        self.put(b"")
        self.size = self.file.truncate()

    def abandon(self) -> None:
        self.file.close()


class TextOnDisk(Writing):
    """As on DOS, the end of the text stays in a buffer until the file is closed."""

    def __init__(self, file: DiskFile, encoding: str) -> None:
        super().__init__(self._add)
        self._file, self._encoding, self._held = file, encoding, b""

    def _add(self, text: bytes) -> None:
        self._held += text
        if len(self._held) >= _BUFFER:
            self._send(len(self._held) - len(self._held) % _BUFFER)

    def _send(self, size: int) -> None:
        text, self._held = self._held[:size], self._held[size:]
        self._file.put(text.decode("cp866").encode(self._encoding, "replace"))

    def flush(self) -> None:
        self._send(len(self._held))

    def abandon(self) -> None:
        self._file.abandon()
