"""The boards on which the steps are tried, the simplest first. They are the same at every check."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from random import Random

from retrolife.assignment import boards
from retrolife.assignment.boards import COLUMNS, EMPTY, EVERY_CELL, FULL, ROWS, board_of, drawn
from retrolife.assignment.verdict import Rows

_SQUARE = tuple(product(range(3), repeat=2))
_SEED = 3  # with it, every arrangement occurs along each side too


@cache
def neighbourhoods() -> tuple[Rows, ...]:
    """Every arrangement of a cell and its neighbours: within the board, on each side and in each corner."""
    random, made = Random(_SEED), []
    squares = list(product(range(2, ROWS - 4, 3), range(2, COLUMNS - 4, 3)))
    corners = list(product((0, ROWS - 2), (0, COLUMNS - 2)))
    for number in range(16):
        alive = {cell: random.random() < 0.5 for cell in EVERY_CELL}
        for pattern, (top, left) in enumerate(squares, number * len(squares)):
            alive |= {(top + i, left + j): bool(pattern >> bit & 1) for bit, (i, j) in enumerate(_SQUARE)}
        for turn, (top, left) in enumerate(corners):
            pattern = number + 5 * turn
            alive |= {(top + bit // 2, left + bit % 2): bool(pattern >> bit & 1) for bit in range(4)}
        made.append(board_of(cell for cell in EVERY_CELL if alive[cell]))
    return (drawn(".*./..*/***", 4, 5), EMPTY, FULL, *made)


def moves() -> Iterator[Rows]:
    """Small figures too, since a program may look only near the live cells."""
    yield from (drawn("***", 5, 6), drawn("*/*/*", 5, 6), *neighbourhoods())
    yield from (
        drawn("***"),
        drawn("*/*/*"),
        drawn("***", ROWS - 1, COLUMNS - 3),
        drawn("*/*/*", ROWS - 3, COLUMNS - 1),
    )


def lines() -> Iterator[Rows]:
    """Each cell is somewhere the only one in its row and its column, among lines that are empty."""
    yield from (EMPTY, drawn("*", 2, 3), FULL, drawn("**/**", 3, 7), drawn("*.*/.../*.*", 8, 30))
    for shift, parity in product(range(COLUMNS), range(2)):
        yield board_of((i, (i + shift) % COLUMNS) for i in range(parity, ROWS, 2))


def _box(height: int, width: int, top: int, left: int, random: Random) -> Rows:
    """One cell on each side, and a few within, so that some rows and columns of it are empty."""
    rows, columns = range(top, top + height), range(left, left + width)
    sides = [(i, random.choice(columns)) for i in (rows[0], rows[-1])]
    sides += [(random.choice(rows), j) for j in (columns[0], columns[-1])]
    return board_of(sides + [(random.choice(rows), random.choice(columns)) for _ in range(width // 2)])


def colonies() -> Iterator[Rows]:
    """Every height and width, each side of both limits, in the corners and away from them."""
    random = Random(_SEED)
    yield from (drawn("*", 2, 3), drawn(".*./..*/***", 1, 2), EMPTY)
    heights, widths = (1, 2, ROWS - 2, ROWS - 1, ROWS), (1, 2, COLUMNS - 2, COLUMNS - 1, COLUMNS)
    for height, width in product(heights, widths):
        for top, left in sorted(set(product((0, ROWS - height), (0, COLUMNS - width)))):
            yield _box(height, width, top, left, random)
    for width in range(1, COLUMNS + 1):
        height = width * 8 % ROWS + 1
        yield _box(
            height, width, random.randint(0, ROWS - height), random.randint(0, COLUMNS - width), random
        )
    yield from (FULL, drawn("*", 1, 1), drawn("*", ROWS - 2, COLUMNS - 2), EMPTY)


def figure(picture: str) -> boards.Centred:
    return boards.centred(drawn(picture))
