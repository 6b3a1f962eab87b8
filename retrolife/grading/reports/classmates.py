"""Keeping classmates' names out of a pupil's own report. A file's name or a comment may hold one."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count

from retrolife.content import load
from retrolife.grading.roster.names import folded, is_nobodys, own_words, words

_HIDDEN = "[…]"
_WORD = re.compile(r"[A-ZА-ЯЁ]?[a-zа-яё]+(?![^\W\d_A-ZА-ЯЁ])|[^\W\d_]+|\d+")  # lifePetrov2 has three
_CASE_ENDING = re.compile(r"(?<=\w{3})(ого|ому|[ыои][йм]|ая|ую|е[йм]|[аеиуыюяйь])$")
_PROSE = ("reports", "roster", "marking", "verdicts", "trials")


class Classmates:
    def __init__(self, pupils: Iterable[str]) -> None:
        self._names = {name for pupil in pupils if not is_nobodys(pupil) for name in _names_of(pupil)}
        self._stems = {_stem(name[0]) for name in self._names if len(name) == 1}
        self._longest = max(map(len, self._names), default=0)

    def hidden_from(self, pupil: str, text: str) -> str:
        """The text, less every name but the pupil's own."""
        own = set(map(folded, words(pupil) + _WORD.findall(pupil)))
        plain = list(map(folded, _WORD.findall(text)))
        hidden: set[int] = set()
        for at, word in enumerate(plain):
            if _stem(word) in self._stems and word not in own and word not in _our_words():
                hidden.add(at)
            for size in range(2, self._longest + 1):
                if (name := tuple(plain[at : at + size])) in self._names and not own.issuperset(name):
                    hidden.update(range(at, at + len(name)))
        places = count()
        return _WORD.sub(lambda word: _HIDDEN if next(places) in hidden else word[0], text)


def _names_of(pupil: str) -> Iterator[tuple[str, ...]]:
    """The whole name, either way round, and each word of it."""
    whole = tuple(map(folded, _WORD.findall(pupil)))
    if len(whole) > 1 and any(len(word) > 1 and word.isalpha() for word in whole):
        yield from (whole, whole[::-1])
    yield from ((folded(word),) for word in own_words(pupil) if len(word) > 1)


def _stem(word: str) -> str:
    return _CASE_ENDING.sub("", word)


@cache
def _our_words() -> set[str]:
    """A classmate called Mark must not spoil the report's own sentences."""
    return {folded(word) for name in _PROSE for word in _WORD.findall(str(load(name)))}
