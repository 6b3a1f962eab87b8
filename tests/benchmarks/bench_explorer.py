"""The endless plane beside a plain step on Python sets, and beside Golly. Needs bgolly."""

import subprocess
import tempfile
import tracemalloc
from collections import Counter
from itertools import pairwise
from pathlib import Path
from random import Random
from time import perf_counter, process_time

from retrolife.formats.patterns.file import PatternFile
from retrolife.formats.patterns.writers import rle_text
from retrolife.life import catalogue
from retrolife.life.pattern import Pattern
from retrolife.life.plane import tiles
from retrolife.life.plane.tiles import Plane, finished
from tests.benchmarks.report import Row

_AROUND = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


def _set_step(cells):
    counts = Counter((x + across, y + down) for x, y in cells for across, down in _AROUND)
    return {cell for cell, count in counts.items() if count == 3 or (count == 2 and cell in cells)}


def _empty_caches():
    tiles._evolved.cache_clear()
    tiles._spills.cache_clear()


def _cold(plane, generations):
    """The best of three, each with empty caches."""
    times = []
    for _ in range(3):
        _empty_caches()
        began = process_time()
        later = finished(plane.after(generations))
        times.append(process_time() - began)
    return min(times), later


def _golly(pattern, generations):
    with tempfile.TemporaryDirectory() as folder:
        file, times = Path(folder, "start.rle"), []
        file.write_text(rle_text(PatternFile(pattern)))
        for _ in range(3):
            began = perf_counter()
            subprocess.run(
                ["bgolly", "-q", "-q", "-m", str(generations), file], check=True, capture_output=True
            )
            times.append(perf_counter() - began)
    return min(times)


def _acorn():
    acorn = catalogue.shape("acorn").pattern
    ours, plane = _cold(Plane.of(acorn), 5206)
    cells, began = set(acorn.cells()), process_time()
    for _ in range(5206):
        cells = _set_step(cells)
    plain = process_time() - began
    assert cells == set(plane.cells())
    return Row(
        "The acorn to generation 5,206",
        f"{ours:.2f} s, {plain / ours:.0f} times faster",
        f"Python sets {plain:.2f} s; bgolly {_golly(acorn, 5206):.3f} s",
        "10 times faster than sets",
        plain / ours >= 10,
    )


def _gun():
    gun, costs = catalogue.shape("gosper-gun").pattern, []
    for generation in (3000, 30_000):
        plane = finished(Plane.of(gun).after(generation))
        seconds = _cold(plane, 1600)[0] / 1600
        _empty_caches()
        tracemalloc.start()
        later = finished(plane.after(16))
        _empty_caches()
        size = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        costs.append((seconds, size, later.population, plane.box.width * plane.box.height))
    time, memory, cells, area = (late / early for early, late in zip(*costs, strict=True))
    (early_time, early_size, *_), (late_time, late_size, *_) = costs
    growth = f"cells grow {cells:.1f} times, the box {area:.0f} times"
    yield Row(
        "A generation of the gun, at 3,000 and 30,000",
        f"{early_time * 1e6:.0f} and {late_time * 1e6:.0f} µs: {time:.1f} times",
        f"{growth}; bgolly's whole runs {_golly(gun, 3000):.3f} and {_golly(gun, 30_000):.3f} s",
        "at most 1.5 times the cells' growth",
        time <= 1.5 * cells,
    )
    yield Row(
        "Its memory",
        f"{early_size / 1024:.0f} and {late_size / 1024:.0f} KiB: {memory:.1f} times",
        growth,
        "at most 1.5 times the cells' growth",
        memory <= 1.5 * cells,
    )


def _keys():
    source = Random(1)
    work = Plane.of(Pattern.from_rows(source.getrandbits(4096) for _ in range(4096))).after(16)
    moments = [process_time(), *(process_time() for _ in work)]
    longest = max(after - before for before, after in pairwise(moments))
    return Row(
        "Longest piece of work on a random 4096x4096 start",
        f"{longest * 1000:.0f} ms",
        f"its 16 generations in one go {(moments[-1] - moments[0]) * 1000:.0f} ms",
        "50 ms",
        longest <= 0.05,
    )


def measure():
    yield _acorn()
    yield from _gun()
    yield _keys()
