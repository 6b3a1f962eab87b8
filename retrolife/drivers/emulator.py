"""The terminal at the far end of a pty: what it sends for each input, and pyte's cells as a DOS screen."""

import codecs
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache

import pyte
from pyte.screens import Char

from retrolife.dos.colours import BLACK, BLINK, LIGHT_GRAY, NORMAL, RGB, attribute
from retrolife.dos.events import Mouse, Paste, is_wheel
from retrolife.dos.keyboard import BACKSPACE, EXTENDED, NAMED, Key
from retrolife.dos.video import Position, Size
from retrolife.dos.viewport import Viewport
from retrolife.drivers.inputs import Input, Silent
from retrolife.drivers.protocol import Screen, Skipped
from retrolife.errors import Refusal
from retrolife.language import Text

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

_ARROWS = {"Up": "A", "Down": "B", "Right": "C", "Left": "D"}
_FIRST_F_KEYS = {"F1": "P", "F2": "Q", "F3": "R", "F4": "S"}
_NUMBERED = {"Home": 1, "Insert": 2, "Delete": 3, "End": 4, "PageUp": 5, "PageDown": 6}
_NUMBERED |= {f"F{place}": number for place, number in enumerate((15, 17, 18, 19, 20, 21, 23, 24), 5)}
_LETTERED_WHEN_HELD = _ARROWS | _FIRST_F_KEYS | {"Home": "H", "End": "F"}
_HELD = {"Shift": 2, "Alt": 3, "Ctrl": 5}
_BUTTONS = {"press": 0, "release": 0, "drag": 32, "wheel-up": 64, "wheel-down": 65}

_NO_SEQUENCE = Text("no key of a terminal has that scan code", "у терминала нет клавиши с таким скан-кодом")
_SUSPENDS = Text("Ctrl+Z would suspend the program", "Ctrl+Z приостановил бы программу")
_OUT_OF_REACH = Text(
    "the window does not show {column},{row}, so the mouse cannot go there",
    "позиция {column},{row} не видна в окне, мышь туда не попадёт",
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

    def encode(self, item: Input) -> bytes:
        """In the form that the program has asked for."""
        if isinstance(item, Paste):
            text = item.text.replace("\n", "\r")
            bracketed = "\x1b[200~" + text.replace("\x1b", "") + "\x1b[201~"
            return (bracketed if self.has_mode(BRACKETED_PASTE) else text).encode()
        if isinstance(item, Mouse):
            return self._encode_mouse(item)
        sequence = _key_sequence(item, application_cursor=self.has_mode(APPLICATION_CURSOR))
        if item == NAMED["Ctrl+Z"] or sequence is None:
            raise Skipped(_SUSPENDS if sequence else _NO_SEQUENCE)
        return sequence.encode()

    def _encode_mouse(self, mouse: Mouse) -> bytes:
        drags = self.has_mode(MOUSE_DRAGS) or self.has_mode(MOUSE_MOVES)
        if not (drags or (self.has_mode(MOUSE_CLICKS) and mouse.action != "drag")):
            return b""
        place = self.layout()[1].in_window(Position(mouse.column, mouse.row))
        if place is None and not is_wheel(mouse):
            raise Refusal(_OUT_OF_REACH, column=mouse.column, row=mouse.row)
        column, row = place or (1, 1)
        button, released = _BUTTONS[mouse.action], mouse.action == "release"
        if self.has_mode(SGR_MOUSE):
            return f"\x1b[<{button};{column};{row}{'m' if released else 'M'}".encode()
        return b"\x1b[M" + bytes(min(32 + number, 255) for number in (3 if released else button, column, row))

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


def _key_sequence(key: Key | Silent, *, application_cursor: bool) -> str | None:
    """As an xterm's, or None for a scan code that no key has. Curses asks for the application cursor keys.

    Home and End go as a VT220's: Free Pascal reads CSI F as Esc.
    """
    if isinstance(key, Key) and key.code != EXTENDED:
        return "\x7f" if key == BACKSPACE else bytes(key).decode("cp866")
    held, _, name = key.name.rpartition("+")
    if not name:
        return None
    if name == "Tab":
        return "\x1b[Z"
    if len(name) == 1:
        return f"\x1b{name.lower()}"
    if held and name in _LETTERED_WHEN_HELD:
        return f"\x1b[1;{_HELD[held]}{_LETTERED_WHEN_HELD[name]}"
    if name in _NUMBERED:
        return f"\x1b[{_NUMBERED[name]};{_HELD[held]}~" if held else f"\x1b[{_NUMBERED[name]}~"
    return ("\x1bO" if application_cursor or name in _FIRST_F_KEYS else "\x1b[") + _LETTERED_WHEN_HELD[name]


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
