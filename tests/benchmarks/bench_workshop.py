"""The workshop's check of a plain right program, beside that program's own work."""

import runpy
import subprocess
import sys
from collections.abc import Iterator
from contextlib import chdir, closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from retrolife.assignment.boards import drawn
from retrolife.assignment.checking import check
from retrolife.dialects.source import decode_source
from retrolife.life.catalogue import shape
from retrolife.marking.coverage import FIVE_STARTS
from tests.benchmarks.report import Row

PLAIN = Path(__file__).parents[1] / "data/pupils/plain.py"
ROUNDS = 5


def seconds(*jobs):
    """Each job's median. They take turns, so that a busy moment falls on all alike."""

    def once(job):
        began = perf_counter()
        job()
        return perf_counter() - began

    return [median(times) for times in zip(*(list(map(once, jobs)) for _ in range(ROUNDS)), strict=True)]


def measure() -> Iterator[Row]:
    source, evolve = decode_source(PLAIN.name, PLAIN.read_bytes()), runpy.run_path(str(PLAIN))["evolve"]

    def first_verdict():
        with closing(check(source)) as verdicts:
            assert next(verdicts).status == "right"

    def whole_check():
        assert [verdict.status for verdict in check(source)] == ["right"] * 9

    def own_work():
        with TemporaryDirectory() as folder, chdir(folder):
            for name in FIVE_STARTS:
                evolve(list(map(list, drawn("/".join(shape(name).pattern.picture()), 1, 1))))

    first, bare = seconds(first_verdict, lambda: subprocess.run([sys.executable, "-c", ""], check=True))
    yield Row(
        "Workshop: the first verdict",
        f"{first:.2f} s",
        f"{bare:.2f} s, starting Python",
        "0.5 s",
        first < 0.5,
    )
    ours, own = seconds(whole_check, own_work)
    yield Row(
        "Workshop: checking all of `plain.py`",
        f"{ours:.2f} s ({ours / own:.1f}x)",
        f"{own:.2f} s, its own `evolve` on the five starts",
        "at most 3x",
        ours <= 3 * own,
    )
