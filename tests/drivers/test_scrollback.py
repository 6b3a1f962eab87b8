"""Lines that a terminal has wrapped, scrolled off or cleared. The emulator's screen here is 10x4."""

import re
import sys

import pytest

from retrolife.dos.video import Size
from retrolife.testing import spawn, start
from tests.drivers.test_emulator import fed
from tests.drivers.test_outside_programs import printing, report
from tests.tapes.playing import played, tape_in

SCROLLED = "Traceback\n  boom\n" + "".join(f"line {number}\n" for number in range(30))
WRAPPED = "no such file or directory\nfull line!\nnext 1234日本"


@pytest.mark.parametrize(
    ("output", "lines"),
    [
        ("a\r\nb\r\nc\r\nd\r\ne\r\nf", "a|b|c|d|e|f"),
        ("0123456789abc\r\n\n\n\nz", "0123456789abc||||z"),
        ("012345678 abc", "012345678 abc"),
        ("123456789日", "123456789日"),
        ("0123456789\r\nabc", "0123456789|abc"),
        ("0123456789abc^[H^[5C^[K", "01234|abc"),
        ("0123456789abc^[H9876543210", "9876543210|abc"),
        ("0123456789abc^[Lx", "0123456789|x|abc"),
        ("old^[H^[2J^[3Jnew", "old|new"),
        ("old^[H^[Jnew", "old|new"),
        ("old^cnew", "old|new"),
        ("a\r\nb^[2S", "a|b"),
        ("top^[2;3r^[2Ha\r\nb\r\nc", "a|top|b|c"),
        ("shell^[?1049h^[Hone^[?1049l^[?1049h^[Htwo^[?1049l", "shell|one|two"),
        ("10%\r20%", "20%"),
    ],
)
def test_what_has_been_shown(output, lines):
    assert fed(output).shown() == (lines.replace("|", "\n") + "\n", True)


@pytest.mark.parametrize("size", [Size(10, 1), Size(3, 4)])
def test_what_a_resize_cuts_off_has_been_shown(size):
    terminal = fed("first\r\nsecond\r\nthird^[2H")
    terminal.resize(size)
    assert "first\nsecond\nthird\n" in terminal.shown().text


def test_the_scrollback_is_bounded(monkeypatch):
    monkeypatch.setattr("retrolife.drivers.emulator.scrollback.MOST_KEPT", 10)
    assert fed("".join(f"{n}\r\n" for n in range(10, 30))).shown() == ("24\n25\n26\n27\n28\n29\n", False)


@pytest.mark.posix
def test_shown_looks_at_what_has_scrolled_off(tmp_path):
    lines = "Wait 'line 29' ; Expect No 'Traceback' ; Expect Shown /^  boom$/ ; Expect No Shown 'Error'"
    said = report(tmp_path, f"{lines} ; Expect@0 No Shown 'Traceback'", printing(SCROLLED))
    assert "a.tape:6: " in said and "'Traceback' has been shown:\n      Traceback\n        boom\n" in said
    assert "'Error' has not been shown" in report(tmp_path, "Expect@0 Shown 'Error'", printing(SCROLLED))


@pytest.mark.posix
@pytest.mark.parametrize(
    "output", [SCROLLED, "Traceback\n  boom\n^[?1049h^[Hline 29"], ids=["off", "covered"]
)
def test_a_failure_shows_the_end_of_what_is_out_of_sight(output, tmp_path):
    said = report(tmp_path, "Wait 'line 29' ; Expect@0 'absent'", printing(output))
    assert "before this screen:\n       :Traceback\n       :  boom\n" in said


@pytest.mark.posix
def test_a_forgotten_beginning_is_no_proof_of_absence(tmp_path, monkeypatch):
    monkeypatch.setattr("retrolife.drivers.emulator.scrollback.MOST_KEPT", 20)
    said = report(tmp_path, "Wait Shown 'line 5' ; Expect@0 No Shown 'Traceback'", printing(SCROLLED))
    assert "a.tape:3: " in said and "there is no telling" in said
    with spawn(["seq", "100"]) as program, pytest.raises(AssertionError, match="beginning is forgotten"):
        assert "Traceback" not in program.shown


def test_a_dos_screen_keeps_no_past(tmp_path):
    assert "skipped line 1: " in played(tape_in(tmp_path, "Expect No Shown 'pears'")).report
    with start() as program, pytest.raises(NotImplementedError, match="`output`"):
        assert program.shown


@pytest.mark.posix
def test_python_has_what_was_shown_and_its_end_in_a_failure():
    with pytest.raises(AssertionError) as failure, spawn(["seq", "40"]) as program:
        assert program.shown.split() == [str(number) for number in range(1, 41)]
        program.find("absent")
    assert "   :15\n   :16\nThe screen at" in failure.value.__notes__[0]


@pytest.mark.posix
def test_a_wrapped_phrase_is_found(tmp_path):
    checks = ["'file or directory'", "/^no such .* directory$/", "At 4 1 'such file or'", "At 9 1 /file\\b/"]
    checks += ["'1234日本'", "No 'line!next'", "No At 6 4 'line!next'", "/^le or dire$/"]
    lines = " ; ".join(
        ["Set Size 10x8 ; Wait+Line 'next 1234日'", *(f"Expect@0 {check}" for check in checks)]
    )
    said = report(tmp_path, f"{lines} ; Expect@0 No 'file'", printing(WRAPPED))
    assert "a.tape:12: " in said
    assert "  1|no such fi|\n                ^^\n      2|le or dire|\n        ^^\n" in said


@pytest.mark.posix
def test_python_finds_a_wrapped_phrase():
    with spawn([sys.executable, "-c", f"input({WRAPPED!r})"], size=(10, 8)) as program:
        program.wait_for("file or directory")
        program.wait_for(re.compile("1234.本"))
        assert program.find("file or") == (9, 1) and program.line(2) == "le or dire"
        with pytest.raises(AssertionError):
            program.find("line!next")
