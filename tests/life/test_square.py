import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrolife.life import history as histories
from retrolife.life.history import Cycle, History
from retrolife.life.square import Square

POPULATIONS = {
    1: 428,
    2: 844,
    45: 2428,
    69: 1876,
    74: 1908,
    78: 2116,
    97: 1524,
    116: 1444,
    119: 1484,
    156: 1244,
}
EDGES = st.sampled_from(["frozen", "open", "wrap"])


def grid(square, cells):
    whole = range(square.size)
    return [[digit - ord("0") for digit in row] for row in square.rows(cells, whole, whole)]


def naive_step(rows, edge):
    """Count the eight neighbours of each cell."""
    size = len(rows)
    if edge == "wrap":
        padded = [[row[-1], *row, row[0]] for row in (rows[-1], *rows, rows[0])]
    else:
        padded = [[0, *row, 0] for row in ([0] * size, *rows, [0] * size)]
    after = [list(row) for row in rows]
    changing = range(1, size - 1) if edge == "frozen" else range(size)
    for y in changing:
        columns = [sum(three) for three in zip(*padded[y : y + 3], strict=True)]
        for x in changing:
            count = columns[x] + columns[x + 1] + columns[x + 2] - rows[y][x]
            after[y][x] = int(count == 3 or (count == 2 and rows[y][x]))
    return after


def test_the_original_square_to_generation_400():
    square = Square(108, "frozen")
    history, rows, populations = History(square, square.full), [[1] * 108] * 108, {}
    for generation in range(401):
        history.approach(generation, 1)
        assert grid(square, history.cells) == rows
        assert history.cycle == (Cycle(335, 377) if generation >= 377 else None)
        populations[generation] = history.cells.bit_count()
        rows = naive_step(rows, "frozen")
    assert POPULATIONS.items() <= populations.items()


@given(st.integers(3, 26), EDGES, st.floats(0, 1), st.integers(0, 99))
def test_every_edge_against_the_naive_step(size, edge, density, seed):
    square = Square(size, edge)
    cells = square.random(density, seed)
    for _ in range(4):
        cells, rows = square.after(cells), naive_step(grid(square, cells), edge)
        assert grid(square, cells) == rows
        assert cells.bit_count() == sum(map(sum, rows))


@given(st.lists(st.integers(0, 30), min_size=4, max_size=4))
def test_a_part_is_that_part_of_the_whole(numbers):
    square = Square(30, "open")
    cells, (left, right), (top, bottom) = square.random(0.5, 1), sorted(numbers[:2]), sorted(numbers[2:])
    whole = square.rows(cells, range(30), range(30))
    assert square.rows(cells, range(left, right), range(top, bottom)) == [
        row[left:right] for row in whole[top:bottom]
    ]


@pytest.mark.parametrize("density", [0, 0.001, 0.3, 0.5, 0.97, 1])
def test_a_random_start_has_its_density(density):
    assert Square(1000, "open").random(density, 5).bit_count() / 1000**2 == pytest.approx(density, rel=0.06)


def test_a_seed_gives_the_same_start_in_every_release():
    square = Square(6, "frozen")
    assert (
        b"/".join(square.rows(square.random(0.3, 7), range(6), range(6)))
        == b"111111/100001/101101/100101/110001/111111"
    )
    assert square.random(0.3, 7) != square.random(0.3, 8)


@given(EDGES, st.integers(0, 30), st.lists(st.integers(0, 300), max_size=12), st.integers(1, 50))
def test_any_order_of_visits_with_little_memory(edge, seed, targets, most_steps):
    square = Square(12, edge)
    truth = [square.random(0.4, seed)]
    while len(truth) <= 300:
        truth.append(square.after(truth[-1]))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(histories, "_MOST_KEPT", 4)
        patch.setattr(histories, "_MOST_FINGERPRINTS", 6)
        history = History(square, truth[0])
        for target in targets:
            while history.generation != target:
                history.approach(target, most_steps)
                assert history.cells == truth[history.generation]
    if history.cycle:
        first, repeat = history.cycle
        assert truth.index(truth[first], first + 1) == repeat


def test_a_far_generation_is_reached_through_the_cycle():
    square = Square(108, "frozen")
    far, near = History(square, square.full), History(square, square.full)
    far.approach(340 + 42 * 10**7, 400)
    near.approach(340, 400)
    assert (far.generation, far.cells) == (340 + 42 * 10**7, near.cells)


def test_memory_stops_growing_on_a_run_that_never_repeats(monkeypatch):
    monkeypatch.setattr(histories, "_MOST_FINGERPRINTS", 500)
    square = Square(16, "open")
    square.after = lambda cells: cells + 1
    history, peaks = History(square, 0), []
    tracemalloc.start()
    for target in (3000, 30_000):
        history.approach(target, target)
        peaks.append(tracemalloc.get_traced_memory()[1])
    tracemalloc.stop()
    assert peaks[1] < 1.5 * peaks[0]
