"""Life as a set of cells, written for plainness. The engine is held against it."""


def step(cells):
    around = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    candidates = {(x + dx, y + dy) for x, y in cells for dx, dy in around}
    counts = {(x, y): sum((x + dx, y + dy) in cells for dx, dy in around) for x, y in candidates}
    return {cell for cell, count in counts.items() if count == 3 or (count == 2 and cell in cells)}


def corner(cells):
    return min(x for x, _ in cells), min(y for _, y in cells)


def normalised(cells):
    left, top = corner(cells)
    return frozenset((x - left, y - top) for x, y in cells)


def run(cells, columns, rows):
    """Every generation at its true position, and (end, generation, first, shift)."""
    generations, shapes = [], []
    while cells:
        shape, number = normalised(cells), len(generations)
        generations.append(set(cells))
        if shape in shapes:
            first = shapes.index(shape)
            (x, y), (first_x, first_y) = corner(cells), corner(generations[first])
            end = "stationary" if number - first == 1 else "periodic"
            return generations, (end, number, first, (x - first_x, y - first_y))
        if max(x for x, _ in shape) + 1 >= columns - 1:
            return generations, ("width", number, None, None)
        if max(y for _, y in shape) + 1 >= rows - 1:
            return generations, ("height", number, None, None)
        shapes.append(shape)
        cells = step(cells)
    return generations, ("extinct", len(generations), None, None)
