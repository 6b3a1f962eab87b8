"""The boards on which the steps are tried, the simplest first. They are the same at every check."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import product
from random import Random

from retrolife.assignment import boards
from retrolife.assignment.boards import ROWS, board_of, empty, every_cell, full
from retrolife.dialects.signature import Rows
from retrolife.life.board import NARROW, WIDE, Board
from retrolife.life.pattern import Cell

_SEEDS = {NARROW: 3, WIDE: 0}  # with these, every arrangement occurs along each side too


@cache
def neighbourhoods(size: Board) -> tuple[Rows, ...]:
    """Every arrangement of a cell and its neighbours: within the board, on each side and in each corner."""
    random, made = Random(_SEEDS[size]), []
    squares = list(product(range(2, ROWS - 4, 3), range(2, size.columns - 4, 3)))
    corners = list(product((0, ROWS - 2), (0, size.columns - 2)))
    for number in range(16):
        alive = {cell: random.random() < 0.5 for cell in every_cell(size)}
        for pattern, (top, left) in enumerate(squares, number * len(squares)):
            alive |= {(left + bit % 3, top + bit // 3): bool(pattern >> bit & 1) for bit in range(9)}
        for turn, (top, left) in enumerate(corners):
            pattern = number + 5 * turn
            alive |= {(left + bit % 2, top + bit // 2): bool(pattern >> bit & 1) for bit in range(4)}
        made.append(board_of(filter(alive.get, alive), size))
    return (boards.drawn(".*./..*/***", 5, 4, size), empty(size), full(size), *made)


def moves(size: Board) -> Iterator[Rows]:
    """Small figures too, since a program may look only near the live cells."""
    drawn = partial(boards.drawn, size=size)
    yield from (drawn("***", 6, 5), drawn("*/*/*", 6, 5), *neighbourhoods(size))
    yield from (
        drawn("***"),
        drawn("*/*/*"),
        drawn("***", size.columns - 3, ROWS - 1),
        drawn("*/*/*", size.columns - 1, ROWS - 3),
    )


def lines(size: Board) -> Iterator[Rows]:
    """Each cell is somewhere the only one in its row and its column, among lines that are empty."""
    drawn = partial(boards.drawn, size=size)
    yield from (empty(size), drawn("*", 3, 2), full(size), drawn("**/**", 7, 3), drawn("*.*/.../*.*", 30, 8))
    for shift, parity in product(range(size.columns), range(2)):
        yield board_of((((y + shift) % size.columns, y) for y in range(parity, ROWS, 2)), size)


def _box(height: int, width: int, top: int, left: int, random: Random) -> list[Cell]:
    """One cell on each side, and a few within, so that some rows and columns of it are empty."""
    rows, columns = range(top, top + height), range(left, left + width)
    cells = [(random.choice(columns), y) for y in (rows[0], rows[-1])]
    cells += [(x, random.choice(rows)) for x in (columns[0], columns[-1])]
    for _ in range(width // 2):
        y = random.choice(rows)
        cells.append((random.choice(columns), y))
    return cells


def colonies(size: Board) -> Iterator[Rows]:
    """Every height and width, each side of both limits, in the corners and away from them."""
    random, drawn = Random(_SEEDS[size]), partial(boards.drawn, size=size)
    yield from (drawn("*", 3, 2), drawn(".*./..*/***", 2, 1), empty(size))
    heights, widths = (
        (1, 2, ROWS - 2, ROWS - 1, ROWS),
        (1, 2, size.columns - 2, size.columns - 1, size.columns),
    )
    for height, width in product(heights, widths):
        for top, left in sorted(set(product((0, ROWS - height), (0, size.columns - width)))):
            yield board_of(_box(height, width, top, left, random), size)
    for width in range(1, size.columns + 1):
        height = width * 8 % ROWS + 1
        top, left = random.randint(0, ROWS - height), random.randint(0, size.columns - width)
        yield board_of(_box(height, width, top, left, random), size)
    yield from (full(size), drawn("*", 1, 1), drawn("*", size.columns - 2, ROWS - 2), empty(size))


def figure(size: Board, picture: str) -> boards.Centred:
    return boards.centred(boards.drawn(picture, size=size))
