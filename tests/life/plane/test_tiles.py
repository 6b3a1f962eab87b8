import os
from random import Random

import pytest

from retrolife.errors import Refusal
from retrolife.life import catalogue
from retrolife.life.pattern import Pattern
from retrolife.life.plane import tiles, timeline
from retrolife.life.plane.box import Box
from retrolife.life.plane.tiles import Plane, finished
from retrolife.life.plane.timeline import Timeline
from tests import naive
from tests.golly import golly_cells, needs_golly

ROUNDS = int(os.environ.get("PLANE_ROUNDS", "6"))


def soup(seed, side):
    source = Random(seed)
    return Pattern.from_cells((x, y) for x in range(side) for y in range(side) if source.random() < 0.4)


@pytest.mark.parametrize("generations", [1, 2, 7, 15, 16])
def test_a_leap_across_tile_corners_is_the_plain_rule(generations):
    cells = {(x - 20, y - 20) for x, y in soup(generations, 40).cells()}
    plane = Plane({}).with_cells(cells)
    for _ in range(3):
        plane, populations = finished(plane.leap(generations))
        assert len(populations) == generations
        for population in populations:
            cells = naive.step(cells)
            assert population == len(cells)
        assert list(plane.cells()) == sorted(cells, key=lambda cell: cell[::-1])
        assert plane.box == Box.of(cells)


def test_a_line_grows_at_the_speed_of_light_through_a_whole_margin():
    cells = {(x, 63) for x in range(-40, 40)} | {(200, y) for y in range(-40, 40)}
    plane = finished(Plane({}).with_cells(cells).after(32))
    for _ in range(32):
        cells = naive.step(cells)
    assert set(plane.cells()) == cells


@needs_golly
@pytest.mark.parametrize("seed", range(ROUNDS))
def test_random_starts_agree_with_golly_cell_for_cell(seed, tmp_path):
    start, generations = soup(seed, (20, 50, 130)[seed % 3]), Random(seed).randrange(2000, 6000)
    cells = set(finished(Plane.of(start).after(generations)).cells())
    assert (cells and naive.normalised(cells)) == golly_cells(start, generations, tmp_path)


def test_the_timeline_goes_back_and_forth_in_bounded_memory(monkeypatch):
    monkeypatch.setattr(timeline, "_MOST_KEPT", 8)
    start = Plane.of(catalogue.shape("r-pentomino").pattern)
    line = Timeline(start)
    for generation in (5, 700, 699, 0, 1103, 17, 1200, 1103):
        finished(line.reach(generation))
        assert line.plane == finished(start.after(generation))
        assert line.populations[generation] == line.plane.population
    assert (len(line.populations), len(line.kept) <= 8) == (1201, True)


def test_past_the_limit_it_stops_at_a_true_generation(monkeypatch):
    start = Plane.of(catalogue.shape("gosper-gun").pattern)
    line = Timeline(start)
    monkeypatch.setattr(tiles, "MOST_TILES", 5)
    with pytest.raises(Refusal, match="at most 5 squares"):
        finished(line.reach(10_000))
    assert line.plane == finished(start.after(line.plane.generation))


def test_boxes_never_meet_exactly_when_a_search_finds_no_meeting():
    source, here, verdicts = Random(1), Box(0, 0, 2, 2), set()
    for _ in range(150):
        there = Box(0, 0, 3, 1).moved(source.randint(-12, 12), source.randint(-12, 12)).grown(2)
        (a, b), (c, d) = ways = [(source.randint(-1, 1), source.randint(-1, 1)) for _ in range(2)]
        places = (here.moved(a * s + c * t, b * s + d * t) for s in range(40) for t in range(40))
        meets = any(min(both.width, both.height) > 0 for both in map(there.cut_to, places))
        assert here.never_meets(there.grown(-2), *ways) != meets
        verdicts.add(meets)
    assert verdicts == {True, False}
