from retrolife.programs.teacher import mark_folder, take_census
from tests.driving import drive
from tests.grading.samples import lay_out
from tests.marking.pupil_files import life


def test_marking_a_folder(tmp_path):
    for pupil, fault in (("pupil-1", None), ("pupil-2", "no-births")):
        (tmp_path / "class" / pupil).mkdir(parents=True)
        (tmp_path / "class" / pupil / "LIFE").write_text(life("glider", fault), encoding="utf-8")
    with drive(mark_folder, size=(80, 24), folder=tmp_path) as screen:
        screen.type("class")
        screen.press("Enter", "Enter", "Enter")
        screen.wait_for("1 of 2 right.")
        assert "wrong at generation 1: no-births" in screen.text
        screen.press("L")
        assert "нет рождений" in screen.text
        screen.press("Escape")
        assert screen.answers == [None]


def test_a_doubt_about_whose_work_it_is_is_shown(tmp_path):
    lay_out(tmp_path, {f"class/{name}": life("glider").encode() for name in ("LIFE", "LIFE (1)")})
    with drive(mark_folder, size=(80, 24), folder=tmp_path) as screen:
        screen.type("class")
        screen.press("Enter", "Enter", "Enter")
        screen.wait_for("These may be one pupil's or several pupils': LIFE, LIFE (1).")


def test_a_census():
    with drive(take_census, size=(80, 24)) as screen:
        screen.press("Down", "Enter")
        screen.type("9")
        screen.press("Enter")
        assert "whole number from 1 to 8" in screen.text
        screen.type("3")
        screen.press("Enter")
        screen.wait_for("5 shapes of 3 cells joined by king moves")


def test_esc_stops_a_long_census():
    with drive(take_census, size=(80, 24)) as screen:
        screen.press("Enter")
        screen.type("12")
        screen.press("Enter")
        screen.wait_for("Esc - stop")
        screen.press("Escape")
        assert screen.answers == [None]
