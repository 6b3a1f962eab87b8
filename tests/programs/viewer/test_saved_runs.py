import os

import pytest

from retrolife.formats.life_file.reader import LifeFile
from retrolife.formats.life_file.writer import life_text
from retrolife.life.board import Board
from retrolife.programs.viewer import view_file, view_run
from retrolife.programs.viewer.survey import Survey
from retrolife.testing import start
from tests.driving import drive
from tests.runs import run_of, write_long_run, write_run


def test_saving_makes_an_exact_copy(tmp_path):
    write_run(tmp_path, "glider", dos=True)
    with start("view", folder=tmp_path) as viewer:
        viewer.press("F2")
        viewer.type("COPY\n")
        assert viewer.line(1).startswith(" COPY")
    assert (tmp_path / "COPY").read_bytes() == (tmp_path / "LIFE").read_bytes()


def test_saving_leaves_a_strangers_file_alone(tmp_path):
    write_run(tmp_path, "glider")
    (tmp_path / "notes").write_text("my notes")
    with start("view", folder=tmp_path) as viewer:
        viewer.type("snotes\ny")
        assert "is not a saved run" in viewer.text
        assert viewer.read("notes") == "my notes"


def test_a_run_that_was_not_saved_can_be(tmp_path):
    run = run_of("glider")
    with drive(lambda pc: view_run(pc, run), folder=tmp_path) as viewer:
        assert "Not saved" in viewer.line(1)
        viewer.type("s\nq")
        assert viewer.answers == [None]
    assert (tmp_path / "LIFE.1").read_bytes() == b"".join(life_text(run))


def test_without_life_the_list_is_offered_with_a_preview(tmp_path):
    write_run(tmp_path, "glider", name="A")
    write_run(tmp_path, "r-pentomino", name="B")
    (tmp_path / "C").write_text("x = 3, y = 1\n3o!\n")
    with start("view", folder=tmp_path, size=(80, 24)) as viewer:
        viewer.press("Down")
        assert "Period 4 from 0" in viewer.text
        viewer.press("Enter", "o", "Down", "Down")
        assert "is not a saved run" in viewer.text
        viewer.press("Escape")
        assert "Generation 0 of 4" in viewer.text
        viewer.press("o", "Down", "Enter")
        assert "Generation 0 of 70" in viewer.text


def test_a_generation_goes_into_the_editor(tmp_path):
    run = write_run(tmp_path, "r-pentomino")
    with drive(lambda pc: view_file(pc, "LIFE"), folder=tmp_path) as viewer:
        viewer.press("Right", "Right", "F4")
        assert viewer.answers == [run.pattern(2)]
    with start("view", folder=tmp_path) as viewer:
        viewer.press("End", "e")
        assert viewer.mode == (80, 25)
        assert viewer.text.count("*") == run.ending.population


def test_a_generation_too_large_for_the_editor_stays_in_the_viewer(tmp_path):
    write_run(tmp_path, "*" * 79, Board(100, 21))
    with start("view", folder=tmp_path) as viewer:
        viewer.press("e")
        assert "is 79x1, and the editor holds at most 78x19" in viewer.text
        viewer.press("Enter")
        assert "Generation 0 of" in viewer.text


@pytest.mark.parametrize("size", [(80, 24), (80, 50)])
def test_a_cut_off_file_opens_up_to_the_cut(tmp_path, size):
    write_run(tmp_path, "r-pentomino")
    os.truncate(tmp_path / "LIFE", 3000)
    with start("view", folder=tmp_path, size=size) as viewer:
        assert "cut off" in viewer.lines[-2]
        viewer.press("End")
        assert "The file is cut off here." in viewer.text
        assert "Unfinished" in viewer.text


def test_a_file_cut_at_any_byte_can_be_viewed_or_is_refused(tmp_path):
    whole = b"".join(life_text(run_of("blinker")))
    for size in range(0, len(whole), 7):
        (tmp_path / "LIFE").write_bytes(whole[:size])
        with start("view", folder=tmp_path, size=(80, 24)) as viewer:
            if viewer.exit_status is None:
                viewer.press("End", "d", "c", "Left", "Right", "Tab", "Enter", "PageUp", "q")
            assert viewer.exit_status == (0 if size > len("Поколение 0".encode()) else 2)


@pytest.mark.parametrize("keys", [["End"], ["5"], ["t"], ["s", "Enter", "Enter", "Escape", "5"]])
def test_a_file_that_shrinks_is_reported_and_can_be_opened_again(tmp_path, keys):
    write_long_run(tmp_path / "LIFE", 1 << 20)
    with start("view", folder=tmp_path) as viewer:
        viewer.wait_for("Population over the run")
        viewer.press("3")
        write_run(tmp_path, "glider")
        viewer.press(*keys)
        assert "was changed while it was open" in viewer.text
        viewer.press("Enter", "Enter")
        assert "Generation 0 of 4" in viewer.text


def test_keys_work_while_a_long_file_is_read_and_then_it_falls_idle(tmp_path):
    last = write_long_run(tmp_path / "LIFE", 3 << 20)
    with start("view", folder=tmp_path) as viewer:
        viewer.press("End")
        assert f"Generation {last} of {last}" in viewer.text
        assert "Reading the file" in viewer.text
        viewer.press("t")
        viewer.wait_for(f"1 is the twin of {last}")
        viewer.wait_for("Population over the run")
        assert "Periodic from generation 1 " in viewer.text
        viewer.advance(10)
        assert viewer._driver.next_change() is None


def test_a_key_stops_the_search_for_a_twin(tmp_path):
    write_long_run(tmp_path / "LIFE", 3 << 20)
    with start("view", folder=tmp_path) as viewer:
        viewer.press("t")
        assert "Searching" in viewer.text
        viewer.press("Escape")
        assert "Generation 0 of" in viewer.text


def test_the_thinned_survey_keeps_every_peak_and_its_place(tmp_path):
    last = write_long_run(tmp_path / "LIFE", 2 << 20)
    with LifeFile.from_bytes((tmp_path / "LIFE").read_bytes(), "LIFE") as life:
        survey = Survey(life)
        while not survey.done:
            survey.advance()
        halves = (range(last // 2), range(last // 2, last))
        assert survey.populations(2) == [24 + max(map(int.bit_count, half)) for half in halves]
        assert survey.generation_at(0.25).number == pytest.approx(last / 4, abs=16)
        assert survey.progress(life.find(last // 4).offset) == pytest.approx(0.25, abs=0.002)


def test_going_to_a_number_in_a_long_misnumbered_file_can_be_stopped(tmp_path):
    last = write_long_run(tmp_path / "LIFE", 3 << 20)
    data = (tmp_path / "LIFE").read_bytes()
    (tmp_path / "LIFE").write_bytes(data.replace(b" 2\n", b" 7\n", 1))
    with start("view", folder=tmp_path) as viewer:
        viewer.type(f"g{last - 1}\n")
        assert "Searching" in viewer.text
        viewer.press("Escape")
        assert "Generation 0 of" in viewer.text
        viewer.type(f"g{last - 1}\n")
        viewer.wait_for(f"Generation {last - 1} of")
        viewer.type("g2\n")
        viewer.wait_for("The file has no generation 2.")
