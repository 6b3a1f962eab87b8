"""What xterm does to its cells and cursor.

pyte keeps the cursor, the modes, the tab stops and the top and bottom margins. The cells are kept here,
since pyte's have no dim or hidden text, lose a colour's number, and cannot scroll between side margins.
"""

import unicodedata
from functools import lru_cache
from typing import Any, NamedTuple

import pyte
from pyte import modes
from pyte.screens import Margins, wcwidth

from retrolife.dos.colours import NORMAL
from retrolife.drivers.emulator.scrollback import Row, Scrollback, text_of
from retrolife.pictures.cells import Cell, Style, dos_attribute

APPLICATION_CURSOR, ORIGIN, WRAP, CURSOR_SHOWN, SIDE_MARGINS = 1, 6, 7, 25, 69
SAVE_CURSOR, ALTERNATE_SCREEN = 1048, 1049
_ALTERNATE_KEPT, _ALTERNATE_CLEARED = 47, 1047
_COLUMNS_132 = 3  # xterm ignores it unless it is allowed

_UNTOUCHED = Cell(" ", Style(), NORMAL)
_LONGEST_CELL = 32  # characters: a letter and its accents
_SKIN_TONES = range(0x1F3FB, 0x1F400)
_LINE_DRAWING = str.maketrans("_`abcdefghijklmnopqrstuvwxyz{|}~", " ◆▒␉␌␍␊°±␤␋┘┐┌└┼⎺⎻─⎼⎽├┤┴┬│≤≥π≠£·")


class _Saved(NamedTuple):
    x: int = 0
    y: int = 0
    style: Style = Style()
    draws_lines: tuple[bool, ...] = (False, False)
    charset: int = 0
    origin: bool = False
    wrap_due: bool = False


@lru_cache(maxsize=4096)
def _width(character: str) -> int:
    """As the C library counts, since programs place their text by it."""
    if ord(character) in _SKIN_TONES:
        return 2
    return 1 if unicodedata.category(character) == "Mc" else wcwidth(character)


@lru_cache(maxsize=16384)
def _cell(text: str, style: Style) -> Cell:
    return Cell(text, style, dos_attribute(style))


