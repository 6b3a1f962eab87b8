"""The viewer must not contradict `check` on files whose moves are right."""

import shutil
from pathlib import Path

import pytest

from retrolife.formats.life_file.reader import LifeFile
from retrolife.testing import start
from tests.marking.pupil_files import marked

FAULTS = Path(__file__).parents[2] / "data" / "faults"


@pytest.fixture
def view(tmp_path):
    shutil.copytree(FAULTS, tmp_path, dirs_exist_ok=True)
    return lambda name: start(["view", name], folder=tmp_path, size=(80, 24))


def test_an_empty_row_too_many_is_no_cut(view):
    with view("extra-row.life") as viewer:
        assert "cut off" not in viewer.text
        assert "Extinct at generation 4" in viewer.text


def test_a_file_with_such_rows_can_still_be_cut():
    text = (FAULTS / "extra-row.life").read_text("utf-8")
    assert LifeFile.from_bytes(text[:-9].encode(), "LIFE").cut_off
    for lost in (2, 4):
        mistakes = marked("".join(text.splitlines(keepends=True)[:-lost])).mistakes
        assert [mistake.cause for mistake in mistakes] == ["extra-rows", "stops-early"]


def test_joined_rows_break_no_rule_and_are_compared_as_they_were_meant(view):
    with view("no-newline.life") as viewer:
        assert "no line ends" in viewer.text
        assert "breaks the rules" not in viewer.text and "mistakes" not in viewer.text
        viewer.press("v")
        assert "the right run 40x21" in viewer.text
        assert "Every generation has the right cells." in viewer.text
        viewer.press("q", "x")
        viewer.advance(1000)
        assert "A spaceship of period 4" in viewer.text


def test_a_damaged_start_is_not_explored(view, tmp_path):
    (tmp_path / "BAD").write_text(f"Поколение 0\n{'.' * 18}**%*{'.' * 18}\n", encoding="utf-8")
    with view("BAD") as viewer:
        viewer.press("x")
        assert "empty, damaged or cut off" in viewer.text
