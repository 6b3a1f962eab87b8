"""Tapes against programs that are not ours: each check passes what is right and fails what is wrong."""

import json
import sys

import pytest

from tests.drivers.test_emulator import fed
from tests.tapes.playing import on_pty, other, played, python, tape_in

pytestmark = pytest.mark.posix
sees_calls = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

ECHO = """
import os, tty
tty.setraw(0)
print("ready")
while True:
    print(os.read(0, 99).hex(), end=".", flush=True)
"""
DELAYS = {
    "sleeps": "time.sleep(0.1)",
    "computes": "sum(range(5_000_000))",
    "waits for a child": "os.system('sleep 0.1')",
    "polls the keyboard": "select.select([0], [], [], 0.1)",
    "writes on": "[(print('.'), time.sleep(0.02)) for _ in range(5)]",
}


def printing(text):
    return python("import sys; print(end=sys.argv[1], flush=True); input()", text.replace("^", "\x1b"))


def late(delay, deed):
    return python(f"import os, select, time; input('name?'); {delay}; {deed}")


def report(folder, lines, make, **options):
    """The quiet time is so long that only a program's end, or its wait for a key, can let the tape go on."""
    tape = tape_in(folder, f"Set QuietTime {'20s' if sys.platform == 'linux' else '1s'} ; {lines}")
    return played(tape, make, whole_keyboard=True, **options).report


@pytest.mark.parametrize("delay", DELAYS.values(), ids=DELAYS)
def test_a_crash_just_after_the_last_key_fails(delay, tmp_path):
    assert "ended with exit status 1" in report(tmp_path, "Wait 'name?' ; Enter", late(delay, "1 / 0"))


@pytest.mark.parametrize("check", ["No 'oops'", "No At 1 2 'oops'", "No File oops"])
def test_an_absence_is_checked_when_the_program_has_dealt_with_the_key(check, tmp_path):
    lines = f"Wait 'name?' ; Enter ; Expect@50ms {check}"
    wrong = late(DELAYS["sleeps"], "print('oops'); open('oops', 'w'); input()")
    assert report(tmp_path, lines, wrong).startswith("FAIL")
    assert report(tmp_path, lines, late(DELAYS["sleeps"], "input()")) == "ok   a.tape: 2 checks"


def test_a_thread_with_a_timer_is_waited_for(tmp_path):
    program = late("import threading", "threading.Timer(0.1, os._exit, [3]).start(); input()")
    assert "found exit status 3" in report(tmp_path, "Wait 'name?' ; Enter ; Expect Running", program)


@sees_calls
@pytest.mark.parametrize(
    "wait",
    [
        "input()",
        "select.select([0], [], [])",
        "p = select.poll(); p.register(0); p.poll()",
        "p = select.epoll(); p.register(0, 1); p.poll()",
        "open('/dev/tty').read()",
        "os.system('cat')",
    ],
)
def test_a_program_that_waits_for_a_key_is_not_waited_for(wait, tmp_path):
    lines = "Set TimeLimit 15s ; Wait 'name?' ; Enter ; Expect No 'oops'"
    assert report(tmp_path, lines, late("pass", wait)) == "ok   a.tape: 2 checks"


def test_a_program_that_never_rests_is_checked_with_a_note(tmp_path, monkeypatch):
    monkeypatch.setattr("retrolife.drivers.pty._LONGEST_CATCHING_UP", 0.02)
    tape = tape_in(tmp_path, "Set QuietTime 20ms ; Expect No 'oops'")
    outcome = played(tape, other("sh", "-c", "echo up; while :; do :; done"))
    assert not outcome.failure and "never came to rest" in outcome.report


@pytest.mark.parametrize(("status", "verdict"), [(130, "ok "), (0, "found signal SIGINT")])
def test_death_by_a_signal_has_the_shells_status(status, verdict, tmp_path):
    assert verdict in report(tmp_path, f"Ctrl+C ; Expect Exit {status}", other("cat"))


@pytest.mark.parametrize("word", ["notes.txt", "./notes.txt", "../tapes/notes.txt", "{}/tapes/notes.txt"])
def test_an_argument_that_names_a_fixture_is_the_copy(word, tmp_path):
    for folder in "tapes", "here":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "notes.txt").write_text("mine")
    editor = other("sh", "-c", 'echo changed > "$0"', word.format(tmp_path), origin=tmp_path / "here")
    assert (
        report(tmp_path / "tapes", "Fixture notes.txt ; Expect File notes.txt 'changed'", editor)[:2] == "ok"
    )
    assert [path.read_text("utf-8") for path in tmp_path.glob("*/notes.txt")] == ["mine"] * 2


