"""The viewer on a real pty: a 500 MB file beside a small one, replay, and two 1 GiB runs compared."""

import filecmp
import re
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from retrolife.formats.life_file.writer import LARGEST_FILE
from retrolife.life.pattern import Pattern, Placed
from tests.benchmarks.bench_terminal import (
    COMMAND,
    TOP_SPEED,
    answers,
    first_frame,
    frames_a_second,
    idle,
    seconds_until,
)
from tests.benchmarks.report import Row
from tests.on_a_pty import LEFT, RIGHT, Pty
from tests.runs import write_long_run, write_run

_SIZE = 500 * 10**6
_WINDOW = (80, 24)
_END = "\x1b[F"
_READY = "Quit"


def measure():
    with TemporaryDirectory() as name:
        folder = Path(name)
        write_run(folder, "r-pentomino", name="SMALL")
        write_run(folder, "pulsar", name="PULSAR")
        last = write_long_run(folder / "BIG", _SIZE)
        yield _first_page(folder, last)
        yield from _long_file(folder, last)
        yield from _replay(folder)
        yield from _comparison(folder)


def _first_page(folder, last):
    pairs = [
        [first_frame(["view", name], folder, _READY, _WINDOW) for name in ("BIG", "SMALL")] for _ in range(11)
    ]
    big, small = map(median, zip(*pairs, strict=True))
    what, ours = (
        f"First page of 500 MB ({last + 1:,} generations)",
        f"{big * 1000:.0f} ms ({big / small:.2f}x)",
    )
    return Row(what, ours, f"30 KB file: {small * 1000:.0f} ms", "at most 1.3x", big <= 1.3 * small)


def _peak_megabytes(pty):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pty.process.pid}/status").read_text())[1]) / 1000


def _end_and_steps(pty, last):
    seconds_until(pty, _READY)
    began = perf_counter()
    pty.send(_END)
    pty.expect(f"Generation {last} of")
    end, steps = perf_counter() - began, []
    pty.until(lambda: re.search("file: [1-9]|over the run", pty.text))
    for back in range(1, 22):
        began = perf_counter()
        pty.send(LEFT)
        pty.expect(f"Generation {last - back} of")
        steps.append(perf_counter() - began)
    return end, median(steps)


def _wait_long(pty, text):
    while text not in pty.text:
        assert pty.read(60), f"the work stopped before {text!r}"


def _long_file(folder, last):
    with Pty([COMMAND, "view", "SMALL"], folder, _WINDOW) as pty:
        small_end, small_step = _end_and_steps(pty, 70)
        small_memory = _peak_megabytes(pty)
    with Pty([COMMAND, "view", "BIG"], folder, _WINDOW) as pty:
        began = perf_counter()
        end, step = _end_and_steps(pty, last)
        _wait_long(pty, "Checking the rules")
        plotted = perf_counter() - began
        _wait_long(pty, "Population over the run")
        checked = perf_counter() - began - plotted
        sent, share = idle(pty)
        pty.send(_END + "t")
        twin = seconds_until(pty, "twin")
        memory = _peak_megabytes(pty)
    yield Row(
        "End of 500 MB",
        f"{end * 1000:.0f} ms",
        f"30 KB file: {small_end * 1000:.0f} ms",
        "within 1 s",
        end < 1,
    )
    ours, baseline = (
        f"{step * 1000:.0f} ms; the plot took {plotted:.0f} s, the rules {checked:.0f} s",
        f"30 KB file: {small_step * 1000:.0f} ms",
    )
    yield Row("A step while the plot fills in", ours, baseline, "under 100 ms", step < 0.1)
    yield Row("A twin 500 MB away", f"{twin:.1f} s", "", "under 5 s", twin < 5)
    baseline = f"30 KB file: {small_memory:.0f} MB"
    yield Row("Peak memory with 500 MB", f"{memory:.0f} MB", baseline, "under 150 MB", memory < 150)
    ours = f"{sent} bytes, {share:.1%} of a core"
    yield Row("Viewer, idle after the plot", ours, "", "no output, under 1%", not sent and share < 0.01)


def _write_wide_run(path, spoiled):
    """Just under 1 GiB of a lawful run: blinkers all over a 256x256 board. Gives the last number."""
    start = Placed(Pattern.from_picture("/".join(["***.." * 50, *["." * 250] * 4] * 50)))
    phases = [
        "".join(row.center(256, ".") + "\n" for row in placed.pattern.picture()).encode()
        for placed in (start, start.stepped())
    ]
    last = LARGEST_FILE // (max(map(len, phases)) + 30) - 1
    with path.open("wb") as file:
        for number in range(last + 1):
            rows = phases[number % 2]
            file.write(f"Поколение {number}\n".encode())
            file.write(b"*" + rows[1:] if spoiled and number == last - 1 else rows)
    return last


def _steps_on(pty):
    times = []
    for number in range(1, 22):
        began = perf_counter()
        pty.send(RIGHT)
        pty.expect(f"Generation {number} of")
        times.append(perf_counter() - began)
    return median(times)


def _comparison(folder):
    (folder / "BIG").unlink(missing_ok=True)
    _write_wide_run(folder / "A", spoiled=False)
    last = _write_wide_run(folder / "B", spoiled=True)
    began = perf_counter()
    assert not filecmp.cmp(folder / "A", folder / "B", shallow=False)
    bytewise = perf_counter() - began
    with Pty([COMMAND, "view", "SMALL", "SMALL"], folder, _WINDOW) as pty:
        pty.expect(_READY)
        small_step, small_memory = _steps_on(pty), _peak_megabytes(pty)
    with Pty([COMMAND, "view", "A", "B"], folder, _WINDOW) as pty:
        pty.expect("Looking for a difference")
        step = _steps_on(pty)
    with Pty([COMMAND, "view", "A", "B"], folder, _WINDOW) as pty:
        began = perf_counter()
        _wait_long(pty, f"First difference, generation {last - 1}: 1 cell")
        found, memory = perf_counter() - began, _peak_megabytes(pty)
    ours, baseline = f"{step * 1000:.0f} ms", f"30 KB files: {small_step * 1000:.0f} ms"
    yield Row("A step while two 1 GiB runs are compared", ours, baseline, "under 100 ms", step < 0.1)
    ours = f"{memory:.0f} MB; found in {found:.0f} s"
    baseline = f"30 KB files: {small_memory:.0f} MB; bytes alone: {bytewise:.1f} s"
    yield Row("A difference at the end of two 1 GiB runs", ours, baseline, "under 150 MB", memory < 150)


def _replay(folder):
    for name, what in (("PULSAR", "a pulsar"), ("BIG", "500 MB, just opened")):
        with Pty([COMMAND, "view", name], folder, _WINDOW) as pty:
            pty.expect(_READY)
            pty.send("d" + TOP_SPEED + " ")
            rate = frames_a_second(pty)
        yield Row(f"Replay at top speed, {what}", f"{rate:.1f} frames/s", "", "60 frames/s", rate >= 60)
    with Pty([COMMAND, "view", "SMALL"], folder, _WINDOW) as pty:
        pty.expect(_READY)
        times, sizes = zip(*answers(pty, [RIGHT] * 60 + [LEFT] * 60), strict=True)
    ours = f"{median(times) * 1000:.1f} ms, {median(sizes):.0f} bytes"
    yield Row("Viewer, a generation on or back", ours, "", "within a frame (16 ms)", median(times) < 0.016)
