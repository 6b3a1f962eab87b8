"""Which part of a frame a window shows, and where."""

from typing import NamedTuple

from retrolife.dos import cp866
from retrolife.dos.video import MODE_40X25, Frame, Position, Size, interleaved

_PAN_MARGIN = 2


class Viewport(NamedTuple):
    left: int  # window columns and rows left blank before the picture
    top: int
    cell_width: int  # window columns to a cell
    columns: range  # the frame's columns and rows in view, counted from 1
    rows: tuple[int, ...]

    def in_window(self, position: Position) -> Position | None:
        if position.column not in self.columns or position.row not in self.rows:
            return None
        across = (position.column - self.columns.start) * self.cell_width
        return Position(self.left + across + 1, self.top + self.rows.index(position.row) + 1)

    def in_frame(self, position: Position) -> Position | None:
        across, down = (position.column - 1 - self.left) // self.cell_width, position.row - 1 - self.top
        if 0 <= across < len(self.columns) and 0 <= down < len(self.rows):
            return Position(self.columns[across], self.rows[down])
        return None

    def row_bytes(self, frame: Frame, row: int) -> tuple[bytes, bytes]:
        """The characters and attributes of the part of a row in view, a byte for each window column."""
        start = (row - 1) * frame.mode.columns + self.columns.start - 1
        characters = frame.characters[start : start + len(self.columns)]
        attributes = frame.attributes[start : start + len(self.columns)]
        if self.cell_width == 1:
            return characters, attributes
        right_halves = characters.translate(cp866.RIGHT_HALF)
        return interleaved(characters, right_halves), interleaved(attributes, attributes)


def viewport(frame: Frame, window: Size, before: Viewport | None = None) -> Viewport:
    """Centre the frame. In a short window drop its spare rows, then pan as little from `before` as can be."""
    columns, rows = frame.mode
    cell_width = 2 if columns == MODE_40X25.columns and window.columns >= 2 * columns else 1
    spared = frame.spare_rows[: max(0, rows - window.rows)]
    kept = [row for row in range(1, rows + 1) if row not in spared]
    width, height = min(columns, window.columns // cell_width), min(len(kept), window.rows)
    old_column, old_row = (before.columns.start, before.rows[0]) if before and before.rows else (1, 1)
    first_column = 1 + panned(old_column - 1, frame.focus.column - 1, width, columns)
    first_row = panned(
        sum(row < old_row for row in kept), sum(row < frame.focus.row for row in kept), height, len(kept)
    )
    return Viewport(
        (window.columns - width * cell_width) // 2,
        (window.rows - height) // 2,
        cell_width,
        range(first_column, first_column + width),
        tuple(kept[first_row : first_row + height]),
    )


def panned(start: int, focus: int, shown: int, length: int) -> int:
    margin = min(_PAN_MARGIN, (shown - 1) // 2)
    start = min(max(start, focus + margin - shown + 1), focus - margin)
    return max(0, min(start, length - shown))
