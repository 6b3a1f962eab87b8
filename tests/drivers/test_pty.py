import subprocess
import sys
from pathlib import Path

import pytest

import retrolife.tapes
from retrolife.dos.keyboard import NAMED
from tests.tapes.playing import on_pty, other, played, python, tape_in

pytestmark = pytest.mark.posix

GENERATOR = Path(retrolife.tapes.__file__).parent / "shipped/generator.tape"


@pytest.mark.parametrize("size", ["80x50", "80x24", "50x15"])
def test_positions_stay_dos_positions(size, tmp_path):
    lines = (
        f"Set Size {size} ; Enter ; Drag 4 4 6 4 ; Expect At 4 4 '***' ; Expect Colour 2 2 70h ; PageDown ; "
        "Expect Cursor 39 20 ; Golden a.golden ; Resize 100x30 ; Golden a.golden"
    )
    assert not played(tape_in(tmp_path, lines), update=True).failure
    assert played(tmp_path / "a.tape", on_pty).report == "ok   a.tape: 5 checks"


def test_every_key_reaches_read_key_as_its_own_code(tmp_path):
    names = [name for name, key in NAMED.items() if key.code == 0]
    checks = [f"{name} ; Expect /\\b0\\D+{NAMED[name].scan}\\b/" for name in names]
    outcome = played(tape_in(tmp_path, " ; ".join(["Run keys", *checks])), on_pty)
    assert outcome.checks == len(names), outcome.report


def test_a_letter_after_escape_is_not_alt(tmp_path):
    lines = "Run edit --pure --lang en ; Enter ; Escape ; Type 'q' ; Expect Exit 0 ; Expect File LIFE 'ие 0'"
    assert played(tape_in(tmp_path, lines), on_pty).checks == 2


def test_what_a_pty_cannot_show_is_skipped_and_the_rest_can_fail(tmp_path):
    lines = (
        "Set Size 80x24 ; Expect Mode 40x25 ; Expect Keys 13 ; Scan 1 ; Paste 'OO' ; Expect@200ms 'absent'"
    )
    outcome = played(tape_in(tmp_path, lines), on_pty)
    assert [step.number for step, _ in outcome.skipped] == [2, 3, 4]
    assert "'absent' is not on the screen" in outcome.report and "|.**." in outcome.report


def test_a_screen_of_pixels_alone_is_no_error(tmp_path):
    lines = "Output a.gif ; Run kaleidoscope --pure ; Screenshot a.png"
    assert not played(tape_in(tmp_path, lines), on_pty).failure


def test_the_folder_confines_and_no_fixture_is_imported(tmp_path):
    (tmp_path / "click.py").write_text("raise SystemExit(9)")
    lines = "Fixture click.py ; Run run glider -o ../LIFE ; Expect Exit 2 ; Expect 'outside'"
    assert played(tape_in(tmp_path, lines), on_pty).checks == 2


@pytest.mark.parametrize("make", [None, on_pty], ids=["headless", "pty"])
def test_our_generator_passes_the_shipped_tape(make):
    outcome = played(GENERATOR, make) if make else played(GENERATOR)
    assert outcome.report == "ok   generator.tape: 26 checks"


def test_a_crash_is_a_failure_with_its_last_words(tmp_path):
    crash = python("import os; print('ready'); input(); print('last words', flush=True); os.abort()")
    report = played(tape_in(tmp_path, "Expect 'ready' ; Enter ; Expect 'more'"), crash).report
    assert "signal SIGABRT" in report and "last words" in report


def test_a_program_that_reads_nothing_hangs(tmp_path, monkeypatch):
    monkeypatch.setattr("retrolife.drivers.pty._READ_WITHIN", 0.2)
    report = played(tape_in(tmp_path, "Expect 'up' ; Enter"), other("sh", "-c", "echo up; sleep 60")).report
    assert "the program hangs" in report


def test_a_flood_ends_at_the_time_limit(tmp_path):
    assert "time limit" in played(tape_in(tmp_path, "Set TimeLimit 300ms ; Expect 'n'"), other("yes")).report


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_no_process_is_left_behind(tmp_path):
    family = """
import os, signal, time
signal.signal(signal.SIGHUP, signal.SIG_IGN); signal.signal(signal.SIGTERM, signal.SIG_IGN)
for leave in (os.getpid, os.setpgrp, os.setsid):
    if not os.fork():
        leave()
        break
os.write(1, b"%d\\n" % os.getpid()); time.sleep(60)
"""
    played(tape_in(tmp_path, r"Expect /(\d+\n){4}/ ; Screenshot pids.txt"), python(family))
    pids = (tmp_path / "pids.txt").read_text("utf-8").split()
    assert len(pids) == 4
    waiting = " ".join(
        f"while grep -qs '^State:.[^Z]' /proc/{pid}/status; do sleep .01; done;" for pid in pids
    )
    subprocess.run(["sh", "-c", waiting], timeout=30, check=True)
