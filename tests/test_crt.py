"""`python mine.py` on a real pty. tests/windows has it in a console."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from retrolife import crt
from tests.on_a_pty import ENTER, UP, Pty, wide

PRELUDE = "from retrolife.crt import *\n"


@pytest.fixture
def mine(tmp_path):
    def start(source, size=(80, 25), **environment):
        (tmp_path / "mine.py").write_text(PRELUDE + source, "utf-8")
        return Pty([sys.executable, "mine.py"], tmp_path, size, **environment)

    return start


def after_giving_back(terminal):
    return terminal.output.rpartition(b"\x1b[?1049l")[2].decode()


def test_star_gives_the_public_names_and_no_others():
    public = {
        name for name in vars(crt) if name.isidentifier() and not name.startswith("_")
    }  # pytest adds @py_…
    assert public == set(crt.__all__)
    assert (crt.BLACK, crt.WHITE, crt.BLINK, crt.CO80 + crt.FONT_8X8) == (0, 15, 128, 259)


@pytest.mark.posix
def test_forty_columns_and_scan_codes(mine):
    source = (
        "text_mode(CO40); write('Жду', 1); print([read_key() for _ in range(5)] == list('\\0Hж\\0\\x84'))"
    )
    with mine(source) as terminal:
        terminal.expect(wide("Жду1"))
        terminal.send(UP + "ж\x1b[5;5~")
        assert terminal.exit_status() == 0
        assert terminal.given_back
        assert wide("Жду1True") in after_giving_back(terminal), "the last screen stays in sight"


@pytest.mark.posix
def test_fifty_rows(mine):
    with mine(
        "text_mode(CO80 + FONT_8X8); goto_xy(1, 50); write(where_y()); read_key()", (80, 50)
    ) as terminal:
        terminal.until(lambda: terminal.lines[49].startswith("50"))


@pytest.mark.posix
def test_print_and_input_use_the_screen(mine):
    with mine("clr_scr(); name = input('Who? '); print('Hello,', name); read_key()") as terminal:
        terminal.expect("Who?")
        terminal.send("Anx\x7fn" + ENTER)
        terminal.until(lambda: [line.rstrip() for line in terminal.lines[:2]] == ["Who? Ann", "Hello, Ann"])


@pytest.mark.posix
def test_the_bell_rings(mine):
    with mine("write('\\aa'); read_key()") as terminal:
        terminal.until(lambda: b"\a" in terminal.output)


@pytest.mark.posix
def test_a_traceback_comes_after_the_terminal_is_given_back(mine):
    with mine("write('so far')\ngoto_xy(3 / 2, 1)", LC_ALL="ru_RU.UTF-8", PYTHONUTF8="1") as terminal:
        assert terminal.exit_status() == 1
        assert terminal.given_back
        said = after_giving_back(terminal)
        assert said.index("so far") < said.index('mine.py", line 3') < said.index("делите нацело")
        assert "crt.py" not in said


@pytest.mark.posix
@pytest.mark.parametrize(
    "work", ["while True: pass", "import time; time.sleep(99)", "read_key()", "delay(1e5)"]
)
def test_what_is_written_shows_at_once_and_ctrl_c_stops_the_work(mine, work):
    with mine(f"write('begun')\n{work}") as terminal:
        terminal.expect("begun")
        terminal.send("\x03")
        assert terminal.exit_status() == -signal.SIGINT
        assert terminal.given_back
        assert "KeyboardInterrupt" in after_giving_back(terminal)


@pytest.mark.posix
@pytest.mark.parametrize("work", ["while True: pass", "read_key()"])
def test_a_signal_gives_the_terminal_back(mine, work):
    with mine(f"write('begun')\n{work}") as terminal:
        terminal.expect("begun")
        terminal.process.terminate()
        assert (terminal.exit_status(), terminal.given_back) == (143, True)


@pytest.mark.posix
def test_a_loop_on_key_pressed_rests(mine):
    source = """
from time import monotonic
clr_scr()
turns, end = 0, monotonic() + 0.3
while not key_pressed() and monotonic() < end:
    turns += 1
raise SystemExit(turns > 200)
"""
    with mine(source) as terminal:
        assert terminal.exit_status() == 0


# IDLE's streams say that they are terminals, and have no descriptor.
LIKE_IDLE = """
import io, sys
class Window(io.TextIOBase):
    def isatty(self): return True
sys.stdin = sys.stdout = Window()
"""


@pytest.mark.parametrize("before", ["", LIKE_IDLE])
def test_with_no_terminal_it_says_how_to_start(tmp_path, before):
    (tmp_path / "mine.py").write_text(f"{PRELUDE}{before}\nclr_scr()", "utf-8")
    done = subprocess.run([sys.executable, "mine.py"], cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode == 1
    assert "needs a terminal" in done.stderr and "Traceback" not in done.stderr
    assert f"{os.sep}mine.py" in done.stderr and Path(sys.executable).name in done.stderr


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: crt.text_mode(40), ValueError, "CO40"),
        (lambda: crt.text_color("red"), TypeError, "without quotes"),
        (lambda: crt.goto_xy("1", 1), TypeError, "whole number"),
        (lambda: crt.delay(None), TypeError, "delay"),
    ],
)
def test_a_wrong_argument_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.posix
def test_the_empty_rows_of_the_last_screen_do_not_push_its_words_out_of_sight(mine):
    with mine("text_background(BLUE); clr_scr(); write_ln('the end')", (80, 24)) as terminal:
        assert terminal.exit_status() == 0
        assert after_giving_back(terminal).count("\n") == 1
