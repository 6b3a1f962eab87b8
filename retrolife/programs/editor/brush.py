"""Drawing with the mouse."""

from retrolife.dos.events import Mouse, way_between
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
            stroke = frozenset(way_between(start, drawing.cell_at_cursor))  # a fast drag skips cells
            drawing.change(drawing.cells | stroke if self._sets else drawing.cells - stroke, same_step=True)
        else:
            self.lift()
