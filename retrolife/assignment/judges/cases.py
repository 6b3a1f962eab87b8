"""The boards on which the steps are tried, the simplest first. They are the same at every check."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from random import Random

from retrolife.assignment import boards
from retrolife.assignment.boards import COLUMNS, EMPTY, EVERY_CELL, FULL, ROWS, board_of, drawn
from retrolife.dialects.signature import Rows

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
            alive |= {(left + bit % 3, top + bit // 3): bool(pattern >> bit & 1) for bit in range(9)}
        for turn, (top, left) in enumerate(corners):
            pattern = number + 5 * turn
            alive |= {(left + bit % 2, top + bit // 2): bool(pattern >> bit & 1) for bit in range(4)}
        made.append(board_of(cell for cell in EVERY_CELL if alive[cell]))
    return (drawn(".*./..*/***", 5, 4), EMPTY, FULL, *made)


def moves() -> Iterator[Rows]:
    """Small figures too, since a program may look only near the live cells."""
    yield from (drawn("***", 6, 5), drawn("*/*/*", 6, 5), *neighbourhoods())
    yield from (
        drawn("***"),
        drawn("*/*/*"),
        drawn("***", COLUMNS - 3, ROWS - 1),
        drawn("*/*/*", COLUMNS - 1, ROWS - 3),
    )


def lines() -> Iterator[Rows]:
    """Each cell is somewhere the only one in its row and its column, among lines that are empty."""
    yield from (EMPTY, drawn("*", 3, 2), FULL, drawn("**/**", 7, 3), drawn("*.*/.../*.*", 30, 8))
    for shift, parity in product(range(COLUMNS), range(2)):
        yield board_of(((y + shift) % COLUMNS, y) for y in range(parity, ROWS, 2))


def _box(height: int, width: int, top: int, left: int, random: Random) -> Rows:
    """One cell on each side, and a few within, so that some rows and columns of it are empty."""
    rows, columns = range(top, top + height), range(left, left + width)
    cells = [(random.choice(columns), y) for y in (rows[0], rows[-1])]
    cells += [(x, random.choice(rows)) for x in (columns[0], columns[-1])]
    for _ in range(width // 2):
        y = random.choice(rows)
        cells.append((random.choice(columns), y))
    return board_of(cells)


def colonies() -> Iterator[Rows]:
    """Every height and width, each side of both limits, in the corners and away from them."""
    random = Random(_SEED)
    yield from (drawn("*", 3, 2), drawn(".*./..*/***", 2, 1), EMPTY)
    heights, widths = (1, 2, ROWS - 2, ROWS - 1, ROWS), (1, 2, COLUMNS - 2, COLUMNS - 1, COLUMNS)
    for height, width in product(heights, widths):
        for top, left in sorted(set(product((0, ROWS - height), (0, COLUMNS - width)))):
            yield _box(height, width, top, left, random)
    for width in range(1, COLUMNS + 1):
        height = width * 8 % ROWS + 1
        top, left = random.randint(0, ROWS - height), random.randint(0, COLUMNS - width)
        yield _box(height, width, top, left, random)
    yield from (FULL, drawn("*", 1, 1), drawn("*", COLUMNS - 2, ROWS - 2), EMPTY)


def figure(picture: str) -> boards.Centred:
    return boards.centred(drawn(picture))
