import re

import pytest

from retrolife.life import catalogue
from retrolife.life.board import NARROW
from retrolife.life.evolution import evolve
from retrolife.programs.playback import play
from retrolife.testing import start
from tests.driving import drive
from tests.programs.editor.drawing import GLIDER, counters, draw, shifted


@pytest.fixture
def program():
    with start() as program:
        draw(program, GLIDER)
        program.press("Escape")
        yield program


def test_the_run_is_saved_before_it_plays(program):
    assert "Поколение 4" in program.read("LIFE")
    assert (counters(program), program.line(22)[:12]) == (GLIDER, "Generation 0")


def test_a_glider_flies_on_behind_the_ending_and_round_the_board(program):
    program.advance(3000)
    assert counters(program) == shifted(GLIDER, 3, 3)
    assert "Periodic from generation 0 (4 repeats it), period 4" in program.text
    program.advance(18_000)
    assert counters(program) == shifted(GLIDER, 21, 0)


def test_a_key_shows_the_centred_form(program):
    program.press("c")
    assert counters(program) == shifted(GLIDER, 17, 8)


def test_pause_step_and_speed(program):
    program.press("Space")
    program.advance(5000)
    program.press("Right", "Right", "Left")
    assert program.line(22).split()[:2] == ["Generation", "1"]
    program.press("+", "Space")
    program.advance(260)
    assert program.line(22).split()[1::3] == ["3", "8/s"]


def test_esc_skips_to_the_end_and_then_gives_back_the_drawing(program):
    program.press("Escape")
    assert counters(program) == shifted(GLIDER, 1, 1)
    program.press("Escape")
    assert (counters(program), program.cursor) == (GLIDER, (4, 4))


def test_enter_opens_the_viewer_and_leaving_it_comes_back(program):
    program.press("Escape", "Enter")
    assert (program.mode, "Поколение 1" in program.text) == ((80, 50), True)
    program.press("Escape")
    assert "Periodic from" in program.text


def test_a_colony_that_grows_at_the_edge_stays_whole_on_the_board():
    with start() as program:
        draw(program, {(x, 2) for x in range(2, 9)})
        program.press("Escape", "Escape")
        assert len(counters(program)) == 24
        assert "Stable from generation 14 (15 repeats it)" in program.text


@pytest.mark.parametrize("language", ["en", "ru"])
def test_all_21_board_rows_stay_beside_a_limit_at_80x23(language):
    with start("edit acorn", size=(80, 23), language=language) as program:
        program.press("Escape", "Escape")
        assert [set(line) <= set(".* ") for line in program.lines] == [True] * 21 + [False] * 2
        assert len(counters(program)) == 88


def generation(program):
    return int(program.text.split("Generation ")[1].split()[0])


def test_a_dialog_is_not_followed_by_a_burst(program):
    program.press("F1")
    program.advance(10_000)
    program.press("Escape")
    program.advance(100)
    assert generation(program) == 1


@pytest.mark.parametrize("at_the_end", [100, 5000])
def test_rewinding_from_the_end_gives_generation_0_its_whole_time(at_the_end):
    with start() as program:
        draw(program, {(5, 5), (6, 5)})
        program.press("Escape")
        program.advance(250 + at_the_end)
        assert "Extinct" in program.text
        program.press("Home")
        program.advance(240)
        assert generation(program) == 0
        program.advance(20)
        assert generation(program) == 1


@pytest.mark.parametrize("size", [(80, 23), (80, 24), (40, 23), (40, 24)])
@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_ending_never_covers_a_glider(language, size):
    with start("edit glider", size=size, language=language) as program:
        program.press("Escape", "Escape")
        assert ("glider" if language == "en" else "глайдер") in program.text
        for _ in range(90):
            program.advance(250)
            assert program.text.count("*") == 5
        assert ("period 4" if language == "en" else "период 4") in " ".join(program.text.split())


@pytest.mark.parametrize("size", [(80, 25), (80, 24), (40, 24)])
@pytest.mark.parametrize("name", ["r-pentomino", "row-of-seven", "diehard"])
def test_a_lessons_run_shows_the_way_back_in_every_state(name, size):
    run = evolve(catalogue.shape(name).pattern, NARROW)
    with drive(lambda pc: play(pc, run, in_lesson=True), size=size) as program:
        for key in ("Space", "Space", "End", "F1"):
            assert re.search("Q - back to the lesson|Q Lesson", program.text)
            program.press(key)
        program.press("End")
        assert "Back to the lesson" in " ".join(program.text.split())
        program.press("Escape", "q")
        assert program.answers == ["quit"]
