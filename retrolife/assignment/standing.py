"""What a check tells the teacher: the step that the pupil is on, and how it failed."""

from collections.abc import Collection

from retrolife.assignment.steps import STEP_NAMES
from retrolife.assignment.verdict import SOURCE, Verdict
from retrolife.course.progress import Progress
from retrolife.language import Text

_AT_LINE = Text("Line {line}. ", "Строка {line}. ")


def note_check(progress: Progress, verdicts: Collection[Verdict], working_on: str | None = None) -> None:
    """A wrong step comes before one that is not written. A source that does not load fails where they are."""
    left = [verdict for verdict in verdicts if verdict.status != "right"]
    wrong = [verdict for verdict in left if verdict.status == "wrong"]
    missing = [verdict for verdict in left if verdict.status == "missing"]
    if not left:
        progress.stand("", None)
        return
    verdict = next((one for one in wrong if one.step == working_on), (wrong or missing or left)[0])
    step = verdict.step
    if step == SOURCE:
        step = working_on or progress.standing(STEP_NAMES).step or STEP_NAMES[-1]
    failure = verdict.explanation if verdict.status == "wrong" else None
    if failure and verdict.is_error and verdict.line:
        failure = _AT_LINE.format(line=verdict.line) + failure
    progress.stand(step, failure)
