"""The workshop on a real pty: a key in a long file, and the wait from F9 to the first verdict."""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.benchmarks.bench_terminal import COMMAND, answers, seconds_until, whole_process
from tests.benchmarks.report import Row
from tests.on_a_pty import DOWN, UP, Pty

_PROGRAM = (Path(__file__).parents[1] / "data" / "pupils" / "plain.py").read_text(encoding="utf-8")
_F9, _CTRL_END = "\x1b[20~", "\x1b[1;5F"
_KEYS = [*"total = near(i, j, gen) + 1\r", *"\x7f" * 5, *[UP] * 25, *[DOWN] * 25] * 3


def measure():
    with TemporaryDirectory() as name:
        folder = Path(name)
        short, long = _typing(folder, 50), _typing(folder, 2000)
        yield Row(
            "Workshop: a key at the end of 2,000 lines",
            f"{median(long):.1f} ms, 95% within {long[len(long) * 95 // 100]:.1f} ms",
            f"{median(short):.1f} ms in 50 lines",
            "under 5 ms",
            median(long) < 5,
        )
        wait = median(_first_verdict(folder) for _ in range(5))
        bare = median(whole_process(sys.executable, "-c", "pass") for _ in range(5))
        yield Row(
            "Workshop: from F9 to the first verdict on the screen",
            f"{wait * 1000:.0f} ms",
            f"{bare * 1000:.0f} ms to start Python",
            "within 500 ms",
            wait <= 0.5,
        )


def _workshop(folder, text):
    (folder / "life.py").write_text(text, encoding="utf-8")
    return Pty([COMMAND, "workshop"], folder, (80, 24), RETROLIFE_HOME=str(folder))


def _typing(folder, lines):
    """Sorted milliseconds. Every line differs, so that none is coloured from the cache of another."""
    code = _PROGRAM.splitlines()
    with _workshop(folder, "".join(f"{code[n % len(code)]}  # {n}\n" for n in range(lines))) as pty:
        seconds_until(pty, "Menu")
        pty.send(_CTRL_END)
        pty.drain(0.3)
        return sorted(seconds * 1000 for seconds, _ in answers(pty, _KEYS))


def _first_verdict(folder):
    """The time includes saving the edited file."""
    with _workshop(folder, _PROGRAM) as pty:
        seconds_until(pty, "Menu")
        pty.send(_CTRL_END + "#")
        pty.drain(0.3)
        began = perf_counter()
        pty.send(_F9)
        seconds_until(pty, "√")
        return perf_counter() - began
