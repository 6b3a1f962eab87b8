"""The cells that a line lights."""

import pytest

from tests.debugger.driving import debugging

pytestmark = pytest.mark.desktop

# A line, and the cells that each of its steps names. The board is 4x4, `i` is 1, and `far` is 7.
_PYTHON = {
    "x = g[i][i + 1]": [[1, 2]],
    "x = g[i][2] + 'g[far][0]'  # g[0][far]": [[1, 2]],
    "x = g[-1][-2]": [[3, 2]],
    "x = g[i - 2][0]": [[-1, 0]],
    "if far < 4 and g[i][far] == '*': pass": [[]],
    "if far > 3 or (i and g[i][far]): pass": [[]],
    "if far < 4: x = g[far][0]": [[]],
    "x = g[far][0] if far < 4 else g[0][0]": [[0, 0]],
    "x = [g[far][0] for far in range(2)]": [[]],
    "j = far; j = 0; x = g[j][j]": [[]],
    "for j in range(2): x = g[i][j]": [[], [1, 0], [1, 1]],
    "for j in [0]:\n    for far in [0]: x = g[j][far]": [[], [], [0, 0], []],
    "if i > 0 and (far > 9 or g[i][7]): pass": [[1, 7]],
}
_PASCAL = {
    "x := G[i][i + 1] { g[far][1] };": [[1, 2]],
    "x := g[i][0];": [[]],
    "if (far <= 4) and (g[i, far] = '*') then x := 'a';": [[]],
    "if far <= 4 then if g[far][1] = '*' then x := 'a';": [[]],
    "if far > 4 then x := 'a' else x := g[far][1];": [[]],
    "if (i = 1)\n  and (g[2][3] = '?') then x := 'a';": [[2, 3]],
    "for j := 0 to 1 do if g[i][j] = '*' then x := 'a';": [[], [1, 0], [1, 1]],
    "if (i > 0) and (far > 0) then x := g[far][1];": [[7, 1]],
}


@pytest.mark.parametrize(
    ("opening", "lines", "closing"),
    [
        ("g, i, far = [list('.*..')] * 4, 1, 7", _PYTHON, ""),
        (
            "const g: array[1..4] of string[4] = ('....', '.*..', '....', '....');"
            " i: Byte = 1; far: Byte = 7; var x: Char; j: Byte; begin",
            _PASCAL,
            "end.",
        ),
    ],
    ids=["python", "pascal"],
)
def test_a_cell_beyond_the_edge_is_lit_only_if_it_is_reached(opening, lines, closing):
    with debugging("\n".join([opening, *lines, closing])) as session:
        assert session.run().reason == "failed"
        sights, named = session.sights(), {}
        for code in lines:
            span = range(first := session.line(code), first + code.count("\n") + 1)
            named[code] = [sight.boards[0].named for sight in sights if sight.place.line in span]
    assert named == lines


def test_changed_cells_are_marked_and_no_message_is_too_long():
    text = "g = [['.'] * 100 for _ in range(100)]\ng[2][3] = 'я'\nfaces = [['😀'] * 100] * 100\nprint()"
    with debugging(text) as session:
        session.run()
        assert session.look(3).boards[0].changed == [2, 3]
        sight = session.look(0, ["'😀' * 3000 + '" + "😀" * 9000 + "'"])
    assert [board.name for board in sight.boards] == ["g"]
    assert sight.values[0].text.startswith("'😀")
