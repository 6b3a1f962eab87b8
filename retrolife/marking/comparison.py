"""A generation as expected and as found, side by side, with the differing cells marked."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from retrolife.language import Language, Text, joined
from retrolife.life.pattern import Cell
from retrolife.paper.layout import paragraph

Cells = frozenset[Cell]
Panel = tuple[str, Callable[[Cell], str]]  # a title, and each cell's mark

MISSING, EXTRA, _SKIPPED = "O", "X", "~"

_GAP = "    "
_MOST_ROWS = 23
_BEFORE = Text("Before", "Было")
_EXPECTED, _FOUND = Text("Expected", "Должно быть"), Text("Found", "В файле")
_LEGEND = {
    MISSING: Text("O - missing from the file", "O - этой фишки не хватает"),
    EXTRA: Text("X - should not be there", "X - лишняя фишка"),
    _SKIPPED: Text("~ - left out here", "~ - часть поля пропущена"),
}


class Comparison(NamedTuple):
    expected: Cells
    found: Cells
    before: Cells = frozenset()  # shown too when there is room


def comparison_lines(comparison: Comparison, language: Language, width: int) -> list[str]:
    expected, found, before = comparison
    missing, extra = expected - found, found - expected
    panels: list[Panel] = [
        (_BEFORE(language), lambda cell: "*" if cell in before else "."),
        (_EXPECTED(language), lambda cell: MISSING if cell in missing else "*" if cell in expected else "."),
        (_FOUND(language), lambda cell: EXTRA if cell in extra else "*" if cell in found else "."),
    ]
    xs = [x for x, _ in expected | found | before]
    if not before or max(2 * (max(xs) - min(xs)) + 1, len(panels[1][0])) > _room(width, 3):
        panels, before = panels[1:], frozenset()
    room, cells = _room(width, len(panels)), expected | found | before
    focus_y, focus_x = min((y, x) for x, y in missing | extra)
    columns = _window({x for x, _ in cells}, focus_x, room)
    rows = _window({y for _, y in cells}, focus_y, _MOST_ROWS)
    between = " " if 2 * len(columns) - 1 <= room else ""
    drawn = [
        [
            title,
            *(
                between.join(_SKIPPED if x is None or y is None else mark((x, y)) for x in columns)
                for y in rows
            ),
        ]
        for title, mark in panels
    ]
    size = max(len(line) for panel in drawn for line in panel)
    lines = [_GAP.join(part.ljust(size) for part in parts).rstrip() for parts in zip(*drawn, strict=True)]
    used = [words for sign, words in _LEGEND.items() if any(sign in line for line in lines[1:])]
    return lines + paragraph(joined(", ", used)(language), width)


def _room(width: int, panels: int) -> int:
    return (width - len(_GAP) * (panels - 1)) // panels


def _window(used: set[int], focus: int, room: int) -> Sequence[int | None]:
    """Rows or columns to show, with None for a gap. Empty stretches are dropped first, then distant ones."""
    places: list[int | None] = [*range(min(used), max(used) + 1)]
    if len(places) > room:
        kept = sorted({place + step for place in used for step in (-1, 0, 1)})[1:-1]
        places = []
        for place, following in zip(kept, [*kept[1:], kept[-1] + 1], strict=True):
            places += [place] if following == place + 1 else [place, None]
    if len(places) <= room:
        return places
    start = max(0, min(places.index(focus) - room // 2, len(places) - room))
    shown = places[start : start + room]
    return [None if start else shown[0], *shown[1:-1], None if start + room < len(places) else shown[-1]]
