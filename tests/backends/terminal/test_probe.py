"""The one question, and terminals that answer it at once, late or never; and a line that is slow."""

import sys
from time import sleep

import pytest

from tests.on_a_pty import ENTER, RIGHT, wide

pytestmark = pytest.mark.posix

LAST_QUESTION = b"\x1b[c"
XTERM = "\x1b[2;40R\x1b[6;13;6t\x1b[?63;1;2;4;6c"
TMUX = "\x1b[2;80R\x1b[?1;2c"
SIXELS = b"\x1bP9;1q"
PATIENT = """
from retrolife.backends.terminal import backend
from retrolife.cli.main import main
backend._ANSWER_WITHIN = 60
main()
"""


def test_a_late_answer_turns_on_double_width_and_loses_no_key(start):
    pty = start("edit")
    pty.expect(wide("Home,End"))
    pty.send(ENTER + XTERM[:12])
    pty.expect("*")
    pty.send(XTERM[12:] + RIGHT + ENTER)
    pty.until(lambda: pty.lines[1].startswith(".**.") and pty.cursor == (3, 2))
    assert pty.output.count(b"\x1b#6") == 1 + 25
    assert pty.output.count(LAST_QUESTION) == 1


def test_a_terminal_without_either_gets_neither(start):
    pty = start("kaleidoscope --generation 45", (120, 60))
    pty.expect("Generation 45")
    pty.send(TMUX + ".")
    pty.expect("Generation 46")
    assert "▄" in pty.text
    assert SIXELS not in pty.output


@pytest.mark.parametrize(("pixels", "side"), [((0, 0), 216), ((800, 500), 432)])
def test_sixel_is_sized_by_the_system_or_else_by_the_answer(start, pixels, side):
    pty = start("kaleidoscope --generation 45")
    pty.resize(80, 25, pixels)
    pty.expect("part shown")
    pty.send(XTERM)
    pty.until(lambda: SIXELS + f'"1;1;{side};{side}'.encode() in pty.output and "part shown" not in pty.text)
    assert not "".join(pty.lines[:-2]).strip()


def test_size_fit_follows_the_answer(start):
    pty = start("kaleidoscope --size fit --generation 9")
    pty.expect("92x92")
    pty.send(XTERM)
    pty.expect("299x299")


def test_a_plain_display_asks_nothing_and_ignores_answers(start):
    pty = start("edit --display plain")
    pty.expect(wide("Home,End"))
    pty.send(XTERM + ENTER)
    pty.expect(". * .")
    assert not any(query in pty.output for query in (LAST_QUESTION, b"\x1b[6n", b"\x1b#6", b"\x1bP"))


def test_an_answer_on_its_way_is_not_left_for_the_shell(start):
    pty = start("edit", program=(sys.executable, "-c", PATIENT))
    pty.expect(wide("Home,End"))
    pty.send("q")
    pty.drain(0.3)
    assert pty.process.poll() is None
    pty.send(XTERM)
    assert pty.exit_status() == 0
    assert pty.given_back
    assert not pty.text.strip()


def test_while_the_line_takes_nothing_keys_still_work(start, tmp_path):
    pty = start("kaleidoscope --generation 45", (120, 60))
    pty.expect("Generation 45")
    before = len(pty.output)
    pty.send("+++++ ")
    sleep(1)  # sixty frames, of which the pty holds about three
    pty.send("g119" + ENTER + "sout.cells" + ENTER)
    pty.until(lambda: (tmp_path / "out.cells").exists(), reading=False)
    assert (tmp_path / "out.cells").read_text("utf-8").count("O") == 1484
    pty.expect("Saved in out.cells")
    assert len(pty.output) - before < 100_000
