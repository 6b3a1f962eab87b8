import json
import signal
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from PIL import Image

from retrolife.tapes.batch import TapeVerdict, film_names
from retrolife.tapes.junit import junit_xml
from tests.cli.test_play import play  # noqa: F401
from tests.tapes.playing import tape_in

# ruff: noqa: F811


def test_junit_has_a_case_for_each_tape(play, tmp_path):
    assert play(".", "--junit", "out/report.xml")[0] == 1
    (suite,) = root = ElementTree.parse(tmp_path / "out/report.xml").getroot()
    assert [root.get(count) for count in ("tests", "failures", "errors")] == ["2", "1", "0"]
    bad, good = suite
    assert good.get("name").endswith("good.tape") and good.find("failure") is None
    assert bad.find("failure").get("message").endswith("bad.tape:1: Expect@1ms 'absent'")
    assert "|....." in bad.find("failure").text


def test_junit_reports_a_mistake_and_replaces_no_other_file(play, tmp_path):
    tape_in(tmp_path, "Entre", "wrong.tape")
    assert play(".", "--junit", "r.xml")[0] == 2
    assert "Did you mean Enter" in ElementTree.parse(tmp_path / "r.xml").find(".//error").text
    status, printed = play("good.tape", "--junit", "bad.tape")
    assert status == 2 and "left alone" in printed and "absent" in (tmp_path / "bad.tape").read_text("utf-8")


def test_junit_is_valid_whatever_the_screen_holds():
    text = "".join(map(chr, range(0x10100))) + "]]><a b='"
    case = ElementTree.fromstring(junit_xml([TapeVerdict(text, text, [text], text)])).find(".//failure")
    assert case.text.endswith("]]><a b='") and "я" in case.get("message")


def test_parallel_tapes_give_the_same_report(play, tmp_path):
    play("good.tape")
    assert play(".", "generator", "--jobs", "2") == play(".", "generator")


def test_a_tape_that_is_taken_in_is_not_played_by_itself(play, tmp_path):
    tape_in(tmp_path, "Set Size 80x24", "bad.tape")
    tape_in(tmp_path, "Source bad.tape ; Enter", "good.tape")
    assert play(".")[1].endswith("1 passed, 0 failed\n")
    assert play("bad.tape", "good.tape")[0] == 2


def test_only_a_failing_tape_is_filmed_and_up_to_its_failure(play, tmp_path):
    tape_in(
        tmp_path, "Run edit --pure ; Enter ; Right ; Hide ; Enter ; Expect 'absent' ; Right Enter", "bad.tape"
    )
    assert "bad-failed.gif" in play(".", "--failures", "films")[1]
    assert sorted(path.name for path in (tmp_path / "films").iterdir()) == [
        "bad-failed.cast",
        "bad-failed.gif",
    ]
    with Image.open(tmp_path / "films/bad-failed.gif") as film:
        assert film.n_frames == 4
    _, *events = map(json.loads, (tmp_path / "films/bad-failed.cast").read_text("utf-8").splitlines())
    assert events[-2][2].count("*") == 2


def test_films_do_not_share_a_name():
    names = list(film_names("f", [("a/b.tape", ""), ("A-b.tape", ""), ("../a.tape", "./x y")]))
    assert [name[2:] for name in names] == ["a-b-failed", "A-b-2-failed", "a-x-y-failed"]


@pytest.mark.parametrize(
    ("arguments", "what"),
    [("--pty", "--pty"), ("--exec x", "--exec"), ("--record --exec x", "play --record")],
)
def test_windows_is_told_what_needs_a_pty(play, arguments, what, monkeypatch):
    monkeypatch.setattr("retrolife.cli.play.sys", type("Windows", (), {"platform": "win32"}))
    assert play("good.tape", *arguments.split()) == (
        2,
        f"retrolife: {what} needs a pty, which Windows lacks. WSL has one.\n",
    )


@pytest.mark.posix
def test_ctrl_c_reaches_the_program_when_play_is_a_background_job(tmp_path):
    tape_in(tmp_path, "Set WaitTimeout 5s ; Ctrl+C ; Expect Exit 130")
    command = [sys.executable, "-m", "retrolife", "play", "a.tape", "--exec", "cat"]
    deaf = lambda: signal.signal(signal.SIGINT, signal.SIG_IGN)  # noqa: E731
    assert subprocess.run(command, cwd=tmp_path, preexec_fn=deaf, capture_output=True).returncode == 0
