"""Free Pascal's messages and run-time errors in a pupil's words, with its own in brackets."""

import re
from itertools import pairwise

from retrolife.child.fault import Fault, quoted, reported
from retrolife.child.protocol import Failed
from retrolife.content import load
from retrolife.dialects.pascal.dialect import PASCAL
from retrolife.dialects.runner import translated
from retrolife.language import Text

_KINDS = {
    **dict.fromkeys(("2", "3", "EInOutError"), "no-file"),
    **dict.fromkeys(("201", "ERangeError"), "index"),
    **dict.fromkeys(("203", "EOutOfMemory"), "memory"),
    "101": "file",
}
# A unit, or one of Turbo Pascal's ways to the hardware.
_ABSENT = re.compile(r"""(?i)Can't find unit (\w+)|Identifier not found "(mem[wl]?|portw?|intr|sleep)\"""")


def compiler_fault(words: str, text: str, line: int, column: int | None) -> Fault:
    original = quoted(words)
    said, _ = translated(original, load("pascal_errors")["compiler"])
    return Fault("source", said + f" ({original})", line, column, _lacked(words, text, line))


def _lacked(words: str, text: str, line: int) -> str | None:
    """What fpc has failed for want of, if the pupil's own compiler would have had it."""
    if absent := _ABSENT.match(words):
        return absent[1] or absent[2]
    blocks = [token for token in PASCAL.tokens(text) if token.word in ("asm", "end")]
    if any(one.word == "asm" and one.line <= line <= after.line for one, after in pairwise(blocks)):
        return "asm"
    is_abc = not {("begin", "var"), ("for", "var")}.isdisjoint(pairwise(PASCAL.words(text)))
    return "PascalABC.NET" if is_abc else None


def run_time_fault(failed: Failed) -> Fault:
    if failed.kind == "error":
        failed = failed._replace(kind=_KINDS.get(failed.error, "error"))
    return reported(failed, _in_pupils_words)


def _in_pupils_words(failed: Failed) -> Text:
    said, _ = translated(failed.error, load("pascal_errors")["run_time"])
    original = f"Runtime error {failed.error}" if failed.error.isdecimal() else failed.error
    return said + f" ({quoted(original)})"
