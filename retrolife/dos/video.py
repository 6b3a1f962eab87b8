"""Video modes, video memory, and the frame that a backend is shown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from retrolife.dos import cp866
from retrolife.dos.colours import BLACK, LIGHT_GRAY, NORMAL, RGB, WHITE, Palette, attribute


class Size(NamedTuple):
    """Of a text mode or a window, in characters."""

    columns: int
    rows: int

    def __str__(self) -> str:
        return f"{self.columns}x{self.rows}"

    def holds(self, other: "Size") -> bool:
        return self.columns >= other.columns and self.rows >= other.rows


class Position(NamedTuple):
    """Counted from 1, as GotoXY counts."""

    column: int
    row: int


MODE_40X25 = Size(40, 25)
MODE_80X25 = Size(80, 25)
MODE_80X50 = Size(80, 50)

LEAST_TO_PAN = Size(20, 6)
LEAST_FITTED = Size(40, 12)

# The square pixels that one character of a window can show.
HALF_BLOCKS = Size(1, 2)
BRAILLE = Size(2, 4)  # in two colours only
SQUARE_LETTER = Size(9, 8)  # of a true VGA in 50 lines
UPPER_HALF, LOWER_HALF, FULL_BLOCK, SPACE = cp866.encode("▀▄█ ")
LARGEST_IMAGE = 1000  # pixels each way; xterm cuts off a larger one


@dataclass(frozen=True, slots=True)
class Pixels:
    """A 16-colour picture: a byte a pixel, row by row."""

    width: int
    height: int
    colours: bytes
    paper: int = BLACK  # a display of two colours leaves this one blank,
    ink: int = WHITE  # and draws all the others in this one
    palette: Palette = RGB

    def rows(self) -> list[bytes]:
        return [self.colours[start : start + self.width] for start in range(0, len(self.colours), self.width)]


class Frame(NamedTuple):
    """A still copy of the screen, with the program's advice for a window that cannot hold it all."""

    mode: Size
    characters: bytes
    attributes: bytes
    cursor: Position | None = None  # None when hidden
    spare_rows: tuple[int, ...] = ()  # left out first, in this order
    focus: Position = Position(1, 1)  # kept in view by panning
    least_window: Size = LEAST_TO_PAN  # a smaller window gets a message
    wants_mouse: bool = False
    pixels: Pixels | None = None  # graphics mode: the text rows, if any, are status lines under the picture
    wide_rows: int = 0  # so many top rows hold 40-column cells, each as two, and may be shown in wide letters
    bells: int = 0  # how many times the bell has rung since the start
    check_break: bool = True  # when off, Ctrl+C does not end the program and Ctrl+Z does not suspend it
    graphics: Pixels | None = None  # a Surface's picture: it fills the monitor, and the text is not seen
    tone: int = 0  # of the speaker, in hertz; 0 is silence

    def line(self, row: int) -> str:
        return cp866.decode(self.characters[(row - 1) * self.mode.columns : row * self.mode.columns])

    def lines(self) -> list[str]:
        return [self.line(row) for row in range(1, self.mode.rows + 1)]

    def wide_row(self, row: int) -> tuple[bytes, bytes]:
        """The characters and attributes of one of the `wide_rows`, a byte for each 40-column cell."""
        cells = slice((row - 1) * self.mode.columns, row * self.mode.columns, 2)
        return self.characters[cells], self.attributes[cells]

    def attribute(self, column: int, row: int) -> int:
        return self.attributes[(row - 1) * self.mode.columns + column - 1]


