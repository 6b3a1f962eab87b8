"""What a right run leaves unproved, and five starts that between them prove everything."""

from typing import Literal

from retrolife.life.evolution import Run
from retrolife.marking.faulty_rules import situations

Feature = Literal[
    "births", "survival", "loneliness", "crowding", "centring",
    "extinct", "stationary", "periodic", "width", "height",
]  # fmt: skip

MOVE_FEATURES: tuple[Feature, ...] = ("births", "survival", "loneliness", "crowding", "centring")
END_FEATURES: tuple[Feature, ...] = ("extinct", "stationary", "periodic", "width", "height")

# On the 40x21 board they end in the order of END_FEATURES.
FIVE_STARTS = ("pentomino-p", "row-of-seven", "glider", "r-pentomino", "acorn")


def unexercised(run: Run) -> tuple[Feature, ...]:
    """What a program could lack and still write this run."""
    shown: set[str] = {run.ending.end}
    first = run.board.centred(run.pattern(0))
    for number in range(1, min(run.ending.generation, len(run)) + 1):
        if shown.issuperset(MOVE_FEATURES):
            break
        for alive, neighbours in set(situations(run.placed(number - 1).cells()).values()):
            if alive:
                shown.add("loneliness" if neighbours < 2 else "crowding" if neighbours > 3 else "survival")
            elif neighbours == 3:
                shown.add("births")
        drifted = run.placed(number)
        centred = run.board.centred(drifted.pattern)
        place = first.left + drifted.left, first.top + drifted.top
        if drifted.pattern and place != (centred.left, centred.top):
            shown.add("centring")
    return tuple(feature for feature in MOVE_FEATURES + END_FEATURES if feature not in shown)
