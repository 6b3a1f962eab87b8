"""What the kaleidoscope is showing, and which part of it the window holds."""

from retrolife.dos.crt import Crt
from retrolife.dos.graph import Rectangle, room
from retrolife.dos.video import Pixels, Size
from retrolife.language import Text
from retrolife.originals.kaleidoscope import DELAY
from retrolife.programs.kaleidoscope.picture import Look, picture, tight_frame
from retrolife.programs.kaleidoscope.start import LARGEST_SIZE, LAST_GENERATION, SMALLEST_SIZE, Start
from retrolife.ui.player import Pace

STATUS_ROWS = 2
ORIGINAL_RATE = 1000 // DELAY

_PANS_ACROSS = 8  # presses of an arrow that move the view by its own size


class Kaleidoscope:
    def __init__(self, start: Start, look: Look) -> None:
        self.look = look
        self.pace = Pace(ORIGINAL_RATE)
        self.note: Text | None = None  # on the status line until the next key
        self.restart(start)

    def restart(self, start: Start) -> None:
        self.start = start
        self.history = start.history()
        self.target = 0  # the generation wanted; a far one takes several goes to reach
        self.pan = (0, 0)  # pixels from the middle

    @property
    def seeking(self) -> bool:
        return self.history.generation != self.target

    def go_to(self, generation: int) -> None:
        self.target = max(0, min(generation, LAST_GENERATION))
        self.seek()

    def seek(self) -> None:
        self.history.approach(self.target, self.start.steps_at_a_go)

    @property
    def frame(self) -> Rectangle:
        return tight_frame(self.history.square, self.look)

    def part(self, crt: Crt) -> Rectangle:
        return visible_part(self.frame, room(crt, STATUS_ROWS, in_colour=self.look.grid), self.pan)

    def move_view(self, crt: Crt, right: int, down: int) -> None:
        part = self.part(crt)
        x, y = self.pan
        self.pan = (x + right * (part.width // _PANS_ACROSS), y + down * (part.height // _PANS_ACROSS))
        moved, middle = self.part(crt), visible_part(self.frame, Size(part.width, part.height))
        self.pan = (moved.left - middle.left, moved.top - middle.top)

    def image(self, part: Rectangle) -> Pixels:
        return picture(self.history.square, self.history.cells, self.look, self.frame, part)


def visible_part(whole: Rectangle, most: Size, pan: tuple[int, int] = (0, 0)) -> Rectangle:
    """As much as there is room for. The same is cut from both sides, so the middle is symmetric."""
    spare_x, spare_y = max(0, whole.width - most.columns + 1) // 2, max(0, whole.height - most.rows + 1) // 2
    x, y = max(-spare_x, min(pan[0], spare_x)), max(-spare_y, min(pan[1], spare_y))
    left, top, right, bottom = whole
    return Rectangle(left + spare_x + x, top + spare_y + y, right - spare_x + x, bottom - spare_y + y)


def fitted(start: Start, look: Look, most: Size) -> Start:
    """The same start on the largest square whose picture fits."""
    smallest = tight_frame(start._replace(size=SMALLEST_SIZE).history().square, look)
    size = SMALLEST_SIZE + max(0, min(most) - smallest.width) // look.pitch
    return start._replace(size=min(size, LARGEST_SIZE))
