"""The terminal backend, measured from outside through a pty. Its functions serve other benchmarks too."""

import os
import re
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from tests.benchmarks.report import Row
from tests.on_a_pty import ENTER, ESC, LEFT, RIGHT, Pty, wide

COMMAND = str(Path(sys.executable).with_name("retrolife"))
EDITOR_READY = wide("Home,End")
TOP_SPEED = "+" * 6
SIXEL_ANSWER = "\x1b[6;16;8t\x1b[?63;4c"

_ECHO = "import os, tty\ntty.setraw(0)\nos.write(1, b'ready')\nwhile True: os.write(1, os.read(0, 4096))"
_SLOW_LINK = 11_520  # bytes a second, as at 115,200 baud


def seconds_until(pty, words):
    """Looks at the bytes, since pyte would take longer than the program."""
    began, start = perf_counter(), len(pty.output)
    while pty.output.find(words.encode(), start) < 0:
        assert pty.read(30), f"{words!r} never came"
    return perf_counter() - began


def first_frame(arguments, folder, words, size=(80, 25)):
    began = perf_counter()
    with Pty([COMMAND, *arguments], folder, size) as pty:
        seconds_until(pty, words)
        return perf_counter() - began


def whole_process(*command):
    began = perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return perf_counter() - began


def answers(pty, keys):
    """For each key, the seconds until the screen answers, and the bytes it takes."""
    timings = []
    for key in keys:
        start, began = len(pty.output), perf_counter()
        pty.send(key)
        assert pty.read(30)
        taken = perf_counter() - began
        pty.drain(0.002)
        timings.append((taken, len(pty.output) - start))
    return timings


def idle(pty, seconds=3):
    """The bytes sent, and the share of a core used."""

    def used():
        fields = Path(f"/proc/{pty.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    pty.drain(0.3)
    start, before = len(pty.output), used()
    pty.drain(seconds)
    return len(pty.output) - start, (used() - before) / seconds


def frames_a_second(pty, marker=None, seconds=3):
    """Counts `marker`, a regex that each frame's bytes match once.

    Without one it counts bursts of output, which is right only for frames small enough to be read at a go.
    """
    pty.drain(0.001)
    began, start, bursts = perf_counter(), len(pty.output), 0
    while perf_counter() < began + seconds:
        bursts += bool(pty.read(1))
        pty.drain(0.002)
    frames = len(re.findall(marker, pty.output[start:])) if marker else bursts
    return frames / (perf_counter() - began)


def measure():
    with TemporaryDirectory() as folder:
        yield _start_up(folder)
        yield from _keys(folder)
        yield from _top_speed(folder)
        yield _slow_link(folder)


def _start_up(folder):
    pairs = [
        (first_frame([], folder, EDITOR_READY), whole_process(sys.executable, "-c", "import click, blessed"))
        for _ in range(15)
    ]
    ours, floor = map(median, zip(*pairs, strict=True))
    shown = f"{ours * 1000:.0f} ms ({ours / floor:.2f}x)"
    baseline = f"import click, blessed: {floor * 1000:.0f} ms"
    return Row("Start to the editor's first frame", shown, baseline, "at most 1.4x", ours <= 1.4 * floor)


def _keys(folder):
    moves = ([RIGHT] * 30 + [LEFT] * 30) * 5
    with Pty([sys.executable, "-c", _ECHO], folder) as pty:
        pty.expect("ready")
        floor = median(taken for taken, _ in answers(pty, moves))
    with Pty([COMMAND], folder) as pty:
        pty.expect(EDITOR_READY)
        sent, share = idle(pty)
        screenful = len(pty.output)
        times, sizes = zip(*answers(pty, moves), strict=True)
        escape = median(_escape_from_help(pty) for _ in range(7))
        pty.send((RIGHT + LEFT) * 500 + ENTER)
        held = seconds_until(pty, "*")
    with Pty([COMMAND, "keys"], folder) as pty:
        pty.expect("ReadKey")
        began = perf_counter()
        pty.send("\x1b[200~" + "x" * 10_000 + "\x1b[201~\x13")
        seconds_until(pty, "Ctrl+S")
        paste = perf_counter() - began
    echo, key = f"a bare echo: {floor * 1000:.2f} ms", median(times)
    yield Row("Key to screen, median", f"{key * 1000:.2f} ms", echo, "under 1 ms", key < 0.001)
    whole = f"a whole screen: {screenful} bytes"
    yield Row("A cursor move, at most", f"{max(sizes)} bytes", whole, "under 120 bytes", max(sizes) < 120)
    yield Row("Esc acts", f"{escape * 1000:.0f} ms", echo, "within 60 ms", escape < 0.06)
    yield _idle_row("Editor, idle", sent, share)
    yield Row("1,000 presses of a held key", f"{held * 1000:.0f} ms", echo, "under 1 s", held < 1)
    yield Row("A 10,000-character paste", f"{paste * 1000:.1f} ms", echo, "under 100 ms", paste < 0.1)


def _escape_from_help(pty):
    pty.send("h")
    pty.expect("Help:")
    pty.drain()
    began = perf_counter()
    pty.send(ESC)
    seconds_until(pty, EDITOR_READY)
    return perf_counter() - began


def _idle_row(what, sent, share):
    return Row(
        what, f"{sent} bytes, {share:.1%} of a core", "", "no output, under 1%", not sent and share < 0.01
    )


def _top_speed(folder):
    for way, size, answer in (
        ("braille", (80, 24), ""),
        ("half blocks", (120, 60), ""),
        ("sixel", (80, 24), SIXEL_ANSWER),
    ):
        with Pty([COMMAND, "kaleidoscope", "--generation", "20"], folder, size) as pty:
            pty.expect("Generation 20")
            pty.send(answer + TOP_SPEED + " ")
            rate = frames_a_second(pty, rb"\x1b\[%d;1[3-6]H" % (size[1] - 1))  # to the generation's digits
            yield Row(
                f"Kaleidoscope at top speed, {way}", f"{rate:.1f} frames/s", "", "60 frames/s", rate >= 60
            )
            if answer:
                pty.send(" ")
                yield _idle_row("Kaleidoscope, paused", *idle(pty))


def _slow_link(folder, seconds=3):
    with Pty([COMMAND, "kaleidoscope", "--generation", "20"], folder, (120, 60)) as pty:
        pty.expect("Generation 20")
        pty.send(TOP_SPEED + " ")
        began = perf_counter()
        pty.expect("60/s")  # or the "paused" below could be the one that it started with
        while perf_counter() < began + seconds:
            pty.read(0, _SLOW_LINK // 100)
            sleep(0.01)
        pty.send(" ")
        due = (perf_counter() - began) * 60
        pty.expect("paused")
        steps = int(re.search(r"Generation (\d+)", pty.text)[1]) - 20
    ours, target = f"{steps} steps when Space paused it", "keeps time; the key acts at once"
    return Row("Kaleidoscope at 115,200 baud", ours, f"{due:.0f} due", target, abs(steps - due) < due / 10)
