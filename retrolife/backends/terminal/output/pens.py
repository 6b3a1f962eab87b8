"""DOS colours as a terminal's SGR parameters, for however many colours it has."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

from retrolife.dos.colours import (
    BROWN,
    CYAN,
    DARK_GRAY,
    GREEN,
    LIGHT_GRAY,
    RGB,
    Colour,
    Palette,
    ansi,
    nearest,
)

TRUE_COLOUR = 1 << 24

# Fixed tables: blessed's nearest match turns brown red and light grey dark.
_OF_256 = (16, 19, 34, 37, 124, 127, 130, 248, 240, 63, 83, 87, 203, 207, 227, 231)
_CUBE = (0, 95, 135, 175, 215, 255)  # the levels of colours 16 to 231; greys follow
_BOLD, _BLINK, _REVERSE = ";1", ";5", ";7"
_LIGHT_PAPERS = (GREEN, CYAN, BROWN, LIGHT_GRAY)


class Pen(NamedTuple):
    """Each part is a run of parameters, with a `;` before each."""

    effects: str = ""
    ink: str = ""
    paper: str = ""


@lru_cache(maxsize=1024)
def pen(colours: int, ink: int, paper: int, *, blinks: bool = False, palette: Palette = RGB) -> Pen:
    """With fewer than 256 colours, the palette is taken to be the standard one."""
    effects = _BLINK if blinks else ""
    if colours >= TRUE_COLOUR:
        return Pen(effects, ";38;2;{};{};{}".format(*palette[ink]), ";48;2;{};{};{}".format(*palette[paper]))
    if colours >= 256:
        return Pen(effects, f";38;5;{_of_256(palette[ink])}", f";48;5;{_of_256(palette[paper])}")
    if colours >= 16:
        return Pen(effects, f";{ansi(ink) + 30}", f";{ansi(paper) + 40}")
    if colours >= 8:
        if ink > 7:
            effects += _BOLD
        return Pen(effects, f";{ansi(ink & 7) + 30}", f";{ansi(paper & 7) + 40}")
    if ink > DARK_GRAY:
        effects += _BOLD
    if paper in _LIGHT_PAPERS:
        effects += _REVERSE
    return Pen(effects)


@lru_cache(maxsize=256)
def _of_256(colour: Colour) -> int:
    if colour in RGB:
        return _OF_256[RGB.index(colour)]
    greys = ((level, level, level) for level in range(8, 248, 10))
    return 16 + nearest(colour, (*product(_CUBE, _CUBE, _CUBE), *greys))


@lru_cache(maxsize=4096)
def change(old: Pen | None, new: Pen) -> str:
    if old is None or old.effects != new.effects:
        return f"\x1b[0{''.join(new)}m"
    parameters = new.ink if new.ink != old.ink else ""
    if new.paper != old.paper:
        parameters += new.paper
    return f"\x1b[{parameters[1:]}m" if parameters else ""
