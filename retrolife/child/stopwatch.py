"""The time that a program has had, where its processor time cannot be read."""

import sys
from time import monotonic

_LONGEST_STEP = 0.25  # seconds; the rest of a longer gap between two readings is taken for a pause
_TRIAL_EVERY, _TRIAL = 0.5, 0.04  # seconds
_TURN = 200  # additions
_TURNS_A_SECOND = 100_000  # in a browser, on an idle 2.6 GHz core


class Stopwatch:
    """Leaves out the time for which this process was suspended. Read it often."""

    def __init__(self) -> None:
        self.restart()

    def restart(self) -> None:
        self._seconds, self._read_at = 0.0, monotonic()

    def resume(self) -> None:
        """Leave out the time since the last reading."""
        self._read_at = monotonic()

    def read(self) -> float:
        step = min(monotonic() - self._read_at, _LONGEST_STEP)
        self._seconds += step * self._pace(step)
        self._read_at = monotonic()
        return self._seconds

    def _pace(self, step: float) -> float:
        return 1.0


class PacedStopwatch(Stopwatch):
    """Also goes slower on a busy or slow computer, by timing a known piece of work now and then."""

    def restart(self) -> None:
        super().restart()
        self._speed, self._since_trial = 1.0, 0.0

    def _pace(self, step: float) -> float:
        self._since_trial += step
        if self._since_trial >= _TRIAL_EVERY:
            self._speed, self._since_trial = min(1.0, _turns_a_second() / _TURNS_A_SECOND), 0.0
        return self._speed


def _turns_a_second() -> float:
    began, turns = monotonic(), 0
    while (spent := monotonic() - began) < _TRIAL:
        turns += 1
        sum(range(_TURN))
    return turns / spent


def new_stopwatch() -> Stopwatch:
    """In a browser no child can read its processor time, so there the pace is allowed for."""
    return PacedStopwatch() if sys.platform == "emscripten" else Stopwatch()
