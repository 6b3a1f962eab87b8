"""The census of the 4,655 rook-joined shapes of 10 cells, beside the textbook way: Life on a set of cells."""

import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from time import perf_counter

from retrolife.course.census.shapes import every_shape
from retrolife.life.board import NARROW
from retrolife.life.evolution import limit_reached
from tests.benchmarks.report import Row

SAMPLE_EVERY = 10


def run_with_sets(cells):
    seen = set()
    while cells:
        left, top = min(x for x, _ in cells), min(y for _, y in cells)
        cells = frozenset((x - left, y - top) for x, y in cells)
        if cells in seen or limit_reached(max(x for x, _ in cells) + 1, max(y for _, y in cells) + 1, NARROW):
            return
        seen.add(cells)
        counts = Counter((x + dx, y + dy) for x, y in cells for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        cells = {cell for cell, count in counts.items() if count == 3 or (count == 4 and cell in cells)}


def measure() -> Iterator[Row]:
    began = perf_counter()
    subprocess.run([sys.executable, "-m", "retrolife", "census", "10"], check=True, capture_output=True)
    ours = perf_counter() - began
    sample = every_shape(10, "rook", lambda _: None)[::SAMPLE_EVERY]
    began = perf_counter()
    for shape in sample:
        run_with_sets(set(shape.cells()))
    baseline = (perf_counter() - began) * SAMPLE_EVERY
    yield Row(
        "`census 10`, whole process",
        f"{ours:.1f} s",
        f"{baseline:.1f} s, one run a shape on Python sets (from a tenth of them)",
        "seconds (under 10)",
        ours < 10,
    )
