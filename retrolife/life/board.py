"""The board of a run, and the article's centring."""

from typing import NamedTuple

from retrolife.life.pattern import Pattern, Placed

SMALLEST_SIDE = 5
LARGEST_SIDE = 256


class Board(NamedTuple):
    columns: int
    rows: int

    def __str__(self) -> str:
        return f"{self.columns}x{self.rows}"

    def holds(self, pattern: Pattern) -> bool:
        return pattern.width <= self.columns and pattern.height <= self.rows

    def centred(self, pattern: Pattern) -> Placed:
        return Placed(pattern, (self.columns - pattern.width) // 2, (self.rows - pattern.height) // 2)

    def kept_on(self, placed: Placed, margin: int = 0) -> Placed:
        """The pattern moved as little as will keep it on the board, `margin` cells from every edge."""
        pattern = placed.pattern
        left = min(placed.left, self.columns - margin - pattern.width)
        top = min(placed.top, self.rows - margin - pattern.height)
        return Placed(pattern, max(left, margin), max(top, margin))


def interior(board: Board) -> Board:
    """The part of the board where counters may lie: all but the edge."""
    return Board(board.columns - 2, board.rows - 2)


# 25 screen rows, less three service lines and one header.
NARROW = Board(40, 21)
WIDE = Board(80, 21)
