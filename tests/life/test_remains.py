import pytest

from retrolife.life import catalogue
from retrolife.life.board import NARROW
from retrolife.life.evolution import evolve
from retrolife.life.pattern import Pattern, Placed
from retrolife.life.remains import name_remains


def together(*things):
    """A pattern of (catalogue name or picture, left, top)."""
    cells = set()
    for name, left, top in things:
        shape = catalogue.find(name)
        cells |= Placed(shape.pattern if shape else Pattern.from_picture(name), left, top).cells()
    return Pattern.from_cells(cells)


def lasting_shapes():
    for shape in catalogue.SHAPES:
        run = evolve(shape.pattern, NARROW)
        if run.ending.first == 0 and shape.name != "triplet-e":
            yield pytest.param(shape, run, id=shape.name)


@pytest.mark.parametrize(("shape", "run"), list(lasting_shapes()))
def test_every_lasting_shape_is_named_in_every_phase_and_orientation(shape, run):
    names = {name_remains(each) for number in range(len(run)) for each in run.pattern(number).orientations()}
    (name,) = names
    assert name.ru in (shape.russian, f"4 улья ({shape.russian})", f"4 мигалки ({shape.russian})")


@pytest.mark.parametrize(
    ("start", "english", "russian"),
    [
        ("row-of-seven", "4 beehives (a honey farm)", "4 улья (пасека)"),
        ("tetromino-t", "4 blinkers (a traffic light)", "4 мигалки (навигационные огни)"),
        ("wide-pi", "a pulsar", "пульсар"),
        ("cheshire-cat", "a block", "блок"),
        ("eater", "an eater", "пожиратель"),
    ],
)
def test_endings(start, english, russian):
    name = name_remains(evolve(catalogue.shape(start).pattern, NARROW).last)
    assert (name.en, name.ru) == (english, russian)


@pytest.mark.parametrize(
    ("things", "english", "russian"),
    [
        ([("block", 0, 0), ("blinker", 6, 0), ("*/*/*", 0, 7)], "a block and 2 blinkers", "блок и 2 мигалки"),
        ([("block", 0, 0), ("block", 3, 0)], "2 blocks", "2 блока"),
        ([("beehive", 7 * n, 0) for n in range(4)], "4 beehives", "4 улья"),
        ([("loaf", 7 * n, 0) for n in range(5)], "5 loaves", "5 караваев"),
        ([("honey-farm", 0, 0), ("honey-farm", 20, 0)], "8 beehives (2 honey farms)", "8 ульев (2 пасеки)"),
        ([("honey-farm", 0, 0), ("beehive", 20, 0)], "5 beehives", "5 ульев"),
        (
            [("glider", 20, 20), ("boat", 0, 0), ("pentadecathlon", 20, 0)],
            "a boat, a glider and a pentadecathlon",
            "лодка, глайдер и пентадекатлон",
        ),
        ([("block", 0, 0), ("**.*/*.**", 9, 0)], "a block and 6 other cells", "блок и ещё 6 фишек"),
    ],
)
def test_several_things(things, english, russian):
    name = name_remains(together(*things))
    assert (name.en, name.ru) == (english, russian)


@pytest.mark.parametrize(
    "things",
    [
        pytest.param([], id="nothing"),
        pytest.param([("**.*/*.**", 0, 0)], id="a still life outside the catalogue"),
        pytest.param([("triplet-d", 0, 0)], id="a block to be"),
        pytest.param([("*../.*./.*./..*", 0, 0)], id="about to change"),
        pytest.param([("block", 0, 0), ("****/*..*", 0, 3)], id="a block that holds up a table"),
        pytest.param([("blinker", 0, 0), ("blinker", 0, 2)], id="rows that spoil each other"),
        pytest.param([("glider", 0, 0), ("block", 4, 5)], id="a crash"),
    ],
)
def test_what_is_not_that_thing_is_not_named(things):
    assert name_remains(together(*things)) is None
