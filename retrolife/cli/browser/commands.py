"""Which command lines work in a browser."""

import re
import shlex

from retrolife.content import prose
from retrolife.errors import Refusal
from retrolife.language import printable

OFFERED = (
    *("edit", "view", "lessons", "workshop", "kaleidoscope", "explore"),
    *("patterns", "run", "convert", "check", "grade", "census", "keys"),
)
_UNAVAILABLE_OPTIONS = ("--record", "--watch")
_UNAVAILABLE_FILES = (".gif",)
_OPTION = re.compile(r"-\w|--[\w-]+")
# The word after one of these is ours too.
_CHOICES = ("--lang", "--board", "--edge", "--palette", "--size", "--join", "--to", "--display")


def split_line(line: str) -> list[str]:
    """Its words, without a `retrolife` before them. As in DOS, case makes no difference to ours."""
    try:
        words = shlex.split(line)
    except ValueError:
        raise Refusal(prose("misuse.browser.open_quote")) from None
    words = words[1:] if words and words[0].lower() == "retrolife" else words
    return [
        word.lower() if not place or _OPTION.fullmatch(word) or words[place - 1].lower() in _CHOICES else word
        for place, word in enumerate(words)
    ]


def parse_command(line: str) -> list[str]:
    """The words of a command that is offered, or none."""
    words = split_line(line)
    if words and words[0] not in OFFERED:
        raise Refusal(prose("misuse.browser.unknown"), word=printable(words[0]), names=", ".join(OFFERED))
    for word in words:
        if word.startswith(_UNAVAILABLE_OPTIONS) or word.lower().endswith(_UNAVAILABLE_FILES):
            raise Refusal(prose("misuse.browser.unavailable"), word=printable(word))
    return words
