"""Saving a generation as RLE, or the view as a picture."""

import os
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from retrolife.content import prose
from retrolife.dos.machine import Machine
from retrolife.dos.video import Pixels
from retrolife.errors import Refusal
from retrolife.formats.patterns.text import LARGEST_PATTERN_SIDE
from retrolife.formats.patterns.writers import rle_body
from retrolife.language import Text, printable
from retrolife.life.plane.box import Box
from retrolife.life.plane.tiles import Plane
from retrolife.pictures import magnified, png
from retrolife.programs.explorer.state import Explorer
from retrolife.ui.dialogs.files import save_as
from retrolife.ui.labels import SAVED

_PICTURE_WIDTH = 640  # pixels; a smaller picture is magnified to about this

_SAVE = Text("Save as .rle or .png", "Сохранить как .rle или .png")


def save(pc: Machine, state: Explorer, view: Pixels) -> None:
    plane, box = state.plane, state.plane.box

    def write(name: str) -> None:
        ending = os.path.splitext(name)[1].lower()
        notice = SAVED.format(name=printable(name))
        if ending == ".png":
            pc.disk.save(name, png(magnified(view, max(1, _PICTURE_WIDTH // view.width))), backup=False)
        elif ending != ".rle":
            raise Refusal(prose("screens.explorer.bad_ending"), name=printable(name))
        elif not box:
            raise Refusal(prose("screens.explorer.nothing_to_save"))
        else:
            pc.disk.save(name, (f"{line}\n".encode() for line in rle_lines(plane, box, state.title)))
            if max(box.width, box.height) > LARGEST_PATTERN_SIDE:
                notice += prose("screens.explorer.for_golly", side=LARGEST_PATTERN_SIDE)
        state.notice = notice

    save_as(pc, _SAVE, f"generation-{plane.generation}.rle", write)


def rle_lines(plane: Plane, box: Box, title: str) -> Iterator[str]:
    """The plane as RLE, from the live cells alone: a Pattern of the same box could take gigabytes."""
    yield f"#C Generation {plane.generation}" + (f" of {printable(title[:200])}" if title else "")
    yield from rle_body(box.width, box.height, _runs(plane, box))


def _runs(plane: Plane, box: Box) -> Iterator[tuple[int, str]]:
    column, row = box.left, box.top
    # Along a run of cells, x less the cell's number stays the same.
    keyed = (((x - number, y), x) for number, (x, y) in enumerate(plane.cells()))
    for (_, y), run in groupby(keyed, key=itemgetter(0)):
        xs = [x for _, x in run]
        yield from ((y - row, "$"), (xs[0] - (column if y == row else box.left), "b"), (len(xs), "o"))
        column, row = xs[-1] + 1, y
