"""Asciicast v2, the format of asciinema's player."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from typing import NamedTuple

from retrolife.dos import cp866
from retrolife.dos.colours import ANSI_ORDER, BLACK, RGB, Palette, ansi, background, foreground
from retrolife.dos.scaling import monitor_size, resized
from retrolife.dos.video import MODE_40X25, UPPER_HALF, Frame, Pixels, Position, Size, half_blocks
from retrolife.dos.viewport import viewport
from retrolife.pictures.cells import Cell, Rows
from retrolife.pictures.rendering import Picture, Shot

_Cell = tuple[str, int, int]  # glyph, ink, paper

_GRAPHICS_WINDOW = Size(80, 30)  # 4:3, in half blocks
_HEX = ["#{:02x}{:02x}{:02x}".format(*colour) for colour in RGB]
_THEME = {
    "fg": _HEX[7],
    "bg": _HEX[BLACK],
    "palette": ":".join(_HEX[bright + colour] for bright in (0, 8) for colour in ANSI_ORDER),
}


class TerminalShot(NamedTuple):
    """An outside program's screen in a film."""

    rows: Rows
    cursor: Position | None
    milliseconds: int


def window_for(picture: Picture) -> Size:
    """The least terminal that shows it all: a 40-column cell takes two columns, and two pixels a row."""
    if isinstance(picture, Pixels):
        return Size(picture.width, (picture.height + 1) // 2)
    if picture.graphics:
        return _GRAPHICS_WINDOW
    columns, rows = picture.mode
    image = window_for(picture.pixels) if picture.pixels else Size(0, 0)
    return Size(max(columns * (2 if columns == MODE_40X25.columns else 1), image.columns), rows + image.rows)


def asciicast(shots: Iterable[Shot], window: Size | None = None) -> Iterator[bytes]:
    """A film of at least one shot, line by line. The terminal's size is by default the first shot's."""
    remaining = iter(shots)
    first = next(remaining)
    window = window or window_for(first.picture)
    yield from _events(
        ((*_layout(picture, window), time) for picture, time in chain([first], remaining)), window
    )


def terminal_asciicast(shots: list[TerminalShot]) -> Iterator[bytes]:
    """As large as its largest screen."""
    window = Size(max(len(shot.rows[0]) for shot in shots), max(len(shot.rows) for shot in shots))
    blank = [""] * window.rows
    screens = (
        ([*map(styled, rows), *blank[len(rows) :]], placing(cursor), time) for rows, cursor, time in shots
    )
    return _events(screens, window)


def styled(row: tuple[Cell, ...]) -> str:
    runs = groupby(row, key=lambda cell: cell.seen)
    return "".join(style.sgr + "".join(cell.text for cell in run) for style, run in runs)


def placing(cursor: Position | None) -> str:
    return f"\x1b[{cursor.row};{cursor.column}H\x1b[?25h" if cursor else "\x1b[?25l"


def repainted(rows: list[str], shown: list[str]) -> str:
    """What turns the rows that a terminal shows into these."""
    pairs = enumerate(zip(rows, shown, strict=True), 1)
    return "".join(f"\x1b[{number}H\x1b[0m\x1b[2K{row}" for number, (row, old) in pairs if row != old)


def _events(screens: Iterable[tuple[list[str], str, int]], window: Size) -> Iterator[bytes]:
    """Each screen is its rows, what places its cursor, and its milliseconds."""
    yield _line({"version": 2, "width": window.columns, "height": window.rows, "theme": _THEME})
    shown, cursor_shown, elapsed = [""] * window.rows, "", 0
    for rows, cursor, milliseconds in screens:
        changes = repainted(rows, shown)
        if changes or cursor != cursor_shown:
            yield _line([elapsed / 1000, "o", changes + cursor])
        shown, cursor_shown, elapsed = rows, cursor, elapsed + milliseconds
    # This holds the last shot for its time, and gives the cursor back to the shell that played the film.
    yield _line([elapsed / 1000, "o", "\x1b[0m\x1b[?25h"])


def _line(item: object) -> bytes:
    return json.dumps(item, ensure_ascii=False).encode() + b"\n"


def _layout(picture: Picture, window: Size) -> tuple[list[str], str]:
    if isinstance(picture, Frame) and picture.graphics:
        picture = resized(picture.graphics, monitor_size(Size(window.columns, 2 * window.rows)))
    image = picture if isinstance(picture, Pixels) else picture.pixels
    rows = _image_rows(image, window.columns) if image else []
    cursor = None
    if isinstance(picture, Frame) and picture.mode.rows and len(rows) < window.rows:
        view = viewport(picture, Size(window.columns, window.rows - len(rows)))
        rows += [""] * view.top
        rows += [_text(*view.row_bytes(picture, row), view.left) for row in view.rows]
        cursor = view.in_window(picture.cursor) if picture.cursor and not image else None
    return (rows + [""] * window.rows)[: window.rows], placing(cursor)


def _text(characters: bytes, attributes: bytes, left: int) -> str:
    glyphs = cp866.decode(characters)
    return _row(zip(glyphs, map(foreground, attributes), map(background, attributes), strict=True), left)


def _image_rows(image: Pixels, columns: int) -> list[str]:
    lines, left = [line[:columns] for line in image.rows()], max(0, columns - image.width) // 2
    return [
        _row([("▀", both & 15, both >> 4) for both in colours], left, image.palette)
        for _, colours in half_blocks(lines, _upper_in_front)
    ]


def _upper_in_front(upper: int, lower: int) -> tuple[int, int]:
    return UPPER_HALF, lower << 4 | upper


def _row(cells: Iterable[_Cell], left: int, palette: Palette = RGB) -> str:
    return " " * left + "".join(
        f"\x1b[{_colour(ink, 30, palette)};{_colour(paper, 40, palette)}m" + "".join(cell[0] for cell in run)
        for (ink, paper), run in groupby(cells, key=lambda cell: cell[1:])
    )


def _colour(number: int, base: int, palette: Palette) -> str:
    """The theme has the standard colours."""
    if palette[number] == RGB[number]:
        return str(base + ansi(number))
    return "{};2;{};{};{}".format(base + 8, *palette[number])
