"""The game by hand on the screen: as much of the board as the window holds, and words beneath it."""

from dataclasses import dataclass

from retrolife.dos.events import Event
from retrolife.dos.machine import Machine
from retrolife.dos.video import Size
from retrolife.dos.viewport import panned
from retrolife.language import Text
from retrolife.life.pattern import Cell, Pattern
from retrolife.programs.by_hand.table import STEPS, Piece, Table
from retrolife.ui import theme
from retrolife.ui.bars import key_bar, status_bar
from retrolife.ui.frames import Area
from retrolife.ui.labels import BACK, GENERATION, HELP, Hint
from retrolife.ui.prose import wrap

_BOARD = 0x60  # DOS has no background whiter than light grey, so white counters need a darker board
_LOOKS: dict[Piece, tuple[str, int]] = {
    "empty": (".", _BOARD),
    "black": ("*", 0x07),
    "stack": ("#", 0x0C),
    "white": ("o", 0x70),
}
_MAGNIFIED = Size(4, 2)  # a cell with room for a counter, its number, and a gap all round
_COUNT_ON_BOARD = 0x6E
_WRONG = theme.ALERT

_WATCHING = Text("By hand: step {step} of {steps}", "Вручную: шаг {step} из {steps}")
_PRACTISING = Text("By hand: your move", "Вручную: ваш ход")
_COUNTS: Hint = ("N", Text("Neighbours", "Соседи"))
_WATCH_HINTS = (
    ("Space", Text("Next", "Дальше")),
    ("P", Text("Practise", "Сыграть самому")),
    _COUNTS,
    ("Left", Text("Step back", "Вернуть")),
)
_PRACTICE_HINTS = (
    ("Space", Text("Mark", "Пометить")),
    ("C", Text("Check", "Проверить")),
    ("P", Text("Watch", "Показ")),
    _COUNTS,
)


def _in_view(start: int, places: tuple[int, ...], shown: int, length: int) -> int:
    """Pan to take in all the places if they fit, and in any case the first."""
    if max(places) - min(places) < shown:
        start = panned(panned(start, max(places), shown, length), min(places), shown, length)
    return panned(start, places[0], shown, length)


@dataclass
class View:
    table: Table
    corner: Cell | None = None  # the board's cell at the top left
    cell: Size = Size(1, 1)  # noqa: RUF009
    area: Area = Area()  # noqa: RUF009

    def cell_clicked(self, event: Event | None) -> Cell | None:
        place = self.area.clicked(event)
        if place is None or self.corner is None:
            return None
        left, top = self.corner
        return left + place.column // self.cell.columns, top + place.row // self.cell.rows

    def draw(self, pc: Machine) -> None:
        table, board = self.table, self.table.game.board
        columns, rows = pc.crt.fitted_mode()
        pc.crt.video.clear(theme.PAGE)
        words = wrap(pc.say(table.words()), columns - 2)
        # Room for the longest message, so that the board does not jump from step to step.
        word_rows = min(max(len(words), 2 if columns >= 76 else 4), rows - 5)
        room = Size(columns, rows - 2 - word_rows)
        if (cell := self._cell_size(room)) != self.cell:
            self.cell, self.corner = cell, None
        width = min(board.columns, room.columns // cell.columns) * cell.columns
        height = min(board.rows, room.rows // cell.rows) * cell.rows
        self.area = Area((columns - width) // 2 + 1, 2, width, height)
        self._draw_board(pc)
        for row, line in enumerate(words[:word_rows], rows - word_rows):
            pc.crt.video.put(2, row, line, theme.PAGE_STRONG)
        title = _PRACTISING if table.attempt else _WATCHING.format(step=table.step + 1, steps=STEPS)
        status_bar(pc, 1, title, GENERATION.format(number=table.shown_generation))
        key_bar(pc, rows, [*(_PRACTICE_HINTS if table.attempt else _WATCH_HINTS), HELP, BACK])

    def _cell_size(self, room: Size) -> Size:
        """The characters that a cell takes: more for the numbers of neighbours, if the colony still fits."""
        table = self.table
        if table.shows_counts:
            colony = Pattern.from_cells(table.game.move(table.shown_generation).cells)
            if room.holds(
                Size((colony.width + 2) * _MAGNIFIED.columns, (colony.height + 2) * _MAGNIFIED.rows)
            ):
                return _MAGNIFIED
        return Size(2 if 2 * table.game.board.columns <= room.columns else 1, 1)

    def _draw_board(self, pc: Machine) -> None:
        table, area, video = self.table, self.area, pc.crt.video
        board, (x, y) = table.game.board, table.cursor
        wide, tall = self.cell
        across, down = area.width // wide, area.height // tall
        pieces, counts, wrong = table.pieces(), table.counts(), set(table.mistakes)
        left, top = self.corner or (x - across // 2, y - down // 2)
        xs, ys = zip(table.cursor, *(counts or table.move.cells), strict=True)
        left, top = _in_view(left, xs, across, board.columns), _in_view(top, ys, down, board.rows)
        self.corner = left, top

        def place(x: int, y: int) -> tuple[int, int]:
            return area.left + (x - left) * wide, area.top + (y - top) * tall

        def put(cell: Cell, text: str, attribute: int) -> None:
            x, y = cell
            if 0 <= x - left < across and 0 <= y - top < down:
                video.put(*place(x, y), text, attribute)

        dots = self._look("empty", None, wrong=False)[0].ljust(wide) * across
        for row in range(area.height):
            video.put(area.left, area.top + row, " " * area.width if row % tall else dots, _BOARD)
        # Arrows in place of dots tell the window's edge from the board's.
        middle_y = top + down // 2
        for more, arrow, cells in (
            (top, "↑", [(left, top), (left + across - 1, top)]),
            (board.rows - top - down, "↓", [(left, top + down - 1), (left + across - 1, top + down - 1)]),
            (left, "←", [(left, middle_y)]),
            (board.columns - left - across, "→", [(left + across - 1, middle_y)]),
        ):
            for cell in cells if more else ():
                put(cell, arrow.rjust(wide // 2), _COUNT_ON_BOARD)
        for cell in {*pieces, *counts, *wrong}:
            put(cell, *self._look(pieces.get(cell, "empty"), counts.get(cell), cell in wrong))
        if table.attempt:
            column, row = place(*table.cursor)
            pc.crt.goto_xy(column + 1 if self.cell == _MAGNIFIED else column, row)
            pc.crt.cursor_shown = True

    def _look(self, piece: Piece, count: int | None, wrong: bool) -> tuple[str, int]:
        """A cell's characters and their colours. In a small cell the number takes the counter's place."""
        mark, attribute = _LOOKS[piece]
        flag = "!" if wrong else " "
        if self.cell != _MAGNIFIED:
            text = f"{mark if count is None else count}{flag}"[: self.cell.columns]
        elif count is None:
            text = f" {mark}{flag}"
        else:
            text = f"{' ' if piece == 'empty' else mark}{count}{flag}"
        if piece == "empty" and count is not None:
            attribute = _COUNT_ON_BOARD
        return text, _WRONG if wrong else attribute
