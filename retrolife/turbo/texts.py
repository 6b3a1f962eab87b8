"""Text files. A program has a text in CP866 and with DOS's line ends, however it is saved on disk."""

from unicodedata import normalize

from retrolife.formats.decoding import CYRILLIC_ENCODINGS, END_OF_FILE, encoding_of
from retrolife.turbo.channels import DiskFile, Writing
from retrolife.turbo.lexer import bytes_of

_BUFFER = 128  # bytes


def text_in(content: bytes, own: str) -> bytes:
    """`own` is the program's encoding, which wins a tie."""
    text = content.decode(_encoding_of(content, own), "replace")
    text = normalize("NFC", text.removeprefix("\ufeff").partition(END_OF_FILE)[0])
    if "\r" not in text:
        text = text.replace("\n", "\r\n")
    try:
        return text.encode("cp866")
    except UnicodeEncodeError:
        return text.translate({ord(one): bytes_of(one)[0] for one in set(text)}).encode("latin-1")


def _encoding_of(content: bytes, own: str) -> str:
    code_pages = CYRILLIC_ENCODINGS if own == "utf-8" else (own, *CYRILLIC_ENCODINGS)
    return encoding_of(content, list(dict.fromkeys(code_pages)))


class TextOnDisk(Writing):
    """Adds to a file, in the encoding that the file has, or else in the program's own.

    Where that would not be read back unchanged, the whole file is turned into UTF-8. As on DOS, the end of
    the text stays in a buffer until it is flushed.
    """

    def __init__(self, file: DiskFile, own: str) -> None:
        super().__init__(self._add)
        self.name, self._file, self._own = file.name, file, own
        self._held, self._may_be_misread = b"", False
        content = file.take(file.size)
        self._encoding = _encoding_of(content, own)
        if content.isascii() and self._encoding == "utf-8":
            self._encoding = own
        mark, end = END_OF_FILE.encode(self._encoding), file.size
        while content.endswith(mark, 0, end):
            end -= len(mark)
        file.seek(end)
        if end < file.size:
            file.truncate()

    def _add(self, text: bytes) -> None:
        self._held += text
        if len(self._held) >= _BUFFER:
            self._send(len(self._held) - len(self._held) % _BUFFER)

    def _send(self, size: int) -> None:
        text, self._held = self._held[:size].decode("cp866"), self._held[size:]
        try:
            content = text.encode(self._encoding)
        except UnicodeEncodeError:
            self._turn_into_utf8()
            content = text.encode()
        self._may_be_misread |= not text.isascii() and not self._encoding.startswith("utf")
        self._file.put(content)

    def flush(self) -> None:
        self._send(len(self._held))
        if self._may_be_misread and _encoding_of(self._content(), self._own) != self._encoding:
            self._turn_into_utf8()
        self._may_be_misread = False

    def _content(self) -> bytes:
        self._file.seek(0)
        return self._file.take(self._file.size)

    def _turn_into_utf8(self) -> None:
        """It can only grow, so it covers all that was there."""
        content = self._content().decode(self._encoding, "replace").encode()
        self._file.seek(0)
        try:
            self._file.put(content)
        finally:
            self._file.seek(self._file.size)
        self._encoding = "utf-8"

    def abandon(self) -> None:
        self._file.abandon()
