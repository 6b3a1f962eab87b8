import json
from dataclasses import asdict
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retrolife.life import catalogue
from retrolife.life.board import NARROW, Board
from retrolife.life.evolution import evolve
from retrolife.life.pattern import Pattern, Placed
from tests import naive

CURRICULUM = json.loads((Path(__file__).parents[1] / "data/curriculum.json").read_text("utf-8"))


def cell_sets(columns, rows, **sizes):
    return st.sets(st.tuples(st.integers(0, columns - 1), st.integers(0, rows - 1)), **sizes)


@st.composite
def boards_with_starts(draw):
    board = draw(st.sampled_from([NARROW, Board(80, 21), Board(5, 5), Board(9, 30), Board(14, 7)]))
    width, height = draw(st.sampled_from([board, (5, 5), (4, 4)]))
    return board, draw(cell_sets(width, height, min_size=6))


@settings(max_examples=300)
@given(boards_with_starts())
def test_a_run_equals_the_naive_one_in_every_generation_and_in_its_ending(case):
    board, cells = case
    run = evolve(Pattern.from_cells(cells), board)
    generations, ending = naive.run(naive.normalised(cells), *board)
    assert [run.placed(number).cells() for number in range(len(run))] == generations
    assert (run.ending.end, run.ending.generation, run.ending.first, run.ending.shift) == ending
    assert run.ending.population == (0 if ending[0] == "extinct" else len(generations[-1]))


@given(cell_sets(9, 9))
def test_a_step_on_the_endless_plane_equals_the_naive_one(cells):
    assert Placed.from_cells(cells).stepped().cells() == naive.step(cells)


@given(cell_sets(7, 5, min_size=1))
def test_turns_and_flips_move_every_cell_as_geometry_says(cells):
    pattern = Pattern.from_cells(cells)
    assert set(pattern.turned().cells()) == naive.normalised({(-y, x) for x, y in cells})
    assert set(pattern.mirrored().cells()) == naive.normalised({(-x, y) for x, y in cells})
    assert set(pattern.flipped().cells()) == naive.normalised({(x, -y) for x, y in cells})


def test_a_shape_with_no_symmetry_has_eight_orientations():
    assert len(set(catalogue.shape("r-pentomino").pattern.orientations())) == 8


@pytest.mark.parametrize("figure", CURRICULUM, ids=lambda figure: figure["name"])
def test_each_figure_of_the_article_meets_its_known_fate(figure):
    pattern = catalogue.shape(figure["name"]).pattern
    assert pattern == Pattern.from_picture(figure["cells"])
    assert catalogue.find(figure.get("ru", figure["name"])).name == figure["name"]
    assert json.loads(json.dumps(asdict(evolve(pattern, NARROW).ending))) == figure["on_40x21"]


def test_the_r_pentomino_on_its_side_meets_the_height_limit():
    ending = evolve(catalogue.shape("r-pentomino").pattern.turned(), NARROW).ending
    assert (ending.end, ending.generation) == ("height", 37)


@pytest.mark.parametrize(
    ("name", "end", "period", "shift"),
    [
        *[(ship, "periodic", 4, (-2, 0)) for ship in ("lwss", "mwss", "hwss")],
        ("pentadecathlon", "periodic", 15, (0, 0)),
        *[
            (n, "stationary", 1, (0, 0))
            for n in ("boat", "ship", "tub", "pond", "barge", "long-boat", "eater")
        ],
    ],
)
def test_the_classics_are_what_they_are_called(name, end, period, shift):
    ending = evolve(catalogue.shape(name).pattern, NARROW).ending
    assert (ending.end, ending.first, ending.period, ending.shift) == (end, 0, period, shift)


def test_diehard_dies_at_130_and_the_gun_fires_a_glider_every_30():
    assert evolve(catalogue.shape("diehard").pattern, NARROW).ending.generation == 130
    gun = evolve(catalogue.shape("gosper-gun").pattern, Board(99, 99), 90)
    assert [gun.pattern(number).population for number in (0, 30, 60, 90)] == [36, 41, 46, 51]


def test_a_glider_flies_on_past_the_end_of_its_run():
    run = evolve(catalogue.shape("glider").pattern, NARROW)
    cells = run.placed(0).cells()
    for _ in range(23):
        cells = naive.step(cells)
    assert run.placed(23).cells() == cells


def test_a_run_stops_unfinished_at_the_limit_unless_it_ends_there_anyway():
    blinker = catalogue.shape("blinker").pattern
    assert [evolve(blinker, NARROW, most).ending.end for most in (1, 2)] == ["unfinished", "periodic"]
    assert len(evolve(blinker, NARROW, 1)) == 2


def test_an_empty_start_is_extinct_at_once():
    run = evolve(Pattern(), NARROW)
    assert (run.ending.end, run.ending.generation, len(run)) == ("extinct", 0, 0)


def test_a_mistyped_name_gets_suggestions_in_its_own_language():
    assert catalogue.nearest("glidr") == ["glider"]
    assert catalogue.nearest("мигалк")[0] == "мигалка"
    assert catalogue.find("Honey Farm").name == "honey-farm"
