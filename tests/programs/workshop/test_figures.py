import random
import re

import pytest

from retrolife.language import Text
from retrolife.paper.figure import Figure, Panel
from retrolife.programs.workshop.figures import example_lines

WORDS = Text("a", "а")


def drawn(*boards, width=76):
    panels = tuple(Panel(WORDS, frozenset(cells), range(40), range(21), first=0) for cells in boards)
    lines = example_lines(Figure(panels, WORDS), "en", width)
    return ["".join(text for text, _ in line) for line in lines]


@pytest.mark.parametrize("seed", range(20))
def test_a_board_with_its_empty_stretches_left_out_reads_back_by_its_numbers(seed):
    chance = random.Random(seed)
    cells = {(chance.randrange(40), chance.randrange(21)) for _ in range(3)}
    lines = drawn(cells)
    ruler = next(line for line in lines if "39" in line)
    columns = {found.end() - 1: int(found[0]) for found in re.finditer(r"\d+", ruler)}
    read = {(columns[found.start()], int(line[:2])) for line in lines for found in re.finditer("■", line)}
    assert read == cells
    assert len(lines) < 21


def test_crowded_boards_are_folded_to_fit_and_lose_no_cell():
    cells = {(x, y) for y in range(21) for x in range(40) if (x * y + x) % 3 == 0}
    lines = drawn(cells, cells, cells)
    text = "".join(lines)
    assert max(map(len, lines)) <= 76
    assert 2 * text.count("█") + text.count("▀") + text.count("▄") == 3 * len(cells)