class VideoMemory:
    """A character byte and an attribute byte for each cell, as at B800h. What falls outside is cut off."""

    def __init__(self, mode: Size) -> None:
        self.mode = mode
        self.characters = bytearray(b" " * (mode.columns * mode.rows))
        self.attributes = bytearray([NORMAL]) * (mode.columns * mode.rows)

    def put(self, column: int, row: int, text: str, attribute: int) -> None:
        start, end = self._span(column, row, len(text))
        hidden = max(0, 1 - column)
        self.characters[start:end] = cp866.encode(text[hidden : hidden + end - start])
        self.attributes[start:end] = bytes([attribute]) * (end - start)

    def put_rows(self, row: int, characters: bytes, attribute: int) -> None:
        """Whole rows of CP866 bytes in one move."""
        start = (row - 1) * self.mode.columns
        characters = characters[: max(0, len(self.characters) - start)]
        self.characters[start : start + len(characters)] = characters
        self.attributes[start : start + len(characters)] = bytes([attribute]) * len(characters)

    def put_picture(self, picture: Pixels) -> None:
        """As much of a picture's middle as fits, in half blocks. Text has no bright backgrounds."""
        columns, rows = self.mode
        left, top = (columns - picture.width) // 2, (picture.height - 2 * rows) // 2
        first, last = max(0, -left), min(picture.width, columns - left)

        lines = [row[first:last] for row in picture.rows()]
        shown = [lines[y] if 0 <= y < picture.height else b"" for y in range(top, top + 2 * rows)]
        for row, (characters, attributes) in enumerate(half_blocks(shown, brighter_in_front), 1):
            start, end = self._span(left + first + 1, row, len(characters))
            self.characters[start:end], self.attributes[start:end] = characters, attributes

    def paint(self, column: int, row: int, width: int, attribute: int) -> None:
        """Change colours and keep the characters."""
        start, end = self._span(column, row, width)
        self.attributes[start:end] = bytes([attribute]) * (end - start)

    def clear(self, attribute: int) -> None:
        self.put_rows(1, b" " * len(self.characters), attribute)

    def scroll_up(self, attribute: int) -> None:
        columns = self.mode.columns
        self.characters = self.characters[columns:] + b" " * columns
        self.attributes = self.attributes[columns:] + bytes([attribute]) * columns

    def scroll_down(self, attribute: int) -> None:
        columns = self.mode.columns
        self.characters = bytearray(b" " * columns) + self.characters[:-columns]
        self.attributes = bytearray([attribute]) * columns + self.attributes[:-columns]

    def _span(self, column: int, row: int, width: int) -> tuple[int, int]:
        columns, rows = self.mode
        first, last = max(column, 1), min(column + width - 1, columns)
        if first > last or not 1 <= row <= rows:
            return 0, 0
        return (row - 1) * columns + first - 1, (row - 1) * columns + last


def widened(row: bytes, times: int) -> bytes:
    """Each byte of a row, so many times over."""
    wide = bytearray(len(row) * times)
    for place in range(times):
        wide[place::times] = row
    return bytes(wide)


def interleaved(firsts: bytes | bytearray, seconds: bytes | bytearray) -> bytes:
    pairs = bytearray(2 * len(firsts))
    pairs[::2], pairs[1::2] = firsts, seconds
    return bytes(pairs)


# For an upper and a lower pixel, each from 0 to 15, the character and the attribute that show them.
PairLook = Callable[[int, int], tuple[int, int]]


def half_blocks(rows: Sequence[bytes], look: PairLook, missing: int = BLACK) -> list[tuple[bytes, bytes]]:
    """The characters and attributes for each two rows of pixels. The shorter is filled with `missing`."""
    (characters, attributes), filler, lines = _pair_tables(look), bytes([missing]), []
    for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=b""):
        width = max(len(upper), len(lower))
        both = int.from_bytes(upper.ljust(width, filler)) << 4 | int.from_bytes(lower.ljust(width, filler))
        pairs = both.to_bytes(width)
        lines.append((pairs.translate(characters), pairs.translate(attributes)))
    return lines


@cache
def _pair_tables(look: PairLook) -> tuple[bytes, bytes]:
    characters, attributes = zip(*(look(*divmod(pair, 16)) for pair in range(256)), strict=True)
    return bytes(characters), bytes(attributes)


def brighter_in_front(upper: int, lower: int) -> tuple[int, int]:
    if upper == lower:
        return FULL_BLOCK if upper > LIGHT_GRAY else SPACE, attribute(upper, lower)
    return UPPER_HALF if upper > lower else LOWER_HALF, attribute(max(upper, lower), min(upper, lower))
