"""The terminal at the far end of a pty: pyte, and the way back from its cells to a DOS screen."""

import codecs
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache

import pyte
from pyte.screens import Char

from retrolife.dos.colours import BLACK, BLINK, LIGHT_GRAY, NORMAL, RGB, attribute
from retrolife.dos.video import Position, Size
from retrolife.dos.viewport import Viewport
from retrolife.drivers.protocol import Screen

APPLICATION_CURSOR, MOUSE_CLICKS, MOUSE_DRAGS, MOUSE_MOVES, SGR_MOUSE = 1, 1000, 1002, 1003, 1006
ALTERNATE_SCREEN, BRACKETED_PASTE = 1049, 2004

_ANSI = ("black", "blue", "green", "cyan", "red", "magenta", "brown", "white")  # pyte's names in DOS order
_NAMED = {name: colour for colour, name in enumerate(_ANSI)}
_NAMED |= {f"bright{name}": colour + 8 for name, colour in _NAMED.items()} | {"bfightmagenta": 13}
_BRIGHT = 8
_REPORT = re.compile(r"viewport (\d+) (\d+) (\d+) (\d+) (\d+) (\d+) (\d+) ?([\d,]*)")
_CONTROL_SEQUENCE = re.compile(r"(\x1b\[[0-?]*[@-~])")
# pyte would print the bodies of these strings and the last letters of these sequences.
_UNKNOWN_TO_PYTE = re.compile(
    r"\x1b[P_^X][^\x1b]*\x1b\\|\x1b\[[>=<][0-9;]*[a-zA-Z]|\x1b\[\?[0-9;]*(?:[mnu]|\$p)"
)


def _as_cp866(error: UnicodeError) -> tuple[str, int]:
    """A program compiled from a DOS source writes CP866, which is seldom valid UTF-8."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp866"), error.end


codecs.register_error("retrolife-cp866", _as_cp866)


class _PyteScreen(pyte.Screen):
    answer: Callable[[bytes], None]

    def write_process_input(self, data: str) -> None:
        self.answer(data.encode())

    def erase_in_display(self, how: int = 0, *args: object, **kwargs: object) -> None:
        """pyte colours only the cells that were written before."""
        super().erase_in_display(how)
        if how == 2 and self.cursor.attrs != self.default_char:
            for row in range(self.lines):
                self.buffer[row].update(dict.fromkeys(range(self.columns), self.cursor.attrs))


class Emulator:
    def __init__(self, window: Size, answer: Callable[[bytes], None], *, reads_viewport: bool) -> None:
        self._screen = _PyteScreen(*window)
        self._screen.answer = answer
        self._stream = pyte.Stream(self._screen)
        self._decoder = codecs.getincrementaldecoder("utf-8")("retrolife-cp866")
        self._reads_viewport = reads_viewport

    def feed(self, data: bytes) -> None:
        text = _UNKNOWN_TO_PYTE.sub("", self._decoder.decode(data))
        for piece in _CONTROL_SEQUENCE.split(text):
            with suppress(Exception):  # pyte raises on odd parameters, and starts afresh
                self._stream.feed(piece)

    def resize(self, window: Size) -> None:
        self._screen.resize(window.rows, window.columns)

    def has_mode(self, private_mode: int) -> bool:
        return private_mode << 5 in self._screen.mode

    @property
    def has_report(self) -> bool:
        return self._screen.title.startswith("viewport")

    def layout(self) -> tuple[Size, Viewport]:
        """The frame's mode and where it lies. With no report, the frame is the window."""
        screen = self._screen
        report = self._reads_viewport and self.has_mode(ALTERNATE_SCREEN) and _REPORT.fullmatch(screen.title)
        if not report:
            whole = Viewport(0, 0, 1, range(1, screen.columns + 1), tuple(range(1, screen.lines + 1)))
            return Size(screen.columns, screen.lines), whole
        columns, rows, left, top, cell_width, first, count = map(int, report.groups()[:7])
        in_view = tuple(int(row) for row in report[8].split(",") if row)
        return Size(columns, rows), Viewport(left, top, cell_width, range(first, first + count), in_view)

    def screen(self) -> Screen:
        mode, view = self.layout()
        columns, rows = mode
        lines, attributes = [" " * columns] * rows, bytearray([NORMAL]) * (columns * rows)
        before = view.columns.start - 1
        for place, row in enumerate(view.rows, view.top):
            line = self._screen.buffer[place]
            cells = [line[view.left + number * view.cell_width] for number in range(len(view.columns))]
            lines[row - 1] = (" " * before + "".join(cell.data[:1] or " " for cell in cells)).ljust(columns)
            start = (row - 1) * columns + before
            attributes[start : start + len(cells)] = map(_attribute, cells)
        cursor = self._screen.cursor
        place_in_window = Position(min(cursor.x + 1, self._screen.columns), cursor.y + 1)
        position = None if cursor.hidden else view.in_frame(place_in_window)
        return Screen(mode, lines, bytes(attributes), position, in_view=(view.columns, set(view.rows)))


@cache
def _attribute(cell: Char) -> int:
    ink = _colour(cell.fg, LIGHT_GRAY) | _BRIGHT * cell.bold
    paper = _colour(cell.bg, BLACK)
    return (attribute(paper, ink) if cell.reverse else attribute(ink, paper)) | BLINK * cell.blink


def _colour(name: str, default: int) -> int:
    if not re.fullmatch("[0-9a-f]{6}", name):
        return _NAMED.get(name, default)
    given = bytes.fromhex(name)
    return RGB.index(min(RGB, key=lambda rgb: sum((a - b) ** 2 for a, b in zip(rgb, given, strict=True))))
