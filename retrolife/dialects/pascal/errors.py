"""Run-time errors in a pupil's words, with their numbers in brackets."""

from retrolife.child.fault import Fault, quoted, reported
from retrolife.child.protocol import Failed
from retrolife.content import load
from retrolife.dialects.runner import translated
from retrolife.language import Text

# Free Pascal's SysUtils makes exceptions of them.
_KINDS = {
    **dict.fromkeys(("2", "3", "EInOutError"), "no-file"),
    **dict.fromkeys(("201", "ERangeError"), "index"),
    **dict.fromkeys(("203", "EOutOfMemory"), "memory"),
    "101": "file",
}


def run_time_fault(failed: Failed) -> Fault:
    if failed.kind == "error":
        failed = failed._replace(kind=_KINDS.get(failed.error, "error"))
    return reported(failed, _in_pupils_words)


def _in_pupils_words(failed: Failed) -> Text:
    said, _ = translated(failed.error, load("pascal_errors")["run_time"])
    original = f"Runtime error {failed.error}" if failed.error.isdecimal() else failed.error
    return said + f" ({quoted(original)})"