class XtermDisplay(pyte.Screen):
    def __init__(self, columns: int, lines: int) -> None:
        self.scrollbacks = {False: Scrollback(), True: Scrollback()}  # by `is_alternate`
        self.scrolls = 0
        self.is_alternate = False
        self.rows: list[Row] = []
        self._other_rows: list[Row] = []
        super().__init__(columns, lines)

    def rows_of(self, alternate: bool) -> list[Row]:
        return self.rows if alternate == self.is_alternate else self._other_rows

    def _keep_screen(self, alternate: bool) -> None:
        self.scrollbacks[alternate].keep(text_of(self.rows_of(alternate)))

    def reset(self) -> None:
        for alternate in self.scrollbacks:
            self._keep_screen(alternate)
        self.sides = range(self.columns)
        super().reset()
        self.rows, self._other_rows = self._new_rows(), self._new_rows()
        self.is_alternate = False
        self.style = Style()
        self.wrap_due = False  # the last column is written, and the cursor is still on it
        self._draws_lines = [False, False]  # G0 and G1
        self._saved: dict[bool, _Saved] = {}  # each of the two screens has its own
        self._last_letter = ""

    def soft_reset(self) -> None:
        self.mode -= {modes.IRM, modes.DECOM, APPLICATION_CURSOR << 5, SIDE_MARGINS << 5}
        self.set_mode(WRAP, CURSOR_SHOWN, private=True)
        self.margins, self.sides, self.style = None, range(self.columns), Style()
        self._draws_lines, self.charset = [False, False], 0
        self._saved.pop(self.is_alternate, None)

    def resize(self, lines: int | None = None, columns: int | None = None) -> None:
        """Rows are cut, not wrapped again. The top ones go only to keep the cursor's row."""
        self.lines, self.columns = lines or self.lines, columns or self.columns
        shown, other = self.cursor.y, self._saved.get(not self.is_alternate, _Saved()).y
        for alternate, kept in ((self.is_alternate, shown), (not self.is_alternate, other)):
            rows, top = self.rows_of(alternate), max(0, kept + 1 - self.lines)
            is_cut = text_of(rows[top + self.lines :]) or any(
                cell.text != " " for row in rows for cell in row[self.columns :]
            )
            self.scrollbacks[alternate].keep(text_of(rows) if is_cut else "".join(map(Row.text, rows[:top])))
            rows[:] = (rows[top:] + self._new_rows())[: self.lines]
            for row in rows:
                row.wrap = row.wrap if row.wrap <= self.columns else 0
                _split(row, self.columns)
                row[:] = (row + [_UNTOUCHED] * self.columns)[: self.columns]
        self.tabstops |= set(range(max(self.tabstops, default=0) // 8 * 8 + 8, self.columns, 8))
        self.margins, self.sides, self.wrap_due = None, range(self.columns), False
        self.ensure_hbounds()
        self.ensure_vbounds()
        self.dirty = set(range(self.lines))

    # Modes

    def has_mode(self, private_mode: int) -> bool:
        return private_mode << 5 in self.mode

    def switch(self, private_mode: int, on: bool) -> None:
        if private_mode == _COLUMNS_132:
            return
        if on and private_mode in (SAVE_CURSOR, ALTERNATE_SCREEN):
            self.save_cursor()
        if private_mode == _ALTERNATE_CLEARED and self.is_alternate and not on:
            self.erase_in_display(2)
        if (
            private_mode in (_ALTERNATE_KEPT, _ALTERNATE_CLEARED, ALTERNATE_SCREEN)
            and on != self.is_alternate
        ):
            self.rows, self._other_rows, self.is_alternate = self._other_rows, self.rows, on
            self.dirty.update(range(self.lines))
        if on and private_mode == ALTERNATE_SCREEN:
            self._keep_screen(alternate=True)
            self.rows[:] = [Row([self._blank()] * self.columns) for _ in self.rows]
            self.dirty.update(range(self.lines))
        if not on and private_mode in (SAVE_CURSOR, ALTERNATE_SCREEN):
            self.restore_cursor()
        if not on and private_mode == SIDE_MARGINS:
            self.sides = range(self.columns)
        (self.set_mode if on else self.reset_mode)(private_mode, private=True)

    def define_charset(self, code: str, mode: str) -> None:
        self._draws_lines[mode == ")"] = code == "0"

    def set_region(self, top: int, bottom: int) -> None:
        top, bottom = top or 1, min(bottom or self.lines, self.lines)
        if top < bottom:
            self.set_margins(top, bottom)

    def set_sides(self, left: int, right: int) -> None:
        sides = range((left or 1) - 1, min(right or self.columns, self.columns))
        if len(sides) > 1:
            self.sides = sides
            self.cursor_position()

    def lock_rows_above(self, locked: bool) -> None:
        """HP's memory lock."""
        self.margins = Margins(min(self.cursor.y, self.region[-1]) if locked else 0, self.region[-1])

    @property
    def region(self) -> range:
        return range(self.margins.top, self.margins.bottom + 1) if self.margins else range(self.lines)

    # The cursor

    def save_cursor(self) -> None:
        cursor, origin = self.cursor, self.has_mode(ORIGIN)
        self._saved[self.is_alternate] = _Saved(
            cursor.x, cursor.y, self.style, tuple(self._draws_lines), self.charset, origin, self.wrap_due
        )

    def restore_cursor(self) -> None:
        saved = self._saved.get(self.is_alternate, _Saved())
        (self.mode.add if saved.origin else self.mode.discard)(modes.DECOM)
        self.cursor.x, self.cursor.y, self.style, self.charset = saved.x, saved.y, saved.style, saved.charset
        self._draws_lines, self.wrap_due = list(saved.draws_lines), saved.wrap_due
        self.ensure_hbounds()
        self.ensure_vbounds()

    def cursor_position(self, line: int | None = None, column: int | None = None) -> None:
        self.cursor_to_line(line)
        self.cursor_to_column(column)

    def cursor_to_line(self, line: int | None = None) -> None:
        rows = self.region if modes.DECOM in self.mode else range(self.lines)
        self.cursor.y = rows[min(line or 1, len(rows)) - 1]

    def cursor_to_column(self, column: int | None = None) -> None:
        columns = self.sides if modes.DECOM in self.mode else range(self.columns)
        self.cursor.x = columns[min(column or 1, len(columns)) - 1]

    def cursor_up(self, count: int | None = None) -> None:
        """A margin stops only a cursor that has yet to cross it."""
        top = self.region.start
        self.cursor.y = max(self.cursor.y - (count or 1), top if self.cursor.y >= top else 0)

    def cursor_down(self, count: int | None = None) -> None:
        end = self.region.stop
        self.cursor.y = min(self.cursor.y + (count or 1), (end if self.cursor.y < end else self.lines) - 1)

    def cursor_back(self, count: int | None = None) -> None:
        left = self.sides.start
        self.cursor.x = max(self.cursor.x - (count or 1), left if self.cursor.x >= left else 0)

    def cursor_forward(self, count: int | None = None) -> None:
        self.cursor.x = min(self.cursor.x + (count or 1), self._row_end - 1)

    def carriage_return(self) -> None:
        self.cursor_back(self.columns)

    def tab_forward(self, count: int) -> None:
        stops = sorted(stop for stop in self.tabstops if self.cursor.x < stop < self._row_end)
        self.cursor.x = stops[count - 1] if count <= len(stops) else self._row_end - 1

    def tab_back(self, count: int) -> None:
        stops = sorted(stop for stop in self.tabstops if stop < self.cursor.x)
        self.cursor.x = stops[-count] if count <= len(stops) else 0

    def index(self) -> None:
        if self.cursor.y != self.region[-1]:
            self.cursor_down()
        elif self.cursor.x in self.sides:
            self.scroll(1)

    def reverse_index(self) -> None:
        if self.cursor.y != self.region.start:
            self.cursor_up()
        elif self.cursor.x in self.sides:
            self.scroll(-1)

    @property
    def _row_end(self) -> int:
        return self.sides.stop if self.cursor.x < self.sides.stop else self.columns

    # Writing

    def draw(self, data: str) -> None:
        if self._draws_lines[self.charset]:
            data = data.translate(_LINE_DRAWING)
        style = self.style
        if data.isascii() and not self.wrap_due and self.cursor.x + len(data) <= self._row_end:
            self._put([_cell(character, style) for character in data])
            self._last_letter = data[-1:]
            return
        for character in data:
            if (width := _width(character)) == 0:
                self._accent(character)
            elif 0 < width <= len(self.sides):
                self._make_room(width)
                self._put([_cell(character, style), _cell("", style)][:width])
                self._last_letter = character

    def repeat(self, count: int) -> None:
        """Whole rows beyond a screenful would only scroll away."""
        self.draw(self._last_letter * min(count, (self.lines + 1) * self.columns + count % self.columns))

    def _make_room(self, width: int) -> None:
        lacking = self.cursor.x + width - self._row_end
        if modes.DECAWM in self.mode and (self.wrap_due or lacking > 0):
            if len(self.sides) == self.columns:  # a wide letter may leave the last cell unused
                self.rows[self.cursor.y].wrap = self.cursor.x + self.wrap_due
                self.dirty.add(self.cursor.y)
            self.carriage_return()
            self.index()
        elif lacking > 0:
            self.cursor.x -= lacking

    def _put(self, cells: list[Cell]) -> None:
        if modes.IRM in self.mode:
            self.insert_characters(len(cells))
        start, end = self.cursor.x, self._row_end
        self._replace(self.cursor.y, start, cells)
        self.wrap_due = start + len(cells) >= end
        self.cursor.x = min(start + len(cells), end - 1)

    def _accent(self, character: str) -> None:
        row, x = self.rows[self.cursor.y], self.cursor.x - (not self.wrap_due)
        if x > 0 and not row[x].text:
            x -= 1
        if x >= 0 and len(row[x].text) < _LONGEST_CELL:
            row[x] = row[x]._replace(text=unicodedata.normalize("NFC", row[x].text + character))
            self.dirty.add(self.cursor.y)

    def _replace(self, y: int, start: int, cells: list[Cell]) -> None:
        row, end = self.rows[y], start + len(cells)
        _split(row, start)
        _split(row, end)
        row[start:end] = cells
        if end == self.columns:
            row.wrap = 0
        self.dirty.add(y)

    def alignment_display(self) -> None:
        self.margins, self.sides = None, range(self.columns)
        self.cursor_position()
        for y in range(self.lines):
            self._replace(y, 0, [_cell("E", Style())] * self.columns)

    # Erasing and moving cells. Whatever is vacated takes the background colour.

    def _new_rows(self) -> list[Row]:
        return [Row([_UNTOUCHED] * self.columns) for _ in range(self.lines)]

    def _blank(self) -> Cell:
        return _cell(" ", Style(paper=self.style.paper)) if self.style.paper else _UNTOUCHED

    def _erased(self) -> Cell:
        """Its DOS attribute has the ink too, as after ClrScr and ClrEol."""
        inked = self.style._replace(effects=self.style.effects - {"reverse"})
        return Cell(" ", Style(paper=inked.paper), dos_attribute(inked))

    def erase_characters(self, count: int | None = None) -> None:
        self._replace(
            self.cursor.y, self.cursor.x, [self._erased()] * min(count or 1, self.columns - self.cursor.x)
        )

    def erase_in_line(self, how: int = 0, private: bool = False) -> None:
        if how <= 2:
            start, end = ((self.cursor.x, self.columns), (0, self.cursor.x + 1), (0, self.columns))[how]
            self._replace(self.cursor.y, start, [self._erased()] * (end - start))

    def erase_in_display(self, how: int = 0, *args: Any, **kwargs: Any) -> None:
        if how > 2:  # 3 is the lines that have scrolled off, which a check may still ask for
            return
        if how == 2 or (how, self.cursor.x, self.cursor.y) == (0, 0, 0):
            self._keep_screen(self.is_alternate)
        erased = self._erased()
        fresh = erased if how == 2 and self.style != Style() else self._blank()
        for y in (range(self.cursor.y + 1, self.lines), range(self.cursor.y), range(self.lines))[how]:
            self._replace(y, 0, [fresh if cell is _UNTOUCHED else erased for cell in self.rows[y]])
        if how < 2:
            self.erase_in_line(how)

    def insert_characters(self, count: int | None = None) -> None:
        if (x := self.cursor.x) in self.sides:
            row, count = self.rows[self.cursor.y], min(count or 1, self.sides.stop - x)
            self._replace(self.cursor.y, x, [self._blank()] * count + _cut(row, x, self.sides.stop - count))

    def delete_characters(self, count: int | None = None) -> None:
        if (x := self.cursor.x) in self.sides:
            row, count = self.rows[self.cursor.y], min(count or 1, self.sides.stop - x)
            self._replace(self.cursor.y, x, _cut(row, x + count, self.sides.stop) + [self._blank()] * count)

    def insert_lines(self, count: int | None = None) -> None:
        self._scroll_from_cursor(-(count or 1))

    def delete_lines(self, count: int | None = None) -> None:
        self._scroll_from_cursor(count or 1)

    def _scroll_from_cursor(self, up: int) -> None:
        if self.cursor.y in self.region and self.cursor.x in self.sides:
            self.scroll(up, self.cursor.y)
            self.carriage_return()

    def scroll(self, up: int, top: int | None = None) -> None:
        """What lies within the margins, from the row `top` on. Down if `up` is negative."""
        top, end, sides = self.region.start if top is None else top, self.region.stop, self.sides
        whole = len(sides) == self.columns
        pieces = [row if whole else Row(_cut(row, sides.start, sides.stop)) for row in self.rows[top:end]]
        if up > 0 and top == self.region.start:
            self.scrollbacks[self.is_alternate].keep("".join(map(Row.text, pieces[:up])))
            self.scrolls += 1
        if top > 0:  # the row above has lost its sequel
            self.rows[top - 1].wrap = 0
            self.dirty.add(top - 1)
        blanks = [Row([self._blank()] * len(sides)) for _ in pieces[: abs(up)]]
        pieces = pieces[up:] + blanks if up > 0 else blanks + pieces[:up]
        if whole:
            self.rows[top:end] = pieces
            self.dirty.update(range(top, end))
        else:
            for y, piece in enumerate(pieces, top):
                self._replace(y, sides.start, piece)


@lru_cache(maxsize=1024)
def cell_texts(line: str, columns: int) -> tuple[str, ...]:
    """What each cell of a row holds once that line is written in it."""
    display = XtermDisplay(columns, 1)
    display.draw(line)
    return tuple(cell.text for cell in display.rows[0])


def _split(row: list[Cell], x: int) -> None:
    """A wide letter that is cut in two before column `x` leaves two blanks."""
    if 0 < x < len(row) and not row[x].text:
        row[x - 1] = row[x] = row[x]._replace(text=" ")


def _cut(row: list[Cell], start: int, end: int) -> list[Cell]:
    _split(row, start)
    _split(row, end)
    return row[start:end]
