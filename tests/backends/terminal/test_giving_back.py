"""However the program ends or stops, the terminal is as it was and the drawing is safe."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
from time import monotonic, sleep

import pytest

from tests.on_a_pty import ENTER, PATIENCE, RETROLIFE, RIGHT, wide

pytestmark = pytest.mark.posix

READY = wide("Home,End")
EDIT = shlex.join([*RETROLIFE, "edit", "--display", "plain"])
FAILING = """
from retrolife.cli.main import main
from retrolife.programs.editor.drawing import Drawing
Drawing.toggle = None
main()
"""


def draw_two(pty):
    pty.expect(READY)
    pty.send(ENTER + RIGHT + ENTER)
    pty.expect("* *")
    assert not pty.modes_given_back


def test_quitting(start):
    pty = start("edit")
    pty.expect(READY)
    pty.send("q")
    assert pty.exit_status() == 0
    assert pty.given_back


def test_an_error(start):
    pty = start("edit", program=(sys.executable, "-c", FAILING))
    pty.expect(READY)
    pty.send(ENTER)
    assert pty.exit_status() == 70
    assert pty.given_back
    assert "unexpected error" in pty.text


@pytest.mark.parametrize(
    ("ending", "status"), [("\x03", 130), ("\x1c", 131), (signal.SIGINT, 130), (signal.SIGTERM, 143)]
)
def test_an_interruption_rescues_the_drawing(start, tmp_path, ending, status):
    pty = start("edit --display plain")
    draw_two(pty)
    (pty.send if isinstance(ending, str) else pty.process.send_signal)(ending)
    assert pty.exit_status() == status
    assert pty.given_back
    assert "RESCUE-1.cells" in pty.text
    assert (tmp_path / "RESCUE-1.cells").read_text("utf-8") == "OO\n"


@pytest.mark.parametrize("before", [(), ("sh", "-c", 'trap "" HUP; exec "$@"', "sh")], ids=["signal", "eof"])
def test_a_hang_up_rescues_the_drawing(start, tmp_path, before):
    pty = start("edit", program=(*before, *RETROLIFE))
    draw_two(pty)
    pty.hang_up()
    assert pty.exit_status() == 129
    assert (tmp_path / "RESCUE-1.cells").read_text("utf-8") == "OO\n"


@pytest.mark.parametrize("stop", ["key", "SIGTSTP", "SIGSTOP"])
def test_stopping_and_fg(start, stop):
    pty = start("", program=("sh", "-mc", f"{EDIT}; echo Stopped; read line; fg"))
    draw_two(pty)
    if stop == "key":
        pty.send("\x1a")
    else:
        os.kill(os.tcgetpgrp(pty.master), signal.Signals[stop])
    pty.expect("Stopped")
    assert pty.given_back or stop == "SIGSTOP"
    pty.screen.reset()
    pty.send("\n")
    pty.until(lambda: READY in pty.text and "* *" in pty.text)
    pty.send(RIGHT + ENTER)
    pty.expect("* * *")
    pty.send("\x03")
    pty.expect("RESCUE-1")
    assert pty.given_back


@pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")
def test_in_tmux_the_shells_screen_comes_back(tmp_path_factory):
    folder = tmp_path_factory.mktemp("t")

    def tmux(*words):
        command = ["tmux", "-u", "-f", os.devnull, "-S", "socket", *words]
        return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=True).stdout

    def until(condition):
        deadline = monotonic() + PATIENCE
        while not condition():
            assert monotonic() < deadline, tmux("capture-pane", "-p")
            sleep(0.02)

    def shows(words):
        until(lambda: words in tmux("capture-pane", "-p"))

    def state():
        return tmux("display", "-p", "#{alternate_on} #{mouse_any_flag} #{cursor_flag} #{wrap_flag}").strip()

    tmux("new", "-d", "-x", "80", "-y", "24", "echo what was here; ENV= sh -i")
    try:
        shows("what was here")
        tmux("send-keys", EDIT, "Enter")
        shows(READY)
        tmux("send-keys", "Enter", "Right", "Enter")
        shows("* *")
        assert state() == "1 1 1 0"
        tmux("send-keys", "C-z")
        shows("Stopped")
        assert state() == "0 0 1 1"
        tmux("send-keys", "fg", "Enter")
        shows("* *")
        tmux("send-keys", "C-c")
        shows("RESCUE-1.cells")
        assert state() == "0 0 1 1"
        assert tmux("capture-pane", "-p").startswith("what was here")
    finally:
        tmux("kill-server")
