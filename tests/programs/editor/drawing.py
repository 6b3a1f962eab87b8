"""Reading and drawing on the board from a test."""

GLIDER = {(3, 2), (4, 3), (2, 4), (3, 4), (4, 4)}


def counters(program):
    """Board positions, also on the ending's screen, where a cell is two narrow characters."""
    rows = program.lines[:21]
    narrow = any(". . . ." in row for row in rows)
    return {
        (x // (1 + narrow) + 1, y) for y, row in enumerate(rows, 1) for x, c in enumerate(row) if c == "*"
    }


def draw(program, cells):
    for column, row in sorted(cells):
        program.press("PageUp", *["Right"] * (column - 2), *["Down"] * (row - 2), "Enter")


def shifted(cells, right, down):
    return {(x + right, y + down) for x, y in cells}
