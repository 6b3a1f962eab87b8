"""Seeded scenes, drawn by us and by Free Pascal's ptcgraph.

`python -m tests.dos.bgi.ptcgraph 50` compares fifty of each kind.
It needs fpc, xvfb-run, Debian's fp-units-gfx and fp-units-fcl, and the X11 and GL development libraries.
"""

import random
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageChops, ImageFilter

from tests.dos.bgi.drawing import Sheet

SIZE = 640, 480
PROGRAM = """
uses cthreads, ptcgraph;
var Driver, Mode, X, Y: SmallInt; Points: array[0..15] of PointType; Dots: FillPatternType;
  Saved: array[0..199999] of Byte; Row: array[0..639] of Byte; Pictures: file;
procedure Keep;
begin
  GraphDefaults;
  for Y := 0 to 479 do begin
    for X := 0 to 639 do Row[X] := GetPixel(X, Y);
    BlockWrite(Pictures, Row, 1)
  end;
  ClearDevice
end;
{procedures}
begin
  Assign(Pictures, 'pictures'); Rewrite(Pictures, 640);
  Driver := VGA; Mode := VGAHi; InitGraph(Driver, Mode, '');
  {calls}
  Close(Pictures); CloseGraph
end.
"""


def scene(kind, seed):
    """A list of calls. Some shapes cross the edge of the screen or the viewport."""
    chance = random.Random(f"{kind} {seed}")
    n = chance.randint

    def point():
        return n(-20, 660), n(-20, 500)

    def inner():
        return n(1, 400), n(1, 300)

    def near(x, y):
        return x, y, x + n(2, 150), y + n(2, 120)

    def angles():
        return n(0, 360), n(0, 360)

    def style():
        return "set_line_style", n(0, 4), n(0, 0xFFFF), chance.choice((1, 3))

    def text():
        return "out_text_xy", *point(), bytes(chance.choices(b"\xdb\xdc\xdd\xde\xdf ", k=n(1, 9)))  # blocks

    shapes = {
        "pixels": lambda: [("put_pixel", *point(), n(1, 15)) for _ in range(20)],
        "lines": lambda: [style(), ("set_write_mode", n(0, 1)), ("line", *inner(), *inner())],
        "clipped lines": lambda: [("line", *point(), *point())],
        "paths": lambda: [("move_to", *inner()), ("line_to", *inner()), ("line_rel", n(0, 30), n(0, 30))],
        "rectangles": lambda: [style(), ("set_write_mode", n(0, 1)), ("rectangle", *near(*inner()))],
        "bars": lambda: [("bar", *near(*point()))],
        "own patterns": lambda: [("set_fill_pattern", chance.randbytes(8), 9), ("bar", *point(), *point())],
        "3D bars": lambda: [("bar3d", *near(n(0, 300), n(40, 280)), n(0, 30), bool(n(0, 1)))],
        "outlines": lambda: [("draw_poly", [inner() for _ in range(n(2, 7))])],
        "polygons": lambda: [("fill_poly", [inner() for _ in range(n(3, 7))])],
        "floods": lambda: [("set_color", 15), ("line", *inner(), *inner()), ("flood_fill", *inner(), 15)],
        "circles": lambda: [style(), ("circle", *point(), n(2, 150))],
        "arcs": lambda: [("arc", *inner(), *angles(), n(2, 150))],
        "ellipses": lambda: [style(), ("ellipse", *inner(), *angles(), n(2, 150), n(2, 150))],
        "filled ellipses": lambda: [("fill_ellipse", *point(), n(2, 150), n(2, 150))],
        "pie slices": lambda: [("pie_slice", *inner(), *angles(), n(2, 150))],
        "sectors": lambda: [("sector", *inner(), *angles(), n(2, 150), n(2, 150))],
        "images": lambda: [
            ("bar", *near(*inner())),
            ("get_image", *near(*inner())),
            ("put_image", n(0, 300), n(0, 250), n(0, 4)),
        ],
        "text": lambda: [("set_text_style", 0, 0, n(1, 5)), ("set_text_justify", n(0, 2), n(0, 2)), text()],
        "upright text": lambda: [("set_text_style", 0, 1, 1), ("set_text_justify", n(0, 2), n(0, 2)), text()],
    }
    calls = [("set_view_port", n(0, 40), n(0, 40), n(600, 639), n(470, 479), True)] if seed % 2 else []
    for _ in range(8):
        calls += [("set_color", n(1, 15)), ("set_fill_style", n(0, 11), n(1, 14)), *shapes[kind]()]
    return calls


