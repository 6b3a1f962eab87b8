"""Keeping two screens alike: a child draws in its own memory, and sends what has changed."""

from retrolife.child.protocol import Drawn, Garbled
from retrolife.dos.calls import MODES
from retrolife.dos.screen import Screen
from retrolife.dos.video import Position, Size, VideoMemory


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
    )


def draw(screen: Screen, drawn: Drawn) -> None:
    """Make the changes on a screen. Garbled says that no screen could have had them."""
    try:
        mode, cursor = Size(*drawn.mode), Position(*drawn.cursor)
        left, top, right, bottom = drawn.window
        characters, attributes = bytes.fromhex(drawn.characters), bytes.fromhex(drawn.attributes)
    except (TypeError, ValueError) as error:
        raise Garbled(str(error)) from None
    cells = slice(drawn.start, drawn.start + len(characters))
    is_possible = (
        mode in MODES.values()
        and len(characters) == len(attributes)
        and 0 <= cells.start <= cells.stop <= mode.columns * mode.rows
        and 1 <= left <= cursor.column <= right <= mode.columns
        and 1 <= top <= cursor.row <= bottom <= mode.rows
        and drawn.bells >= 0
        and 0 <= drawn.text_attr <= 0xFF
    )
    if not is_possible:
        raise Garbled(type(drawn).__name__)
    if screen.mode != mode:
        screen.text_mode(mode)
    screen.video.characters[cells], screen.video.attributes[cells] = characters, attributes
    screen.window(left, top, right, bottom)
    screen.cursor, screen.cursor_shown, screen.text_attr = cursor, drawn.cursor_shown, drawn.text_attr
    screen.bells += drawn.bells
