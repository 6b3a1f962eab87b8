"""A check that was true before the latest input says nothing until the program rests."""

import re
import sys

import pytest

from retrolife.testing import spawn
from tests.tapes.playing import played, python, tape_in

pytestmark = pytest.mark.posix

# Draws from a timer, as programs with an event loop do. `c` changes everything, and other keys nothing.
LATE = r"""
import os, signal, threading, tty
def draw(text, colour):
    open("state", "w").write(text)
    os.write(1, f"\x1b[H\x1b[2J\x1b[{colour}m{text}".encode())
def later(*what):
    threading.Timer(0.08, draw, what).start()
tty.setcbreak(0)
signal.signal(signal.SIGWINCH, lambda *_: later("none", 32))
draw("pears", 31)
while key := os.read(0, 1):
    later(*("none", 32) if key == b"c" else ("pears", 31))
"""
# Paints what has been typed on its next frame, one key a frame. `c` clears it.
LAGGING = r"""
import os, select, tty
tty.setcbreak(0)
text, frames = b"", [b"ready"]
while True:
    if select.select([0], [], [], 0.05 if frames else None)[0]:
        key = os.read(0, 1)
        text = b"" if key == b"c" else text + key
        frames.append(text)
    else:
        os.write(1, b"\r\x1b[K" + frames.pop(0))
"""
# Never rests, which a tape that had waited for it would say in a note.
RESTLESS = r"""
import os, select, tty
tty.setcbreak(0)
os.write(1, b"ready")
while True:
    if select.select([0], [], [], 0)[0]:
        key = os.read(0, 1)
        open("state", "wb").write(key)
        os.write(1, b"<%s>" % key)
"""
QUIET = 20_000 if sys.platform == "linux" else 500  # on Linux, rest is seen and not guessed
CHECKS = ["'pears'", "/pe+ars/", "At 1 1 'pears'", "Cursor 6 1", "Style 1 1 'red'", "Colour 1 1 04h"]
CHECKS += ["File state 'pears'"]


@pytest.fixture
def slow_frames(monkeypatch):
    """So that a frame is waited for however busy the machine is."""
    monkeypatch.setattr("retrolife.drivers.pty._REPAINT", 20, raising=False)


def report(folder, source, lines):
    return played(tape_in(folder, f"Set QuietTime {QUIET}ms ; {lines}"), python(source)).report


@pytest.mark.parametrize("check", [*(f"Expect@0 {check}" for check in CHECKS), "Wait+Line@0 'pears'"])
def test_every_kind_of_check_fails_on_a_screen_that_is_about_to_change(check, tmp_path):
    assert "a.tape:4: " in report(tmp_path, LATE, f"Wait 'pears' ; Type 'c' ; {check}")


def test_every_kind_of_check_passes_on_a_screen_that_stays(tmp_path):
    lines = " ; ".join(f"Expect@0 {check}" for check in CHECKS)
    assert report(tmp_path, LATE, f"Wait 'pears' ; Type 'x' ; {lines}") == "ok   a.tape: 8 checks"


@pytest.mark.parametrize("between", ["Resize 40x10", "Type 'c' Sleep 1ms Hide", "Type 'xc'"])
def test_any_input_makes_a_check_stale(between, tmp_path):
    assert "a.tape:4: " in report(tmp_path, LATE, f"Wait 'pears' ; {between} ; Wait@0 'pears'")


def test_the_answer_to_an_earlier_key_is_not_taken_for_the_latest(tmp_path, slow_frames):
    assert "a.tape:5: " in report(tmp_path, LAGGING, "Wait 'ready' ; Type 'p' ; Type 'c' ; Wait@150ms /^p/")


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_only_a_stale_check_waits_for_rest(tmp_path, monkeypatch):
    rests = []
    monkeypatch.setattr("retrolife.drivers.pty._LONGEST_CATCHING_UP", 0.02)
    monkeypatch.setattr("retrolife.drivers.pty._PtyDriver.settle", lambda _: rests.append(1) or True)
    fresh = "Wait 'ready' ; Type 'a' ; Wait '<a>' ; Wait File state 'a'"
    assert report(tmp_path, RESTLESS, fresh) == "ok   a.tape: 3 checks"
    assert len(rests) == 1  # at the tape's end
    assert report(tmp_path, RESTLESS, f"{fresh} ; Wait 'ready' ; Wait 'ready'") == "ok   a.tape: 5 checks"
    assert len(rests) == 3
    with spawn([sys.executable, "-c", RESTLESS]) as program:
        program.wait_for("ready")
        program.press("a")
        program.wait_for("<a>")
        program.wait_until(lambda: program.find("<a>"))
        assert len(rests) == 3


@pytest.mark.parametrize(
    "wait",
    [
        lambda program: program.wait_for("pears", 0),
        lambda program: program.wait_for(re.compile("pe+ars"), 0),
        lambda program: program.wait_for_gone("none", 0),
        lambda program: program.wait_for_cursor((6, 1), 0),
        lambda program: program.wait_for_style(1, 1, "red", 0),
        lambda program: program.wait_until(lambda: program.line(1) == "pears", 0),
        lambda program: program.wait_until(lambda: program.read("state") == "pears", 0),
    ],
    ids=["text", "regex", "gone", "cursor", "style", "predicate", "file"],
)
def test_the_waits_of_python(wait):
    with spawn([sys.executable, "-c", LATE], quiet=QUIET) as program:
        program.wait_for("pears")
        program.press("x")
        wait(program)
        program.press("c")
        with pytest.raises(AssertionError, match="within 0 ms"):
            wait(program)


def test_python_does_not_take_the_answer_to_an_earlier_key_for_the_latest(slow_frames):
    with spawn([sys.executable, "-c", LAGGING], quiet=QUIET) as program:
        program.wait_for("ready")
        program.press("p")
        program.press("c")
        with pytest.raises(AssertionError, match="did not appear"):
            program.wait_for("p", 150)
