"""Which square to run: the original, or one of the author's variations."""

from typing import NamedTuple

from retrolife.language import Text, joined
from retrolife.life.history import History
from retrolife.life.square import Edge, Square

ORIGINAL_SIZE, SMALLEST_SIZE, LARGEST_SIZE = 108, 3, 4096
LAST_GENERATION = 999_999_999
LARGEST_SEED = 2**32 - 1

EDGES: dict[Edge, Text] = {
    "frozen": Text("frozen ring", "застывший край"),
    "open": Text("open edge", "открытый край"),
    "wrap": Text("wrapped edge", "склеенный край"),
}
SEED = Text("seed {seed}", "зерно {seed}")

_CELLS_AT_A_GO = 10_000_000  # the work done between two looks at the keyboard
_MOST_STEPS_AT_A_GO = 1000


class Start(NamedTuple):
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
