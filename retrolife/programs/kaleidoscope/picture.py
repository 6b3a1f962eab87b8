"""The colours of the square, its frame, and a generation as a picture."""

from typing import NamedTuple

from retrolife.dos import colours
from retrolife.dos.graph import Graph, Rectangle
from retrolife.dos.video import Pixels
from retrolife.language import Text
from retrolife.life.square import Square
from retrolife.originals.kaleidoscope import CORNER, MAGNIFIED, drawn_cells, put_cells, put_frame


class Palette(NamedTuple):
    title: Text
    alive: int
    dead: int
    frame: int
    dots: int | None = None  # in place of `alive` in braille, whose thin dots are lost if dark on dark


PALETTES = {
    "original": Palette(
        Text("black on blue", "чёрный на синем"), colours.BLACK, colours.BLUE, colours.WHITE, colours.WHITE
    ),
    "paper": Palette(
        Text("black on white", "чёрный на белом"), colours.BLACK, colours.WHITE, colours.DARK_GRAY
    ),
    "gold": Palette(Text("yellow on blue", "жёлтый на синем"), colours.YELLOW, colours.BLUE, colours.WHITE),
    "ice": Palette(
        Text("cyan on black", "голубой на чёрном"), colours.LIGHT_CYAN, colours.BLACK, colours.LIGHT_BLUE
    ),
    "green": Palette(
        Text("green on black", "зелёный на чёрном"), colours.LIGHT_GREEN, colours.BLACK, colours.GREEN
    ),
    "carpet": Palette(Text("yellow on red", "жёлтый на красном"), colours.YELLOW, colours.RED, colours.BROWN),
}


class Look(NamedTuple):
    palette: str = "original"
    grid: bool = False  # the magnified style, which the listing has as a comment

    @property
    def pitch(self) -> int:
        return MAGNIFIED if self.grid else 1


def tight_frame(square: Square, look: Look) -> Rectangle:
    """The frame just outside the cells that change, and so symmetric."""
    cells = drawn_cells(square)
    first, last = (cells.start + CORNER) * look.pitch - 1, (cells.stop + CORNER) * look.pitch + look.grid
    return Rectangle(first, first, last, last)


def original_frame(square: Square, look: Look) -> Rectangle:
    """The listing's frame, one cell further out at the right and bottom; for a living edge, the tight one."""
    if square.edge != "frozen":
        return tight_frame(square, look)
    first, last = CORNER * look.pitch, (CORNER + square.size) * look.pitch
    return Rectangle(first, first, last, last)


def screen_corner(square: Square, look: Look) -> Rectangle:
    """The screen from pixel (0, 0), with the same margin all round the frame."""
    frame = original_frame(square, look)
    return Rectangle(0, 0, frame.right + frame.left, frame.bottom + frame.top)


def picture(square: Square, cells: int, look: Look, frame: Rectangle, part: Rectangle) -> Pixels:
    """A part of the screen."""
    graph, palette = Graph(part), PALETTES[look.palette]
    put_cells(graph, square, cells, palette.alive, palette.dead, grid=look.grid)
    put_frame(graph, frame, palette.frame)
    return graph.get_image(palette.dead, palette.alive if palette.dots is None else palette.dots)
