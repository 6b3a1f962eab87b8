"""Keeping two screens alike: a child draws in its own memory, and sends what has changed."""

import zlib
from binascii import a2b_base64, b2a_base64
from collections.abc import Iterator
from itertools import chain

from retrolife.child.protocol import Drawn, Garbled, Painted
from retrolife.dos.calls import MODES
from retrolife.dos.colours import RGB
from retrolife.dos.screen import TONES, Screen
from retrolife.dos.surface import Surface
from retrolife.dos.video import Position, Size, VideoMemory

_PIECE = 40_000  # pixels; even if they do not compress, a message's line holds them
_WIDTHS, _HEIGHTS = range(160, 1281), range(100, 1025)
_SIXTEEN_COLOURS = bytes(range(16)) * 16  # for bytes.translate


def changes(screen: Screen, known: VideoMemory | None = None, bells: int = 0, output: int = 0) -> Drawn:
    """The rows from the first to the last that differ from `known`; without it, all of them."""
    video, (columns, rows) = screen.video, screen.mode
    changed = [slice(start, start + columns) for start in range(0, columns * rows, columns)]
    if known and known.mode == video.mode:
        changed = [
            row
            for row in changed
            if video.characters[row] != known.characters[row]
            or video.attributes[row] != known.attributes[row]
        ]
    cells = slice(changed[0].start, changed[-1].stop) if changed else slice(0, 0)
    surface = screen.surface
    return Drawn(
        [columns, rows],
        cells.start,
        video.characters[cells].hex(),
        video.attributes[cells].hex(),
        [*screen.wind_min, *screen.wind_max],
        [*screen.cursor],
        screen.cursor_shown,
        screen.text_attr,
        bells,
        output,
        screen.tone,
        [surface.width, surface.height] if surface else None,
        bytes(chain(*surface.palette)).hex() if surface else "",
        bool(surface and surface.shows_text),
    )


def painted(surface: Surface, known: bytes | bytearray) -> Iterator[Painted]:
    """The pieces that differ from `known`."""
    for start in range(0, len(known) if surface.pixels != known else 0, _PIECE):
        if (piece := surface.pixels[start : start + _PIECE]) != known[start : start + _PIECE]:
            yield Painted(start, b2a_base64(zlib.compress(piece, 1), newline=False).decode())


def draw(screen: Screen, change: Drawn | Painted) -> None:
    """Make the changes on a screen. Garbled says that no screen could have had them."""
    if isinstance(change, Drawn):
        _draw_cells(screen, change)
    else:
        _paint(screen.surface, change)


def _paint(surface: Surface | None, piece: Painted) -> None:
    try:
        pixels = zlib.decompressobj().decompress(a2b_base64(piece.pixels), _PIECE)
    except (ValueError, zlib.error) as error:
        raise Garbled(str(error)) from None
    if not surface or not 0 <= piece.start <= len(surface.pixels) - len(pixels):
        raise Garbled(type(piece).__name__)
    surface.pixels[piece.start : piece.start + len(pixels)] = pixels.translate(_SIXTEEN_COLOURS)


def _surface_for(drawn: Drawn, present: Surface | None) -> Surface | None:
    """The present one, unless the size has changed. It raises ValueError if there is no such mode."""
    if drawn.surface is None:
        return None
    (width, height), levels = drawn.surface, bytes.fromhex(drawn.palette)
    if width not in _WIDTHS or height not in _HEIGHTS or len(levels) != 3 * len(RGB):
        raise ValueError(type(drawn).__name__)
    surface = present if present and (present.width, present.height) == (width, height) else None
    surface = surface or Surface(width, height)
    surface.palette[:] = zip(levels[::3], levels[1::3], levels[2::3], strict=True)
    surface.shows_text = drawn.shows_text
    return surface


def _draw_cells(screen: Screen, drawn: Drawn) -> None:
    try:
        surface = _surface_for(drawn, screen.surface)
        mode, cursor = Size(*drawn.mode), Position(*drawn.cursor)
        left, top, right, bottom = drawn.window
        characters, attributes = bytes.fromhex(drawn.characters), bytes.fromhex(drawn.attributes)
    except (TypeError, ValueError) as error:
        raise Garbled(str(error)) from None
    cells = slice(drawn.start, drawn.start + len(characters))
    is_possible = (
        (mode == surface.text_size if surface else mode in MODES.values())
        and len(characters) == len(attributes)
        and 0 <= cells.start <= cells.stop <= mode.columns * mode.rows
        and 1 <= left <= cursor.column <= right <= mode.columns
        and 1 <= top <= cursor.row <= bottom <= mode.rows
        and drawn.bells >= 0
        and 0 <= drawn.text_attr <= 0xFF
        and (drawn.tone == 0 or drawn.tone in TONES)
    )
    if not is_possible:
        raise Garbled(type(drawn).__name__)
    if screen.mode != mode:
        screen.text_mode(mode)
    screen.video.characters[cells], screen.video.attributes[cells] = characters, attributes
    screen.window(left, top, right, bottom)
    screen.cursor, screen.cursor_shown, screen.text_attr = cursor, drawn.cursor_shown, drawn.text_attr
    screen.bells += drawn.bells
    screen.surface, screen.tone = surface, drawn.tone
