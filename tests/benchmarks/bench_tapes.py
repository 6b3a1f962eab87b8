"""Headless tapes, beside the same tape through a pty in real time, and --exec beside pexpect with pyte."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import pexpect
import pyte

from retrolife.drivers.pty import CommandDriver
from retrolife.tapes.parser import parse
from retrolife.tapes.runner import TapeRunner
from tests.benchmarks.report import Row
from tests.tapes.playing import HEADLESS, on_pty, played, tape_in

ROUND_OF_KEYS = "Right 10 ; Enter ; Down ; Left 10 ; Enter ; Up ; "
KEYS_A_ROUND = 24
# Counts its keys. Given a period, it also draws a frame that often.
COUNTER = """
import os, select, sys, tty
tty.setraw(0)
keys = frame = 0
while True:
    os.write(1, b"\\x1b[Hkeys=%d. frame %d" % (keys, frame))
    if not sys.argv[1:] or select.select([0], [], [], float(sys.argv[1]))[0]:
        keys += len(os.read(0, 1))
    frame += 1
"""
COUNTED_KEYS = 5000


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


def with_a_tape(command):
    """Seconds to start the program and check the screen after each key. The tape is read beforehand.

    pexpect does not wait at the end to see whether the program crashes, so the tape's QuietTime is 0.
    """
    lines = [f'Expect At 1 1 "keys={count}." Space' for count in range(COUNTED_KEYS)]
    tape = parse("\n".join(["Set QuietTime 0", *lines]), "a.tape")
    began = perf_counter()
    assert TapeRunner(tape, partial(CommandDriver, command)).play().checks == COUNTED_KEYS
    return perf_counter() - began


def with_pexpect(command):
    """The same at its fastest: no delay before a key, and only the cells in question are read."""
    began, screen = perf_counter(), pyte.Screen(80, 25)
    stream, child = pyte.ByteStream(screen), pexpect.spawn(command[0], command[1:], dimensions=(25, 80))
    child.delaybeforesend = None
    for count in range(COUNTED_KEYS):
        wanted = f"keys={count}."
        while "".join(screen.buffer[0][x].data for x in range(len(wanted))) != wanted:
            stream.feed(child.read_nonblocking(4096, 10))
        child.send(" ")
    spent = perf_counter() - began
    child.close(force=True)
    return spent


def outside_programs() -> Iterator[Row]:
    for what, arguments in (("a still program", []), ("a program that draws 200 frames/s", ["0.005"])):
        command = [sys.executable, "-c", COUNTER, *arguments]
        turns = [(with_a_tape(command), with_pexpect(command)) for _ in range(7)]
        ours, theirs = (COUNTED_KEYS / min(times) for times in zip(*turns, strict=True))
        yield Row(
            f"--exec, a check after each key, {what}",
            f"{ours:,.0f} keys/s",
            f"pexpect with pyte: {theirs:,.0f} keys/s",
            "half of that",
            2 * ours >= theirs,
        )


def measure() -> Iterator[Row]:
    yield from outside_programs()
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
