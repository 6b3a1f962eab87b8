"""The time that a program has had, where its processor time cannot be read."""

import sys
from time import monotonic

_LONGEST_STEP = 0.25  # seconds; the rest of a longer gap between two readings is taken for a pause
_TRIAL_EVERY, _TRIAL = 0.5, 0.04  # seconds
_TURN = 200  # additions
_TURNS_A_SECOND = 100_000  # in a browser, on an idle 2.6 GHz core


class Stopwatch:
    """Leaves out the time for which this process was suspended. Read it often.

    In a browser no child can read its processor time. So there it is paced: it goes slower on a busy or slow
    computer, by timing a known piece of work now and then.
    """

    def __init__(self, *, is_paced: bool = sys.platform == "emscripten") -> None:
        self._is_paced = is_paced
        self.restart()

    def restart(self) -> None:
        self._seconds, self._read_at = 0.0, monotonic()
        self._speed, self._since_trial = 1.0, 0.0

    def resume(self) -> None:
        """Leave out the time since the last reading."""
        self._read_at = monotonic()

    def read(self) -> float:
        step = min(monotonic() - self._read_at, _LONGEST_STEP)
        self._since_trial += step
        if self._is_paced and self._since_trial >= _TRIAL_EVERY:
            self._speed, self._since_trial = min(1.0, _turns_a_second() / _TURNS_A_SECOND), 0.0
        self._seconds += step * self._speed
        self._read_at = monotonic()
        return self._seconds


def _turns_a_second() -> float:
    began, turns = monotonic(), 0
    while (spent := monotonic() - began) < _TRIAL:
        turns += 1
        sum(range(_TURN))
    return turns / spent
