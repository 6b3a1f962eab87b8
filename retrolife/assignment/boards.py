"""A board as a pupil's program sees it, the right answers on it, and panels of it.

Its `size` is the workshop's 40x21, or the 80x21 of the article's program 1.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from retrolife.dialects.signature import EMPTY as EMPTY
from retrolife.dialects.signature import Rows, Signature
from retrolife.language import Text
from retrolife.life.board import NARROW, Board
from retrolife.life.evolution import evolve, limit_reached
from retrolife.life.neighbours import AROUND
from retrolife.life.pattern import Cell, Pattern, Placed
from retrolife.paper.figure import Panel, Side, bounds

ROWS = NARROW.rows  # of either size
EXTINCT, TOO_TALL, TOO_WIDE, REPEATED = 1, 2, 3, 4

GOT = Text("Yours", "У вас")

_SIGN_END = {None: 0, "extinct": EXTINCT, "height": TOO_TALL, "width": TOO_WIDE}
_BITS = str.maketrans("*.", "10")
_OPPOSITE = str.maketrans("*.", ".*")


class Centred(NamedTuple):
    rows: Rows
    i1: int
    h: int
    sign_end: int

    @property
    def box_rows(self) -> Rows:
        return self.rows[self.i1 : self.i1 + self.h]


def size_of(rows: Rows) -> Board:
    return Board(len(rows[0]), len(rows))


def empty(size: Board) -> Rows:
    return ("." * size.columns,) * size.rows


def full(size: Board) -> Rows:
    return ("*" * size.columns,) * size.rows


def opposite(rows: Rows) -> Rows:
    return tuple(row.translate(_OPPOSITE) for row in rows)


@cache
def every_cell(size: Board) -> tuple[Cell, ...]:
    """In reading order."""
    return tuple((x, y) for y in range(size.rows) for x in range(size.columns))


def board_of(cells: Iterable[Cell], size: Board = NARROW) -> Rows:
    """Cells beyond the edge are dropped."""
    rows = list(empty(size))
    for x, y in cells:
        if 0 <= x < size.columns and 0 <= y < ROWS:
            rows[y] = rows[y][:x] + "*" + rows[y][x + 1 :]
    return tuple(rows)


def drawn(picture: str, left: int = 0, top: int = 0, size: Board = NARROW) -> Rows:
    """A board with a shape such as `.*./***` on it."""
    return board_of(((left + x, top + y) for x, y in live_cells(tuple(picture.split("/")))), size)


def live_cells(rows: Rows) -> list[Cell]:
    """The live cells, in reading order."""
    return [(x, y) for y, row in enumerate(rows) if "*" in row for x, cell in enumerate(row) if cell == "*"]


def differences(one: Rows, other: Rows) -> list[Cell]:
    """The cells that differ, in reading order."""
    return [] if one == other else [(x, y) for x, y in every_cell(size_of(one)) if one[y][x] != other[y][x]]


def cells_at(step: Signature, place: Sequence[int]) -> list[Cell]:
    """The row, the column or the cell that a step is asked about."""
    asked = {value.kind: [number] for value, number in zip(step.numbers, place, strict=True)}
    columns = asked.get("column", range(step.board.columns))
    return [(x, y) for y in asked.get("row", range(ROWS)) for x in columns]


def neighbour_counts(rows: Rows, around: Collection[Cell] = AROUND) -> list[int]:
    """For every cell, row by row."""
    columns = len(rows[0])
    stride = columns + 2
    framed = "." * (stride + 1) + "..".join(rows) + "." * (stride + 1)
    cells = [cell == "*" for cell in framed]
    shifted = (cells[(down + 1) * stride + right + 1 :] for right, down in around)
    sums = list(map(sum, zip(*shifted, strict=False)))
    return [count for i in range(ROWS) for count in sums[i * stride : i * stride + columns]]


def placed_on(rows: Rows) -> Placed:
    return Placed.from_rows([int(row.translate(_BITS), 2) for row in rows], len(rows[0]))


def _rows_of(placed: Placed, size: Board) -> Rows:
    rows = list(empty(size))
    for i, row in enumerate(placed.pattern.picture(), placed.top):
        if 0 <= i < ROWS:  # a figure that has just grown may stand one cell off the board
            rows[i] = ("." * (placed.left + 1) + row + rows[i])[1 : size.columns + 1]
    return tuple(rows)


def next_generation(rows: Rows) -> Rows:
    return _rows_of(placed_on(rows).stepped(), size_of(rows)) if "*" in "".join(rows) else rows


def centred_pattern(pattern: Pattern, size: Board) -> Centred:
    if not pattern:
        return Centred(empty(size), 0, 0, EXTINCT)
    placed, limit = size.centred(pattern), limit_reached(pattern.width, pattern.height, size)
    return Centred(_rows_of(placed, size), placed.top, pattern.height, _SIGN_END[limit])


def centred(rows: Rows) -> Centred:
    return centred_pattern(placed_on(rows).pattern, size_of(rows))


def whole_run(rows: Rows) -> tuple[list[Rows], int]:
    """Each generation as LIFE holds it, and the sign of the end."""
    size = size_of(rows)
    if rows == empty(size):
        return [], EXTINCT
    run = evolve(placed_on(rows).pattern, size)
    generations = [centred_pattern(run.pattern(number), size).box_rows for number in range(len(run))]
    return generations, _SIGN_END.get(run.ending.end, REPEATED)


def panels(
    boards: Sequence[tuple[Text, Rows]], first: int, shown: Iterable[Cell], marked: Iterable[Cell] = ()
) -> tuple[Panel, ...]:
    """The same part of each board: the `shown` cells and a margin. Rows are numbered from `first`."""
    width = len(boards[0][1][0])
    across, down = bounds(list(shown) or [(0, 0), (3, 1)])
    columns = range(max(across.start - 2, 0), min(across.stop + 2, width))
    rows = range(max(down.start - 1, 0), min(down.stop + 1, ROWS))
    at_edge: dict[Side, bool] = {
        "top": rows.start == 0,
        "bottom": rows.stop == ROWS,
        "left": columns.start == 0,
        "right": columns.stop == width,
    }
    edges, marks = frozenset(side for side, reached in at_edge.items() if reached), frozenset(marked)
    return tuple(
        Panel(caption, frozenset(live_cells(board)), columns, rows, marks, first, edges, _strays(board))
        for caption, board in boards
    )


def _strays(board: Rows) -> dict[Cell, str]:
    return {(x, y): mark for y, row in enumerate(board) for x, mark in enumerate(row) if mark not in "*."}
