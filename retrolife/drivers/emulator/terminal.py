"""The terminal as a driver sees it: bytes in, a screen out, and the bytes for each input."""

import re
from collections.abc import Callable

from retrolife.content import prose
from retrolife.dos.colours import NORMAL
from retrolife.dos.events import Mouse, Paste, is_wheel
from retrolife.dos.video import Position, Size
from retrolife.dos.viewport import Viewport
from retrolife.drivers.emulator.display import APPLICATION_CURSOR, XtermDisplay
from retrolife.drivers.emulator.keys import key_sequence
from retrolife.drivers.emulator.scrollback import text_of
from retrolife.drivers.emulator.stream import Stream
from retrolife.drivers.inputs import Input
from retrolife.drivers.protocol import Skipped
from retrolife.drivers.screen import Screen, Shown
from retrolife.errors import Refusal
from retrolife.language import Text, printable
from retrolife.pictures.cells import Cell

MOUSE_CLICKS, MOUSE_DRAGS, MOUSE_MOVES, SGR_MOUSE, BRACKETED_PASTE = 1000, 1002, 1003, 1006, 2004

_REPORT = re.compile(r"viewport (\d+) (\d+) (\d+) (\d+) (\d+) (\d+) (\d+) ?([\d,]*)")
_BUTTONS = {"press": 0, "release": 0, "drag": 32, "wheel-up": 64, "wheel-down": 65}

_NO_SEQUENCE = Text("no key of a terminal has that scan code", "у терминала нет клавиши с таким скан-кодом")


