"""Passed steps among a pupil's marks. A step that has once been right stays passed."""

from collections.abc import Iterable

from retrolife.assignment.steps import STEP_NAMES
from retrolife.assignment.verdict import Verdict
from retrolife.course.progress import Progress


def record_steps(progress: Progress, verdicts: Iterable[Verdict]) -> None:
    progress.record_steps(verdict.step for verdict in verdicts if verdict.status == "right")


def passed_steps(progress: Progress) -> list[str]:
    return list(filter(progress.has_step, STEP_NAMES))
