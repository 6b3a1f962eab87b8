from collections import Counter

import pytest

from retrolife.course.census.report import census_lines
from retrolife.course.census.shapes import every_shape, fates_of
from retrolife.errors import Refusal
from retrolife.life.board import NARROW
from retrolife.life.evolution import evolve


def unwatched(_):
    pass


def census(size, join="rook"):
    return fates_of(every_shape(size, join, unwatched), unwatched)


@pytest.mark.parametrize(
    ("join", "counts"),
    [("rook", [1, 1, 2, 5, 12, 35, 108, 369, 1285, 4655]), ("king", [1, 2, 5, 22, 94, 524, 3031])],
)
def test_the_known_numbers_of_shapes(join, counts):
    assert [len(every_shape(size, join, unwatched)) for size in range(1, len(counts) + 1)] == counts


def test_no_shape_is_a_turn_or_reflection_of_another():
    shapes = every_shape(5, "king", unwatched)
    assert {shape.population for shape in shapes} == {5}
    assert len({frozenset(shape.orientations()) for shape in shapes}) == len(shapes)


def test_tasks_1_to_3():
    def tally(*arguments):
        return Counter(fate.ending.end for fate in census(*arguments))

    assert tally(3, "king") == {"extinct": 3, "stationary": 1, "periodic": 1}
    assert tally(4) == {"stationary": 4, "periodic": 1}
    assert tally(5) == {"extinct": 5, "stationary": 2, "periodic": 4, "width": 1}


def test_each_shape_is_given_as_it_runs_longest():
    for shape, ending, _ in census(7):
        assert evolve(shape, NARROW).ending == ending
        assert ending.generation == max(
            evolve(each, NARROW).ending.generation for each in shape.orientations()
        )


@pytest.mark.parametrize(("size", "join"), [(0, "rook"), (13, "rook"), (9, "king")])
def test_a_size_past_the_limit_is_refused(size, join):
    with pytest.raises(Refusal, match=f"N is {size}, .* 12 .* 8 "):
        every_shape(size, join, unwatched)


def test_a_small_census_lists_every_shape_and_a_large_one_the_longest_lived():
    small, large = ("\n".join(census_lines(census(size), "rook", "en", 80)) for size in (5, 7))
    assert small.count("pentomino") == 12
    assert small.index("r-pentomino") < small.index("pentomino-t")
    assert "a loaf 2" in " ".join(small.split())
    assert large.startswith("108 shapes of 7 cells")
    assert large.count("generation") == 5


@pytest.mark.parametrize("width", [38, 80])
@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_report_fits(width, language):
    assert max(map(len, census_lines(census(6), "rook", language, width))) <= width
