"""Breaks of the rules and differences, against a naive judge."""

from random import Random

import pytest

from retrolife.formats.life_file.reader import LifeFile
from retrolife.life.board import NARROW, Board
from retrolife.life.evolution import evolve
from retrolife.life.pattern import Pattern
from retrolife.programs.viewer import findings
from retrolife.programs.viewer.breaks import RuleBreaks
from retrolife.programs.viewer.compare import program
from retrolife.programs.viewer.compare.differences import Differences
from retrolife.programs.viewer.compare.program import beside_right_run
from retrolife.programs.viewer.compare.sides import FileSide
from tests.programs.viewer import judge


def opened(random, shapes):
    return LifeFile.from_bytes(judge.written(random, shapes), "LIFE")


def finished(found):
    while not found.done:
        found.advance()
    return found


def visited(found, place, way):
    places = []
    while (place := next((at for at in found.search(place, way) if at is not None), None)) is not None:
        places.append(place)
    return places


@pytest.fixture(params=["every place kept", "places merged, in short steps"])
def _either_way(request, monkeypatch):
    if "merged" in request.param:
        for name, value in (("_MOST_STRETCHES", 1), ("_STEP", 1), ("_NEAR", 1)):
            monkeypatch.setattr(findings, name, value)


@pytest.mark.usefixtures("_either_way")
def test_breaks_are_those_of_the_judge():
    totals = set()
    for random in map(Random, range(30)):
        shapes = judge.spoiled(random, judge.soup_run(random, 20))
        life = opened(random, shapes)
        offsets = [generation.offset for generation in life]
        expected = [offsets[n] for n in judge.breaks(shapes)]
        assert visited(RuleBreaks(life), 0, 1) == expected
        assert visited(RuleBreaks(life), life.size, -1) == expected[::-1]
        assert finished(RuleBreaks(life)).count == len(expected)
        totals.add(len(expected))
    assert {0, 2, 4} <= totals


@pytest.mark.usefixtures("_either_way")
def test_differences_are_those_of_the_judge():
    totals = set()
    for random in map(Random, range(30)):
        one = judge.soup_run(random, 20)
        other = judge.spoiled(random, one)
        pair = FileSide(opened(random, one), "A"), FileSide(opened(random, other), "B")
        expected = judge.differences(one, other)
        assert visited(Differences(*pair), -1, 1) == expected
        assert visited(Differences(*pair), len(one), -1) == expected[::-1]
        found = finished(Differences(*pair))
        assert found.count == len(expected)
        for n in expected[:1] if len(one) == len(other) else []:
            left, right = found.pair(n).places
            assert len(left.cells() ^ right.cells()) == judge.fewest_differing(one[n], other[n])
        totals.add(len(expected))
    assert {0, 1, 2} <= totals


def test_a_colony_split_across_the_edge_of_the_board_is_another_shape():
    def run(rows):
        return LifeFile.from_bytes(f"Gen 0\n{rows}\nGen 1\n{rows}\n".encode(), "LIFE")

    whole, split = run("..**....\n..**....\n........"), run(".......*\n*......*\n*.......")
    assert finished(Differences(FileSide(whole, "A"), FileSide(split, "B"))).first == 0


@pytest.mark.parametrize("board", [NARROW, Board(12, 30)])
def test_the_right_run_is_the_one_that_run_writes(board):
    ends = set()
    for random in map(Random, range(40)):
        shapes = judge.soup_run(random, 1)
        start = Pattern.from_cells(shapes[0])
        run, side = evolve(start, board), beside_right_run(opened(random, shapes), "A", board, start).sides[1]
        assert side.still(len(run)) is None
        assert [side.still(n).pattern for n in range(len(run))] == [run.pattern(n) for n in range(len(run))]
        ends.add(run.ending.end)
    assert len(ends) >= 4


def test_an_abridged_right_run_is_not_said_to_end(monkeypatch):
    monkeypatch.setattr(program, "_LONGEST_RIGHT_RUN", 3)
    life = opened(Random(1), judge.soup_run(Random(1), 6))
    found = finished(beside_right_run(life, "A", NARROW, None).differences)
    assert found.count == 0
    assert found.sameness()("en").startswith("The first 3 generations are the same")


def test_a_start_that_the_board_cannot_hold_is_a_run_of_one_generation():
    life = LifeFile.from_bytes(f"Поколение 0\n..{'*' * 36}..\n".encode(), "A")
    assert beside_right_run(life, "A", Board(9, 9), None).sides[1].known == 1