class Emulator:
    """With `reads_viewport` the screen is the DOS frame that retrolife reports, or else the window as one."""

    def __init__(
        self,
        window: Size,
        answer: Callable[[bytes], None],
        *,
        reads_viewport: bool,
        encoding: str | None = None,
    ) -> None:
        self._stream = Stream(XtermDisplay(*window), encoding)
        self._answer, self._reads_viewport = answer, reads_viewport
        self._screen: Screen | None = None
        # Each row in the forms that a Screen has. Only those that change are made again.
        self._cells: list[tuple[Cell, ...]] = []
        self._lines: list[str] = []
        self._texts: list[str] = []
        self._attributes: list[bytes] = []
        self._wraps: list[int] = []

    def feed(self, data: bytes) -> None:
        self._screen = None
        if answers := self._stream.feed(data):
            self._answer(answers.encode())

    def resize(self, window: Size) -> None:
        self._screen = None
        self._stream.resize(*window)

    def has_mode(self, private_mode: int) -> bool:
        return self._stream.display.has_mode(private_mode)

    def encode(self, item: Input) -> bytes:
        """In the form that the program has asked for."""
        if isinstance(item, Mouse):
            return self._encode_mouse(item)
        if isinstance(item, Paste):
            text = item.text.replace("\n", "\r")
            if self.has_mode(BRACKETED_PASTE):
                text = "\x1b[200~" + text.replace("\x1b", "") + "\x1b[201~"
        elif not (text := key_sequence(item, application_cursor=self.has_mode(APPLICATION_CURSOR)) or ""):
            raise Skipped(_NO_SEQUENCE)
        try:
            return text.encode(self._stream.encoding)
        except UnicodeEncodeError as error:
            raise Refusal(
                prose("tapes.terminal.not_in_cp866"), character=printable(text[error.start])
            ) from None

    def _encode_mouse(self, mouse: Mouse) -> bytes:
        drags = self.has_mode(MOUSE_DRAGS) or self.has_mode(MOUSE_MOVES)
        if not (drags or (self.has_mode(MOUSE_CLICKS) and mouse.action != "drag")):
            return b""
        place = self.layout()[1].in_window(Position(mouse.column, mouse.row))
        if place is None and not is_wheel(mouse):
            raise Refusal(prose("tapes.terminal.out_of_reach"), column=mouse.column, row=mouse.row)
        column, row = place or (1, 1)
        button, released = _BUTTONS[mouse.action], mouse.action == "release"
        if self.has_mode(SGR_MOUSE):
            return f"\x1b[<{button};{column};{row}{'m' if released else 'M'}".encode()
        return b"\x1b[M" + bytes(min(32 + number, 255) for number in (3 if released else button, column, row))

    @property
    def has_report(self) -> bool:
        return self._stream.display.title.startswith("viewport")

    def layout(self) -> tuple[Size, Viewport]:
        """The frame's mode and where it lies. With no report, the frame is the window."""
        display = self._stream.display
        report = self._reads_viewport and display.is_alternate and _REPORT.fullmatch(display.title)
        if not report:
            whole = Viewport(0, 0, 1, range(1, display.columns + 1), tuple(range(1, display.lines + 1)))
            return Size(display.columns, display.lines), whole
        columns, rows, left, top, cell_width, first, count = map(int, report.groups()[:7])
        in_view = tuple(int(row) for row in report[8].split(",") if row)
        return Size(columns, rows), Viewport(left, top, cell_width, range(first, first + count), in_view)

    def screen(self) -> Screen:
        if self._screen is None:
            self._screen = self._frame(self._window()) if self._reads_viewport else self._window()
        return self._screen

    def shown(self) -> Shown:
        """The ordinary screen's lines, and then the alternate screen's."""
        display = self._stream.display
        kept = display.scrollbacks
        text = "".join(kept[which].text() + text_of(display.rows_of(which)) for which in (False, True))
        return Shown(text, all(scrollback.is_whole for scrollback in kept.values()))

    def out_of_sight(self) -> str:
        display = self._stream.display
        covered = text_of(display.rows_of(alternate=False)) if display.is_alternate else ""
        return display.scrollbacks[False].text() + covered

    def _window(self) -> Screen:
        display = self._stream.display
        if (rows := display.lines) != len(self._cells):
            self._cells, self._attributes = [()] * rows, [b""] * rows
            self._lines, self._texts, self._wraps = [""] * rows, [""] * rows, [0] * rows
        for y in display.dirty:
            row = display.rows[y]
            texts = [cell.text for cell in row]
            self._cells[y] = tuple(row)
            self._texts[y] = self._lines[y] = text = "".join(texts)
            if len(text) != len(texts) or (not text.isascii() and "" in texts):  # wide letters, or accents
                self._lines[y] = "".join([each[:1] or " " for each in texts])
            self._attributes[y] = bytes([cell.attribute for cell in row])
            self._wraps[y] = len("".join(texts[: row.wrap]))
        display.dirty.clear()
        cursor = None if display.cursor.hidden else Position(display.cursor.x + 1, display.cursor.y + 1)
        mode, colours = Size(display.columns, rows), b"".join(self._attributes)
        return Screen(
            mode,
            self._lines[:],
            colours,
            cursor,
            cells=tuple(self._cells),
            texts=self._texts[:],
            cursor_row=display.cursor.y + 1,
            wraps=self._wraps[:],
            scrolls=display.scrolls,
            is_alternate=display.is_alternate,
        )

    def _frame(self, window: Screen) -> Screen:
        mode, view = self.layout()
        columns, rows = mode
        lines, attributes = [" " * columns] * rows, [bytes([NORMAL]) * columns] * rows
        before = view.columns.start - 1
        shown = slice(view.left, view.left + len(view.columns) * view.cell_width, view.cell_width)
        # Just after a resize, the report may still speak of rows that the window has lost.
        for place, row in zip(range(view.top, window.mode.rows), view.rows, strict=False):
            lines[row - 1] = (" " * before + window.lines[place][shown]).ljust(columns)
            colours = bytes([NORMAL]) * before + self._attributes[place][shown]
            attributes[row - 1] = colours.ljust(columns, bytes([NORMAL]))
        cursor = window.cursor and view.in_frame(window.cursor)
        return Screen(mode, lines, b"".join(attributes), cursor, in_view=(view.columns, set(view.rows)))
