"""The Turbo C kaleidoscope: a square full of life, a pixel a cell, and a step every half second."""

from collections.abc import Callable

from retrolife.dos.colours import DARK_GRAY
from retrolife.dos.crt import Crt
from retrolife.dos.graph import Graph, Rectangle
from retrolife.dos.video import widened
from retrolife.life.square import Square

DELAY = 500  # ms
CORNER = 2  # cell (0, 0) is this many cells from the screen's corner
MAGNIFIED = 3  # pixels from one grid line to the next, in the style that the listing has as a comment


def drawn_cells(square: Square) -> range:
    """The outermost ring never changes, and is not drawn."""
    return range(1, square.size - 1) if square.edge == "frozen" else range(square.size)


def put_cells(graph: Graph, square: Square, cells: int, alive: int, dead: int, *, grid: bool) -> None:
    """The listing's two loops of putpixel. Only the cells that the screen shows are unpacked."""
    pitch, drawn, (left, top, right, bottom) = MAGNIFIED if grid else 1, drawn_cells(square), graph.part
    columns, rows = (
        range(max(drawn.start, first // pitch - CORNER - 1), min(drawn.stop, last // pitch - CORNER + 1))
        for first, last in ((left, right), (top, bottom))
    )
    colours = bytes.maketrans(b"01", bytes([dead, alive]))
    lines = [line.translate(colours) for line in square.rows(cells, columns, rows)]
    x, y = (columns.start + CORNER) * pitch, (rows.start + CORNER) * pitch
    graph.put_image(x, y, _with_grid(lines) if grid and lines else lines)


def _with_grid(lines: list[bytes]) -> list[bytes]:
    grey = bytes([DARK_GRAY])
    rule, ruled = grey * (len(lines[0]) * MAGNIFIED + 1), []
    for line in lines:
        row = bytearray(widened(line, MAGNIFIED) + grey)
        row[::MAGNIFIED] = grey * (len(line) + 1)
        ruled += [rule] + [bytes(row)] * (MAGNIFIED - 1)
    return [*ruled, rule]


def put_frame(graph: Graph, frame: Rectangle, colour: int) -> None:
    graph.set_color(colour)
    graph.rectangle(*frame)


def main(crt: Crt, square: Square, cells: int, show: Callable[[int], None]) -> None:
    """`show` draws a generation, with `put_cells` and `put_frame`."""
    while True:
        show(cells)
        if crt.key_within(DELAY):  # delay(500), then kbhit()
            break
        cells = square.after(cells)
    if crt.read_key() == 0:
        crt.read_key()
