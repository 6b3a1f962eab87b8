"""The workshop's limits, where there are neither rlimits nor process groups."""

import sys
from contextlib import suppress
from time import monotonic

import pytest

from retrolife.assignment.checking import check
from retrolife.assignment.templates import starter
from retrolife.child.launcher import Launcher
from retrolife.dialects.pascal.dialect import PASCAL
from retrolife.dialects.source import Source

pytestmark = pytest.mark.windows


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("while True: pass", "too long"),
        ("return 9**9**9", "too long"),
        ("while True: kept.append(bytearray(1 << 20))", "memory"),
        ("while True: print('x' * 100_000, file=file, flush=True)", "too much to a file"),
    ],
)
def test_a_runaway_is_stopped_at_its_line(body, words):
    source = Source("life.py", f"kept, file = [], open('big', 'w')\ndef near(i, j, gen):\n    {body}\n")
    verdict = next(check(source))
    assert (verdict.step, verdict.line) == ("near", 3)
    assert words in verdict.message.en


@pytest.mark.parametrize(
    ("body", "words"),
    [("repeat until false", "too long"), ("Near := Near(i, j, Gen)", "calls itself")],
)
def test_so_is_one_in_pascal(body, words):
    text = starter(PASCAL, "en").replace("begin\n\nend;", f"begin\n{body}\nend;", 1)
    verdict = next(check(Source("life.pas", text)))
    assert (verdict.step, verdict.line) == ("near", text.split("\n").index(body) + 1)
    assert words in verdict.message.en


def test_what_a_program_started_ends_with_it(folder):
    holder = "import time; file = open('held', 'w'); print('held', flush=True); time.sleep(600)"
    parent = f"import subprocess, sys; subprocess.Popen([sys.executable, '-c', {holder!r}], stdout=1)"
    with Launcher().program([sys.executable, "-c", parent], folder) as child:
        assert child.receive(60).strip() == b"held"
        with pytest.raises(PermissionError):
            (folder / "held").unlink()
    deadline = monotonic() + 60
    while (folder / "held").exists():
        assert monotonic() < deadline
        with suppress(PermissionError):
            (folder / "held").unlink()
