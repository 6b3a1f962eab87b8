"""A naive reader and judge of LIFE files, which shares no code with the viewer, and files for it to judge."""

import re
from collections import Counter


def normal(cells):
    left, top = (min((cell[axis] for cell in cells), default=0) for axis in (0, 1))
    return frozenset((x - left, y - top) for x, y in cells)


def stepped(cells):
    near = Counter((x + dx, y + dy) for x, y in cells for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy)
    return normal({cell for cell, count in near.items() if count == 3 or (count == 2 and cell in cells)})


def shapes_in(text):
    pictures = []
    for line in text.splitlines():
        if re.fullmatch(r"[ .*]+", line) and pictures:
            pictures[-1].append(line)
        elif re.fullmatch(r"\D+\d+", line):
            pictures.append([])
    return [
        normal({(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "*"})
        for rows in pictures
    ]


def breaks(shapes):
    return [n for n in range(1, len(shapes)) if stepped(shapes[n - 1]) != shapes[n]]


def differences(one, other):
    shorter = min(len(one), len(other))
    return [n for n in range(shorter) if one[n] != other[n]] + [shorter] * (len(one) != len(other))


def fewest_differing(one, other):
    shifts = {(x - u, y - v) for x, y in one for u, v in other} or {(0, 0)}
    return min(len(one ^ {(u + dx, v + dy) for u, v in other}) for dx, dy in shifts)


def soup_run(random, length):
    shapes = [normal({(random.randrange(5), random.randrange(5)) for _ in range(14)})]
    while len(shapes) < length and (after := stepped(shapes[-1])) and max(map(max, after)) < 25:
        shapes.append(after)
    return shapes


def spoiled(random, shapes):
    """A few cells flipped, and perhaps a generation lost."""
    shapes = list(shapes)
    for _ in range(random.randrange(4)):
        n = random.randrange(len(shapes))
        shapes[n] = normal(shapes[n] ^ {(random.randrange(6), random.randrange(6))}) or shapes[n]
    if len(shapes) > 1 and random.random() < 0.3:
        del shapes[random.randrange(len(shapes))]
    return shapes


def written(random, shapes):
    """In any width, place, indentation, line ending and encoding. It has a closing line."""
    columns, indent = random.choice([27, 40, 80, 256]), random.choice(["", "", "\t"])
    lines = []
    for number, cells in enumerate(shapes):
        left = random.randrange(columns - max(x for x, _ in cells))
        lines.append(f"Поколение {number}")
        for y in range(max(y for _, y in cells) + 1):
            lines.append(indent + "".join(".*"[(x - left, y) in cells] for x in range(columns)))
    text = random.choice(["\n", "\r\n"]).join([*lines, "Конец", ""])
    return text.encode(random.choice(["utf-8", "cp866", "cp1251", "utf-16"]))
