"""The rules and the file, for the Python programs beside this one."""


def moves(keys):
    """For Up, Down, Left, Right, Home, End, PgUp and PgDn."""
    shifts = [(0, -1), (0, 1), (-1, 0), (1, 0), (-99, 0), (99, 0), (-99, -99), (99, 99)]
    return dict(zip(keys, shifts, strict=True))


def step(cells):
    near = {}
    for x, y in cells:
        for dx in (-1, 0, 1):
            for dy in (-1, 0, 1):
                if dx or dy:
                    near[x + dx, y + dy] = near.get((x + dx, y + dy), 0) + 1
    return {cell for cell, n in near.items() if n == 3 or (n == 2 and cell in cells)}


def generations(cells, columns=40):
    """Each one's lines, with its heading."""
    seen = []
    while cells:
        xs, ys = [x for x, _ in cells], [y for _, y in cells]
        w, h = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
        cells = {(x - min(xs) + (columns - w) // 2, y - min(ys)) for x, y in cells}
        rows = ["".join(".*"[(x, y) in cells] for x in range(columns)) for y in range(h)]
        yield [f"Поколение {len(seen)}", *rows]
        if cells in seen or w >= columns - 1 or h >= 20:
            return
        seen.append(cells)
        cells = step(cells)


def save(cells, name="LIFE", columns=40):
    with open(name, "w", encoding="utf-8") as file:
        for lines in generations(cells, columns):
            print(*lines, sep="\n", file=file)
