"""Long jobs that meet a memory limit, a hang-up or Ctrl+C."""

import subprocess
import sys

import pytest

from retrolife.cli.host import Host
from retrolife.cli.main import run_command
from retrolife.dos.disk import Disk
from tests.on_a_pty import ENTER, RETROLIFE, Pty


def largest_picture(folder, name, megabytes):
    if sys.platform != "linux":
        pytest.skip("needs Linux's memory limit")
    import resource

    return subprocess.run(
        [*RETROLIFE, "kaleidoscope", "--size", "4096", "--grid", "--generation", "1", "-o", name],
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (megabytes * 10**6,) * 2),
    )


@pytest.mark.posix
@pytest.mark.parametrize("name", ["a.gif", "a.png"])
def test_the_largest_picture_fits_in_500_mb_and_brings_no_warning(tmp_path, name):
    done = largest_picture(tmp_path, name, 500)
    assert (done.returncode, done.stderr) == (0, "")
    assert (tmp_path / name).stat().st_size


@pytest.mark.posix
def test_running_out_of_memory_is_not_called_a_bug(tmp_path):
    done = largest_picture(tmp_path, "a.gif", 140)
    assert done.returncode == 2 and done.stderr.startswith("retrolife: out of memory.")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "error",
    [
        MemoryError(),
        ImportError("a.so: failed to map segment from shared object"),
        RuntimeError("can't start new thread"),
    ],
)
def test_a_tape_does_not_fail_for_want_of_memory(monkeypatch, capsys, error):
    def start(*_):
        raise error

    monkeypatch.setattr("retrolife.drivers.headless.HeadlessDriver.start", start)
    assert run_command(["play", "generator"], Host(Disk(), "en")) == 2
    assert "out of memory" in capsys.readouterr().err


@pytest.mark.posix
@pytest.mark.parametrize(
    "command", ["census 12", "kaleidoscope --size 2000 --seed 1 --generation 999999 -o a.png"]
)
def test_a_hang_up_under_a_progress_line_is_129(tmp_path, command):
    with Pty([*RETROLIFE, *command.split()], tmp_path) as terminal:
        terminal.until(lambda: terminal.text.strip())
        terminal.hang_up()
        assert terminal.exit_status() == 129
    assert not list(tmp_path.iterdir())


@pytest.mark.posix
def test_ctrl_c_stops_a_long_save_even_after_other_keys(tmp_path):
    old = tmp_path / "kaleidoscope-0.png"
    old.write_bytes(b"old")
    options = ["--size", "4096", "--grid", "--seed", "1", "--generation", "0"]
    with Pty([*RETROLIFE, "kaleidoscope", *options], tmp_path) as terminal:
        terminal.expect("Generation 0")
        terminal.send("s" + ENTER)
        terminal.expect("Replace it?")
        terminal.send("y" + ENTER + "x\x03")
        assert terminal.exit_status() == 130 and terminal.given_back
    assert list(tmp_path.iterdir()) == [old] and old.read_bytes() == b"old"
