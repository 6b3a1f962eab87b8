"""Naming what a run leaves: "a block and 2 blinkers".

Only the catalogue's own phase of a shape is looked for, since any other phase reaches it within a period.
"""

from collections.abc import Iterator
from typing import NamedTuple

from retrolife.language import Text, counted, joined
from retrolife.life import catalogue
from retrolife.life.pattern import Pattern
from retrolife.life.rules import step

# A thing is named only if it and its neighbours leave each other alone for this many generations.
_FORESIGHT = 16
_MARGIN = _FORESIGHT + 2


class _Kind(NamedTuple):
    name: str
    period: int
    english: str  # one|many
    russian: str  # after 1|2|5

    def counted(self, number: int) -> Text:
        if number > 1:
            return counted(number, Text(self.english, self.russian))
        noun = self.english.split("|")[0]
        return Text(f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}", catalogue.shape(self.name).russian)


# A line for each kind. The commonest come first, because the search stops once every cell has a name.
_LISTED = [line.split("; ") for line in catalogue.entries_in("remains.txt", "\n")]
_KINDS = [_Kind(name, int(period), english, russian) for name, period, english, russian in _LISTED]
# Fours that have a name of their own.
_FOURS = {
    "beehive": _Kind("honey-farm", 1, "honey farm|honey farms", "пасека|пасеки|пасек"),
    "blinker": _Kind("traffic-light", 2, "traffic light|traffic lights", "светофор|светофора|светофоров"),
}
_OTHER_CELLS = Text("other cell|other cells", "фишка|фишки|фишек")


def name_remains(pattern: Pattern) -> Text | None:
    """The catalogue's still lifes, oscillators and spaceships in a pattern; other cells are only counted.

    None if nothing is recognised. The Russian is in the nominative.
    """
    plane = _Plane(pattern)
    names = []
    for kind in _KINDS:
        if not plane.unnamed[0]:
            break
        if things := plane.claim(kind):
            names.append(kind.counted(len(things)) + _name_of_fours(kind, things, plane.stride))
    if not names:
        return None
    if others := plane.unnamed[0].bit_count():
        names.append(Text("", "ещё ") + counted(others, _OTHER_CELLS))
    *first, last = names
    return joined(", ", first) + Text(" and ", " и ") + last if first else last


def _name_of_fours(kind: _Kind, things: list[int], stride: int) -> Text | str:
    four = _FOURS.get(kind.name)
    if not four or len(things) % 4:
        return ""
    together = sum(things)
    phases = [together, step(together, stride)][: four.period]
    found = [copy for phase in phases for copy in _copies(_cells_of(four), phase, stride)]
    if len(found) * 4 != len(things) or sum(found).bit_count() != together.bit_count():
        return ""
    return Text(" (", " (") + four.counted(len(found)) + ")"


class _Plane:
    """A pattern's next generations, each in one int, and which of their cells still have no name."""

    def __init__(self, pattern: Pattern) -> None:
        self.stride = stride = pattern.width + 2 * _MARGIN
        cells = 0
        for row in pattern.rows:
            cells = cells << stride | row
        self.generations = [cells << _MARGIN * (stride + 1)]
        while len(self.generations) < _FORESIGHT:
            following = step(self.generations[-1], stride)
            if following == self.generations[0]:
                break
            self.generations.append(following)
        self.unnamed = self.generations.copy()

    def claim(self, kind: _Kind) -> list[int]:
        """Every thing of this kind, as it lies now."""
        cells, things = _cells_of(kind), []
        for age in range(min(kind.period, len(self.generations))):
            for copy in _copies(cells, self.unnamed[age], self.stride):
                # Work on the thing's own rows, which on a large board is much quicker.
                below = max(0, (copy & -copy).bit_length() - _MARGIN * self.stride)
                thing = self._earlier(copy >> below, age, kind.period)
                if self._claim_if_undisturbed(thing, below):
                    things.append(thing << below)
        return things

    def _earlier(self, thing: int, age: int, period: int) -> int:
        if not age:
            return thing
        lap = [thing]
        for _ in range(period):
            lap.append(step(lap[-1], self.stride))
        travel = lap[-1].bit_length() - thing.bit_length()
        return lap[period - age] >> travel if travel > 0 else lap[period - age] << -travel

    def _claim_if_undisturbed(self, thing: int, below: int) -> bool:
        stride, life = self.stride, []
        for generation, unnamed in zip(self.generations, self.unnamed, strict=True):
            if unnamed >> below & thing != thing:
                return False
            life.append(thing)
            near = generation >> below & _with_neighbours(_with_neighbours(thing, stride), stride)
            following = step(thing, stride)
            if near != thing and step(near, stride) != following | step(near ^ thing, stride):
                return False
            thing = following
        for age, cells in enumerate(life):
            self.unnamed[age] ^= cells << below
        return True


def _cells_of(kind: _Kind) -> list[tuple[int, int]]:
    """The cells, measured from the shape's first."""
    rows = catalogue.shape(kind.name).picture.split()
    first = rows[0].index("*")
    return [(x - first, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "*"]


def _with_neighbours(cells: int, stride: int) -> int:
    wide = cells | cells << 1 | cells >> 1
    return wide | wide << stride | wide >> stride


def _copies(cells: list[tuple[int, int]], board: int, stride: int) -> Iterator[int]:
    """Each place where the shape lies, turned or mirrored in any way, with nothing touching it."""
    if board.bit_count() < len(cells):
        return
    seen = set()
    along = ((1, stride), (1, -stride), (-1, stride), (-1, -stride))
    for across, down in (*along, *(pair[::-1] for pair in along)):
        places = board
        for x, y in cells:
            offset = x * across + y * down
            places &= board >> offset if offset > 0 else board << -offset
            if not places:
                break
        else:
            offsets = [x * across + y * down for x, y in cells]
            lowest = min(offsets)
            shape = sum(1 << offset - lowest for offset in offsets)
            if shape not in seen:
                seen.add(shape)
                yield from _untouched(shape, places >> -lowest, board, stride)


def _untouched(shape: int, places: int, board: int, stride: int) -> Iterator[int]:
    border = stride + 1
    framed = shape << border
    surroundings = _with_neighbours(framed, stride)
    while places:
        place = places.bit_length() - 1
        places ^= 1 << place
        if board >> place - border & surroundings == framed:
            yield shape << place
