"""What part of the plane is in view, and its pixels."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from retrolife.dos.colours import BLACK, DARK_GRAY, LIGHT_GREEN, WHITE, YELLOW
from retrolife.dos.graph import Graph, Rectangle
from retrolife.dos.video import Pixels, Size, widened
from retrolife.life.plane.box import Box
from retrolife.life.plane.tiles import LEAP, SIDE, STRIDE, Plane, finished, marks

NEAREST, FARTHEST = 4, -20

_INK = LIGHT_GREEN
_COLOURED = bytes.maketrans(b"01", bytes([BLACK, _INK]))
_LEAST_WITH_GAPS = 4  # pixels a cell
_MOST_TO_SORT = 300  # tiles; in a larger plane the colony is not told from its ships


class Camera(NamedTuple):
    """The cell in the middle, and the zoom: a cell is 2**zoom pixels wide."""

    x: int = 0
    y: int = 0
    zoom: int = NEAREST

    def cells_in(self, pixels: int) -> int:
        return pixels >> self.zoom if self.zoom > 0 else pixels << -self.zoom

    def view(self, size: Size) -> Box:
        width, height = (max(1, self.cells_in(length)) for length in size)
        return Box(0, 0, width - 1, height - 1).moved(self.x - width // 2, self.y - height // 2)

    def shows(self, box: Box, size: Size) -> bool:
        return box.cut_to(self.view(size)) == box

    def following(self, box: Box, size: Size, nearest: int) -> "Camera":
        """A camera that shows the box: this one, while it does and is not much too far away."""
        best = Camera((box.left + box.right + 1) // 2, (box.top + box.bottom + 1) // 2, nearest)
        while best.zoom > FARTHEST and not best.shows(box.grown(max(1, best.cells_in(2))), size):
            best = best._replace(zoom=best.zoom - 1)
        if not 0 <= best.zoom - self.zoom <= 1:
            return best
        return self if self.shows(box, size) else best._replace(zoom=self.zoom)


def colony_box(plane: Plane) -> Box | None:
    """The box round the cells that are alive again a little later, which leaves out ships flying away."""
    whole = plane.box
    if not whole or len(plane.tiles) > _MOST_TO_SORT:
        return whole
    staying = plane.without(plane.without(finished(plane.after(LEAP)))).box
    return staying.grown(LEAP).cut_to(whole) if staying else whole


def picture(plane: Plane, camera: Camera, size: Size) -> Pixels:
    """The view's pixels. From afar one is lit if any of its cells is alive, so no glider is lost."""
    shrink, pitch = max(0, -camera.zoom), 1 << max(0, camera.zoom)
    view = camera.view(size)
    left, top = view.left >> shrink, view.top >> shrink
    part = Rectangle(left, top, left + (size.columns - 1) // pitch, top + (size.rows - 1) // pitch)
    graph, side = Graph(part), max(1, SIDE >> shrink)
    for (x, y), tile in plane.tiles.items():
        x, y = x * SIDE >> shrink, y * SIDE >> shrink
        if left - side < x <= part.right and top - side < y <= part.bottom:
            graph.put_image(x, y, _shrunk(tile, shrink) if side > 1 else [bytes([_INK])])
    lines = []
    for row in graph.get_image().rows():
        line = bytearray(widened(row, pitch))
        if pitch >= _LEAST_WITH_GAPS:
            line[pitch - 1 :: pitch] = bytes(len(row))
            lines += [line[: size.columns]] * (pitch - 1) + [bytearray(size.columns)]
        else:
            lines += [line[: size.columns]] * pitch
    return Pixels(*size, b"".join(lines[: size.rows]), BLACK, _INK)


@lru_cache(2048)
def _shrunk(tile: int, shrink: int) -> list[bytes]:
    for power in range(shrink):
        tile |= tile >> (1 << power)
        tile |= tile >> (STRIDE << power)
    text, every = marks(tile).encode().translate(_COLOURED), 1 << shrink
    return [text[start : start + SIDE : every] for start in range(0, len(text), STRIDE * every)]


def with_plot(image: Pixels, populations: Sequence[int], generation: int, height: int) -> tuple[Pixels, int]:
    """The image with the population under it, and the population at the top of the plot."""
    width, count = image.width, len(populations)
    samples = [populations[x * (count - 1) // (width - 1)] for x in range(width)]
    most = max(1, *samples, *populations[:: count // 20_000 + 1])
    graph = Graph(Rectangle(0, 0, width - 1, height - 1))
    graph.set_color(DARK_GRAY)
    graph.rectangle(0, 0, width - 1, 0)
    graph.set_color(WHITE)
    now = generation * (width - 1) // max(1, count - 1)
    graph.rectangle(now, 1, now, height - 1)
    graph.set_color(YELLOW)
    levels = [height - 1 - sample * (height - 3) // most for sample in samples]
    for x, level in enumerate(levels):
        before = levels[max(0, x - 1)]
        graph.rectangle(x, min(before, level), x, max(before, level))
    return Pixels(width, image.height + height, image.colours + graph.get_image().colours, BLACK, _INK), most
