"""The boards of a paused program, side by side, with the cells that its line names lit."""

from collections.abc import Collection, Sequence

from retrolife.child.protocol import Cells
from retrolife.content import prose
from retrolife.dos.machine import Machine
from retrolife.language import printable
from retrolife.life.pattern import Cell
from retrolife.paper.figure import LEFT_OUT, Places
from retrolife.programs.workshop.debugger.view import View
from retrolife.ui import theme
from retrolife.ui.frames import Area
from retrolife.ui.prose import shortened
from retrolife.ui.scroller import Span, put_line

NARROWEST = 24  # columns for a board

_CELL, _NUMBERS, _HEADINGS = 3, 3, 2  # columns for a cell and for a row's number; rows above the cells
_LOOKS = {"*": "■", ".": "·"}
_EDGES = {(0, -1): "───", (0, 1): "───", (-1, 0): "  │", (1, 0): "│  "}
_EDGES |= {(-1, -1): "  ┌", (1, -1): "┐  ", (-1, 1): "  └", (1, 1): "┘  "}


class Board:
    """Its cells are (x, y), in the program's own indices. Its frame takes the places just outside."""

    def __init__(self, cells: Cells, *, wraps: bool = False, wrong: Sequence[Cell] = ()) -> None:
        self.cells, self.wrong = cells, set(wrong)
        self.rows = range(cells.top, cells.top + len(cells.rows))
        self.columns = range(cells.left, cells.left + max(map(len, cells.rows)))
        self.named, self.changed = _pairs(cells.named), set(_pairs(cells.changed))
        self.lit = {(_in_frame(x, self.columns), _in_frame(y, self.rows)) for x, y in self.named}
        self.lit_rows = {_in_frame(y, self.rows) for y in cells.named_rows}
        if wraps:  # Python counts a negative index from the other end
            ends = {(x + len(self.columns) * (x < 0), y + len(self.rows) * (y < 0)) for x, y in self.named}
            self.lit |= set(filter(self.holds, ends))

    def holds(self, cell: Cell) -> bool:
        return cell[0] in self.columns and cell[1] in self.rows

    def live(self) -> list[Cell]:
        rows = enumerate(self.cells.rows, self.rows.start)
        return [
            (x, y) for y, row in rows for x, mark in enumerate(row, self.columns.start) if mark not in ". 0"
        ]

    def to_show(self) -> Collection[Cell]:
        """The cells that the line names, or else one that has changed: a live one, if there is any."""
        if self.lit or self.lit_rows or not self.changed:
            return self.lit
        return [min(self.changed.intersection(self.live()) or self.changed)]

    def caption(self, pc: Machine) -> Span:
        name, outside = printable(self.cells.name), [cell for cell in self.named if not self.holds(cell)]
        rows_outside = [y for y in self.cells.named_rows if y not in self.rows]
        places = [f"[{y}][{x}]" for x, y in outside] + [f"[{y}]" for y in rows_outside]
        if places:
            return f"{name}{places[0]} {pc.say(prose('debugger.off_the_edge'))}", theme.ERROR_BAR
        places = [*dict.fromkeys(f"[{y}][{x}]" for x, y in self.named)] or [f"[{y}]" for y in self.lit_rows]
        return name + (places[0] if len(places) == 1 else ""), theme.HELP_STRONG

    def look(self, x: int | None, y: int | None) -> Span:
        if x is None or y is None:
            return f" {LEFT_OUT} ", theme.HELP_FAINT
        is_lit = (x, y) in self.lit or (y in self.lit_rows and x in self.columns)
        if self.holds((x, y)):
            mark = printable(self.cells.rows[y - self.rows.start][x - self.columns.start :][:1] or " ")
            mark = _LOOKS.get(mark, mark)
            if is_lit:
                return f"[{mark}]" if (x, y) in self.lit else f" {mark} ", theme.BOARD_MARKED
            if (x, y) in self.wrong:
                return f"({mark})", theme.ERROR_BAR
            return f" {mark} ", theme.CHANGED if (x, y) in self.changed else theme.BOARD
        if is_lit:
            return "[?]", theme.ERROR_BAR
        is_frame = (x, y) == (_in_frame(x, self.columns), _in_frame(y, self.rows))
        return _EDGES[_side(x, self.columns), _side(y, self.rows)] if is_frame else "   ", theme.HELP


def _pairs(indices: list[int]) -> list[Cell]:
    return list(zip(indices[1::2], indices[::2], strict=False))


def _in_frame(place: int, span: range) -> int:
    return max(span.start - 1, min(place, span.stop))


def _side(place: int, span: range) -> int:
    return (place >= span.stop) - (place < span.start)


def draw_boards(pc: Machine, area: Area, boards: Sequence[Board], view: View, focus: Sequence[Cell]) -> None:
    """They show the same rows and columns, so that they can be compared. They open at the `focus`."""
    width = (area.width + 1) // len(boards)
    lit = [cell for board in boards for cell in board.to_show()]
    lit += [] if lit or view.rows.places else focus
    live = boards[0].live()
    rows = view.rows.follow(
        _round([board.rows for board in boards]),
        area.height - _HEADINGS,
        {y for _, y in lit}.union(*(board.lit_rows for board in boards)),
        {y for _, y in live},
    )
    columns = view.columns.follow(
        _round([board.columns for board in boards]),
        (width - _NUMBERS) // _CELL,
        {x for x, _ in lit},
        {x for x, _ in live},
    )
    for number, board in enumerate(boards):
        _draw_board(pc, area._replace(left=area.left + number * width, width=width - 1), board, rows, columns)


def _round(spans: list[range]) -> range:
    """With room for the frame. Boards whose indices lie far apart are not made to share."""
    first = spans[0]
    return range(first.start - 1, max(span.stop for span in spans if span.start == first.start) + 1)


def _draw_board(pc: Machine, area: Area, board: Board, rows: Places, columns: Places) -> None:
    caption, colours = board.caption(pc)
    pc.crt.video.put(area.left, area.top, shortened(caption, area.width), colours)
    ruler = "".join(f"{x:2} "[-_CELL:] if x in board.columns else "   " for x in columns)
    put_line(pc, area.left + _NUMBERS - 1, area.top + 1, [(ruler, theme.HELP_FAINT)])
    for row, y in enumerate(rows, area.top + _HEADINGS):
        number = f"{y if y in board.rows else '':2}"[-2:], theme.HELP_FAINT
        put_line(pc, area.left, row, [number, *(board.look(x, y) for x in columns)])
