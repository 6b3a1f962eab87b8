"""`python -m tests.benchmarks [PART...]` measures every target beside its baseline, as a Markdown table."""

import compileall
import os
import platform
import sys
from importlib import import_module
from pathlib import Path

compileall.compile_dir(Path(__file__).parents[2] / "retrolife", quiet=1)  # as an install would
parts = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
if set(sys.argv[1:]) - set(parts):
    sys.exit(f"The parts are: {', '.join(parts)}")

print(
    f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n"
)
print("| What | retrolife | Baseline | Target | Met |\n| --- | --- | --- | --- | --- |")
missed = 0
for part in sys.argv[1:] or parts:
    for row in import_module(f"tests.benchmarks.bench_{part}").measure():
        print("|", " | ".join([*row[:-1], "yes" if row.met else "NO"]), "|", flush=True)
        missed += not row.met
sys.exit(bool(missed))
