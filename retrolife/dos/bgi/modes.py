"""The drivers and their modes."""

from typing import NamedTuple

from retrolife.dos.bgi import constants as c

# A mode's palette gives each of its colours one of the EGA's 64.
SIXTEEN = (0, 1, 2, 3, 4, 5, c.EGA_BROWN, 7, *range(c.EGA_DARK_GRAY, c.EGA_WHITE + 1))
_TWO = (c.EGA_BLACK, c.EGA_WHITE)
_FOURS = (
    (c.EGA_BLACK, c.EGA_LIGHT_GREEN, c.EGA_LIGHT_RED, c.EGA_YELLOW),
    (c.EGA_BLACK, c.EGA_LIGHT_CYAN, c.EGA_LIGHT_MAGENTA, c.EGA_WHITE),
    (c.EGA_BLACK, c.EGA_GREEN, c.EGA_RED, c.EGA_BROWN),
    (c.EGA_BLACK, c.EGA_CYAN, c.EGA_MAGENTA, c.EGA_LIGHT_GRAY),
)
SQUARE = 10000  # the aspect of a pixel that is as wide as it is tall


class Mode(NamedTuple):
    width: int
    height: int
    palette: tuple[int, ...]
    aspect: int
    card: str

    @property
    def name(self) -> str:
        return f"{self.width} x {self.height} {self.card}"


class Driver(NamedTuple):
    name: str
    modes: dict[int, Mode]


def _like_cga(card: str, *more: Mode) -> dict[int, Mode]:
    coloured = [Mode(320, 200, palette, 8333, f"{card} C{number}") for number, palette in enumerate(_FOURS)]
    return dict(enumerate([*coloured, Mode(640, 200, _TWO, 4167, card), *more]))


_EGA_LO, _EGA_HI = Mode(640, 200, SIXTEEN, 4500, "EGA"), Mode(640, 350, SIXTEEN, 7750, "EGA")
_VGA_HI = Mode(640, 480, SIXTEEN, SQUARE, "VGA")

DRIVERS = {
    c.CGA: Driver("CGA", _like_cga("CGA")),
    c.MCGA: Driver("CGA", _like_cga("MCGA", Mode(640, 480, _TWO, SQUARE, "MCGA"))),
    c.EGA: Driver("EGAVGA", {c.EGA_LO: _EGA_LO, c.EGA_HI: _EGA_HI}),
    c.EGA64: Driver("EGAVGA", {c.EGA64_LO: _EGA_LO, c.EGA64_HI: _EGA_HI._replace(palette=_FOURS[1])}),
    c.EGA_MONO: Driver("EGAVGA", {c.EGA_MONO_HI: Mode(640, 350, _TWO, 7750, "EGA MONO")}),
    c.IBM8514: Driver(
        "IBM8514",
        {
            c.IBM8514_LO: Mode(640, 480, SIXTEEN, SQUARE, "IBM8514"),
            c.IBM8514_HI: Mode(1024, 768, SIXTEEN, SQUARE, "IBM8514"),
        },
    ),
    c.HERC_MONO: Driver("HERC", {c.HERC_MONO_HI: Mode(720, 348, _TWO, 7500, "HERCULES")}),
    c.ATT400: Driver("ATT", _like_cga("AT&T", Mode(640, 400, _TWO, 8333, "AT&T"))),
    c.VGA: Driver("EGAVGA", {c.VGA_LO: _EGA_LO, c.VGA_MED: _EGA_HI, c.VGA_HI: _VGA_HI}),
    c.PC3270: Driver("PC3270", {c.PC3270_HI: Mode(720, 350, _TWO, 7500, "PC3270")}),
}
