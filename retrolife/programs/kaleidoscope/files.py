"""The kaleidoscope as a PNG, a GIF or a .cells file."""

import os
from collections.abc import Callable, Iterable, Iterator

from retrolife.content import prose
from retrolife.errors import Refusal
from retrolife.language import printable
from retrolife.pictures.bands import Bands
from retrolife.pictures.bitmaps import check_gif_size, gif, png
from retrolife.pictures.rendering import magnified
from retrolife.programs.kaleidoscope.picture import original_frame, picture, screen_corner
from retrolife.programs.kaleidoscope.state import ORIGINAL_RATE, Kaleidoscope

PNG, GIF, CELLS = ".png", ".gif", ".cells"

_LARGEST_SIDE = 12_500  # pixels: enough for the largest square with its grid


def format_of(name: str, *allowed: str) -> str:
    ending = os.path.splitext(name)[1].lower()
    if ending not in allowed:
        raise Refusal(
            prose("misuse.kaleidoscope.bad_ending"), name=printable(name), endings=" ".join(allowed)
        )
    return ending


def content(
    state: Kaleidoscope,
    ending: str,
    generation: int,
    scale: int,
    report: Callable[[int], None] = lambda _: None,
) -> Iterable[bytes]:
    """A generation, or a film up to it. Too large a picture is refused at once; the work is done later.

    `report` is told the generation reached, often, and may stop the work by raising.
    """
    side = screen_corner(state.history.square, state.look).width * scale
    if ending != CELLS and side > _LARGEST_SIDE:
        raise Refusal(prose("misuse.kaleidoscope.too_large"), side=side, most=_LARGEST_SIDE)
    if ending == GIF:
        check_gif_size(generation + 1, side, side)

    def reach(target: int) -> None:
        state.go_to(target)
        while state.seeking:
            report(state.history.generation)
            state.seek()
        report(target)

    def meanwhile() -> None:
        report(state.history.generation)

    def shots() -> Iterator[tuple[Bands, int]]:
        for target in range(generation + 1):
            reach(target)
            yield _whole_picture(state, scale, meanwhile), 1000 // ORIGINAL_RATE

    def still() -> Iterator[bytes]:
        reach(generation)
        yield (
            _cells_text(state) if ending == CELLS else png(_whole_picture(state, scale, meanwhile), meanwhile)
        )
        meanwhile()

    return gif(shots()) if ending == GIF else still()


def _whole_picture(state: Kaleidoscope, scale: int, meanwhile: Callable[[], None]) -> Bands:
    square, look = state.history.square, state.look
    whole = screen_corner(square, look)
    width = whole.width * scale

    def draw(rows: range) -> bytes:
        meanwhile()
        part = whole._replace(top=rows[0] // scale, bottom=rows[-1] // scale)
        band = picture(square, state.history.cells, look, original_frame(square, look), part)
        start = rows[0] % scale * width
        return (magnified(band, scale) if scale > 1 else band).colours[start : start + len(rows) * width]

    return Bands.drawn(width, whole.height * scale, draw)


def _cells_text(state: Kaleidoscope) -> bytes:
    """The square as a .cells file. Unlike a pattern, it keeps its empty margins."""
    history, whole = state.history, range(state.start.size)
    title = f"!Name: kaleidoscope\n!Generation {history.generation} of {state.start.description.en}\n"
    rows = b"\n".join(history.square.rows(history.cells, whole, whole))
    return title.encode() + rows.translate(bytes.maketrans(b"01", b".O")) + b"\n"
