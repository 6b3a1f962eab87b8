"""Rows of cells, a byte each, and their look in video memory."""

from collections.abc import Sequence
from typing import NamedTuple

from retrolife.dos import cp866
from retrolife.dos.colours import BLUE, CYAN, GREEN, LIGHT_GREEN, LIGHT_RED, RED, WHITE, attribute
from retrolife.dos.video import FULL_BLOCK, SQUARE_LETTER, VideoMemory, brighter_in_front, half_blocks
from retrolife.life.board import Board
from retrolife.life.pattern import Placed
from retrolife.ui import theme

# Bit 0 is set if the cell is alive now, and bit 1 if it was before.
EMPTY, BORN, DIED, ALIVE, ABSENT = range(5)
_PARTED_CELL = 4
_FROM_DIGITS = bytes.maketrans(b"01", b"\0\1")

# Where two cells share a character one is its background, which cannot be a bright colour.
_BLOCK_COLOURS = {BORN: GREEN, DIED: RED, ALIVE: WHITE}
_MARKS = {
    EMPTY: (".", theme.PAGE),
    BORN: ("*", attribute(LIGHT_GREEN, BLUE)),
    DIED: ("x", attribute(LIGHT_RED, BLUE)),
    ALIVE: ("*", theme.PAGE),
    ABSENT: (" ", theme.PAGE),
}
_MARK_CHARACTERS = cp866.encode("".join(mark for mark, _ in _MARKS.values())).ljust(256)
_MARK_COLOURS = bytes(colours for _, colours in _MARKS.values()).ljust(256)


class Strip(NamedTuple):
    """A piece of one row of video memory."""

    characters: bytes
    attributes: bytes

    @staticmethod
    def of(text: str, colours: int) -> "Strip":
        return Strip(cp866.encode(text), bytes([colours]) * len(text))

    def cut(self, left: int, width: int) -> "Strip":
        return Strip(self.characters[left : left + width], self.attributes[left : left + width])

    def put(self, video: VideoMemory, column: int, row: int) -> None:
        start = (row - 1) * video.mode.columns + column - 1
        video.characters[start : start + len(self.characters)] = self.characters
        video.attributes[start : start + len(self.attributes)] = self.attributes


def _pair_look(upper: int, lower: int) -> tuple[int, int]:
    """A colon has a dot for each of two empty cells, so that they can still be counted."""
    above, below = _BLOCK_COLOURS.get(upper, BLUE), _BLOCK_COLOURS.get(lower, BLUE)
    if above == below == BLUE:
        return cp866.encode(" ·:")[(upper, lower).count(EMPTY)], attribute(CYAN, BLUE)
    return (FULL_BLOCK, attribute(above, BLUE)) if above == below else brighter_in_front(above, below)


def marks(rows: Sequence[bytes]) -> list[Strip]:
    """As the file has them: a character a cell."""
    return [Strip(row.translate(_MARK_CHARACTERS), row.translate(_MARK_COLOURS)) for row in rows]


def blocks(rows: Sequence[bytes]) -> list[Strip]:
    """Two rows to a line, which makes the cells square."""
    return [Strip(*line) for line in half_blocks(rows, _pair_look, ABSENT)]


def half_lines_in(columns: int, *, square_letters: bool) -> int:
    """How many half lines are as high as so many columns are wide."""
    across, down = SQUARE_LETTER
    return round(2 * columns * across / down) if square_letters else columns


def enlarged(rows: Sequence[bytes], size: int, *, square_letters: bool = False) -> list[Strip]:
    """Each cell is a square, `size` columns wide. Large ones are parted, to be counted."""
    width = size - (size >= _PARTED_CELL)
    tall, height = (half_lines_in(columns, square_letters=square_letters) for columns in (size, width))
    squares = [
        [[cell if x < width and y < height else ABSENT for x in range(size)] for y in range(tall)]
        for cell in range(ABSENT)
    ]
    squares[EMPTY] = [[ABSENT] * size for _ in range(tall)]
    squares[EMPTY][(height - 1) // 2][(width - 1) // 2] = EMPTY
    slices = [[bytes(square[y]) for square in squares] for y in range(tall)]
    return blocks([b"".join(map(pieces.__getitem__, row)) for row in rows for pieces in slices])


def _live_bytes(board: Board, placed: Placed, wrap: bool) -> int:
    """The board as one number, with a byte for each cell."""
    columns, rows = board
    lines = [0] * rows
    left = placed.left % columns if wrap else placed.left
    spare = columns - placed.pattern.width - left
    for y, row in enumerate(placed.pattern.rows, placed.top):
        if wrap or 0 <= y < rows:
            bits = row << spare if spare >= 0 else row >> -spare
            if wrap and -columns < spare < 0:
                bits |= row << columns + spare
            lines[y % rows] = bits & (1 << columns) - 1
    digits = "".join([f"{line:0{columns}b}" for line in lines])
    return int.from_bytes(digits.encode().translate(_FROM_DIGITS))


def cell_rows(board: Board, now: Placed, before: Placed | None = None, *, wrap: bool = False) -> list[bytes]:
    """Given the generation before, births and deaths are told apart. With `wrap`, opposite edges meet."""
    alive = _live_bytes(board, now, wrap)
    earlier = alive if before is None else _live_bytes(board, before, wrap)
    cells = (alive | earlier << 1).to_bytes(board.columns * board.rows)
    return [cells[start : start + board.columns] for start in range(0, len(cells), board.columns)]
