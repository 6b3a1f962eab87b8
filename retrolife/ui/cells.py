"""Rows of cells, a byte each, and their look in video memory."""

from collections.abc import Sequence
from typing import NamedTuple

from retrolife.dos import cp866
from retrolife.dos.colours import BLUE, CYAN, GREEN, LIGHT_GREEN, LIGHT_RED, RED, WHITE, attribute
from retrolife.dos.video import VideoMemory
from retrolife.life.board import Board
from retrolife.life.pattern import Placed
from retrolife.ui import theme

# Bit 0 is set if the cell is alive now, and bit 1 if it was before.
EMPTY, BORN, DIED, ALIVE, ABSENT = range(5)
_STATES = 5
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


def _half_blocks(upper: int, lower: int) -> tuple[str, int]:
    """A colon has a dot for each of two empty cells, so that they can still be counted."""
    above, below = _BLOCK_COLOURS.get(upper, BLUE), _BLOCK_COLOURS.get(lower, BLUE)
    if above == below == BLUE:
        return " ·:"[(upper, lower).count(EMPTY)], attribute(CYAN, BLUE)
    if above == below:
        return "█", attribute(above, BLUE)
    return ("▀", attribute(above, below)) if above > below else ("▄", attribute(below, above))


def _tables(looks: Sequence[tuple[str, int]]) -> tuple[bytes, bytes]:
    characters, attributes = zip(*looks, strict=True)
    return cp866.encode("".join(characters)).ljust(256), bytes(attributes).ljust(256)


_AS_MARKS = _tables([_MARKS[state] for state in range(_STATES)])
_AS_BLOCKS = _tables([_half_blocks(*divmod(pair, _STATES)) for pair in range(_STATES**2)])


def marks(rows: Sequence[bytes]) -> list[Strip]:
    """As the file has them: a character a cell."""
    return [Strip(*map(row.translate, _AS_MARKS)) for row in rows]


def blocks(rows: Sequence[bytes]) -> list[Strip]:
    """Two rows to a line, which makes the cells square."""
    strips = []
    for upper, lower in zip(rows[::2], [*rows[1::2], b""], strict=False):
        width = max(len(upper), len(lower))
        above, below = (int.from_bytes(row.ljust(width, bytes([ABSENT]))) for row in (upper, lower))
        pairs = (above * _STATES + below).to_bytes(width)
        strips.append(Strip(*map(pairs.translate, _AS_BLOCKS)))
    return strips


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
