"""A lesson's figures as tiles of text, for the screen and for paper alike."""

from collections.abc import Sequence
from typing import NamedTuple

from retrolife.course.lesson import Lesson, LessonFigure
from retrolife.language import Language
from retrolife.life.pattern import Pattern

_WIDEST_GAP = 3
_LARGEST_WITH_MARGIN = 8  # cells


class Tile(NamedTuple):
    label: str
    lines: list[str]  # all of one width
    note: str = ""  # stands under the picture

    @property
    def width(self) -> int:
        return max(len(self.label), len(self.lines[0]), len(self.note))


class Shelf(NamedTuple):
    """Tiles side by side: each with its number in the whole gallery, from 0, and its column."""

    tiles: list[tuple[int, int, Tile]]

    @property
    def height(self) -> int:
        return max(len(tile.lines) + bool(tile.note) for _, _, tile in self.tiles)


def _spaced(rows: Sequence[str]) -> list[str]:
    return [f" {' '.join(row)} " for row in rows]


def _with_margin(figure: LessonFigure) -> list[str]:
    rows = [f"..{row}.." for row in figure.pattern.picture()]
    blank = "." * len(rows[0])
    if figure.on_edge:
        return ["═" * (2 * len(blank) + 1), *_spaced([*rows, blank, blank])]
    return _spaced([blank, *rows, blank])


def _beside_mirror(pattern: Pattern) -> list[str]:
    halves = zip(_spaced(pattern.picture()), _spaced(pattern.mirrored().picture()), strict=True)
    return ["│".join(pair) for pair in halves]


def figure_tiles(lesson: Lesson, language: Language) -> list[Tile]:
    if len(lesson.figures) == 1:
        figure = lesson.figures[0]
        small = figure.pattern.width <= _LARGEST_WITH_MARGIN
        return [Tile("", _with_margin(figure) if small else _spaced(figure.pattern.picture()))]
    tiles = []
    for number, figure in enumerate(lesson.figures, 1):
        label = f" {number} {figure.name(language)} " if figure.name else f" {number} "
        if lesson.stage == "mirrors":
            tiles.append(Tile(label, _beside_mirror(figure.pattern)))
        else:
            tiles.append(Tile(label, _spaced(figure.pattern.picture())))
    return tiles


def named_tiles(figures: Sequence[LessonFigure], language: Language) -> list[Tile]:
    return [
        Tile(figure.name(language) if figure.name else "", _spaced(figure.pattern.picture()))
        for figure in figures
    ]


def shelves(tiles: Sequence[Tile], width: int) -> list[Shelf]:
    """As few shelves as the width allows, with gaps as wide as that leaves room for."""
    return min((_shelved(tiles, width, gap) for gap in range(_WIDEST_GAP, 0, -1)), key=len)


def tile_lines(tiles: Sequence[Tile], width: int) -> list[str]:
    """The tiles as plain text, with a blank line between shelves."""
    drawn = []
    for shelf in shelves(tiles, width):
        lines = [""] * (shelf.height + 1)
        for _, column, tile in shelf.tiles:
            for row, text in enumerate([tile.label, *tile.lines]):
                lines[row] = lines[row].ljust(column) + text
        drawn += ["", *(line.rstrip() for line in lines if line)]
    return drawn[1:]


def _shelved(tiles: Sequence[Tile], width: int, gap: int) -> list[Shelf]:
    made: list[Shelf] = []
    column = 0
    for number, tile in enumerate(tiles):
        if not made or column + tile.width > width:
            made.append(Shelf([]))
            column = 0
        made[-1].tiles.append((number, column, tile))
        column += tile.width + gap
    return made
