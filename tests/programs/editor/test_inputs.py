"""A run that was opened as input outlives whatever is run afterwards."""

import subprocess

import pytest

from retrolife.testing import start
from tests.on_a_pty import RETROLIFE, Pty
from tests.runs import write_run

_RUN_AND_BACK = ("Escape",) * 3  # run, skip to the end, back to the board
_RUN_TWICE = ("PageUp", "Enter", *_RUN_AND_BACK, "Right", "Enter", "Escape")


@pytest.fixture
def saved(tmp_path):
    write_run(tmp_path, "glider")
    return (tmp_path / "LIFE").read_bytes()


@pytest.mark.parametrize(
    ("command", "keys"),
    [
        ("view LIFE", "e"),
        ("view", "e"),
        pytest.param("view ./LINK", "e", marks=pytest.mark.posix),
        ("view OTHER", "o L I F E Enter e"),
        ("view LIFE", "o O T H E R Enter e"),
        ("view LIFE", "s L I F E Enter y e"),
        ("edit", "F5 e"),
        ("edit", "F5 Escape"),
        ("edit", "F3 L I F E Enter"),
        ("edit", "F9 p Enter Enter Escape"),
    ],
)
def test_runs_go_to_a_free_name(tmp_path, saved, command, keys):
    write_run(tmp_path, "blinker", name="OTHER")
    if "LINK" in command:
        (tmp_path / "LINK").symlink_to("LIFE")
    with start(command, folder=tmp_path) as program:
        program.press(*keys.split(), *_RUN_TWICE)
        assert (tmp_path / "LIFE").read_bytes() == saved
        assert "Saved in LIFE.1" in program.text
    assert (tmp_path / "LIFE.1.BAK").exists() and not (tmp_path / "LIFE.2").exists()


def test_the_board_says_why_the_name_changed(tmp_path, saved):
    with start("view", folder=tmp_path) as program:
        program.press("e", *_RUN_AND_BACK)
        assert "LIFE is kept; runs go to LIFE.1" in program.text


@pytest.mark.parametrize(
    ("command", "keys"), [("view LIFE.BAK", "e"), ("edit", "F3 L I F E . B A K Enter")], ids=["view", "F3"]
)
def test_a_backup_does_not_replace_an_input(tmp_path, saved, command, keys):
    write_run(tmp_path, "blinker", name="LIFE.BAK")
    backup = (tmp_path / "LIFE.BAK").read_bytes()
    with start(command, folder=tmp_path) as program:
        program.press(*keys.split(), *_RUN_TWICE)
    assert (tmp_path / "LIFE.BAK").read_bytes() == backup


@pytest.mark.parametrize(
    "keys", ["F3 Down Escape", "Escape Escape Escape F5 e"], ids=["previewed", "own run"]
)
def test_life_is_still_replaced_if_it_was_no_input(tmp_path, saved, keys):
    with start("edit blinker", folder=tmp_path) as program:
        program.press(*keys.split(), *_RUN_TWICE)
    assert (tmp_path / "LIFE").read_bytes() != saved
    assert not (tmp_path / "LIFE.1").exists()


def test_a_run_that_another_start_put_in_place_of_ours_is_an_input(tmp_path):
    with start("edit blinker", folder=tmp_path) as program:
        program.press(*_RUN_AND_BACK)
        write_run(tmp_path, "glider")
        theirs = program.read("LIFE")
        program.press("F5", "e", *_RUN_TWICE)
        assert program.read("LIFE") == theirs


@pytest.mark.posix
def test_a_run_viewed_from_standard_input_is_kept(tmp_path, saved):
    with Pty(["sh", "-c", 'exec "$@" view - < LIFE', "sh", *RETROLIFE], tmp_path, (80, 25)) as pty:
        pty.expect("Population over the run")
        pty.send("e")
        pty.expect("F 9 / M")
        pty.send("\rmr")
        pty.until(lambda: "SavedinLIFE" in pty.text.replace(" ", ""))
    assert (tmp_path / "LIFE").read_bytes() == saved


def test_standard_input_is_not_the_output(tmp_path, saved):
    with (tmp_path / "LIFE").open() as life:
        done = subprocess.run([*RETROLIFE, "run", "-"], cwd=tmp_path, stdin=life, capture_output=True)
    assert (done.returncode, b"is also the input" in done.stderr) == (2, True)
