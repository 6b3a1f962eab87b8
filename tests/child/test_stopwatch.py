import pytest

from retrolife.child import stopwatch
from retrolife.child.stopwatch import Stopwatch


class Computer:
    """Its clock moves only when told to, and by the cost of each reading."""

    def __init__(self, monkeypatch, turns_a_second):
        self.now, self.turn = 0.0, 1 / turns_a_second
        monkeypatch.setattr(stopwatch, "monotonic", self.read)

    def read(self):
        self.now += self.turn
        return self.now

    def run(self, watch, seconds):
        for _ in range(seconds * 20):
            self.now += 0.05
            reading = watch.read()
        return reading


def test_a_pause_is_left_out(monkeypatch):
    computer, watch = Computer(monkeypatch, 10**6), Stopwatch(is_paced=False)
    computer.now += 8
    assert computer.run(watch, 2) == pytest.approx(2.2, abs=0.01)


@pytest.mark.parametrize(("turns_a_second", "counted"), [(200_000, 10), (100_000, 10), (10_000, 1.45)])
def test_a_busy_computer_is_given_longer_and_a_fast_one_no_less(monkeypatch, turns_a_second, counted):
    computer = Computer(monkeypatch, turns_a_second)
    assert computer.run(Stopwatch(is_paced=True), 10) == pytest.approx(counted, abs=0.1)
