"""Masks in goldens: what they cover may differ, and nothing else."""

import re
import sys
from types import SimpleNamespace

import pytest

from retrolife.dos.disk import Disk
from retrolife.dos.video import Size
from retrolife.drivers.emulator import Emulator
from retrolife.errors import Refusal
from retrolife.tapes.checks.context import CheckContext
from retrolife.tapes.checks.golden import SameAsGolden, golden_text
from retrolife.tapes.checks.masks import Area
from retrolife.tapes.parser import parse
from retrolife.testing import spawn, start
from tests.tapes.playing import played, tape_in

NUMBER = re.compile(r"\d+")


def screen_of(output):
    terminal = Emulator(Size(16, 2), print, reads_viewport=False)
    terminal.feed(output.replace("^", "\x1b").encode())
    return terminal.screen()


@pytest.mark.parametrize(
    ("old", "new", "mask", "is_same"),
    [
        ("at 10:15 ok", "at 23:59 ok", NUMBER, True),
        ("at 10:15 ok", "at 23:59 no", NUMBER, False),
        ("at 10:15 ok", "at --:15 ok", NUMBER, False),
        ("(9ms) ^[1mok", "(1234ms) ^[1mok", NUMBER, True),
        ("(1234ms) ^[1mok", "(9ms) ^[1mok", NUMBER, True),
        ("(9ms) ^[1mok", "(1234ms) ok", NUMBER, False),
        ("(9ms) ok", "(1234ms) ok^[D", NUMBER, False),
        ("|  9%|5   |", "|100%|1234|", NUMBER, True),
        ("took 9", "took 1234", NUMBER, True),
        ("a 9", "ab 10", NUMBER, False),
        ("(99)\r\n", "(9)            x\r\n", NUMBER, False),
        ("(9)            x\r\n", "(99)\r\n", NUMBER, False),
        ("日本 9 ^[31m語", "日本 10 ^[31m語", NUMBER, True),
        ("<日本>^[4mx", "<a>^[4mx", re.compile("<.*>"), True),
        ("日 ^[31mab^[m!", "日 cd!", Area(4, 1, 5, 1), True),
        ("日 ab!", "日 cd?", Area(4, 1, 5, 1), False),
        ("a\r\nb", "c\r\nd", Area(1, 1, 999, 1), False),
    ],
)
def test_a_mask_covers_only_what_it_names(old, new, mask, is_same):
    screen, content = screen_of(new), golden_text(screen_of(old)).encode()
    driver = SimpleNamespace(screen=lambda: screen, real_time=True, deadline=float("inf"))
    context = CheckContext(driver, Disk(), Disk())
    assert not SameAsGolden.read("a", content).holds(context)
    assert SameAsGolden.read("a", content, [mask]).holds(context) == is_same


@pytest.mark.parametrize(
    ("masks", "verdict"),
    [
        ("Set Mask 2 2 2 2", "ok "),
        ("Set Mask 9 9 1 1", "ok "),
        (r"Set Mask /^\.[.*]/ ; Set Mask 40 1 40 1", "ok "),
        ("Set Mask 3 2 40 25", 'expected "." at 2,2, found "*"'),
        ("Set Mask 2 2 2 2 ; Set Mask none", "FAIL"),
    ],
)
def test_a_tape_masks_a_dos_golden(masks, verdict, tmp_path):
    played(tape_in(tmp_path, "Run edit --pure ; Golden a.golden"), update=True)
    assert verdict in played(tape_in(tmp_path, f"Run edit --pure ; Enter ; {masks} ; Golden a.golden")).report


@pytest.mark.parametrize(("keys", "is_written"), [("Enter", False), ("Right Enter Left", True)])
def test_update_leaves_a_golden_that_differs_only_under_masks(keys, is_written, tmp_path):
    lines = "Run edit --pure ; Set Mask 2 2 2 2 ; {} ; Golden a.golden"
    assert "wrote" in played(tape_in(tmp_path, lines.format("")), update=True).report
    assert ("wrote" in played(tape_in(tmp_path, lines.format(keys)), update=True).report) == is_written


def test_a_mask_that_never_ends_stops_at_the_time_limit(tmp_path):
    lines = "Set TimeLimit 300ms ; Set Mask /(.*)*(.*)*x{9}/ ; Golden a.golden"
    assert "time limit" in played(tape_in(tmp_path, lines), update=True).report


@pytest.mark.parametrize(
    ("mask", "words"), [('"12:00"', "two corners"), ("1 1 5", "a row"), ("/(/", "regular")]
)
def test_a_wrong_mask_is_refused(mask, words):
    with pytest.raises(Refusal, match=words):
        parse(f"Set Mask {mask}\nEnter", "a.tape")


@pytest.mark.posix
def test_python_masks_an_address(tmp_path, monkeypatch):
    golden, command = tmp_path / "a.golden", [sys.executable, "-c", "import sys; print(sys.argv[1], 'end')"]
    with monkeypatch.context() as patch, spawn([*command, "at 0x7f12"]) as program:
        patch.setenv("RETROLIFE_UPDATE", "1")
        program.golden(golden, masks=[r"0x\w+"])
    monkeypatch.delenv("RETROLIFE_UPDATE", raising=False)
    with spawn([*command, "in 0x55aa00"]) as program:
        program.golden(golden, masks=[re.compile(r"0x\w+"), (1, 1, 2, 1)])
        with pytest.raises(AssertionError, match='expected "a" at 1,1'):
            program.golden(golden, masks=[r"0x\w+"])


@pytest.mark.parametrize("mask", [(0, 1, 2, 1), (5, 1, 2, 1), (1, 1), 7])
def test_python_refuses_a_wrong_mask(mask):
    with start() as program, pytest.raises(ValueError, match="left, top, right, bottom"):
        program.golden("a.golden", masks=[mask])
