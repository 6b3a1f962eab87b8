"""Which of a tape's checks were already true before the latest input.

A program on a pty may not have answered that input yet, so such a check says nothing until it has rested.
"""

from collections.abc import Sequence

from retrolife.drivers.protocol import Skipped
from retrolife.errors import Refusal
from retrolife.tapes import script
from retrolife.tapes.checks.context import CheckContext, Expectation
from retrolife.tapes.checks.expectations import needs_rest

_INPUTS = (script.Send, script.SendUntil, script.SetWindow, script.RunCommand)


class StaleChecks:
    def __init__(self, steps: Sequence[script.TapeStep]) -> None:
        self._coming = _checks_after_inputs(steps)
        self._stale: set[int] = set()  # places among the steps
        self._unchecked = False  # there has been input since a check last passed

    def __contains__(self, place: int) -> bool:
        return place in self._stale

    def before_last_input(self, place: int, context: CheckContext, *, is_first: bool) -> None:
        """Of the step at that place, whose only input it is if it `is_first`."""
        self._stale.clear()
        if coming := self._coming.get(place, ()):
            context.driver.before_input(unchecked=self._unchecked or not is_first)
        for later, expectation in coming:
            try:
                if expectation.holds(context):
                    self._stale.add(later)
            except (Skipped, Refusal):  # its own step will say so
                continue
        self._unchecked = True

    def passed(self) -> None:
        self._unchecked = False

    def rested(self) -> None:
        self._stale.clear()
        self._unchecked = False


def _checks_after_inputs(steps: Sequence[script.TapeStep]) -> dict[int, list[tuple[int, Expectation]]]:
    """By their places, and without those that wait for rest anyway."""
    checks: dict[int, list[tuple[int, Expectation]]] = {}
    latest_input = -1
    for place, step in enumerate(steps):
        if isinstance(step.action, _INPUTS):
            latest_input = place
        elif isinstance(step.action, script.Check) and not needs_rest(step.action.expectation):
            checks.setdefault(latest_input, []).append((place, step.action.expectation))
    return checks
