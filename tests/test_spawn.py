import sys

import pytest
from PIL import Image

from retrolife.testing import spawn, start


def python(source, **options):
    return spawn([sys.executable, "-c", source], **options)


@pytest.mark.posix
def test_the_whole_screen_the_environment_and_the_folder(tmp_path):
    source = r"import os; print('\x1b[1;38;5;208m日本\x1b[m!', os.environ['WHO']);"
    source += "open('out', 'w').write(input('> '))"
    with python(source, env={"WHO": "мир"}, folder=tmp_path, size=(30, 5)) as program:
        program.wait_for("> ")
        assert program.lines == ["日本! мир", ">", "", "", ""] and program.mode == (30, 5)
        assert (program.find("!"), program.at(3, 1, 3), program.cursor) == ((5, 1), "本!", (3, 2))
        assert (program.style(1, 1), program.style(5, 1)) == ("bold 208", "plain")
        program.type("é語\n")
        assert program.wait_for_exit() == 0 and (tmp_path / "out").read_text("utf-8") == "é語"


@pytest.mark.posix
def test_the_whole_keyboard_and_a_signal():
    with spawn("cat -v") as program:
        program.press("Ctrl+Shift+Left", "F12", "Enter")
        assert program.line(2) == "^[[1;6D^[[24~"
        with pytest.raises(ValueError, match="did you mean 'Enter'"):
            program.press("Entre")
        program.press("Ctrl+C")
        assert program.exit_status == 130


@pytest.mark.posix
def test_a_slow_program_cannot_pass_by_not_having_drawn():
    with python("import time; input(); time.sleep(0.2); input('Error')", quiet=20_000) as program:
        program.press("Enter")
        assert "Error" in program.text


@pytest.mark.posix
def test_a_crash_after_the_last_key_fails_with_the_screen():
    source = "import time; input(); time.sleep(0.2); 1 / 0"
    with (
        pytest.raises(AssertionError, match="exit status 1") as failure,
        python(source, quiet=20_000) as program,
    ):
        program.press("Enter")
    assert "ZeroDivisionError" in failure.value.__notes__[0]


@pytest.mark.posix
def test_waiting_fails_in_time_or_when_the_program_ends():
    with spawn("cat") as program:
        with pytest.raises(AssertionError, match="did not end within 50 ms"):
            program.wait_for_exit(50)
        program.press("Ctrl+D")
        with pytest.raises(AssertionError, match=r"'x' did not appear.*exit status 0"):
            program.wait_for("x", 600_000)


@pytest.mark.posix
def test_a_missing_program_is_named():
    with pytest.raises(FileNotFoundError, match="no-such-program"):
        spawn("no-such-program")


def test_windows_is_told_that_spawn_needs_a_pty(monkeypatch):
    monkeypatch.setattr("retrolife.testing.sys", type("Windows", (), {"platform": "win32"}))
    with pytest.raises(NotImplementedError, match="spawn needs a pty"):
        spawn("cat")


def test_goldens_and_screenshots(tmp_path, monkeypatch):
    golden = tmp_path / "new/a.golden"
    monkeypatch.delenv("RETROLIFE_UPDATE", raising=False)
    with start("edit --pure") as program:
        with pytest.raises(AssertionError, match="there is no golden"):
            program.golden(golden)
        with monkeypatch.context() as patch:
            patch.setenv("RETROLIFE_UPDATE", "1")
            program.golden(golden)
            program.screenshot(tmp_path / "a.txt")
            with pytest.raises(OSError, match="left alone"):
                program.golden(tmp_path / "a.txt")
        program.golden(golden)
        assert (tmp_path / "a.txt").read_text("utf-8") == program.text + "\n"
        program.press("Enter")
        with pytest.raises(AssertionError, match=r'expected "\." at 2,2, found "\*"'):
            program.golden(golden)
        program.screenshot(tmp_path / "a.png")
    with Image.open(tmp_path / "a.png") as picture:
        assert picture.size == (720, 400)


@pytest.mark.posix
@pytest.mark.parametrize("size", [(0, 25), (80, 0), (-1, 5), (60_000, 25), (9000, 9000), (80.5, 25)])
def test_an_impossible_size_is_refused(size):
    with pytest.raises(ValueError, match="each from 1 to 10000"):
        spawn("cat", size=size)
    with spawn("cat", size=(2000, 1)) as program, pytest.raises(ValueError, match="each from 1 to 10000"):
        program.resize(*size)


@pytest.mark.posix
def test_waits_for_what_a_timer_brings():
    source = r"""
import time
for output in "Loading", "\r\x1b[K", "\x1b[1;31mok", "\x1b[3;5H", "\x1b[?25l", "\x1b[m42":
    print(end=output, flush=True)
    input() if output == "\x1b[3;5H" else time.sleep(0.1)
input()
"""
    with python(source, quiet=0) as program:
        program.wait_for_gone("Loading")
        program.wait_for_style(1, 1, "bold red")
        assert program.at(1, 1, 7) == "ok     "
        program.wait_for_cursor((5, 3))
        program.press("Enter")
        program.wait_for_cursor(None)
        program.wait_until(lambda: program.find("42"))
        assert program.line(4) == "42"
        with pytest.raises(ValueError, match="not 'blod'"):
            program.wait_for_style(1, 1, "blod")
        with pytest.raises(ZeroDivisionError):
            program.wait_until(lambda: 1 / 0)
