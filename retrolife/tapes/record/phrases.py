"""A screen's text in pieces that a tape can check: without frames, padding, or what changes by itself."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from retrolife.dos.video import Position
from retrolife.drivers.screen import Screen
from retrolife.tapes.record.changing import UNREPEATABLE

_LEFT_OUT = "\0"
_SIGN = r"[^\s\0\u2500-\u259f\u2800-\u28ff]"  # not a line, a block, or a spinner's dots
_PHRASE = re.compile(rf"{_SIGN}+(?: {_SIGN}+)*")
_WORD = re.compile(r"\w+(?:[.,]\d+)*|\S")


class Phrase(NamedTuple):
    text: str
    start: Position
    keeps_its_place: bool  # nothing of a changeable length is in its row


def phrases(screen: Screen, ticking: Mapping[int, set[int]]) -> list[Phrase]:
    """`ticking` gives, by row, the places in its text that change by themselves."""
    rows = [_without_ticks(text, ticking.get(row, set())) for row, text in enumerate(screen.rows, 1)]
    whole = screen.passage(range(1, len(rows) + 1), padded=False, joined=True)  # a path may be wrapped
    for match in UNREPEATABLE.finditer(whole.text):
        for place in whole.positions(range(*match.span())):
            rows[place.row - 1][screen.offset_of(place)] = _LEFT_OUT
    found = []
    for row, characters in enumerate(rows, 1):
        text = "".join(characters)
        for match in _PHRASE.finditer(text):
            is_scrap = _LEFT_OUT in text and not re.search(r"\w", match[0])
            if not is_scrap:
                found.append(Phrase(match[0], screen.position_of(row, match.start()), _LEFT_OUT not in text))
    return found


def _without_ticks(text: str, places: set[int]) -> list[str]:
    """A whole word goes, since the digits of a number do not all change."""
    characters = list(text)
    for word in _WORD.finditer(text) if places else ():
        if not places.isdisjoint(range(*word.span())):
            characters[word.start() : word.end()] = _LEFT_OUT * len(word[0])
    return characters
