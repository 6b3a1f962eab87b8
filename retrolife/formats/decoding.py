"""From the bytes that DOS, Windows and Unix editors save to text."""

import codecs
import re

# О and Х on a Russian keyboard are typed for O and X.
LIVE_MARKS = "*OoXxОоХх"
CYRILLIC_ENCODINGS = ("cp866", "cp1251", "koi8-r")
END_OF_FILE = "\x1a"  # Ctrl-Z

_SAMPLE_SIZE = 16 * 1024
_MOST_MIXED_LINES = 100_000
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_COMMONEST_FIRST = "оеаинтсрвлкмдпуяыьгзбчйхжшюцщэфъё"
_LETTER_WEIGHTS = {letter: 40 - rank for rank, letter in enumerate(_COMMONEST_FIRST)}
_EIGHT_BIT_LINE = re.compile(rb"(?<![^\r\n])[^\r\n\x80-\xff]*+[\x80-\xff][^\r\n]*+")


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
        # The high byte is 0 for ASCII and 4 for Cyrillic.
        if 0 in high and high.count(0) + high.count(4) > 0.9 * len(high) and low.count(0) < 0.1 * len(low):
            return encoding, 0
    return None, 0


def _is_utf8(line: bytes) -> bool:
    # A short CP866 word can be valid UTF-8 by chance, but then it reads as an Indian or East Asian script.
    try:
        text = line.decode()
    except UnicodeDecodeError:
        return False
    return not any("\u0800" <= letter < "\u1e00" or "\u2c00" <= letter < "\ufe00" for letter in text[:200])


def _likeness(lines: list[bytes], encoding: str) -> int:
    """How much the lines look like Russian words or rows of cells in an encoding."""
    score = 0
    for line in lines:
        text = line.decode(encoding, "replace")
        if not text.strip(LIVE_MARKS + ". \t\xa0" + END_OF_FILE):
            score += 100 * len(text)
        for before, letter in zip(" " + text, text, strict=False):
            if not letter.isascii():
                odd = (before.isascii() and before.isalpha()) or (before.islower() and letter.isupper())
                weight = _LETTER_WEIGHTS.get(letter.lower(), 10 if letter in "№«»—–…‘’“”\xa0" else -20)
                score += -20 if odd else weight - 8 * letter.isupper()
    return score


def _old_encoding(lines: list[bytes]) -> str:
    scores = {encoding: _likeness(lines, encoding) for encoding in CYRILLIC_ENCODINGS}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] > 0 else "cp1252"


def _sample_lines(data: bytes) -> list[bytes]:
    lines, size = [], 0
    for found in _EIGHT_BIT_LINE.finditer(data):
        lines.append(found[0] if len(found[0]) < _SAMPLE_SIZE else found[0][:_SAMPLE_SIZE].rstrip())
        size += len(lines[-1])
        if size > _SAMPLE_SIZE:
            break
    return lines


def guess_encoding(head: bytes) -> str:
    """The encoding of 8-bit text, from a start that may end in the middle of a character."""
    try:
        codecs.getincrementaldecoder("utf-8")().decode(head)
    except UnicodeDecodeError:
        return _old_encoding(_sample_lines(head))
    return "utf-8"


def decode(data: bytes) -> str:
    """Text from any encoding that we know. Lines pasted from another encoding are decoded on their own."""
    encoding, bom = unicode_form(data)
    data = data[bom:]
    if encoding and encoding != "utf-8":
        return data.decode(encoding, "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        lines = _sample_lines(data)
    old_lines = [line for line in lines if not _is_utf8(line)]
    old = _old_encoding(old_lines)
    if len(old_lines) == len(lines):
        return data.decode(old, "replace")
    return _EIGHT_BIT_LINE.sub(
        lambda line: line[0] if _is_utf8(line[0]) else line[0].decode(old, "replace").encode(),
        data,
        _MOST_MIXED_LINES,
    ).decode(errors="replace")


def plain_lines(text: str) -> str:
    """Text with LF for every line ending, and without BOMs, no-break spaces and a final Ctrl-Z."""
    if text.count("\r\r\n") == text.count("\n"):  # CRLF that went through a text-mode copy once more
        text = text.replace("\r\r\n", "\n")
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").replace("\xa0", " ")
    end = len(text.rstrip(END_OF_FILE + "\0 \t\n"))
    return text[:end] + text[end:].partition(END_OF_FILE)[0]
