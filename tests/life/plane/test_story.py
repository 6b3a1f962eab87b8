from math import lcm

import pytest

from retrolife.life import catalogue
from retrolife.life.pattern import Pattern
from retrolife.life.plane import story_of
from retrolife.life.plane.proof import prove
from retrolife.life.plane.story import search
from retrolife.life.plane.tiles import Plane, finished
from retrolife.life.plane.timeline import Timeline
from tests.life.plane.test_tiles import ROUNDS, soup

GLIDER, BLOCK, GUN, LWSS = (
    catalogue.shape(name).pattern for name in ("glider", "block", "gosper-gun", "lwss")
)
# Ten cells that become a switch engine, which lays blocks for ever.
PUFFER = Pattern.from_picture("......*./....*.**/....*.*./....*.../..*...../*.*.....")


def together(*parts):
    return Pattern.from_cells((x + left, y + top) for part, left, top in parts for x, y in part.cells())


def story(pattern, most=20_000):
    return finished(search(Timeline(Plane.of(pattern)), most))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("r-pentomino", "Settles at generation 1103: 116 cells, of which 6 gliders fly away."),
        ("acorn", "Settles at generation 5206: 633 cells, of which 13 gliders fly away."),
        ("diehard", "Dies out at generation 130."),
        ("gosper-gun", "A gun: it sends out a glider every 30 generations."),
        ("glider", "A spaceship of period 4: it flies on for ever."),
        ("hwss", "A spaceship of period 4: it flies on for ever."),
        ("pentadecathlon", "An oscillator of period 15."),
        ("blinker", "An oscillator of period 2."),
        ("block", "A still life of 4 cells: it never changes."),
        ("row-of-seven", "Settles at generation 14: 24 cells."),
        ("tetromino-t", "Settles at generation 9: 12 cells, period 2."),
    ],
)
def test_known_stories(name, words):
    assert story_of(catalogue.shape(name).pattern).en == words


def test_the_russian_counts_properly():
    words = story_of(catalogue.shape("r-pentomino").pattern).ru
    assert words == "Затихает в поколении 1103: 116 фишек, причём улетает 6 глайдеров."


def test_too_few_generations_give_no_ending():
    words = story_of(catalogue.shape("r-pentomino").pattern, 1000).en
    assert words == "No ending found by generation 1000: 156 cells."


@pytest.mark.parametrize(
    "trap",
    [
        together((GLIDER, 0, 0), (GLIDER.mirrored(), 2001, 1)),
        together((GLIDER, 0, 0), (BLOCK, 1000, 1000)),
        together((GLIDER, 0, 0), (LWSS, 3000, 1000)),
        together((GUN, 0, 0), (BLOCK, 1014, 1000)),
        together((GUN, 0, 0), (GLIDER.mirrored(), 2014, 0)),
        together((GUN, 0, 0), (GUN.mirrored(), 2000, 0)),
    ],
    ids=["two gliders", "far block", "glider and ship", "gun and block", "gun and glider", "two guns"],
)
def test_nothing_is_claimed_before_a_late_collision(trap):
    early = finished(Plane.of(trap).after(120))
    late = finished(early.after(4800))
    growth = (finished(early.after(120)).population - early.population) * 40
    assert late.population != early.population + growth, "the trap must spring"
    assert story(trap, 1000) is None
    assert finished(prove(early, 64)) is None


def test_after_a_late_collision_the_ending_is_found():
    assert story(together((GLIDER, 0, 0), (BLOCK, 1000, 1000))).generation > 3980


def test_ships_that_miss_each_other_fly_away():
    misses = together((GLIDER, 0, 0), (GLIDER.mirrored(), 2000, 40), (LWSS, -50, 0), (BLOCK, 0, 30))
    words = "Settles at generation 0: 23 cells, of which 2 gliders and 1 spaceship fly away."
    assert story(misses, 200).words.en == words


def test_two_guns_that_fire_apart_are_one_gun():
    words = story(together((GUN, 60, 0), (GUN.mirrored(), 0, 0))).words.en
    assert words == "A gun: it sends out 2 gliders every 30 generations."


def test_a_puffer_gets_no_ending():
    line = Timeline(Plane.of(PUFFER))
    assert finished(search(line, 4000)) is None
    assert line.populations[4000] > line.populations[2000] + 100


@pytest.mark.parametrize("seed", range(2 * ROUNDS))
def test_a_claim_holds_long_after_and_not_a_generation_sooner(seed):
    start = Plane.of(soup(seed, 16))
    told = story(soup(seed, 16))
    if told is None:  # now and then a random start makes a switch engine
        assert finished(start.after(20_000)).population > finished(start.after(10_000)).population + 500
        return
    lap = lcm(told.period, 4) * 16

    def staying_and_flying(generation, laps):
        plane = finished(start.after(generation))
        later = finished(plane.after(laps * lap))
        staying = plane.without(plane.without(later))
        return staying, plane.without(later), later.without(plane)

    staying, left, arrived = staying_and_flying(told.generation, 100)
    assert staying.population + left.population == told.population
    assert left.population == arrived.population
    assert told.spaceships or left.population == 5 * told.gliders
    sooner = staying_and_flying(told.generation - 1, 100)
    if not left.tiles:
        assert sooner[1].tiles or sooner[2].tiles
