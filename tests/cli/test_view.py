import subprocess

import pytest

from retrolife.testing import start
from tests.on_a_pty import RETROLIFE, Pty
from tests.runs import write_run

_CONTROLS = "\x1b]0;title\x07\x1b[31m\x9b"


def test_piped_output_is_the_text_as_utf8(tmp_path):
    write_run(tmp_path, "glider", dos=True)
    write_run(tmp_path, "glider", name="PLAIN")
    for arguments, given in (([], b""), (["-"], (tmp_path / "LIFE").read_bytes())):
        done = subprocess.run(
            [*RETROLIFE, "view", *arguments], cwd=tmp_path, input=given, capture_output=True
        )
        assert (done.returncode, done.stdout) == (0, (tmp_path / "PLAIN").read_bytes())


def test_a_file_that_is_not_a_run_is_named_for_what_it_is(tmp_path):
    (tmp_path / "LIFE").write_text("x = 3, y = 1\n3o!\n")
    with start("view", folder=tmp_path) as viewer:
        assert viewer.exit_status == 2
        assert "seems to be a pattern" in viewer.output


def test_a_named_file_that_is_missing_is_an_error(tmp_path):
    with start("view LIFE", folder=tmp_path) as viewer:
        assert viewer.exit_status == 2
        assert "no such file" in viewer.output


@pytest.mark.posix
def test_on_a_terminal_no_control_code_of_the_file_or_its_name_gets_through(tmp_path):
    write_run(tmp_path, "glider")
    name = "run" + _CONTROLS
    (tmp_path / name).write_text(
        f"Title {_CONTROLS}\n{(tmp_path / 'LIFE').read_text('utf-8')}End {_CONTROLS}\n", "utf-8"
    )
    with Pty([*RETROLIFE, "view", name], tmp_path, (80, 24)) as pty:
        pty.expect("End ?]0;title??[31m?")
        assert pty.lines[0].startswith(" run?]0;title")
        pty.send("o")
        pty.expect("Generations 0-4")
        pty.send("\r")
        pty.expect("Population over the run")
        pty.send("q")
        assert pty.exit_status() == 0
        assert pty.given_back
        assert not any(code.encode() in pty.output for code in ("\x1b]0", "\x07", "\x1b[31m", "\x9b"))
