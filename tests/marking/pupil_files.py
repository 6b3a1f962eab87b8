"""LIFE files as a pupil's program would write them, by plain loops that share nothing with the engine."""

from io import BytesIO

from retrolife.life import catalogue
from retrolife.life.pattern import Pattern
from retrolife.marking.run_file import mark_file

ROWS = 21


def cells_of(name):
    shape = catalogue.find(name)
    return set((shape.pattern if shape else Pattern.from_picture(name)).cells())


def move(cells, columns, fault=None):
    new = set(cells)
    seen = new if fault == "in-place" else cells
    for y in range(max(0, min(y for _, y in cells) - 1), ROWS):
        for x in range(columns):
            alive = (x, y) in seen
            near = sum((x + dx, y + dy) in seen for dx in (-1, 0, 1) for dy in (-1, 0, 1))
            near -= alive and fault != "counts-itself"
            if (near == 2 and alive) or (near == 3 and (alive or fault != "no-births")):
                new.add((x, y))
            else:
                new.discard((x, y))
        if y > max(y for _, y in new | cells):
            break
    return new


def generations(start, columns=40, fault=None, most=1000):
    """Each generation as its rows."""
    cells, written = set(start), []
    while cells and len(written) < most:
        xs, ys = zip(*cells, strict=True)
        width, height = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
        left, top = (columns - width) // 2, (ROWS - height) // 2
        cells = {(x - min(xs) + left, y - min(ys) + top) for x, y in cells}
        rows = ["".join(".*"[(x, y) in cells] for x in range(columns)) for y in range(top, top + height)]
        written.append(rows)
        if rows in written[:-1] or width >= columns - 1 or height >= ROWS - 1:
            break
        cells = move(cells, columns, fault)
    return written


def text_of(written, first=0):
    return "".join(
        f"Поколение {n}\n" + "".join(row + "\n" for row in rows) for n, rows in enumerate(written, first)
    )


def life(name, fault=None, columns=40):
    return text_of(generations(cells_of(name), columns, fault))


def marked(text, starts=(), board=None):
    return mark_file(BytesIO(text.encode()), "LIFE", starts, board)
