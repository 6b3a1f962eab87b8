"""A tape's text for `play --print`: safe on a terminal, and still the same tape when saved."""

import codecs
import re

from retrolife.tapes.lexer import Words, quoted

_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


def listing(content: bytes) -> bytes:
    """Of a tape that parses, in UTF-8. Control characters are spelled as \\uXXXX."""
    notepad = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = re.sub(r"\r(?!\n)", "\n", content.decode("utf-16" if notepad else "utf-8-sig"))
    return "\n".join(_spelled(line) if _CONTROL.search(line) else line for line in text.split("\n")).encode()


def _spelled(line: str) -> str:
    words, done, rest = Words(line), "", line
    while not words.ended:
        kind, word = words.kind, words.peek()
        meaning = words.string() if kind == "string" and _CONTROL.search(word) else words.take()
        gap, _, rest = rest.partition(word)
        if _CONTROL.search(word):  # only double quotes and regular expressions have escapes
            word = _escaped(word) if kind == "regex" else quoted(meaning)
        done += _CONTROL.sub(" ", gap) + word
    gap, sign, comment = rest.partition("#")
    return done + _CONTROL.sub(" ", gap) + sign + _escaped(comment)


def _escaped(text: str) -> str:
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
