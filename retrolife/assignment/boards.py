"""The 40x21 board as a pupil's program sees it, the right answers on it, and panels of it."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from retrolife.dialects.signature import EMPTY as EMPTY
from retrolife.dialects.signature import Rows, Signature
from retrolife.language import Text
from retrolife.life.board import NARROW
from retrolife.life.evolution import evolve, limit_reached
from retrolife.life.neighbours import AROUND
from retrolife.life.pattern import Cell, Pattern, Placed
from retrolife.paper.figure import Panel, Side, bounds

COLUMNS, ROWS = NARROW
EVERY_CELL = tuple((x, y) for y in range(ROWS) for x in range(COLUMNS))  # in reading order
FULL: Rows = ("*" * COLUMNS,) * ROWS
EXTINCT, TOO_TALL, TOO_WIDE, REPEATED = 1, 2, 3, 4

GOT = Text("Yours", "У вас")

_SIGN_END = {None: 0, "extinct": EXTINCT, "height": TOO_TALL, "width": TOO_WIDE}
_BITS = str.maketrans("*.", "10")


class Centred(NamedTuple):
    rows: Rows
    i1: int
    h: int
    sign_end: int

    @property
    def box_rows(self) -> Rows:
        return self.rows[self.i1 : self.i1 + self.h]


def board_of(cells: Iterable[Cell]) -> Rows:
    """Cells beyond the edge are dropped."""
    rows = list(EMPTY)
    for x, y in cells:
        if 0 <= x < COLUMNS and 0 <= y < ROWS:
            rows[y] = rows[y][:x] + "*" + rows[y][x + 1 :]
    return tuple(rows)


def drawn(picture: str, left: int = 0, top: int = 0) -> Rows:
    """A board with a shape such as `.*./***` on it."""
    return board_of((left + x, top + y) for x, y in live_cells(tuple(picture.split("/"))))


def live_cells(rows: Rows) -> list[Cell]:
    """The live cells, in reading order."""
    return [(x, y) for y, row in enumerate(rows) if "*" in row for x, cell in enumerate(row) if cell == "*"]


def differences(one: Rows, other: Rows) -> list[Cell]:
    """The cells that differ, in reading order."""
    return [] if one == other else [(x, y) for x, y in EVERY_CELL if one[y][x] != other[y][x]]


def cells_at(step: Signature, place: Sequence[int]) -> list[Cell]:
    """The row, the column or the cell that a step is asked about."""
    asked = {value.kind: [number] for value, number in zip(step.numbers, place, strict=True)}
    return [(x, y) for y in asked.get("row", range(ROWS)) for x in asked.get("column", range(COLUMNS))]


def neighbour_counts(rows: Rows, around: Collection[Cell] = AROUND) -> list[int]:
    """For every cell, row by row."""
    stride = COLUMNS + 2
    framed = "." * (stride + 1) + "..".join(rows) + "." * (stride + 1)
    cells = [cell == "*" for cell in framed]
    shifted = (cells[(down + 1) * stride + right + 1 :] for right, down in around)
    sums = list(map(sum, zip(*shifted, strict=False)))
    return [count for i in range(ROWS) for count in sums[i * stride : i * stride + COLUMNS]]


def placed_on(rows: Rows) -> Placed:
    return Placed.from_rows([int(row.translate(_BITS), 2) for row in rows], COLUMNS)


def _rows_of(placed: Placed) -> Rows:
    rows = list(EMPTY)
    for i, row in enumerate(placed.pattern.picture(), placed.top):
        if 0 <= i < ROWS:  # a figure that has just grown may stand one cell off the board
            rows[i] = ("." * (placed.left + 1) + row + EMPTY[0])[1 : COLUMNS + 1]
    return tuple(rows)


def next_generation(rows: Rows) -> Rows:
    return _rows_of(placed_on(rows).stepped()) if rows != EMPTY else EMPTY


def centred_pattern(pattern: Pattern) -> Centred:
    if not pattern:
        return Centred(EMPTY, 0, 0, EXTINCT)
    placed, limit = NARROW.centred(pattern), limit_reached(pattern.width, pattern.height, NARROW)
    return Centred(_rows_of(placed), placed.top, pattern.height, _SIGN_END[limit])


def centred(rows: Rows) -> Centred:
    return centred_pattern(placed_on(rows).pattern)


def whole_run(rows: Rows) -> tuple[list[Rows], int]:
    """Each generation as LIFE holds it, and the sign of the end."""
    if rows == EMPTY:
        return [], EXTINCT
    run = evolve(placed_on(rows).pattern, NARROW)
    generations = [centred_pattern(run.pattern(number)).box_rows for number in range(len(run))]
    return generations, _SIGN_END.get(run.ending.end, REPEATED)


def panels(
    boards: Iterable[tuple[Text, Rows]], first: int, shown: Iterable[Cell], marked: Iterable[Cell] = ()
) -> tuple[Panel, ...]:
    """The same part of each board: the `shown` cells and a margin. Rows are numbered from `first`."""
    across, down = bounds(list(shown) or [(0, 0), (3, 1)])
    columns = range(max(across.start - 2, 0), min(across.stop + 2, COLUMNS))
    rows = range(max(down.start - 1, 0), min(down.stop + 1, ROWS))
    at_edge: dict[Side, bool] = {
        "top": rows.start == 0,
        "bottom": rows.stop == ROWS,
        "left": columns.start == 0,
        "right": columns.stop == COLUMNS,
    }
    edges, marks = frozenset(side for side, reached in at_edge.items() if reached), frozenset(marked)
    return tuple(
        Panel(caption, frozenset(live_cells(board)), columns, rows, marks, first, edges, _strays(board))
        for caption, board in boards
    )


def _strays(board: Rows) -> dict[Cell, str]:
    return {(x, y): mark for y, row in enumerate(board) for x, mark in enumerate(row) if mark not in "*."}
