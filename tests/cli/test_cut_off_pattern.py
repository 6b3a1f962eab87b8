"""Whatever takes a pattern says so when an RLE ends early."""

import subprocess
import sys

import pytest

from tests.formats.samples import case
from tests.tapes.playing import played, tape_in

CUT_OFF = "x = 3, y = 3\nbo$2bo"


@pytest.mark.parametrize("command", ["convert a.rle", "run a.rle -o -", "check LIFE --pattern a.rle"])
def test_a_command_warns_on_standard_error(tmp_path, command):
    (tmp_path / "a.rle").write_text(CUT_OFF, "utf-8")
    (tmp_path / "LIFE").write_bytes(case("clean.life"))
    arguments = [sys.executable, "-m", "retrolife", "--lang", "en", *command.split()]
    done = subprocess.run(arguments, cwd=tmp_path, capture_output=True, timeout=60)
    assert b"a.rle: may be cut off" in done.stderr
    assert b"cut off" not in done.stdout


@pytest.mark.parametrize(
    "steps",
    ["Run edit a.rle", 'Run edit ; Paste "x = 3, y = 3" "bo$2bo"', 'Run edit ; F3 ; Type "a.rle" ; Enter'],
)
def test_the_editor_shows_a_notice(tmp_path, steps):
    (tmp_path / "a.rle").write_text(CUT_OFF, "utf-8")
    outcome = played(tape_in(tmp_path, f'Fixture a.rle ; {steps} ; Expect "The pattern may be cut off"'))
    assert not outcome.failure, outcome.report
