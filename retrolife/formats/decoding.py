"""From the bytes that DOS, Windows and Unix editors save to text. Only here is an encoding guessed."""

import codecs
import re
from collections.abc import Sequence
from itertools import islice

# О and Х on a Russian keyboard are typed for O and X.
LIVE_MARKS = "*OoXxОоХх"
CYRILLIC_ENCODINGS = ("cp866", "cp1251", "koi8-r")
CODE_PAGES = (*CYRILLIC_ENCODINGS, "cp1252")
END_OF_FILE = "\x1a"  # Ctrl-Z

_SAMPLE_SIZE = 16 * 1024
_SAMPLE_WORDS = 2000
_EIGHT_BIT_WORD = re.compile(rb"[A-Za-z]?[\x80-\xff][\x80-\xffA-Za-z]{0,40}")
# Capitals in one are small letters in the other, and chardet expects small ones. So it is shown both cases.
_TWINS = ("cp1251", "koi8-r")
_OTHER_CASE = bytes(byte ^ 0x20 if byte >= 0xC0 else byte for byte in range(256))
_MIXED_CASE = re.compile(rb"[\xc0-\xdf][\xe0-\xff]|[\xe0-\xff][\xc0-\xdf]")
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


def unicode_form(head: bytes) -> tuple[str | None, int]:
    """The encoding that a BOM or the zero bytes of UTF-16 show, if any, and the BOM's length."""
    for bom, encoding in _BOMS:
        if head.startswith(bom):
            return encoding, len(bom)
    sample = head[:_SAMPLE_SIZE]
    for encoding, high, low in (
        ("utf-16-le", sample[1::2], sample[::2]),
        ("utf-16-be", sample[::2], sample[1::2]),
    ):
        # The high byte is 0 for ASCII and 4 for Cyrillic. chardet takes rows of dots in UTF-16 for binary.
        if 0 in high and high.count(0) + high.count(4) > 0.9 * len(high) and low.count(0) < 0.1 * len(low):
            return encoding, 0
    return None, 0


def is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def encoding_of(data: bytes, among: Sequence[str] = CODE_PAGES) -> str:
    """The name of the text's codec: a form of Unicode, or else the likeliest of some code pages."""
    stated, _ = unicode_form(data)
    if stated or is_utf8(data):
        return stated or "utf-8"
    # Among pages of Latin code or cells, a Russian comment would count for nothing.
    words = b" ".join(word[0] for word in islice(_EIGHT_BIT_WORD.finditer(data), _SAMPLE_WORDS))
    # chardet knows DOS's frames and blocks only as CP437, which has them where CP866 has.
    encoding = _detected(words, [*among, "cp437"] if "cp866" in among else among)
    if encoding in _TWINS and not _MIXED_CASE.search(words):
        return _detected(words + b" " + words.translate(_OTHER_CASE), [one for one in among if one in _TWINS])
    return "cp866" if encoding == "cp437" else encoding


def _detected(words: bytes, among: Sequence[str]) -> str:
    import chardet  # a tenth of a second

    found = chardet.detect(words, include_encodings=among, no_match_encoding=among[0], compat_names=False)
    return found["encoding"] or among[0]


def decode(data: bytes, among: Sequence[str] = CODE_PAGES) -> str:
    """The text, without its BOM. A byte that has no meaning in its encoding becomes U+FFFD."""
    return data.decode(encoding_of(data, among), "replace").removeprefix("\ufeff")


def decode_unicode(data: bytes) -> str:
    """The text of a file in one of our own formats, which are Unicode. Raises UnicodeDecodeError."""
    encoding, bom = unicode_form(data)
    return data[bom:].decode(encoding or "utf-8")


def plain_lines(text: str) -> str:
    """Text with LF for every line ending, and without BOMs, no-break spaces and a final Ctrl-Z."""
    if text.count("\r\r\n") == text.count("\n"):  # CRLF that went through a text-mode copy once more
        text = text.replace("\r\r\n", "\n")
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").replace("\xa0", " ")
    end = len(text.rstrip(END_OF_FILE + "\0 \t\n"))
    return text[:end] + text[end:].partition(END_OF_FILE)[0]
