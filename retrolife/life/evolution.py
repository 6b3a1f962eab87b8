"""The article's main loop: centre, compare with every earlier generation, check the limits, step."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Literal

from retrolife.life.board import Board
from retrolife.life.pattern import Pattern, Placed, unpacked
from retrolife.life.rules import step

End = Literal["extinct", "height", "width", "stationary", "periodic", "unfinished"]

DEFAULT_MAX_GENERATIONS = 10_000
WATCH_EVERY = 128

# Given the generation's number and the board rows so far; False stops the run as unfinished.
Watch = Callable[[int, int], bool]


@dataclass(frozen=True, slots=True)
class Ending:
    """How a run ended. The field names are the keys of `run --json`."""

    end: End
    generation: int
    population: int
    first: int | None = None
    period: int | None = None
    shift: tuple[int, int] | None = None  # right and down in one period

    @staticmethod
    def repeat(generation: int, population: int, first: int, shift: tuple[int, int]) -> "Ending":
        period = generation - first
        return Ending(
            "stationary" if period == 1 else "periodic", generation, population, first, period, shift
        )


@dataclass(frozen=True, slots=True)
class Run:
    """Every generation that goes into the LIFE file, and the ending.

    `packed` holds each as the file shows it: the rows of its box at the board's width, top-left cell in the
    highest bit, and one spare bit after each row. `corners` holds where its box would lie without centring,
    measured from generation 0's.
    """

    board: Board
    packed: list[int]
    corners: list[tuple[int, int]]
    ending: Ending

    def __len__(self) -> int:
        return len(self.packed)

    def pattern(self, number: int) -> Pattern:
        cells, stride = self.packed[number], self.board.columns + 1
        return Pattern.from_rows(unpacked(cells, stride, -(-cells.bit_length() // stride)))

    def placed(self, number: int) -> Placed:
        """A generation at its true position. Past the end a cycle goes on, and anything else is empty."""
        ending = self.ending
        if number < len(self):
            return Placed(self.pattern(number), *self.corners[number])
        if ending.first is None or ending.period is None or ending.shift is None:
            return Placed()
        laps, phase = divmod(number - ending.first, ending.period)
        left, top = self.corners[ending.first + phase]
        right, down = ending.shift
        return Placed(self.pattern(ending.first + phase), left + laps * right, top + laps * down)

    @property
    def last(self) -> Pattern:
        """What is left at the end."""
        return self.placed(self.ending.generation).pattern


def limit_reached(width: int, height: int, board: Board) -> End | None:
    """The limit at which a box of this size ends the run. Width comes first, as in the article."""
    if width >= board.columns - 1:
        return "width"
    return "height" if height >= board.rows - 1 else None


@cache
def _column_masks(board: Board) -> list[int]:
    stride = board.columns + 1
    last_column = sum(2 << stride * row for row in range(board.rows + 1))
    return [last_column << (board.columns - 1 - x) for x in range(board.columns)]


def evolve(
    start: Pattern, board: Board, max_generations: int = DEFAULT_MAX_GENERATIONS, watch: Watch | None = None
) -> Run:
    """Run a pattern that the board holds. Centring keeps a dead margin, so the edge never touches a cell."""
    columns, stride = board.columns, board.columns + 1
    in_column, bottom_row = _column_masks(board), (1 << stride) - 1
    widest, tallest = columns - 2, board.rows - 2
    cells = 0
    for row in start.rows:
        cells = cells << stride | row << (stride - start.width)
    # The box's columns on the board, the true x of the board's column 0, the true y below the bottom row.
    left, right, origin, floor = 0, start.width - 1, 0, start.height
    packed: list[int] = []
    corners: list[tuple[int, int]] = []
    seen: dict[int, int] = {}
    number = rows_so_far = 0
    while cells:
        while not cells & in_column[left]:
            left += 1
        while not cells & in_column[right]:
            right -= 1
        while not cells & bottom_row:
            cells >>= stride
            floor -= 1
        width, height = right - left + 1, -(-cells.bit_length() // stride)
        if move := (columns - width) // 2 - left:
            cells = cells >> move if move > 0 else cells << -move
            left += move
            origin -= move
        packed.append(cells)
        corners.append((origin + left, floor - height))
        first = seen.setdefault(cells, number)
        if first != number:
            (x, y), (first_x, first_y) = corners[number], corners[first]
            ending = Ending.repeat(number, cells.bit_count(), first, (x - first_x, y - first_y))
            return Run(board, packed, corners, ending)
        rows_so_far += height
        if (
            width > widest
            or height > tallest
            or number >= max_generations
            or (watch and not number % WATCH_EVERY and not watch(number, rows_so_far))
        ):
            end = limit_reached(width, height, board) or "unfinished"
            return Run(board, packed, corners, Ending(end, number, cells.bit_count()))
        cells = step(cells << stride, stride)
        right = left + width
        left -= 1
        floor += 1
        number += 1
    return Run(board, packed, corners, Ending("extinct", number, 0))
