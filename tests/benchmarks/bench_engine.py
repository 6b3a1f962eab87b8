"""Evolution with its LIFE text against the Pascal program, and `retrolife run` against importing click."""

import random
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from retrolife.formats.life_file.writer import evolve_for_file, life_text
from retrolife.life import catalogue
from retrolife.life.board import NARROW, WIDE
from retrolife.life.pattern import Pattern
from tests.benchmarks.report import Row

STARTS = 300
ROUNDS = 5
PROCESS_ROUNDS = 60


def seconds(job):
    began = perf_counter()
    job()
    return perf_counter() - began


def life_file(start):
    return b"".join(life_text(evolve_for_file(start, NARROW)))


def against_pascal(folder):
    shutil.copy(Path(__file__).parents[1] / "data/life.pas", folder)
    subprocess.run(["fpc", "-O2", "life.pas"], cwd=folder, check=True, capture_output=True)
    dice = random.Random(1)
    square = [(x, y) for y in range(8) for x in range(8)]
    starts = [Pattern.from_cells(dice.sample(square, 32)) for _ in range(STARTS)]

    def pascal(start):
        picture = "\n".join(start.picture()).encode()
        subprocess.run(["./life", "40"], cwd=folder, input=picture, check=True, stdout=subprocess.DEVNULL)

    def best(job, start):
        times = []
        for _ in range(ROUNDS):
            (folder / "LIFE").unlink(missing_ok=True)  # rewriting a file would add the cost of a flush
            times.append(seconds(lambda: job(start)))
        return min(times)

    ours = theirs = 0
    for start in starts:
        process_start = best(pascal, Pattern())  # an empty board: starts, opens LIFE and exits
        theirs += best(pascal, start) - process_start
        assert life_file(start) == (folder / "LIFE").read_bytes()
        ours += best(lambda start: (folder / "LIFE").write_bytes(life_file(start)), start)
    generations = sum(len(evolve_for_file(start, NARROW)) for start in starts)
    return Row(
        f"Evolution and LIFE text, {STARTS} half-full 8x8 starts",
        f"{ours / generations * 1e6:.1f} us a generation",
        f"life.pas -O2: {theirs / generations * 1e6:.1f} us",
        f"8 times faster: {theirs / ours:.1f}",
        theirs / ours >= 8,
    )


def flat_cost():
    """Oscillators of periods 15, 8 and 14: the same work in each generation, and no repeat before 840."""
    tumbler = Pattern.from_picture(".*.....*./*.*...*.*/*..*.*..*/..*...*../..**.**..")
    parts = [catalogue.shape("pentadecathlon").pattern, catalogue.shape("figure-eight").pattern, tumbler]
    start = Pattern.from_cells((x + 20 * n, y) for n, part in enumerate(parts) for x, y in part.cells())

    def each(count):
        # In chunks, as a save takes it: joining them would time the page faults of one large buffer.
        return seconds(lambda: sum(map(len, life_text(evolve_for_file(start, WIDE, count - 1))))) / count

    assert len(evolve_for_file(start, WIDE, 799)) == 800
    # Ten short runs against one long: equal stretches of time meet equal noise.
    rounds = [(statistics.mean(each(80) for _ in range(10)), each(800)) for _ in range(200)]
    short, long = map(statistics.median, zip(*rounds, strict=True))
    return Row(
        "Cost of a generation in a run ten times longer",
        f"{long * 1e6:.1f} us over 800",
        f"{short * 1e6:.1f} us over 80",
        f"flat: {long / short:.2f} times",
        long / short <= 1.1,
    )


def whole_process(folder):
    commands = [
        [str(Path(sys.executable).with_name("retrolife")), "run", "r-pentomino"],
        [sys.executable, "-c", "import click"],
    ]

    def once(command):
        return seconds(lambda: subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL))

    pairs = [[once(command) for command in commands] for _ in range(PROCESS_ROUNDS)]
    ours, baseline = map(statistics.median, zip(*pairs, strict=True))
    return Row(
        "`retrolife run r-pentomino`, whole process",
        f"{ours * 1e3:.0f} ms",
        f"`import click`: {baseline * 1e3:.0f} ms",
        f"at most 1.6 times: {ours / baseline:.2f}",
        ours / baseline <= 1.6,
    )


def measure():
    with tempfile.TemporaryDirectory() as folder:
        yield against_pascal(Path(folder))
        yield flat_cost()
        yield whole_process(Path(folder))
