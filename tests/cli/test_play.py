import os
import sys

import pytest

from retrolife.cli.host import Host
from retrolife.cli.main import run_command
from retrolife.dos.disk import Disk
from retrolife.testing import start
from tests.tapes.playing import played, tape_in


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    tape_in(tmp_path, "Expect Running ; Screenshot ran.txt", "good.tape")
    tape_in(tmp_path, "Expect@1ms 'absent'", "bad.tape")

    def run(*arguments):
        status = run_command(["play", *arguments], Host(Disk(), "en"))
        return status, "".join(capsys.readouterr())

    return run


def test_a_line_a_tape_and_a_total(play):
    assert play("good.tape") == (0, "ok   good.tape: 1 check\n    wrote ran.txt\n1 passed, 0 failed\n")
    status, printed = play(".", "--lang", "ru")
    assert status == 1 and printed.startswith(f"ОШИБКА .{os.sep}bad.tape\n")
    assert printed.endswith("Прошло: 1, не прошло: 1\n")


def test_a_mistake_in_one_tape_stops_all_before_any_runs(play, tmp_path):
    tape_in(tmp_path, "Entre", "wrong.tape")
    status, printed = play("good.tape", "wrong.tape", "missing.tape")
    assert status == 2 and "wrong.tape:1: " in printed and "missing.tape: cannot be read" in printed
    assert not (tmp_path / "ran.txt").exists()


def test_the_shipped_tape_is_found_by_name_and_can_be_copied(play, tmp_path):
    (tmp_path / "generator").write_bytes(b"\x7fELF\0")
    assert play("generator") == (0, "ok   generator: 26 checks\n1 passed, 0 failed\n")
    assert "Wait Cursor 39 20" in play("generator", "--print")[1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_printed_tape_has_no_control_characters_and_means_the_same(play, tmp_path, encoding):
    lines = [
        "# \x1b]0;title\x07",
        "Expect No 'a\\\x1b[2J'  # \x9b",
        'Expect\x0cNo "\x1b\\n"',
        "Expect No /\x1b+/",
    ]
    (tmp_path / "odd.tape").write_bytes(("\n".join(lines) + "\n").encode(encoding))
    status, printed = play("odd.tape", "--print")
    assert status == 0 and printed.split("\n") == [
        r"# \u001b]0;title\u0007",
        r'Expect No "a\\\u001b[2J"  # \u009b',
        r'Expect No "\u001b\n"',
        r"Expect No /\u001b+/",
        "",
    ]
    (tmp_path / "copy.tape").write_text(printed, "utf-8")
    assert "3 checks" in play("copy.tape")[1]


@pytest.mark.posix
def test_update_is_not_advised_where_it_would_be_refused(play, tmp_path):
    (tmp_path / "ran.txt").write_text("old")
    assert "--update replaces it" in play("good.tape")[1]
    printed = play("good.tape", "--pty")[1]
    assert "delete it to get a new one" in printed and "--update" not in printed
    tape_in(tmp_path, "Golden absent.golden", "golden.tape")
    assert "without --pty" in play("golden.tape", "--pty")[1]
    assert "without --pty" not in play("golden.tape")[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--pty", "--update"], "not --pty"),
        (["--pty", "--exec", "sh"], "Choose one"),
        (["--show"], "needs a terminal"),
        pytest.param(["--exec", "./nothing"], "no such program", marks=pytest.mark.posix),
        pytest.param(["--exec", ""], "no such program", marks=pytest.mark.posix),
        pytest.param(["--exec", "bad.tape"], "not executable", marks=pytest.mark.posix),
    ],
)
def test_bad_usage(play, arguments, message):
    status, printed = play("good.tape", *arguments)
    assert status == 2 and message in printed


def test_a_script_cannot_play_or_record():
    assert "cannot run `play`" in start("play generator").output
    assert "cannot use --record" in start("edit --record a.tape").output


@pytest.mark.posix
def test_each_program_is_found_from_the_callers_folder_and_gets_a_row(play, tmp_path):
    tape_in(tmp_path, "Run view ; Expect '80 25' ; Expect Exit 0")
    (tmp_path / "size.py").write_text("import os; print(*os.get_terminal_size())")
    (tmp_path / "my program").write_text("#!/bin/sh\nexit 3")
    (tmp_path / "my program").chmod(0o755)
    status, printed = play("a.tape", "--exec", f"{sys.executable} size.py", "--exec", "my program")
    assert status == 1 and "size.py  a.tape: 2 checks\nFAIL my program  a.tape\n" in printed
    assert "exit status 3" in printed


def on_a_terminal(*arguments):
    from retrolife.drivers.pty import CommandDriver

    return lambda *given: CommandDriver([sys.executable, "-m", "retrolife", *map(str, arguments)], *given)


@pytest.mark.posix
def test_show_plays_on_the_terminal_until_it_is_stopped(tmp_path):
    shown = tape_in(tmp_path, "Set TimeLimit 20s ; Enter ; Right ; Enter ; Sleep 10m", "shown.tape")
    watcher = tape_in(tmp_path, "Expect At 1 2 '. * * .' ; Escape ; Expect Exit 130")
    outcome = played(watcher, on_a_terminal("play", shown, "--show"))
    assert outcome.checks == 2, outcome.report


@pytest.mark.posix
def test_what_is_typed_on_a_terminal_is_recorded(tmp_path):
    typist = tape_in(tmp_path, "Expect 'a r r o w s' ; Down 2 ; Enter ; Ctrl+C ; Expect 'Recorded in'")
    outcome = played(typist, on_a_terminal("edit", "--record", tmp_path / "b.tape"))
    assert outcome.checks == 2, outcome.report
    recorded = tmp_path / "b.tape"
    recorded.write_text(recorded.read_text("utf-8").replace("Ctrl+C", "Expect At 2 4 '*'\nCtrl+C"), "utf-8")
    assert played(recorded).checks == 2
