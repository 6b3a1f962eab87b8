"""A pair of generations as two pictures. Differing cells have signs of their own, and so need no colour."""

from typing import NamedTuple

from retrolife.dos import cp866
from retrolife.dos.colours import BLUE, LIGHT_RED, WHITE, YELLOW, attribute
from retrolife.dos.video import half_blocks
from retrolife.language import Language, Text, in_language
from retrolife.life.board import Board
from retrolife.life.pattern import Placed
from retrolife.programs.viewer.compare.differences import Differences, Pair
from retrolife.ui import theme
from retrolife.ui.cells import ABSENT, ALIVE, BORN, DIED, EMPTY, Strip, blocks, cell_rows

ONLY_HERE, ONLY_THERE = BORN, DIED  # `cell_rows` is given the other run in place of the generation before
SIGNS = {ONLY_HERE: "X", ONLY_THERE: "o"}
COLOURS = {
    EMPTY: theme.PAGE_FAINT,
    ONLY_HERE: attribute(YELLOW, BLUE),
    ONLY_THERE: attribute(LIGHT_RED, BLUE),
    ALIVE: attribute(WHITE, BLUE),
}
LEGEND = {ONLY_HERE: Text("only here", "только здесь"), ONLY_THERE: Text("only there", "только там")}
_PRINTED = bytes.maketrans(bytes([EMPTY, ALIVE, *SIGNS]), (".*" + "".join(SIGNS.values())).encode())


class Zoom(NamedTuple):
    """A cell's size on the screen."""

    columns: int
    half_lines: int


ZOOMS = (Zoom(1, 1), Zoom(1, 2), Zoom(2, 2), Zoom(4, 4), Zoom(6, 6), Zoom(8, 8))
# The same steps where a letter is square. The first still folds rows, to show a tall colony whole.
SQUARE_ZOOMS = (Zoom(1, 1), Zoom(1, 2), Zoom(2, 4), Zoom(4, 8), Zoom(6, 12), Zoom(8, 16))


def cells_of(pair: Pair, side: int, columns: range, rows: range) -> list[bytes]:
    here, there = (
        Placed(placed.pattern, placed.left - columns.start, placed.top - rows.start)
        for placed in (pair.places[side], pair.places[1 - side])
    )
    return cell_rows(Board(len(columns), len(rows)), here, there if pair.marks_cells else None)


def strips(cells: list[bytes], zoom: Zoom) -> list[Strip]:
    if zoom.half_lines == 1:
        return [Strip(*line) for line in half_blocks(cells, _folded_look, ABSENT)]
    looks = [_look(cell, zoom) for cell in range(ABSENT)]
    colours = [bytes([COLOURS[cell]]) * zoom.columns for cell in range(ABSENT)]
    return [
        Strip(b"".join([looks[cell][line] for cell in row]), b"".join([colours[cell] for cell in row]))
        for row in cells
        for line in range(zoom.half_lines // 2)
    ]


def _look(cell: int, zoom: Zoom) -> list[bytes]:
    width, height = zoom.columns - (zoom.columns > 2), zoom.half_lines // 2
    if cell == EMPTY:
        lines = ["·".center(width) if line == (height - 1) // 2 else "" for line in range(height)]
    else:
        lines = [SIGNS.get(cell, "█") * width] * height
    if cell == ALIVE and height > 1:
        lines[-1] = "▀" * width
    return [cp866.encode(line.ljust(zoom.columns)) for line in lines]


def _folded_look(upper: int, lower: int) -> tuple[int, int]:
    """Where two cells share a character, a differing one has it all."""
    for cell, sign in SIGNS.items():
        if cell in (upper, lower):
            return ord(sign), COLOURS[cell]
    (strip,) = blocks([bytes([upper]), bytes([lower])])
    return strip.characters[0], strip.attributes[0]


def printed(differences: Differences, language: Language) -> list[str]:
    """For a pipe: the first difference, or that there is none."""
    while differences.first is None and not differences.done:
        differences.advance()
    pair = None if differences.first is None else differences.pair(differences.first)
    if not pair:
        return [differences.sameness()(language)]
    columns, rows = (range(span.start - 1, span.stop + 1) for span in pair.ground)
    panes = [
        [in_language(side.name, language)]
        + [row.translate(_PRINTED).decode() if still else "" for row in cells_of(pair, index, columns, rows)]
        for index, (side, still) in enumerate(zip(differences.sides, pair.stills, strict=True))
    ]
    width = max(map(len, panes[0]))
    lines = [f"{left:{width}}    {right}".rstrip() for left, right in zip(*panes, strict=True)]
    legend = ", ".join(f"{SIGNS[cell]} - {words(language)}" for cell, words in LEGEND.items())
    return [differences.describe(pair)(language), "", *lines, *(["", legend] if pair.marks_cells else [])]