def test_env_reaches_an_outside_program_only(tmp_path):
    assert report(tmp_path, "Env WHO 'мир' ; Expect '<мир>'", other("sh", "-c", 'echo "<$WHO>"'))[:2] == "ok"
    assert "act only on a program given to --exec" in played(tape_in(tmp_path, "Env A 'b' ; Enter")).report


def test_the_whole_keyboard(tmp_path):
    lines = "Wait 'ready' ; Ctrl+H Ctrl+Z Ctrl+@@1ms Alt+Left Type 'é日'"
    lines += " ; Expect '08.1a.00.1b5b313b3344.c3a9.e697a5.'"
    assert report(tmp_path, lines, python(ECHO)) == "ok   a.tape: 2 checks"
    lines = "Set Encoding cp866 ; Wait 'ready' ; Type 'я' ; Expect 'ef.' ; Type 'é'"
    assert "CP866, which has no é" in report(tmp_path, lines, python(ECHO))


def test_our_own_program_goes_on_after_ctrl_z(tmp_path):
    outcome = played(tape_in(tmp_path, "Run edit --pure ; Ctrl+Z ; Right ; Expect Cursor 3 2"), on_pty)
    assert outcome.report == "ok   a.tape: 1 check"


@pytest.mark.parametrize(
    ("check", "verdict"),
    [
        ("At 3 1 '本é!'", "ok "),
        ("At 6 1 /!$/", "ok "),
        ("At 2 1 '本'", "FAIL"),
        ("No '!'", "\n             ^\n"),
        ("Style 6 1 'underline bold 208'", "ok "),
        ("Style 6 1 'bold 208'", 'found "bold underline 208"'),
    ],
)
def test_checks_count_cells_and_see_styles(check, verdict, tmp_path):
    assert verdict in report(tmp_path, f"Expect@50ms {check}", printing("日本é^[1;4;38;5;208m!"))


DRAWN = "日❤️^[1;4;38;5;208ma^[0;48;2;1;2;3mb"


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        ("", "", "ok "),
        ("日", "本", 'expected "日" at 1,1'),
        ("\ufe0f", "", "FAIL"),
        ("1;4;", "1;", 'expected "bold underline 208" at 4,1, found "bold 208"'),
        ("208", "209", "FAIL"),
        ("2;3m", "2;4m", 'found "on #010204"'),
    ],
)
def test_a_golden_holds_the_whole_screen(old, new, verdict, tmp_path):
    assert "wrote" in report(tmp_path, "Set Size 8x1 ; Golden@50ms a.golden", printing(DRAWN), update=True)
    assert (tmp_path / "a.golden").read_text("utf-8") == (
        "retrolife golden 2\nmode 8x1\ncursor 6 1\n\ntext\n 1 |日❤️ab   |\n\n"
        "styles\n 1 4-4     bold underline 208\n 1 5-5     on #010203\n"
    )
    assert verdict in report(
        tmp_path, "Set Size 8x1 ; Golden@50ms a.golden", printing(DRAWN.replace(old, new))
    )


@pytest.mark.parametrize(("drawn", "verdict"), [("^[1;33m日x", "ok "), ("^[33m日x", "expected 0Eh")])
def test_a_golden_of_version_1_still_judges(drawn, verdict, tmp_path):
    golden = "retrolife golden 1\nmode 4x1\ncursor 4 1\ntext\n 1 |日 x |\nattributes\n 1 0E*3 07*1\n"
    (tmp_path / "a.golden").write_text(golden, "utf-8")
    assert verdict in report(tmp_path, "Set Size 4x1 ; Golden@50ms a.golden", printing(drawn))


@pytest.mark.parametrize("run", ["1 1-2 blod", "2 1-2 bold", "1 1-9 bold"])
def test_a_damaged_style_is_refused(run, tmp_path):
    (tmp_path / "a.golden").write_text(
        f"retrolife golden 2\nmode 2x1\ncursor 1 1\ntext\n1 |  |\nstyles\n{run}\n", "utf-8"
    )
    assert "damaged" in report(tmp_path, "Golden a.golden", other("cat"))


def test_text_and_film_keep_what_was_drawn(tmp_path):
    report(tmp_path, "Set Size 10x4 ; Output a.cast ; Output a.gif ; Screenshot a.txt", printing(DRAWN))
    assert (tmp_path / "a.txt").read_text("utf-8") == "日❤️ab\n\n\n\n"
    events = [json.loads(line)[2] for line in (tmp_path / "a.cast").read_text("utf-8").splitlines()[1:]]
    assert fed(*events).screen().cells == fed(DRAWN).screen().cells