EXACT = ("pixels", "lines", "paths", "rectangles", "bars", "own patterns", "3D bars", "outlines", "floods")
EXACT += ("images", "text", "upright text")
CLOSE = (
    "clipped lines",
    "polygons",
    "circles",
    "arcs",
    "ellipses",
    "filled ellipses",
    "pie slices",
    "sectors",
)


def ours(calls):
    sheet, saved = Sheet(), b""
    for name, *arguments in calls:
        if name == "put_image":
            arguments.insert(2, saved)
        saved = getattr(sheet, name)(*arguments)
    return bytes(sheet.shown.pixels)


def statement(name, *arguments):
    before, words = "", [str(argument) for argument in arguments]
    if name.endswith("poly"):
        before = "".join(f"Points[{i}].X:={x}; Points[{i}].Y:={y}; " for i, (x, y) in enumerate(arguments[0]))
        words = [str(len(arguments[0])), "Points"]
    elif name == "set_fill_pattern":
        before, words[0] = "".join(f"Dots[{i}]:={row}; " for i, row in enumerate(arguments[0], 1)), "Dots"
    elif name == "out_text_xy":
        words[2] = "".join(f"#{character}" for character in arguments[2])
    elif name.endswith("image"):
        words.insert(4 if name == "get_image" else 2, "Saved")
    return f"{before}{name.replace('_', '')}({', '.join(words)});"


def theirs(scenes, folder):
    """A picture for each scene, or None if ptcgraph is not installed."""
    bodies = ["\n".join(statement(*call) for call in calls) for calls in scenes]
    procedures = "".join(f"procedure Scene{i}; begin\n{body}\nend;\n" for i, body in enumerate(bodies))
    calls = "\n".join(f"Scene{i}; Keep;" for i in range(len(scenes)))
    (folder / "judge.pas").write_text(PROGRAM.format(procedures=procedures, calls=calls))
    (folder / "probe.pas").write_text("uses cthreads, ptcgraph; begin end.")
    if subprocess.run(["fpc", "probe.pas"], cwd=folder, capture_output=True).returncode:
        return None
    for command in (["fpc", "judge.pas"], ["xvfb-run", "-a", "./judge"]):
        subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=600)
    pictures, length = (folder / "pictures").read_bytes(), SIZE[0] * SIZE[1]
    return [pictures[start : start + length] for start in range(0, len(pictures), length)]


def agreement(one, other):
    """The share of lit pixels that have their colour in the other picture, a pixel away at most."""
    if one == other:
        return 1
    pair, shares = [Image.frombytes("L", SIZE, picture) for picture in (one, other)], []
    for a, b in (pair, pair[::-1]):
        counts, lost = a.histogram(), 0
        for colour in filter(counts.__getitem__, range(1, 16)):
            here, there = (image.point([255 * (v == colour) for v in range(256)]) for image in (a, b))
            near = there.filter(ImageFilter.BoxBlur(1)).point([0] + [255] * 255)
            lost += ImageChops.subtract(here, near).histogram()[255]
        shares.append(1 - lost / max(sum(counts[1:]), 1))
    return min(shares)


def main(count):
    for kind in EXACT + CLOSE:
        scenes = [scene(kind, seed) for seed in range(count)]
        with tempfile.TemporaryDirectory() as folder:
            wanted = theirs(scenes, Path(folder)) or sys.exit(__doc__)
        pairs = list(zip(map(ours, scenes), wanted, strict=True))
        same, shares = sum(a == b for a, b in pairs), [agreement(*pair) for pair in pairs]
        print(
            f"{kind:16} {same:3} of {count} the same; mean {sum(shares) / count:.2%}, least {min(shares):.2%}"
        )


if __name__ == "__main__":
    main(int(sys.argv[1]))
