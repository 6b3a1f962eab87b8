"""Drawing with the mouse."""

from retrolife.dos.events import Mouse
from retrolife.life.pattern import Cell
from retrolife.programs.editor.drawing import Drawing


class Brush:
    """A click toggles a cell, and dragging on does the same to every cell on the way, as one undo step."""

    def __init__(self) -> None:
        self._sets: bool | None = None  # None between strokes

    def lift(self) -> None:
        self._sets = None

    def take(self, drawing: Drawing, mouse: Mouse) -> None:
        columns, rows = drawing.board
        if mouse.action == "press" and 1 < mouse.column < columns and 1 < mouse.row < rows:
            drawing.move_cursor(mouse.column, mouse.row)
            drawing.toggle()
            self._sets = drawing.cell_at_cursor in drawing.cells
        elif mouse.action == "drag" and self._sets is not None:
            start = drawing.cell_at_cursor
            drawing.move_cursor(mouse.column, mouse.row)
            stroke = _line(start, drawing.cell_at_cursor)
            drawing.change(drawing.cells | stroke if self._sets else drawing.cells - stroke, same_step=True)
        else:
            self.lift()


def _line(start: Cell, end: Cell) -> frozenset[Cell]:
    """A terminal reports only some of the cells that a fast drag crosses."""
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    steps = max(abs(across), abs(down), 1)
    return frozenset((x + round(across * n / steps), y + round(down * n / steps)) for n in range(steps + 1))
