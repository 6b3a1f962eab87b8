"""The abilities as the reports name and mark them."""

from collections.abc import Sequence

from retrolife.assignment.steps import STEP_NAMES
from retrolife.content import prose
from retrolife.grading.programs.result import Seen
from retrolife.grading.scoring import Row
from retrolife.language import Text, joined

SIGNS: dict[Seen, str] = {"right": "+", "wrong": "x", "missing": "·", "unseen": "?"}


def title(step: str) -> Text:
    return prose(f"reports.abilities.{step}")


def status_words(status: str) -> Text:
    return prose(f"reports.page.status.{status}")


def asked_for(rows: Sequence[Row]) -> list[str]:
    """The steps that the class's programs were marked on; none if there is no program."""
    marked = [row.marked.abilities for row in rows if row.marked]
    return [step for step in STEP_NAMES if marked and all(step in each for each in marked)]


def signs(row: Row, steps: Sequence[str]) -> list[str]:
    return [SIGNS[row.marked.abilities[step]] if row.marked else "" for step in steps]


def legend() -> Text:
    return joined(", ", (joined("\u00a0", [sign, status_words(seen)]) for seen, sign in SIGNS.items())) + "."


def numbered(steps: Sequence[str]) -> Text:
    """The key to columns that are headed by numbers."""
    titles = (joined("\u00a0", [str(number), title(step)]) for number, step in enumerate(steps, 1))
    return joined(", ", titles) + "."
