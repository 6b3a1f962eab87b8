import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrolife.course.hand import Game, Move
from retrolife.life.board import NARROW, Board
from retrolife.life.evolution import Ending

SMALL = Board(7, 6)
drawings = st.frozensets(st.tuples(st.integers(0, 6), st.integers(0, 5)))
BLINKER = frozenset({(4, 5), (5, 5), (6, 5)})


@given(drawings)
def test_the_counts_shown_explain_the_engines_move_at_every_cell_edges_included(cells):
    move = Move(cells, SMALL)
    board = [(x, y) for x in range(SMALL.columns) for y in range(SMALL.rows)]
    assert move.births == {cell for cell in board if cell not in cells and move.neighbours[cell] == 3}
    assert move.doomed == {cell for cell in cells if move.neighbours[cell] not in (2, 3)}


@pytest.mark.parametrize(
    ("cell", "english", "russian"),
    [
        ((9, 9), "no neighbours: with fewer than 2 it dies of loneliness", "нет соседей"),
        ((1, 1), "4 neighbours: with more than 3 it dies of overcrowding", "4 соседа"),
        ((1, 0), "3 neighbours: with 2 or 3 it survives", "выживает"),
        ((0, 0), "3 neighbours, so a counter is born", "рождается"),
        ((3, 1), "1 neighbour, and a birth takes exactly 3", "1 сосед,"),
    ],
)
def test_each_cell_has_its_rule(cell, english, russian):
    rule = Move(frozenset({(1, 0), (0, 1), (1, 1), (2, 1), (1, 2), (9, 9)}), NARROW).rule(cell)
    assert english in rule.en
    assert russian in rule.ru


def test_mistakes_are_what_was_missed_and_what_was_marked_in_vain_in_reading_order():
    move = Move(BLINKER, NARROW)
    assert move.mistakes({(4, 5), (6, 5), (5, 4), (5, 6)}) == []
    assert move.mistakes({(4, 5), (5, 5), (5, 6), (9, 0)}) == [(9, 0), (5, 4), (5, 5), (6, 5)]


def test_an_ending_is_not_told_before_its_generation():
    game = Game(BLINKER, NARROW)
    assert game.ending_by(7) == Ending("periodic", 2, 3, 0, 2, (0, 0))
    assert game.ending_by(1) is None


def test_a_glider_is_not_centred_and_ends_as_a_block_in_the_corner():
    game = Game(frozenset({(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}), Board(6, 6))
    assert game.ending_by(4) is None
    assert game.ending_by(30).end == "stationary"
    assert game.move(30).cells == {(4, 4), (5, 4), (4, 5), (5, 5)}
