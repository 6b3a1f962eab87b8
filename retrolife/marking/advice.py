"""The names of a file's mistakes, and advice that takes more than a look-up in content/marking.toml."""

from typing import Literal

from retrolife.content import prose
from retrolife.language import Text, counted, joined
from retrolife.life.evolution import Run
from retrolife.life.neighbours import NEIGHBOURS
from retrolife.life.verdict import headline
from retrolife.marking.coverage import END_FEATURES, MOVE_FEATURES, Feature
from retrolife.marking.faulty_rules import LIFE, RuleFault, Situation, fate

Cause = Literal[
    RuleFault, "wrong-cells", "not-centred", "leading-space", "numbering",
    "stops-early", "stops-late", "unreadable", "wrong-start", "missing",
    "extra-rows", "no-newline", "several-runs",
]  # fmt: skip


def title(cause: Cause) -> Text:
    return prose(f"marking.cause.{cause}")


def features(unexercised: tuple[Feature, ...]) -> Text:
    moves, ends = (
        [prose(f"marking.feature.{feature}") for feature in group if feature in unexercised]
        for group in (MOVE_FEATURES, END_FEATURES)
    )
    endings = Text("other endings (", "другие исходы игры (") + joined(", ", ends) + ")"
    return joined(", ", [*moves, endings] if ends else moves)


def first_cell(situation: Situation) -> Text:
    """What should have become of the first cell that is marked."""
    due = prose(f"marking.fate.{fate(situation, LIFE)}")
    return prose("marking.first_cell", count=counted(situation[1], NEIGHBOURS), fate=due)


def about_ending(words: Text, run: Run, number: int = 0) -> Text:
    """The words, with the run's ending and its board's limits filled in."""
    columns, rows = run.board
    return words.format(number=number, ending=headline(run.ending), columns=columns - 1, rows=rows - 1)


def when_to_stop(run: Run) -> Text:
    end = "repeat" if run.ending.period else run.ending.end
    return about_ending(prose(f"marking.when_to_stop.{end}"), run)
