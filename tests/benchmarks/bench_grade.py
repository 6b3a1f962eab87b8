"""`retrolife grade` on 30 programs. `python -m tests.benchmarks.bench_grade 300` takes another number."""

import json
import subprocess
import sys
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.benchmarks.report import Row
from tests.grading.samples import FIXED_START, NO_BIRTHS, lay_out, source

_COLONY = {"colony.py": source("colony.py")}
# Ten pupils' files, and whether they are right.
_TEN = [
    ({"life.py": source("plain.py")}, True),
    ({"life.py": source("terse.py")}, True),
    ({"life.pas": source("plain.pas")}, True),
    ({"life.py": source("plain.py", "i + 2", "i + 1")}, False),
    ({"life.pas": source("own-way.pas")}, True),
    ({"life.pas": source("own-way.pas", "for c:=0", "for c:=Count-1")}, False),
    ({"life.pas": source("own-way.pas", *FIXED_START)}, True),
    ({"life.py": source("titled.py"), **_COLONY}, True),
    ({"life.py": source("titled.py"), "colony.py": source("colony.py", *NO_BIRTHS)}, False),
    ({"life.py": source("in_curses.py"), **_COLONY}, True),
]


def measure(pupils=30):
    ten, whole = _seconds(10), _seconds(pupils)
    yield Row(
        f"Grading {pupils} programs in the sandbox",
        f"{whole:.1f} s",
        f"{ten:.1f} s for 10",
        f"under {2 * pupils} s",
        whole < 2 * pupils,
    )


def _seconds(pupils):
    works = dict(zip((f"pupil-{n}" for n in range(pupils)), cycle(_TEN)))
    with TemporaryDirectory() as folder:
        lay_out(Path(folder), {f"{pupil}.zip": files for pupil, (files, _) in works.items()})
        began = perf_counter()
        done = subprocess.run(
            [sys.executable, "-m", "retrolife", "grade", folder, "--json"], capture_output=True
        )
        seconds = perf_counter() - began
    verdicts = {row["pupil"]: (row["ok"], row["marked"]) for row in map(json.loads, done.stdout.splitlines())}
    assert verdicts == {pupil: (right, True) for pupil, (_, right) in works.items()}, done.stderr
    return seconds


if __name__ == "__main__":
    print(*measure(*map(int, sys.argv[1:])))
