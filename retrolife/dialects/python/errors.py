"""Python's exceptions in a pupil's words. Python's own follow in brackets, to search for or ask about."""

import re

from retrolife.child.fault import Fault, quoted, reported
from retrolife.child.protocol import Failed
from retrolife.content import load, prose
from retrolife.dialects.python.dialect import NOT_WHEN_MARKING
from retrolife.dialects.runner import translated
from retrolife.formats.invisible import invisible_mistake, is_invisible
from retrolife.language import Text

_NOT_PRINTABLE = re.compile(r"SyntaxError: invalid non-printable character U\+([0-9A-F]{4,5})\b")
_WITH_RUSSIAN_LETTER = re.compile(r"(?i)[a-z_\d]*([асеорху][a-z_\d]*)+")


def python_fault(failed: Failed) -> Fault:
    """It lacks the module that could not be found, or one that was at work and cannot work here."""
    fault = reported(failed, _in_pupils_words)
    fault.lacks = failed.absent or min(NOT_WHEN_MARKING.intersection(failed.libraries or ()), default=None)
    return fault


def _in_pupils_words(failed: Failed) -> Text:
    if not failed.error:
        return Text(quoted(failed.words) + ".", quoted(failed.words) + ".")
    if failed.error == "NotOwnWork":
        return prose("sandbox.not_own_work", name=quoted(failed.words))
    words = load("python_errors")
    original = quoted(f"{failed.error}: {failed.words}" if failed.words else failed.error)
    said, fields = translated(original, words["known"])
    if (code := _NOT_PRINTABLE.match(original)) and is_invisible(character := chr(int(code[1], 16))):
        said = invisible_mistake(character)
    elif failed.error == "NameError" and _WITH_RUSSIAN_LETTER.fullmatch(fields.get("a", "")):
        said += words["russian_letter"]
    elif failed.suggestion:
        said += words["meant"].format(name=quoted(failed.suggestion))
    return said + f" ({original})"
