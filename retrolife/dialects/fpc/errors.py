"""Free Pascal's messages in a pupil's words, with its own in brackets."""

import re
from itertools import pairwise

from retrolife.child.fault import Fault, quoted
from retrolife.content import load
from retrolife.dialects.pascal.dialect import PASCAL
from retrolife.dialects.runner import translated
from retrolife.formats.invisible import first_invisible, invisible_mistake

# A unit, or one of Turbo Pascal's ways to the hardware.
_ABSENT = re.compile(r"""(?i)Can't find unit (\w+)|Identifier not found "(mem[wl]?|portw?|intr|sleep)\"""")


def compiler_fault(words: str, text: str, line: int, column: int | None) -> Fault:
    original = quoted(words)
    said, _ = translated(original, load("pascal_errors")["compiler"])
    if words.lower().startswith("illegal char") and (found := _invisible_at(text, line, column or 1)):
        said, column = invisible_mistake(found[0]), found[1]
    return Fault("source", said + f" ({original})", line, column, _lacked(words, text, line))


def _invisible_at(text: str, line: int, column: int) -> tuple[str, int] | None:
    """The character and its true column. fpc counts bytes, and may have been given UTF-8."""
    written = text.split("\n")[line - 1]
    for offset in (len(written.encode()[: column - 1].decode(errors="ignore")), column - 1):
        if character := first_invisible(written[offset : offset + 1]):
            return character, offset + 1
    return None


def _lacked(words: str, text: str, line: int) -> str | None:
    """What fpc has failed for want of, if the pupil's own compiler would have had it."""
    if absent := _ABSENT.match(words):
        return absent[1] or absent[2]
    blocks = [token for token in PASCAL.tokens(text) if token.word in ("asm", "end")]
    if any(one.word == "asm" and one.line <= line <= after.line for one, after in pairwise(blocks)):
        return "asm"
    is_abc = not {("begin", "var"), ("for", "var")}.isdisjoint(pairwise(PASCAL.words(text)))
    return "PascalABC.NET" if is_abc else None
