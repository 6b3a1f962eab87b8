"""The game by hand on the screen: as much of the board as the window holds, and words beneath it."""

from dataclasses import dataclass

from retrolife.dos.events import Event
from retrolife.dos.machine import Machine
from retrolife.dos.viewport import panned
from retrolife.language import Text
from retrolife.life.pattern import Cell
from retrolife.programs.by_hand.table import STEPS, Piece, Table
from retrolife.ui import theme
from retrolife.ui.bars import key_bar, status_bar
from retrolife.ui.dialogs.box import Area
from retrolife.ui.labels import BACK, GENERATION, HELP, Hint
from retrolife.ui.prose import wrap

_LOOKS: dict[Piece, tuple[str, int]] = {
    "empty": (".", theme.BOARD),
    "black": ("*", theme.BOARD),
    "stack": ("#", 0x07),
    "white": ("o", 0x2F),
}
_COUNT_ON_BOARD = 0x71
_COUNT_FOR_COUNTER = 0x1F  # where a cell is one character, and its number hides the counter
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
    cell_width: int = 1
    area: Area = Area()  # noqa: RUF009

    def cell_clicked(self, event: Event | None) -> Cell | None:
        place = self.area.clicked(event)
        if place is None or self.corner is None:
            return None
        return self.corner[0] + place.column // self.cell_width, self.corner[1] + place.row

    def draw(self, pc: Machine) -> None:
        table, board = self.table, self.table.game.board
        columns, rows = pc.crt.fitted_mode()
        pc.crt.video.clear(theme.PAGE)
        words = wrap(pc.say(table.words()), columns - 2)
        # Room for the longest message, so that the board does not jump from step to step.
        word_rows = min(max(len(words), 2 if columns >= 76 else 4), rows - 5)
        self.cell_width = 2 if 2 * board.columns <= columns else 1
        width = min(board.columns * self.cell_width, columns)
        self.area = Area((columns - width) // 2 + 1, 2, width, min(board.rows, rows - 2 - word_rows))
        self._draw_board(pc)
        for row, line in enumerate(words[:word_rows], rows - word_rows):
            pc.crt.video.put(2, row, line, theme.PAGE_STRONG)
        title = _PRACTISING if table.attempt else _WATCHING.format(step=table.step + 1, steps=STEPS)
        status_bar(pc, 1, title, GENERATION.format(number=table.shown_generation))
        key_bar(pc, rows, [*(_PRACTICE_HINTS if table.attempt else _WATCH_HINTS), HELP, BACK])

    def _draw_board(self, pc: Machine) -> None:
        table, area, video = self.table, self.area, pc.crt.video
        board, (x, y) = table.game.board, table.cursor
        across, down = area.width // self.cell_width, area.height
        left, top = self.corner or (x - across // 2, y - down // 2)
        xs, ys = zip(table.cursor, *table.move.cells, strict=True)
        self.corner = left, top = (
            _in_view(left, xs, across, board.columns),
            _in_view(top, ys, down, board.rows),
        )

        def put(cell: Cell, text: str, attribute: int) -> None:
            column, row = cell[0] - left, cell[1] - top
            if 0 <= column < across and 0 <= row < down:
                video.put(area.left + column * self.cell_width, area.top + row, text, attribute)

        for row in range(area.top, area.top + down):
            video.put(area.left, row, ".".ljust(self.cell_width) * across, theme.BOARD)
        # Arrows in place of dots tell the window's edge from the board's.
        middle_y = top + down // 2
        for more, arrow, cells in (
            (top, "↑", [(left, top), (left + across - 1, top)]),
            (board.rows - top - down, "↓", [(left, top + down - 1), (left + across - 1, top + down - 1)]),
            (left, "←", [(left, middle_y)]),
            (board.columns - left - across, "→", [(left + across - 1, middle_y)]),
        ):
            for cell in cells if more else ():
                put(cell, arrow, _COUNT_ON_BOARD)
        pieces, counts, wrong = table.pieces(), table.counts(), set(table.mistakes)
        for cell in {*pieces, *counts, *wrong}:
            put(cell, *self._look(pieces.get(cell, "empty"), counts.get(cell), cell in wrong))
        if table.attempt:
            pc.crt.goto_xy(area.left + (x - left) * self.cell_width, area.top + y - top)
            pc.crt.cursor_shown = True

    def _look(self, piece: Piece, count: int | None, wrong: bool) -> tuple[str, int]:
        """A cell's one or two characters, and their colours."""
        mark, attribute = _LOOKS[piece]
        if count is None:
            text = (mark + ("!" if wrong else " "))[: self.cell_width]
        else:
            text = f"{' ' if piece == 'empty' else mark}{count}"[-self.cell_width :]
            if piece == "empty":
                attribute = _COUNT_ON_BOARD
            elif piece == "black" and self.cell_width == 1:
                attribute = _COUNT_FOR_COUNTER
        return text, _WRONG if wrong else attribute
