"""Scripts on `retrolife.crt`, from a tape and from pytest. The pupils' programs here are model-written."""

import os
import sys
from pathlib import Path

import pytest

from retrolife.cli.host import Host
from retrolife.cli.main import run_command
from retrolife.dos.disk import Disk
from retrolife.testing import script
from tests.tapes.playing import tape_in

PUPILS = Path(__file__).parents[1] / "data/pupils"


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(source, lines, *options):
        Path("mine.py").write_text(source, "utf-8")
        arguments = ["play", str(tape_in(tmp_path, lines)), "--script", "mine.py", *options]
        return run_command(arguments, Host(Disk(), "en")), "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize("name", ["plain.py", "terse.py"])
def test_a_key_has_been_dealt_with_when_press_returns(name):
    with script(PUPILS / name) as program:
        for column in range(3, 6):
            program.advance(3)
            program.press("Right", "Enter")
            assert (program.cursor, program.at(column, 2), program.mode) == ((column, 2), "*", (40, 25))
        program.press("Escape")
        assert "***" in program.read("LIFE", "cp866")


def test_input_print_goldens_and_restarting(play):
    source = "print('Hello,', input('Name? '))"
    lines = "Type 'Ann' ; Enter ; Expect 'Hello, Ann' ; Golden a.golden ; Run other.py ; Expect No 'Ann'"
    assert play(source, lines, "--update")[0] == 0
    assert play(source, lines, "--script", "mine.py")[1].endswith("2 passed, 0 failed\n")
    assert "differs from a.golden" in play(source.replace("Name", "Who"), lines)[1]


@pytest.mark.parametrize(("source", "error"), [("if", "SyntaxError"), ("1 / 0", "ZeroDivisionError")])
def test_a_failure_shows_the_traceback(play, source, error):
    status, printed = play(source, "Sleep 1s")
    assert status == 1 and error in printed and "exit status 1" in printed
    with script("mine.py") as program:
        assert program.exit_status == 1 and error in program.output


def test_bad_command_lines_are_refused(play):
    for options, cause in [
        (["--script", "absent.py"], "absent.py: cannot be read"),
        (["--pty"], "Choose one"),
        (["--script", "mine.py", "--update"], "at most one"),
    ]:
        status, printed = play("", "Enter", *options)
        assert status == 2 and cause in printed
    with pytest.raises(FileNotFoundError):
        script("absent.py")


def test_an_endless_loop_is_ended_at_the_limit(tmp_path):
    (tmp_path / "loop.py").write_text("import os\nprint(os.getpid())\ninput()\nwhile True: pass")
    with script(tmp_path / "loop.py") as program:
        pid, program._limit = int(program.line(1)), 0.2
        with pytest.raises(TimeoutError):
            program.press("Enter")
    if sys.platform != "win32":  # signal 0 is POSIX's; tests/windows has the like
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)
