import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrolife.life.board import WIDE, Board
from retrolife.life.motion import change
from retrolife.life.pattern import Pattern, Placed
from retrolife.testing import start
from tests.runs import write_run


def number(viewer):
    return int(re.search(r"Generation (\d+) of", viewer.text)[1])


def marked(viewer, mark="*"):
    top = viewer.find("Поколение")[1]
    rows = enumerate(viewer.lines[top : top + 21])
    return {(x, y) for y, line in rows for x, shown in enumerate(line[:40]) if shown == mark}


def smallest(viewer):
    for _ in range(3):
        if ":::" not in viewer.text:
            viewer.press("z")


def numbers_played(viewer, count):
    played = []
    for _ in range(count):
        viewer.advance(125)
        played.append(number(viewer))
    return played


def test_space_plays_pauses_and_starts_over_at_the_end(tmp_path):
    run = write_run(tmp_path, "r-pentomino")
    with start("view", folder=tmp_path) as viewer:
        viewer.press("Tab", "Space")
        viewer.advance(1000)
        viewer.press("Space")
        viewer.advance(5000)
        assert number(viewer) == 8
        assert marked(viewer) == run.board.centred(run.pattern(8)).cells()
        viewer.press("+", "+", "+", "Space")
        viewer.advance(1000)
        assert 68 <= number(viewer) <= 70
        viewer.wait_for("paused")
        viewer.press("Space")
        assert number(viewer) == 0


def test_backwards_and_back_to_the_text(tmp_path):
    write_run(tmp_path, "r-pentomino")
    with start("view", folder=tmp_path) as viewer:
        viewer.press("1", "b")
        assert numbers_played(viewer, 3) == [6, 5, 4]
        viewer.press("b")
        assert numbers_played(viewer, 2) == [5, 6]
        viewer.press("Enter")
        viewer.advance(1000)
        assert viewer.line(2).startswith("Поколение 6 ")


def test_a_cycle_loops_without_its_prelude_until_that_is_turned_off(tmp_path):
    assert write_run(tmp_path, "***/.*.").ending.first == 9
    with start("view", folder=tmp_path) as viewer:
        viewer.press("End", "Left", "Left", "Left", "Space")
        assert numbers_played(viewer, 6) == [9, 10, 11, 10, 11, 10]
        viewer.press("r")
        assert numbers_played(viewer, 3) == [11, 11, 11]
        viewer.press("r", "b")
        assert numbers_played(viewer, 4) == [10, 9, 10, 9]


def test_a_run_without_a_cycle_loops_whole_when_asked(tmp_path):
    write_run(tmp_path, ".*./*.*")
    with start("view", folder=tmp_path) as viewer:
        assert "Extinct at generation 2" in viewer.text
        viewer.press("r", "Space")
        assert numbers_played(viewer, 4) == [1, 0, 1, 0]


def test_uncentred_a_glider_flies_round_the_board_and_back(tmp_path):
    run = write_run(tmp_path, "glider")
    with start("view", folder=tmp_path) as viewer:
        viewer.press("Tab", "c")
        flight = [run.board.centred(run.pattern(0))]
        for _ in range(100):
            flight.append(flight[-1].stepped())
        for key, expected in [("Right", placed) for placed in flight[1:]] + [
            ("Left", p) for p in flight[-2::-1]
        ]:
            viewer.press(key)
            assert marked(viewer) == {(x % 40, y % 21) for x, y in expected.cells()}


def test_a_jump_lands_on_the_same_true_place_as_steps_do(tmp_path):
    run = write_run(tmp_path, "r-pentomino")
    with start("view", folder=tmp_path) as viewer:
        viewer.press("Tab", "c")
        for generation in range(1, 71):
            viewer.press("Right")
            assert Pattern.from_cells(marked(viewer)) == run.pattern(generation)
        stepped = marked(viewer)
        viewer.press("Home", "End")
        assert marked(viewer) == stepped


