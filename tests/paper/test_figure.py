import pytest

from retrolife.paper.figure import comparison
from retrolife.paper.figure_text import figure_lines


@pytest.mark.parametrize("width", [36, 78])
@pytest.mark.parametrize("side", [3, 12, 20, 38, 79, 256])
@pytest.mark.parametrize("step", [1, 11])
def test_a_comparison_fits_and_shows_the_difference(width, side, step):
    cells = frozenset((x, y) for x in range(0, side, step) for y in range(0, side, step))
    for odd_one in (min(cells), max(cells), sorted(cells)[len(cells) // 2]):
        lines = figure_lines(comparison(cells, cells - {odd_one}, cells), "ru", width)
        assert max(map(len, lines)) <= width
        assert len(lines) <= 26
        assert "".join(lines).count("O") == 2  # the cell and the legend
