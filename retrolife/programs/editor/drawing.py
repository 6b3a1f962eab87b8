"""The editor's state: the counters, the cursor, and what can be undone."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from retrolife.dos.video import Position
from retrolife.language import Text
from retrolife.life.board import NARROW, Board, interior
from retrolife.life.pattern import Cell, Pattern, Placed

UNDO_DEPTH = 1000

_WAY_BACK = Text("U brings your drawing back", "U вернёт ваш прежний рисунок")


class Sheet(NamedTuple):
    board: Board = NARROW
    cells: frozenset[Cell] = frozenset()


@dataclass
class Drawing:
    sheet: Sheet = field(default_factory=Sheet)
    cursor: Position = field(default=Position(2, 2))
    notice: Text | None = None  # takes the status line until the next key
    piece: frozenset[Cell] = frozenset()  # a shape just stamped, which turns and moves by itself
    _under_piece: frozenset[Cell] = frozenset()
    _past: deque[Sheet] = field(default_factory=lambda: deque(maxlen=UNDO_DEPTH))
    _future: list[Sheet] = field(default_factory=list)
    _kept: set[Pattern] = field(default_factory=set)

    @property
    def board(self) -> Board:
        return self.sheet.board

    @property
    def cells(self) -> frozenset[Cell]:
        return self.sheet.cells

    @property
    def cell_at_cursor(self) -> Cell:
        return self.cursor.column - 1, self.cursor.row - 1

    @property
    def placed(self) -> Placed:
        return Placed.from_cells(self.cells)

    @property
    def would_be_lost(self) -> bool:
        """Whether it was never run or saved, and is not a file or a catalogue shape as opened."""
        return bool(self.cells) and self.placed.pattern not in self._kept

    def mark_kept(self) -> None:
        self._kept.add(self.placed.pattern)

    def move_cursor(self, column: int, row: int) -> None:
        columns, rows = self.board
        self.cursor = Position(max(2, min(column, columns - 1)), max(2, min(row, rows - 1)))

    def change(self, cells: frozenset[Cell], board: Board | None = None, *, same_step: bool = False) -> None:
        """Show these cells. With `same_step`, one undo takes this back together with the change before."""
        sheet = Sheet(board or self.board, cells)
        if sheet != self.sheet and not same_step:
            self._past.append(self.sheet)
            self._future.clear()
        self._show(sheet)

    def toggle(self) -> None:
        self.change(self.cells ^ {self.cell_at_cursor})

    def undo(self) -> bool:
        if not self._past:
            return False
        self._future.append(self.sheet)
        self._show(self._past.pop())
        return True

    def redo(self) -> bool:
        if not self._future:
            return False
        self._past.append(self.sheet)
        self._show(self._future.pop())
        return True

    def replace(self, pattern: Pattern, board: Board, corner: Cell | None = None) -> None:
        """Clear the board and put a pattern that fits on it: at `corner`, or centred."""
        self.change(_inside(Placed(pattern, *corner) if corner else board.centred(pattern), board), board)

    def start_over(self, pattern: Pattern, board: Board, corner: Cell | None = None) -> None:
        """As `replace`, with the way back on the status line if there was a drawing."""
        if self.cells:
            self.notice = _WAY_BACK
        self.replace(pattern, board, corner)

    def begin_with(self, pattern: Pattern, board: Board, corner: Cell | None = None) -> None:
        """Put the start on the board. It cannot be undone, and leaving it loses nothing."""
        self.replace(pattern, board, corner)
        self._past.clear()
        self.mark_kept()

    def stamp(self, pattern: Pattern, board: Board) -> None:
        """Add a pattern that fits, with its corner at the cursor or as near as the edge allows."""
        self._lay(_inside(Placed(pattern, *self.cell_at_cursor), board), self.cells, board)

    def reshape(self, how: Callable[[Pattern], Pattern]) -> bool:
        """Turn or flip the piece, or else everything, about its middle. False if it would not fit."""
        old = Placed.from_cells(self.piece or self.cells)
        new = how(old.pattern)
        if not interior(self.board).holds(new):
            return False
        # Rounding towards zero lets a second quarter turn take back the first one's half cell.
        right, down = int((old.pattern.width - new.width) / 2), int((old.pattern.height - new.height) / 2)
        self._put_back(_inside(Placed(new, old.left + right, old.top + down), self.board))
        return True

    def shift(self, right: int, down: int) -> bool:
        """Move the piece, or else everything. False if a counter would reach the edge."""
        old = Placed.from_cells(self.piece or self.cells)
        new = Placed(old.pattern, old.left + right, old.top + down)
        if new.cells() != _inside(new, self.board):
            return False
        self._put_back(new.cells())
        return True

    def _put_back(self, moved: frozenset[Cell]) -> None:
        if self.piece:
            self._lay(moved, self._under_piece, self.board)
        else:
            self.change(moved)

    def _lay(self, piece: frozenset[Cell], under: frozenset[Cell], board: Board) -> None:
        self.change(under | piece, board)
        self.piece, self._under_piece = piece, under

    def _show(self, sheet: Sheet) -> None:
        self.sheet, self.piece = sheet, frozenset()
        self.move_cursor(*self.cursor)


def _inside(placed: Placed, board: Board) -> frozenset[Cell]:
    return board.kept_on(placed, margin=1).cells()
