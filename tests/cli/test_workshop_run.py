"""`workshop FILE --run`, on a screen and redirected."""

import subprocess

import pytest

from retrolife.testing import start
from tests.on_a_pty import RETROLIFE, Pty


def piped(folder, text, given=b"", name="a.py"):
    (folder / name).write_text(text, encoding="utf-8")
    done = subprocess.run(
        [*RETROLIFE, "workshop", name, "--run"], cwd=folder, input=given, capture_output=True
    )
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def test_on_a_screen_it_leaves_its_text_and_its_status(tmp_path):
    (tmp_path / "a.py").write_text("print(input('name? ') * 2)\nexit(7)")
    with start("workshop a.py --run", folder=tmp_path) as program:
        program.press("x", "Enter")
        assert (program.exit_status, program.output) == (7, "name? x\nxx\n")


@pytest.mark.desktop
def test_redirected_text_is_neither_wrapped_nor_echoed_and_may_be_long(tmp_path):
    text = "print(input('?') * 100)\nfor line in open(0): print(int(line) + 1)\n"
    text += "print('end', end='')"
    given = "я\r\n" + "\r\n".join(map(str, range(100_000)))
    expected = "?" + "я" * 100 + "".join(f"\n{number + 1}" for number in range(100_000)) + "\nend"
    assert piped(tmp_path, text, given.encode()) == (0, expected, "")


@pytest.mark.desktop
@pytest.mark.parametrize(
    ("text", "status", "printed", "complaint"),
    [
        ("print(1)\ninput()", 1, "1\n", "a.py:2: The program asks for another line"),
        ("print(1)\nx = = 1", 2, "", "a.py:2:5: "),
        ("exit('why')", 1, "", "why\n"),
    ],
)
def test_errors_go_to_standard_error_with_their_place(tmp_path, text, status, printed, complaint):
    ended, output, errors = piped(tmp_path, text)
    assert (ended, output) == (status, printed) and errors.startswith(complaint)


@pytest.mark.desktop
def test_keys_come_from_the_input_and_its_end_ends_the_waiting(tmp_path):
    text = """from retrolife.crt import *
clr_scr(); text_color(14); write(read_key(), read_ln())
while not key_pressed(): pass
while read_key() != '\\x1b': pass"""
    assert piped(tmp_path, text, b"abc\n") == (0, "abc", "")


@pytest.mark.posix
def test_with_only_its_output_redirected_it_reads_what_is_typed(tmp_path):
    (tmp_path / "a.py").write_text("print(input('?') * 2)")
    with Pty(
        ["sh", "-c", '"$@" | tr a-z A-Z', "sh", *RETROLIFE, "workshop", "a.py", "--run"], tmp_path, (80, 24)
    ) as pty:
        pty.send("ab\r")
        pty.expect("?ABAB")


@pytest.mark.desktop
@pytest.mark.parametrize(
    ("last", "status", "complaint"), [("Halt(N)", 6, ""), ("N := 1 div X", 200, "a.pas:3: ")]
)
def test_pascal_reads_to_the_end_and_gives_its_status(tmp_path, last, status, complaint):
    text = "var N, X: Integer; begin N := 0;\nwhile not SeekEof do begin Read(X); N := N + X end;"
    ended, output, errors = piped(
        tmp_path, f"{text} X := 0; Write('Ы', N);\n{last} end.", b"1 2\n3\n", "a.pas"
    )
    assert (ended, output, errors[:9]) == (status, "Ы6", complaint)
