"""The 40x21 board as a pupil's program sees it, the right answers on it, and pictures of it."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from retrolife.assignment.verdict import Picture, Rows, Side
from retrolife.language import Text
from retrolife.life.board import NARROW
from retrolife.life.evolution import evolve, limit_reached
from retrolife.life.pattern import Pattern, Placed

Cell = tuple[int, int]  # row and column, from 0

COLUMNS, ROWS = NARROW
EVERY_CELL = tuple((i, j) for i in range(ROWS) for j in range(COLUMNS))
AROUND = tuple((down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right)
EMPTY: Rows = ("." * COLUMNS,) * ROWS
FULL: Rows = ("*" * COLUMNS,) * ROWS
EXTINCT, TOO_TALL, TOO_WIDE, REPEATED = 1, 2, 3, 4

GIVEN = Text("Given", "Дано")
EXPECTED = Text("Expected", "Должно быть")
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
    rows = [["."] * COLUMNS for _ in range(ROWS)]
    for i, j in cells:
        if 0 <= i < ROWS and 0 <= j < COLUMNS:
            rows[i][j] = "*"
    return tuple(map("".join, rows))


def drawn(picture: str, top: int = 0, left: int = 0) -> Rows:
    """A board with a figure such as `.*./***` on it."""
    return board_of((top + i, left + j) for i, j in live_cells(tuple(picture.split("/"))))


def live_cells(rows: Rows) -> list[Cell]:
    return [(i, j) for i, row in enumerate(rows) if "*" in row for j, cell in enumerate(row) if cell == "*"]


def differences(one: Rows, other: Rows) -> list[Cell]:
    return [] if one == other else [(i, j) for i, j in EVERY_CELL if one[i][j] != other[i][j]]


def neighbour_counts(rows: Rows, around: Collection[Cell] = AROUND) -> list[int]:
    """For every cell, row by row."""
    stride = COLUMNS + 2
    framed = "." * (stride + 1) + "..".join(rows) + "." * (stride + 1)
    cells = [cell == "*" for cell in framed]
    shifted = (cells[(down + 1) * stride + right + 1 :] for down, right in around)
    sums = list(map(sum, zip(*shifted, strict=False)))
    return [count for i in range(ROWS) for count in sums[i * stride : i * stride + COLUMNS]]


def _placed(rows: Rows) -> Placed:
    return Placed.from_rows([int(row.translate(_BITS), 2) for row in rows], COLUMNS)


def _rows_of(placed: Placed) -> Rows:
    rows = list(EMPTY)
    for i, row in enumerate(placed.pattern.picture(), placed.top):
        if 0 <= i < ROWS:  # a figure that has just grown may stand one cell off the board
            rows[i] = ("." * (placed.left + 1) + row + EMPTY[0])[1 : COLUMNS + 1]
    return tuple(rows)


def next_generation(rows: Rows) -> Rows:
    return _rows_of(_placed(rows).stepped()) if rows != EMPTY else EMPTY


def centred_pattern(pattern: Pattern) -> Centred:
    if not pattern:
        return Centred(EMPTY, 0, 0, EXTINCT)
    placed, limit = NARROW.centred(pattern), limit_reached(pattern.width, pattern.height, NARROW)
    return Centred(_rows_of(placed), placed.top, pattern.height, _SIGN_END[limit])


def centred(rows: Rows) -> Centred:
    return centred_pattern(_placed(rows).pattern)


def whole_run(rows: Rows) -> tuple[list[Rows], int]:
    """Each generation as LIFE holds it, and the sign of the end."""
    if rows == EMPTY:
        return [], EXTINCT
    run = evolve(_placed(rows).pattern, NARROW)
    generations = [centred_pattern(run.pattern(number)).box_rows for number in range(len(run))]
    return generations, _SIGN_END.get(run.ending.end, REPEATED)


def pictures(
    boards: Iterable[tuple[Text, Rows]], first: int, shown: Iterable[Cell], marked: Iterable[Cell] = ()
) -> tuple[Picture, ...]:
    """The same part of each board: the `shown` cells and a margin. Rows are numbered from `first`."""
    row_numbers, column_numbers = zip(*(list(shown) or [(0, 0), (1, 3)]), strict=True)
    top, bottom = max(min(row_numbers) - 1, 0), min(max(row_numbers) + 2, ROWS)
    left, right = max(min(column_numbers) - 2, 0), min(max(column_numbers) + 3, COLUMNS)
    at_edge: dict[Side, bool] = {
        "top": top == 0,
        "bottom": bottom == ROWS,
        "left": left == 0,
        "right": right == COLUMNS,
    }
    edges = frozenset(side for side, reached in at_edge.items() if reached)
    marks = frozenset((i - top, j - left) for i, j in marked if top <= i < bottom and left <= j < right)
    return tuple(
        Picture(
            caption,
            tuple(row[left:right] for row in rows[top:bottom]),
            top + first,
            left + first,
            marks,
            edges,
        )
        for caption, rows in boards
    )


def lines_picture(caption: Text, lines: Iterable[str], marked: Iterable[Cell] = ()) -> Picture:
    listed = list(lines) or [""]
    width = max(1, *map(len, listed))
    return Picture(caption, tuple(line.ljust(width) for line in listed), marked=frozenset(marked))
