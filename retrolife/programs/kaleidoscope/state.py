"""Which square the kaleidoscope runs, its generation, and the part of it that the window holds."""

from typing import NamedTuple

from retrolife.dos.crt import Crt
from retrolife.dos.graph import Rectangle, room
from retrolife.dos.video import Pixels, Size
from retrolife.language import Text, joined
from retrolife.life.history import History
from retrolife.life.square import Edge, Square
from retrolife.originals.kaleidoscope import DELAY
from retrolife.programs.kaleidoscope.picture import Look, picture, tight_frame
from retrolife.ui.player import NumberedPlayer

STATUS_ROWS = 2
ORIGINAL_RATE = 1000 // DELAY

_PANS_ACROSS = 8  # presses of an arrow that move the view by its own size

ORIGINAL_SIZE, SMALLEST_SIZE, LARGEST_SIZE = 108, 3, 4096
LAST_GENERATION = 999_999_999
LARGEST_SEED = 2**32 - 1

EDGES: dict[Edge, Text] = {
    "frozen": Text("frozen ring", "застывший край"),
    "open": Text("open edge", "открытый край"),
    "wrap": Text("wrapped edge", "склеенный край"),
}
SEED = Text("seed {seed}", "узор {seed}")

_CELLS_AT_A_GO = 10_000_000  # the work done between two looks at the keyboard
_MOST_STEPS_AT_A_GO = 1000


class Variation(NamedTuple):
    size: int = ORIGINAL_SIZE
    edge: Edge = "frozen"
    density: float | None = None  # None is all alive
    seed: int = 0

    @property
    def steps_at_a_go(self) -> int:
        return max(1, min(_CELLS_AT_A_GO // self.size**2, _MOST_STEPS_AT_A_GO))

    @property
    def description(self) -> Text:
        parts: list[Text | str] = [f"{self.size}x{self.size}"]
        if self.edge != "frozen":
            parts.append(EDGES[self.edge])
        if self.density is not None:
            parts += [f"{self.density * 100:g}%", SEED.format(seed=self.seed)]
        return joined(", ", parts)

    def history(self) -> History:
        square = Square(self.size, self.edge)
        return History(
            square, square.full if self.density is None else square.random(self.density, self.seed)
        )


class Kaleidoscope(NumberedPlayer):
    def __init__(self, start: Variation, look: Look) -> None:
        super().__init__(ORIGINAL_RATE, LAST_GENERATION)
        self.look = look
        self.restart(start)

    def restart(self, start: Variation) -> None:
        self.start = start
        self.history = start.history()
        self.number = 0  # the generation wanted; a far one takes several goes to reach
        self.pan = (0, 0)  # pixels from the middle

    @property
    def seeking(self) -> bool:
        return self.history.generation != self.number

    def go_to(self, number: int) -> None:
        super().go_to(number)
        self.seek()

    def toggle(self, now: int) -> None:
        if self.seeking:
            self.stop_at(self.history.generation)
        else:
            super().toggle(now)

    def seek(self) -> None:
        self.history.approach(self.number, self.start.steps_at_a_go)

    @property
    def frame(self) -> Rectangle:
        return tight_frame(self.history.square, self.look)

    def part(self, crt: Crt) -> Rectangle:
        return visible_part(self.frame, room_for(crt, self.look), self.pan)

    def move_view(self, crt: Crt, right: int, down: int) -> None:
        part = self.part(crt)
        x, y = self.pan
        self.pan = (x + right * (part.width // _PANS_ACROSS), y + down * (part.height // _PANS_ACROSS))
        moved, middle = self.part(crt), visible_part(self.frame, Size(part.width, part.height))
        self.pan = (moved.left - middle.left, moved.top - middle.top)

    def image(self, part: Rectangle) -> Pixels:
        return picture(self.history.square, self.history.cells, self.look, self.frame, part)


def room_for(crt: Crt, look: Look, status_rows: int = STATUS_ROWS) -> Size:
    """The pixels that the window has for the picture."""
    return room(crt, status_rows, in_colour=look.grid)


def visible_part(whole: Rectangle, most: Size, pan: tuple[int, int] = (0, 0)) -> Rectangle:
    """As much as there is room for. The same is cut from both sides, so the middle is symmetric."""
    spare_x, spare_y = max(0, whole.width - most.columns + 1) // 2, max(0, whole.height - most.rows + 1) // 2
    pan_x, pan_y = pan
    x, y = max(-spare_x, min(pan_x, spare_x)), max(-spare_y, min(pan_y, spare_y))
    left, top, right, bottom = whole
    return Rectangle(left + spare_x + x, top + spare_y + y, right - spare_x + x, bottom - spare_y + y)


def fitted(start: Variation, look: Look, most: Size) -> Variation:
    """The same start on the largest square whose picture fits."""
    smallest = tight_frame(start._replace(size=SMALLEST_SIZE).history().square, look)
    size = SMALLEST_SIZE + max(0, min(most) - smallest.width) // look.pitch
    return start._replace(size=min(size, LARGEST_SIZE))
