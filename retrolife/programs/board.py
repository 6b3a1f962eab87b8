"""The classroom board on the screen: rows 1 to 21, black on light grey."""

from functools import lru_cache

from retrolife.dos.machine import Machine
from retrolife.dos.video import MODE_40X25, MODE_80X25
from retrolife.life.board import NARROW, Board
from retrolife.life.pattern import Cell
from retrolife.ui import theme

FIRST_SERVICE_ROW = NARROW.rows + 1
EDGE_ROWS = (NARROW.rows, 1)  # no counter lies on them, so a short window drops them
_COUNTER = ord("*")


@lru_cache(maxsize=1)
def _characters(board: Board, cells: frozenset[Cell]) -> bytes:
    characters = bytearray(b"." * (board.columns * board.rows))
    for x, y in cells:
        characters[y * board.columns + x] = _COUNTER
    return bytes(characters)


def draw_board(pc: Machine, board: Board, cells: frozenset[Cell]) -> None:
    """Enter the board's text mode and draw it."""
    pc.crt.text_mode(MODE_40X25 if board == NARROW else MODE_80X25)
    pc.crt.video.put_rows(1, _characters(board, cells), theme.BOARD)
