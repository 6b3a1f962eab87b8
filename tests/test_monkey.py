from collections import Counter

import pytest

from retrolife.dos.video import MODE_40X25, VideoMemory
from tests import monkey


@pytest.mark.parametrize("command", monkey.COMMANDS)
def test_random_use_breaks_nothing_and_leaves_a_way_out(command, tmp_path):
    writers, first = Counter(), 2 * monkey.COMMANDS.index(command)
    laps = 2 if command.startswith("workshop") else 3  # it is slow, and has a monkey of its own
    seeds = [first + language + lap * 2 * len(monkey.COMMANDS) for lap in range(laps) for language in (0, 1)]
    assert sum(monkey.visit(seed, writers, tmp_path) for seed in seeds) >= len(seeds)
    assert writers


def test_random_debugging_breaks_nothing_and_leaves_nothing_behind(tmp_path):
    met = Counter()
    monkey.debug(0, met, tmp_path, events=250)
    monkey.debug(9, met, tmp_path, events=60)
    assert "paused" in {screen for screen, _ in met}


def test_the_monkey_notices_text_that_is_cut_off():
    with monkey.watching_for_cut_text(Counter()), pytest.raises(AssertionError, match="cut off"):
        VideoMemory(MODE_40X25).put(38, 1, "word", 0x07)
