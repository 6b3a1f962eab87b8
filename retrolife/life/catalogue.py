"""The named shapes, and finding one by its English or Russian name."""

import os
from difflib import get_close_matches
from typing import NamedTuple

from retrolife.language import Text
from retrolife.life.pattern import Pattern


class Shape(NamedTuple):
    name: str
    russian: str
    picture: str
    aliases: tuple[str, ...]

    @property
    def pattern(self) -> Pattern:
        return Pattern.from_picture(self.picture)

    @property
    def title(self) -> Text:
        return Text(self.name, self.russian)


def entries_in(file: str, separator: str) -> list[str]:
    """Those of a text file beside this module."""
    with open(os.path.join(os.path.dirname(__file__), file), encoding="utf-8") as stream:
        return stream.read().strip().split(separator)


def _shapes_in(file: str) -> list[Shape]:
    """Each is a line of names, parted by semicolons, and then a picture. A blank line comes between two."""
    entries = [entry.split("\n", 1) for entry in entries_in(file, "\n\n")]
    named = ((names.split("; "), picture) for names, picture in entries)
    return [Shape(name, russian, picture, tuple(aliases)) for (name, russian, *aliases), picture in named]


ARTICLE, CLASSICS = _shapes_in("article.txt"), _shapes_in("classics.txt")
SHAPES = ARTICLE + CLASSICS


def _spelling(name: str) -> str:
    return "".join(letter for letter in name.casefold().replace("ё", "е") if letter not in " -_")


_BY_NAME = {name: shape for shape in SHAPES for name in (shape.name, shape.russian, *shape.aliases)}
_NAMES = {_spelling(name): name for name in _BY_NAME}  # by their spellings


def find(name: str) -> Shape | None:
    """The shape of this name, if there is one. Case, spaces, hyphens and ё make no difference."""
    listed = _NAMES.get(_spelling(name))
    return _BY_NAME[listed] if listed else None


def shape(name: str) -> Shape:
    """A shape that the caller knows to be in the catalogue."""
    return _BY_NAME[_NAMES[_spelling(name)]]


def nearest(name: str) -> list[str]:
    """Up to three catalogue names that look like a mistyped one."""
    wanted = _spelling(name)
    close = get_close_matches(wanted, _NAMES, cutoff=0.7)
    containing = [spelling for spelling in _NAMES if len(wanted) > 2 and wanted in spelling]
    return [_NAMES[spelling] for spelling in list(dict.fromkeys(close + containing))[:3]]
