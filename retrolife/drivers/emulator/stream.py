"""A program's bytes as text. The encoding belongs to the whole stream: `═╗` in CP866 is valid UTF-8 too."""

import codecs
import re
from copy import deepcopy

from retrolife.drivers.emulator.display import XtermDisplay
from retrolife.drivers.emulator.sequences import Interpreter

_STRAY = re.compile("[\udc80-\udcff]")
_STRAYS_AS_CP866 = {0xDC00 + byte: bytes([byte]).decode("cp866") for byte in range(0x80, 0x100)}
_SURE = 200  # a lead of so many letters settles the question
_MOST_KEPT = 256 * 1024  # and so do so many bytes


class Stream:
    """With no encoding given, it is CP866 if no fewer bytes break UTF-8 than there are letters valid in it.

    When that verdict changes, all that came since the first byte outside ASCII is drawn again.
    """

    def __init__(self, display: XtermDisplay, encoding: str | None) -> None:
        self._interpreter = Interpreter(display)
        self.encoding = encoding or "utf-8"
        self._is_open = encoding is None
        self._utf8 = codecs.getincrementaldecoder("utf-8")("replace" if encoding else "surrogateescape")
        self._valid = self._stray = 0
        self._before: Interpreter | None = None
        self._since = bytearray()

    @property
    def display(self) -> XtermDisplay:
        return self._interpreter.display

    def resize(self, columns: int, rows: int) -> None:
        self.display.resize(rows, columns)
        self._before, self._since = None, bytearray()

    def feed(self, data: bytes) -> str:
        """Gives the answers to the program's queries."""
        text = self._utf8.decode(data)
        if self._is_open and (self._before or not data.isascii()):
            self._weigh(data, text)
        return self._interpreter.feed(self._chosen(data, text))

    def _chosen(self, data: bytes, as_utf8: str) -> str:
        if self.encoding == "cp866":
            return data.decode("cp866")
        return as_utf8 if as_utf8.isascii() else as_utf8.translate(_STRAYS_AS_CP866)

    def _weigh(self, data: bytes, text: str) -> None:
        self._before = self._before or deepcopy(self._interpreter)
        strays = len(_STRAY.findall(text))
        self._stray += strays
        self._valid += len(text) - len(text.encode("ascii", "ignore")) - strays
        encoding = "cp866" if self._stray >= max(self._valid, 1) else "utf-8"
        if encoding != self.encoding:
            self.encoding, self._interpreter, earlier = encoding, deepcopy(self._before), bytes(self._since)
            as_utf8 = codecs.utf_8_decode(earlier, "surrogateescape", False)[0]
            self._interpreter.feed(self._chosen(earlier, as_utf8))  # its queries have had their answers
            self.display.dirty.update(range(self.display.lines))
        self._since += data
        self._is_open = abs(self._stray - self._valid) < _SURE and len(self._since) < _MOST_KEPT
