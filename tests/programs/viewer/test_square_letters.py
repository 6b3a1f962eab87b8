"""On a true VGA, which the page is, a letter in 50 lines is 9 dots by 8."""

import pytest

from retrolife.backends.headless import Headless
from retrolife.dos.colours import BLACK, WHITE, foreground
from retrolife.dos.video import SQUARE_LETTER
from retrolife.pictures.rendering import rendered
from retrolife.testing import start


@pytest.fixture
def frames(monkeypatch):
    shown, show = [], Headless.show
    monkeypatch.setattr(Headless, "dots", lambda _: SQUARE_LETTER)
    monkeypatch.setattr(Headless, "show", lambda self, frame: (shown.append(frame), show(self, frame)))
    return shown


def first_cell(frame):
    """The width and height, in dots, of the first white rectangle under the status line."""
    rows = rendered(frame).rows()[8:]
    top = next(y for y, row in enumerate(rows) if bytes([WHITE]) * 18 in row)
    left = rows[top].index(bytes([WHITE]) * 18)
    width = next(n for n, dot in enumerate(rows[top][left:]) if dot != WHITE)
    return width, next(n for n, row in enumerate(rows[top:]) if row[left] != WHITE)


@pytest.mark.parametrize("shape", ["blinker", "glider", "block"])
@pytest.mark.parametrize("keys", [["Enter"], ["Enter", "V"]], ids=["replay", "comparison"])
def test_cells_are_square_and_no_letter_of_a_bar_is_black(tmp_path, frames, shape, keys):
    start(["run", shape], folder=tmp_path).close()
    with start("view", folder=tmp_path) as viewer:
        viewer.press(*keys)
        frame = frames[-1]
    width, height = first_cell(frame)
    assert 0.85 < width / height < 1.15
    assert BLACK not in {
        foreground(frame.attribute(column, row)) for column in range(1, 81) for row in (1, 50)
    }