def test_births_and_deaths_are_coloured_and_counted(tmp_path):
    write_run(tmp_path, "blinker")
    with start("view", folder=tmp_path) as viewer:
        viewer.press("Tab", "d", "Right")
        assert marked(viewer, "x") == {(18, 10), (20, 10)}
        top = viewer.find("Поколение")[1]
        assert [viewer.attribute(20, top + row) for row in (10, 11, 12)] == [0x1A, 0x1B, 0x1A]
        assert re.search(r"Population +3\n.*Size +1x3\n.*Births +2\n.*Deaths +2\n", viewer.text)
        viewer.resize(80, 24)
        viewer.press("Tab")
        smallest(viewer)
        column, row = viewer.find("▀▀▀")
        assert [viewer.attribute(column + n, row) for n in range(3)] == [0x14, 0x2F, 0x14]


def test_the_twin_key_goes_both_ways(tmp_path):
    write_run(tmp_path, "***/.*.")
    with start("view", folder=tmp_path) as viewer:
        viewer.press("t")
        assert "Generation 0 has no twin" in viewer.text
        viewer.press("End", "t")
        assert "9 is the twin of 11" in viewer.text
        viewer.press("t")
        assert "11 is the twin of 9" in viewer.text


def test_a_wide_board_has_the_figures_below_it(tmp_path):
    write_run(tmp_path, "blinker", WIDE)
    with start("view", folder=tmp_path, size=(80, 23)) as viewer:
        viewer.press("Enter")
        smallest(viewer)
        assert viewer.line(3) == ":" * 80
        assert viewer.find("Population over the run")[1] > viewer.find("·" * 80)[1]


def test_a_tall_board_pans_up_and_down(tmp_path):
    write_run(tmp_path, "block", Board(40, 100))
    with start("view --board 40x100", folder=tmp_path, size=(80, 23)) as viewer:
        viewer.press("Enter")
        smallest(viewer)
        assert "rows 31-70" in viewer.line(1)
        column, row = viewer.find("▄▄")
        viewer.press("Up")
        assert viewer.find("▄▄") == (column, row + 1)


def area_lit(viewer):
    """In half lines, left of the figures."""
    board = "".join(line.partition("│")[0] for line in viewer.lines[2:-2])
    return 2 * board.count("█") + board.count("▀") + board.count("▄")


@pytest.mark.parametrize(("window", "lit"), [((80, 24), 2), ((120, 40), 3), ((240, 67), 5)])
def test_replay_fills_the_window_and_holds_every_generation(tmp_path, window, lit):
    run = write_run(tmp_path, "r-pentomino")  # 39 columns at its widest; cells from size 4 are parted
    with start("view", folder=tmp_path, size=window) as viewer:
        viewer.press("Enter")
        areas = []
        for generation in range(len(run)):
            areas.append(area_lit(viewer) / run.pattern(generation).population)
            viewer.press("Right")
        assert set(areas) == {(lit if lit < 4 else lit - 1) ** 2}


def test_the_zoom_key_goes_round_and_a_close_up_pans(tmp_path):
    write_run(tmp_path, "r-pentomino")
    with start("view", folder=tmp_path, size=(80, 24)) as viewer:
        viewer.press("z")
        fitted = viewer.text
        viewer.press("z")
        assert area_lit(viewer) == 5 * 3**2
        assert "columns 11-30" in viewer.line(1)
        viewer.press("]")
        assert "columns 20-39" in viewer.line(1)
        viewer.press("z")
        assert area_lit(viewer) == 5
        viewer.press("z")
        assert viewer.text == fitted


@given(st.sets(st.tuples(st.integers(0, 7), st.integers(0, 7)), min_size=1))
def test_change_agrees_with_the_cells(cells):
    before = Placed(Pattern.from_cells(cells))
    after = before.stepped()
    births, deaths = len(after.cells() - before.cells()), len(before.cells() - after.cells())
    assert change(before.pattern, after.pattern) == ((after.left, after.top), births, deaths)


@pytest.mark.parametrize(
    ("after", "expected"), [("**...*/**....", ((0, 0), 1, 0)), ("*...../....**/....**", ((-4, -1), 1, 0))]
)
def test_a_generation_that_breaks_the_rules_is_matched_as_well_as_it_can_be(after, expected):
    assert change(Pattern.from_picture("**/**"), Pattern.from_picture(after)) == expected
