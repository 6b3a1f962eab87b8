import json
import re

import pytest

from retrolife.life import catalogue
from retrolife.life.plane import tiles
from retrolife.life.plane.tiles import Plane, finished
from retrolife.programs.explorer import picture
from retrolife.testing import start
from tests import naive
from tests.golly import rle_cells


def generation(program):
    return int(re.search(r"Generation (\d+)  ", program.text)[1])


def lit(program):
    return {(x, y) for y, row in enumerate(program.pixels) for x, colour in enumerate(row) if colour}


def go_to(program, number):
    program.type(f"g{number}")
    program.press("Enter")


def test_it_plays_pauses_and_steps_both_ways():
    with start("explore r-pentomino") as program:
        program.advance(1000)
        program.press("Space")
        reached = generation(program)
        program.advance(1000)
        program.type("...,")
        assert (28 <= reached <= 32, generation(program)) == (True, reached + 2)
        program.press("PageDown", "PageDown", "PageUp")
        assert generation(program) == reached + 102


def test_at_speed_a_frame_is_many_generations():
    with start("explore blinker") as program:
        program.type("+" * 5)
        program.advance(1000)
        assert "960/s" in program.text
        assert generation(program) > 900


def test_the_story_comes_and_end_goes_there():
    with start("explore r-pentomino --generation 0") as program:
        program.wait_for("Settles at generation 1103: 116 cells, of which 6 gliders fly away.")
        program.press("End")
        program.wait_for("Generation 1103  116 cells  501x525")


def test_the_pixels_are_the_cells_and_the_view_pans():
    cells = set(catalogue.shape("gosper-gun").pattern.cells())
    with start("explore gosper-gun --generation 0") as program:
        while "zoom 1:1" not in program.text:
            program.press("o")
        before = lit(program)
        assert naive.normalised(before) == cells
        program.press("Left", "Up")
        (x, y), (old_x, old_y) = naive.corner(lit(program)), naive.corner(before)
        assert (x > old_x, y > old_y, naive.normalised(lit(program))) == (True, True, cells)
        program.press("o")
        assert len(lit(program)) in {
            len({((x + a) // 2, (y + b) // 2) for x, y in cells}) for a in (0, 1) for b in (0, 1)
        }


def test_the_view_follows_a_spaceship():
    with start("explore lwss --generation 2000") as program:
        program.wait_for("Generation 2000")
        assert lit(program)


def test_following_the_colony_lets_the_gliders_go_and_all_shows_them():
    with start("explore gosper-gun --generation 3000") as program:
        program.wait_for("Generation 3000")
        assert re.search("zoom [24]:1", program.text)
        program.press("a")
        assert "zoom 1:" in program.text


def test_a_long_way_can_be_stopped():
    with start("explore gosper-gun --generation 0") as program:
        go_to(program, 9_000_000)
        program.advance(20)
        assert "of 9000000" in program.text
        program.press("Escape")
        assert "paused" in program.text
        assert 0 < generation(program) < 100_000


def test_past_the_limit_it_says_so_and_can_go_back(monkeypatch):
    monkeypatch.setattr(tiles, "MOST_TILES", 5)
    monkeypatch.setattr(picture, "_MOST_TO_SORT", 1)
    with start("explore gosper-gun --generation 5000") as program:
        program.wait_for("outgrown")
        program.press("Enter", "Home")
        assert generation(program) == 0
    with start("explore gosper-gun --generation 5000 --json") as program:
        assert (program.exit_status, "outgrown" in program.output) == (2, True)


def test_saving(tmp_path):
    with start("explore r-pentomino --generation 1103", folder=tmp_path) as program:
        program.wait_for("Generation 1103")
        program.press("s", "Enter")
        assert "Saved in generation-1103.rle" in program.text
        program.type("sview.png")
        program.press("Enter")
        program.type("sview.gif")
        program.press("Enter")
        assert "must end in" in program.text
    plane = finished(Plane.of(catalogue.shape("r-pentomino").pattern).after(1103))
    assert rle_cells((tmp_path / "generation-1103.rle").read_text("utf-8")) == naive.normalised(
        set(plane.cells())
    )
    assert (tmp_path / "view.png").read_bytes().startswith(b"\x89PNG")
    with start("explore generation-1103.rle", folder=tmp_path) as program:
        program.wait_for("Settles at generation 0: 116 cells")


@pytest.mark.parametrize("size", [(20, 6), (40, 12), (41, 13), (200, 60)])
def test_any_window_will_do(size):
    with start("explore diehard --lang ru") as program:
        program.type("p")
        program.resize(*size)
        program.advance(5000)
        program.type("ioaf")
        program.resize(80, 24)
        assert "Колония гибнет в поколении 130" in program.text


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("acorn --generation 5206", {"generation": 5206, "population": 633, "width": 2325, "height": 2497}),
        ("diehard --generation 9000000", {"generation": 9000000, "population": 0, "width": 0, "height": 0}),
        ("r-pentomino", {"generation": 1103, "population": 116, "width": 501, "height": 525}),
    ],
)
def test_json(arguments, expected):
    with start(f"explore {arguments} --json") as program:
        assert json.loads(program.output).items() >= expected.items()


def test_one_key_leads_there_from_a_run_that_met_a_limit_and_back():
    with start("edit gosper-gun") as program:
        program.press("Escape", "Escape")
        saved, ending = program.read("LIFE"), program.text
        assert "X Beyond" in ending
        program.press("x")
        program.wait_for("a glider every 30 generations")
        program.press("q")
        assert (program.text, program.read("LIFE")) == (ending, saved)


def test_the_editor_offers_it_for_a_pattern_too_large():
    with start() as program:
        program.paste("100o!")
        program.press("e")
        assert "100 cells  100x1" in program.text
        program.press("q")
        assert program.mode == (40, 25)


def test_the_board_that_run_advises_holds_the_whole_run():
    with start("run pulsar --board 10x10") as program:
        board = re.search(r"--board (\d+x\d+) would hold it to the end", program.output)[1]
    with start(f"run pulsar --board {board}") as program:
        assert "period 3" in program.output


def test_the_editor_says_when_its_remedy_would_end_early():
    with start() as program:
        program.paste("50o!")
        assert "limit by generation 10." in program.text


def test_end_tells_that_a_gun_never_settles():
    with start("explore gosper-gun") as program:
        program.advance(2000)
        program.press("End")
        assert "A gun never settles." in program.text


def test_end_pressed_early_goes_to_the_ending_once_it_is_proved():
    with start("explore acorn") as program:
        program.press("End")
        assert "Looking for the ending" in program.text
        program.wait_for("Settles at generation 5206", 20_000)
        program.wait_for("Generation 5206", 20_000)
