"""The kaleidoscope's engine beside the original's method in C and beside Golly. Needs cc and bgolly."""

import subprocess
import sys
import tracemalloc
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from retrolife.life.history import History
from retrolife.life.square import Square
from tests.benchmarks.report import Row


def measure():
    with TemporaryDirectory() as folder:
        yield _original_square(Path(folder))
        yield _large_square(Path(folder))
        yield _largest_gif(Path(folder))
    yield _memory()


def _timed(action):
    began = perf_counter()
    result = action()
    return perf_counter() - began, result


def _output(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def _original_square(folder, steps=400):
    _output("cc", "-O2", "-o", folder / "baseline", Path(__file__).with_name("eight_ints.c"))
    square = Square(108, "frozen")

    def run():
        cells = square.full
        for _ in range(steps):
            cells = square.after(cells)
        return cells.bit_count()

    turns = [(_output(folder / "baseline").split(), min(_timed(run) for _ in range(20))) for _ in range(10)]
    theirs, alive = min((float(seconds), int(alive)) for (seconds, alive), _ in turns)
    taken, population = min(ours for _, ours in turns)
    assert population == alive
    ours = taken / steps
    shown, baseline = f"{ours * 1e6:.1f} us ({theirs / ours:.1f}x faster)", f"C at -O2: {theirs * 1e6:.1f} us"
    return Row("Kaleidoscope: a step on 108x108", shown, baseline, "3x faster", theirs >= 3 * ours)


def _large_square(folder, size=1080, steps=500):
    square, file = Square(size, "open"), folder / "soup.rle"
    start = square.random(0.5, 1)
    rows = b"$\n".join(square.rows(start, range(size), range(size))).translate(bytes.maketrans(b"01", b"bo"))
    file.write_bytes(f"x = {size}, y = {size}, rule = B3/S23:P{size},{size}\n".encode() + rows + b"!\n")

    def run():
        history = History(square, start)
        history.approach(steps, steps)
        return history.cells.bit_count()

    def golly(generations):
        return min(
            _timed(lambda: _output("bgolly", "-q", "-q", "-m", str(generations), file))[0] for _ in range(3)
        )

    (ours, population), theirs = min(_timed(run) for _ in range(3)), golly(steps) - golly(0)
    assert _output("bgolly", "-m", str(steps), file).split()[-1] == f"{population:,}"
    what = f"Kaleidoscope: {steps} steps of a random {size}x{size}, watching for a cycle"
    baseline = f"bgolly, less its loading: {theirs:.2f} s"
    return Row(what, f"{ours:.2f} s ({ours / theirs:.2f}x)", baseline, "at most 1.5x", ours <= 1.5 * theirs)


def _largest_gif(folder):
    # A small parent, since a child's peak starts from its parent's size.
    watch = (
        "import os, sys; print(os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0)[2].ru_maxrss)"
    )

    def peak(size):
        file = folder / f"{size}.gif"
        options = f"-m retrolife kaleidoscope --size {size} --grid --seed 1 --generation 2 -o".split()
        kilobytes = _output(sys.executable, "-c", watch, sys.executable, *options, file).split()[-1]
        assert file.exists()
        return int(kilobytes) * 1024 / 1e6

    ours, what = peak(4096), "Kaleidoscope: peak memory for a GIF of a random 4096x4096 with its grid"
    return Row(what, f"{ours:.0f} MB", f"108x108: {peak(108):.0f} MB", "under 500 MB", ours < 500)


def _memory(early=100_000, late=1_000_000):
    square = Square(108, "open")
    square.after = lambda cells: cells - 1  # a real square finds its cycle, and then keeps nothing more
    history, peaks = History(square, square.full), []
    tracemalloc.start()
    for target in (early, late):
        history.approach(target, target)
        peaks.append(tracemalloc.get_traced_memory()[1] / 1e6)
    tracemalloc.stop()
    what, baseline = (
        f"Kaleidoscope: peak memory over {late:,} made-up steps with no cycle",
        f"over {early:,}: {peaks[0]:.1f} MB",
    )
    return Row(what, f"{peaks[1]:.1f} MB", baseline, "bounded", peaks[1] < 1.5 * peaks[0])
