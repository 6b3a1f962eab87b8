"""Which command lines work in a browser."""

import re
import shlex

from retrolife.content import prose
from retrolife.errors import Refusal
from retrolife.language import Text, printable

OFFERED = {
    "edit": Text("draw a colony and run it", "нарисовать колонию и запустить её"),
    "view": Text("page through a saved run", "листать запись эволюции"),
    "lessons": Text("take the course", "пройти уроки"),
    "workshop": Text("write the program yourself, in Python", "написать программу самому, на Python"),
    "kaleidoscope": Text("watch a square of life make patterns", "смотреть узоры калейдоскопа"),
    "explore": Text("play a pattern on an endless plane", "запустить фигуру на бесконечном поле"),
    "patterns": Text("list the catalogue", "показать каталог фигур"),
    "run": Text("write a pattern's run to a file", "записать эволюцию фигуры в файл"),
    "convert": Text("save a pattern in another format", "записать фигуру в другом формате"),
    "check": Text("mark a saved run", "проверить запись эволюции"),
    "census": Text("count all small shapes", "провести перепись малых фигур"),
    "keys": Text("show the keys' scan codes", "показать скан-коды клавиш"),
}
_UNAVAILABLE_OPTIONS = ("--record", "--watch")
_UNAVAILABLE_FILES = (".pas", ".pp", ".gif")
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
