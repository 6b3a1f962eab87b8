"""Bounded reads from a LIFE file of any size and encoding."""

import codecs
import os
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import BinaryIO

from retrolife.content import prose
from retrolife.dos.disk import HEAD_SIZE, unreadable
from retrolife.errors import Refusal
from retrolife.formats.decoding import CYRILLIC_ENCODINGS, END_OF_FILE, LIVE_MARKS, encoding_of, unicode_form
from retrolife.language import printable

ENCODINGS = ("utf-8", *CYRILLIC_ENCODINGS)

_PIECE_SIZE = 1 << 18
_TAIL_SIZE = 1024
_TELLING_LINES = 200
_RUSSIAN_HEADER = re.compile("поколение", re.IGNORECASE)
_ROW = re.compile(rf"^[{LIVE_MARKS}. \t\xa0]{{3,}}$")


class FileText:
    """A seekable file's text, less the BOM and a final Ctrl-Z. Offsets count bytes, or units of UTF-16.

    It is read, not mapped: a map's pages count as memory, and one of a file that has shrunk gives SIGBUS.
    """

    def __init__(self, file: BinaryIO, name: str) -> None:
        self.name = printable(name)
        self._file = file
        try:
            self.file_size = file.seek(0, os.SEEK_END)
        except OSError as error:
            raise unreadable(self.name, error) from None
        self.head = self._bytes(0, min(self.file_size, HEAD_SIZE))
        self._stated, self._bom = unicode_form(self.head)
        self._unit = len("\n".encode(self._stated or "utf-8"))
        self.size = (self.file_size - self._bom) // self._unit
        tail = self.scan(self.size - _TAIL_SIZE, self.size)
        padding = tail[len(tail.rstrip(b"\x1a\0 \t\n")) :]
        self.size -= len(padding) - len(re.split(b"[\x1a\0]", padding)[0])

    @cached_property
    def encoding(self) -> str:
        """The one in which a header or a row reads as such. A guess is left only words that do not matter."""
        if self._stated and self._unit > 1:
            return self._stated
        lines = [line for line in self.head.splitlines() if not line.isascii()]
        for sign, line, encoding in product((_RUSSIAN_HEADER, _ROW), lines[:_TELLING_LINES], ENCODINGS):
            if sign.search(line.decode(encoding, "replace")):
                return encoding
        return encoding_of(b"\n".join(lines[:-1] or lines))  # the last may be cut short

    def close(self) -> None:
        self._file.close()

    def changed(self) -> Refusal:
        return Refusal(prose("life_file.source.changed"), name=self.name)

    def original(self) -> Iterator[bytes]:
        for start in range(0, self.file_size, _PIECE_SIZE):
            yield self._bytes(start, min(_PIECE_SIZE, self.file_size - start))

    def scan(self, start: int, stop: int) -> bytes:
        """A stretch to search in: a byte for each offset (UTF-16 becomes CP1251), and LF in place of CR."""
        data = self._units(start, stop)
        if self._unit > 1:
            text = data.decode(self.encoding, "replace")
            if len(text) * self._unit != len(data):
                text = re.sub("[\U00010000-\U0010ffff]", "??", text)
            data = text.encode("cp1251", "replace").ljust(len(data) // self._unit, b"?")
        return data.replace(b"\r", b"\n")

    def lines(self, start: int, stop: int) -> list[str]:
        text = _with_lf(self._units(start, stop).decode(self.encoding, "replace"))
        return text.replace(END_OF_FILE, "").removesuffix("\n").split("\n") if text else []

    def pieces(self, stop: int) -> Iterator[str]:
        """The text before an offset, with LF for every line ending."""
        decoder, held = codecs.getincrementaldecoder(self.encoding)("replace"), ""
        for start in range(0, stop, _PIECE_SIZE):
            end = min(start + _PIECE_SIZE, stop)
            text = held + decoder.decode(self._units(start, end), end == stop)
            whole = text if end == stop else text.removesuffix("\r").removesuffix("\r")
            held = text[len(whole) :]
            yield _with_lf(whole)

    def line_number(self, offset: int) -> int:
        return 1 + sum(piece.count("\n") for piece in self.pieces(offset))

    def _units(self, start: int, stop: int) -> bytes:
        start, stop = max(start, 0), min(stop, self.size)
        return self._bytes(self._bom + start * self._unit, max(stop - start, 0) * self._unit)

    def _bytes(self, start: int, size: int) -> bytes:
        try:
            self._file.seek(start)
            data = self._file.read(size)
        except OSError as error:
            raise unreadable(self.name, error) from None
        if len(data) < size:
            raise self.changed()
        return data


def _with_lf(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
