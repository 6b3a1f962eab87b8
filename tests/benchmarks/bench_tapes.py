"""Headless tapes, beside the same tape through a pty in real time."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.benchmarks.report import Row
from tests.tapes.playing import HEADLESS, on_pty, played, tape_in

ROUND_OF_KEYS = "Right 10 ; Enter ; Down ; Left 10 ; Enter ; Up ; "
KEYS_A_ROUND = 24


def seconds(lines, make=HEADLESS):
    """The best of three, start-up included."""
    times = []
    with TemporaryDirectory() as folder:
        tape = tape_in(Path(folder), lines)
        for _ in range(3):
            began = perf_counter()
            outcome = played(tape, make)
            times.append(perf_counter() - began)
            assert not outcome.failure, outcome.report
    return min(times)


def keys_a_second(rounds, make):
    return rounds * KEYS_A_ROUND / seconds(ROUND_OF_KEYS * rounds + "Expect Cursor 2 2", make)


def measure() -> Iterator[Row]:
    ours, pty = keys_a_second(500, HEADLESS), keys_a_second(20, on_pty)
    yield Row(
        "A headless tape in the editor",
        f"{ours:,.0f} keys/s",
        f"--pty: {pty:,.0f} keys/s",
        "5,000",
        ours >= 5000,
    )
    asleep, awake = seconds("Sleep 60s ; Expect Running"), seconds("Expect Running")
    yield Row(
        "A tape with Sleep 60s on a still screen",
        f"{asleep * 1000:.1f} ms",
        f"without the Sleep: {awake * 1000:.1f} ms",
        "under 5 ms more",
        asleep - awake < 0.005,
    )
