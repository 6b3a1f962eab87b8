"""What release 1.0.0 wrote still opens. The files in data/release-1.0.0 are its output: never remake them."""

import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from retrolife.testing import start

RELEASED = Path(__file__).parent / "data" / "release-1.0.0"


@pytest.fixture
def retrolife(tmp_path, monkeypatch):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)
    monkeypatch.setenv("RETROLIFE_HOME", str(tmp_path / "home"))

    def run(*arguments):
        command = [sys.executable, "-m", "retrolife", *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.mark.parametrize(
    ("name", "command"), [("glider.life", "glider"), ("dos.life", "row-of-seven --dos --board 80x21")]
)
def test_a_run_is_right_and_is_written_alike_today(retrolife, tmp_path, name, command):
    assert json.loads(retrolife("check", name, "--json"))["ok"] is True
    retrolife("run", *command.split(), "-o", "today")
    assert (tmp_path / "today").read_bytes() == (RELEASED / name).read_bytes()
    with start(["view", name], folder=tmp_path) as viewer:
        assert "Поколение 0" in viewer.text


def test_the_goldens_of_the_originals_pass(retrolife):
    assert "4 checks" in retrolife("play", "screens.tape")


@pytest.mark.posix
def test_the_golden_of_another_program_passes(retrolife):
    command = shlex.join([sys.executable, "colours.py"])
    assert "2 checks" in retrolife("play", "outside.tape", "--exec", command)


def test_a_recorded_tape_does_what_it_did(retrolife, tmp_path):
    (tmp_path / "drawn.life").rename(tmp_path / "then.life")
    with (tmp_path / "recorded.tape").open("a") as tape:
        tape.write("Expect Exit 0\nExpect File drawn.life Equals then.life\n")
    assert "2 checks" in retrolife("play", "recorded.tape")


def test_a_mark_is_kept(retrolife):
    row = next(line for line in retrolife("lessons", "--marks").splitlines() if line.startswith("pupil-1"))
    assert row.split()[1:3] == [".", "1"]
