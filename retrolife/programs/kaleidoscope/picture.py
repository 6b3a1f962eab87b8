"""A generation of the square, drawn as the Turbo C program drew it."""

from typing import NamedTuple

from retrolife.dos import colours
from retrolife.dos.graph import Graph, Rectangle
from retrolife.dos.video import Pixels, widened
from retrolife.language import Text
from retrolife.life.square import Square

_CORNER = 2  # cell (0, 0) is this many cells from the screen's corner
_MAGNIFIED = 3  # pixels from one grid line to the next


class Palette(NamedTuple):
    title: Text
    alive: int
    dead: int
    frame: int
    dots: int  # stands for `alive` in braille, whose thin dots are lost if they are dark on dark


PALETTES = {
    "original": Palette(
        Text("black on blue", "чёрный на синем"), colours.BLACK, colours.BLUE, colours.WHITE, colours.WHITE
    ),
    "paper": Palette(
        Text("black on white", "чёрный на белом"),
        colours.BLACK,
        colours.WHITE,
        colours.DARK_GRAY,
        colours.BLACK,
    ),
    "gold": Palette(
        Text("yellow on blue", "жёлтый на синем"), colours.YELLOW, colours.BLUE, colours.WHITE, colours.YELLOW
    ),
    "ice": Palette(
        Text("cyan on black", "голубой на чёрном"),
        *(colours.LIGHT_CYAN, colours.BLACK, colours.LIGHT_BLUE, colours.LIGHT_CYAN),
    ),
    "green": Palette(
        Text("green on black", "зелёный на чёрном"),
        *(colours.LIGHT_GREEN, colours.BLACK, colours.GREEN, colours.LIGHT_GREEN),
    ),
    "carpet": Palette(
        Text("yellow on red", "жёлтый на красном"), colours.YELLOW, colours.RED, colours.BROWN, colours.YELLOW
    ),
}


class Look(NamedTuple):
    palette: str = "original"
    grid: bool = False  # the magnified style, which the listing has as a comment

    @property
    def pitch(self) -> int:
        return _MAGNIFIED if self.grid else 1


def tight_frame(square: Square, look: Look) -> Rectangle:
    """Just outside the cells that change, and so symmetric."""
    cells = _shown(square)
    first, last = (cells.start + _CORNER) * look.pitch - 1, (cells.stop + _CORNER) * look.pitch + look.grid
    return Rectangle(first, first, last, last)


def original_frame(square: Square, look: Look) -> Rectangle:
    """The listing's is one cell further out at the right and bottom. It has no room for a living edge."""
    if square.edge != "frozen":
        return tight_frame(square, look)
    first, last = _CORNER * look.pitch, (_CORNER + square.size) * look.pitch
    return Rectangle(first, first, last, last)


def screen_corner(square: Square, look: Look) -> Rectangle:
    """From pixel (0, 0), with the same margin all round the frame."""
    frame = original_frame(square, look)
    return Rectangle(0, 0, frame.right + frame.left, frame.bottom + frame.top)


def picture(square: Square, cells: int, look: Look, frame: Rectangle, part: Rectangle) -> Pixels:
    """A part of the screen. Only the cells under it are unpacked, however large the square."""
    graph, palette, pitch, shown = Graph(part), PALETTES[look.palette], look.pitch, _shown(square)
    columns, rows = (
        range(max(shown.start, first // pitch - _CORNER - 1), min(shown.stop, last // pitch - _CORNER + 1))
        for first, last in ((part.left, part.right), (part.top, part.bottom))
    )
    painted = bytes.maketrans(b"01", bytes([palette.dead, palette.alive]))
    lines = [line.translate(painted) for line in square.rows(cells, columns, rows)]
    left, top = (columns.start + _CORNER) * pitch, (rows.start + _CORNER) * pitch
    graph.put_image(left, top, _with_grid(lines) if look.grid and lines else lines)
    graph.set_color(palette.frame)
    graph.rectangle(*frame)
    return graph.get_image(palette.dead, palette.dots)


def _shown(square: Square) -> range:
    """A frozen ring is not drawn."""
    return range(1, square.size - 1) if square.edge == "frozen" else range(square.size)


def _with_grid(lines: list[bytes]) -> list[bytes]:
    grey = bytes([colours.DARK_GRAY])
    rule, ruled = grey * (len(lines[0]) * _MAGNIFIED + 1), []
    for line in lines:
        row = bytearray(widened(line, _MAGNIFIED) + grey)
        row[::_MAGNIFIED] = grey * (len(line) + 1)
        ruled += [rule] + [bytes(row)] * (_MAGNIFIED - 1)
    return [*ruled, rule]
