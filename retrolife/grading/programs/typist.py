"""Drawing a start in a generator that we have never seen, as a person would: press a key, and look."""

from itertools import cycle
from typing import NamedTuple

from retrolife.grading.programs.tour import Tour
from retrolife.grading.programs.view import Keys, View
from retrolife.life.pattern import Cell, Pattern

_OPENING_SCREENS = 5
_NEW_SCREEN = 40  # cells that change; an echoed key changes fewer
_MOST_CLOSING_KEYS = 1500  # a program may want one for each generation
_TRIES_OF_A_KEY = 3
_CLOSING_KEYS = ("Enter", "Space", "Escape", "n", "q")
_CELL_WIDTHS = (1, 2, 3)


class Manner(NamedTuple):
    """One guess at how a generator is worked."""

    toggle: str
    run: str
    approach: tuple[str, ...] = ()  # for a cursor that starts too near the bottom or the right


_AWAY_FROM_THE_CORNER = ("Up",) * 4 + ("Left",) * 10
_TO_THE_CORNER = ("Up",) * 24 + ("Left",) * 79
MANNERS = (
    Manner("Enter", "Escape"),
    Manner("Space", "Enter"),
    Manner("Enter", "Escape", _AWAY_FROM_THE_CORNER),
    Manner("Space", "Enter", _AWAY_FROM_THE_CORNER),
)


class GaveUp(Exception):
    """No more keys will be pressed, though the program has not ended."""


class Typist:
    """Gives the keys for one run, and keeps what they were seen to do."""

    def __init__(self, start: Pattern, manner: Manner, tour: Tour | None = None) -> None:
        self.pressed = 0
        self.found_generator = False  # something on the screen went to and fro with the arrows
        self.saw_start = False
        self.is_drawing = True  # until the start is sent to run
        self.may_have_interrupted = False  # a key may have stopped the run before its end
        self._start, self._manner, self._tour = start, manner, tour
        self._keys: Keys[None] | None = None

    def next_key(self, view: View) -> str:
        try:
            if self._keys is None:
                self._keys = self._whole_run(view)
                key = next(self._keys)
            else:
                key = self._keys.send(view)
        except StopIteration:
            raise GaveUp from None
        self.pressed += 1
        return key

    def _whole_run(self, view: View) -> Keys[None]:
        view = yield from self._to_the_generator(view)
        generator: list[View] = []
        if self.found_generator:
            approach, margin = self._manner.approach, 1
            if self._tour:
                yield from self._tour.keys(self._manner.toggle)
                approach = ("Down", "Down", "Right")  # away from the cell that it has set and cleared
            elif not is_small(self._start):
                approach, margin = _TO_THE_CORNER, 0
            for key in approach:
                view = yield key
            generator.append(view)
            for key in _strokes(self._start, self._manner.toggle, margin):
                view = yield key
            self.saw_start = _shows(view.changed_from(generator[0]), self._start)
            self.is_drawing = self.may_have_interrupted = False
            view = yield self._manner.run
        self.is_drawing = False
        yield from self._to_the_end(view, generator)

    def _to_the_generator(self, view: View) -> Keys[View]:
        """Past titles and menus. Enter is pressed only where the arrows do nothing, so it sets no cell."""
        for _ in range(_OPENING_SCREENS):
            seen = [view]
            for key in ("Right", "Left", "Right", "Left"):
                seen.append((yield key))
                self.may_have_interrupted = True
            view = seen[4]
            if view == seen[2] != seen[3]:
                self.found_generator = True
                break
            if len(view.changed_from(seen[0])) < _NEW_SCREEN:
                view = yield "Enter"
        return view

    def _to_the_end(self, view: View, generator: list[View]) -> Keys[None]:
        """Each key in turn, for as long as it brings new screens. Back in the generator, the run is over."""
        keys, seen, idle = cycle(_CLOSING_KEYS), {view}, 0
        key = next(keys)
        for _ in range(_MOST_CLOSING_KEYS):
            if view in generator or idle == _TRIES_OF_A_KEY * len(_CLOSING_KEYS):
                return
            self.may_have_interrupted |= key != _CLOSING_KEYS[0]
            view = yield key
            idle = idle + 1 if view in seen else 0
            seen.add(view)
            if idle and idle % _TRIES_OF_A_KEY == 0:
                key = next(keys)


def is_small(start: Pattern) -> bool:
    """Whether it can be drawn from wherever the cursor begins. A large one is drawn from the corner."""
    return start.width <= 7 and start.height <= 4


def _strokes(start: Pattern, toggle: str, margin: int) -> list[str]:
    """The cursor ends where it began, `margin` cells left of the figure, so that it hides none of it."""
    keys: list[str] = []
    column, row = -margin, 0
    for x, y in [*sorted(start.cells(), key=lambda cell: cell[::-1]), (column, row)]:
        keys += ["Down"] * (y - row) + ["Up"] * (row - y) + ["Right"] * (x - column) + ["Left"] * (column - x)
        keys.append(toggle)
        column, row = x, y
    return keys[:-1]


def _shows(changed: set[Cell], start: Pattern) -> bool:
    """Whether the figure has appeared, with nothing touching it. A status line may have changed too."""
    cells = set(start.cells())
    first_x, first_y = min(cells)
    around = [(x, y) for x in range(-1, start.width + 1) for y in range(-1, start.height + 1)]
    return any(
        all(
            ((left + (x - first_x) * width, top + y - first_y) in changed) == ((x, y) in cells)
            for x, y in around
        )
        for left, top in changed
        for width in _CELL_WIDTHS
    )
