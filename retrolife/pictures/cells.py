"""A terminal's cells, which hold more than DOS video memory can: any letter, any colour, and effects."""

import re
from functools import lru_cache
from typing import NamedTuple

from retrolife.dos.colours import ANSI_ORDER, BLACK, BLINK, LIGHT_GRAY, attribute, nearest

_EIGHT = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
COLOUR_NAMES = (*_EIGHT, *(f"bright-{name}" for name in _EIGHT))
# With the SGR parameter that turns each on.
EFFECTS = {
    "bold": 1,
    "dim": 2,
    "italic": 3,
    "underline": 4,
    "blink": 5,
    "reverse": 7,
    "hidden": 8,
    "strike": 9,
}

_SEEN_ON_A_BLANK = frozenset({"underline", "reverse", "strike"})
_COLOUR = "|".join((*COLOUR_NAMES, "#[0-9a-f]{6}", "25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9]"))
_WRITTEN = re.compile(rf"((?:(?:{'|'.join(EFFECTS)}) )*)(?:({_COLOUR}) )?(?:on ({_COLOUR}) )?")
_XTERM_16 = (
    "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5 "
    "7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff"
)
_LEVELS = (0, 95, 135, 175, 215, 255)
_PALETTE = (
    *map(bytes.fromhex, _XTERM_16.split()),
    *(bytes((red, green, blue)) for red in _LEVELS for green in _LEVELS for blue in _LEVELS),
    *(bytes([8 + 10 * step] * 3) for step in range(24)),
)


class Style(NamedTuple):
    """A colour is a name, a number of the 256, or #rrggbb; empty for the terminal's own."""

    ink: str = ""
    paper: str = ""
    effects: frozenset[str] = frozenset()

    def __str__(self) -> str:
        words = [
            *(name for name in EFFECTS if name in self.effects),
            self.ink,
            self.paper and f"on {self.paper}",
        ]
        return " ".join(filter(None, words)) or "plain"

    @staticmethod
    def read(written: str) -> "Style | None":
        """From the words that `str` gives, such as `bold underline 208 on #102030`."""
        words = "".join(f"{word} " for word in written.lower().split())
        if words == "plain ":
            return Style()
        parts = _WRITTEN.fullmatch(words) if words else None
        return Style(parts[2] or "", parts[3] or "", frozenset(parts[1].split())) if parts else None

    @property
    def on_a_blank(self) -> "Style":
        """Without what a blank does not show, so that a space and an erased cell are alike."""
        return self if self.effects & _SEEN_ON_A_BLANK else Style(paper=self.paper)

    @property
    def sgr(self) -> str:
        effects = [str(code) for name, code in EFFECTS.items() if name in self.effects]
        colours = [_sgr_colour(colour, base) for colour, base in ((self.ink, 30), (self.paper, 40)) if colour]
        return f"\x1b[{';'.join(['0', *effects, *colours])}m"


class Cell(NamedTuple):
    text: str  # a letter with its accents; empty in the right half of a wide one
    style: Style
    attribute: int  # the nearest that DOS has

    @property
    def seen(self) -> Style:
        return self.style.on_a_blank if self.text == " " else self.style


Rows = tuple[tuple[Cell, ...], ...]


@lru_cache(maxsize=4096)
def dos_attribute(style: Style) -> int:
    ink = _dos_colour(style.ink, LIGHT_GRAY) | 8 * ("bold" in style.effects)
    paper = _dos_colour(style.paper, BLACK)
    colours = attribute(paper, ink) if "reverse" in style.effects else attribute(ink, paper)
    return colours | BLINK * ("blink" in style.effects)


def _dos_colour(colour: str, default: int) -> int:
    if not colour:
        return default
    if colour in COLOUR_NAMES:
        bright, number = divmod(COLOUR_NAMES.index(colour), 8)
        return ANSI_ORDER[number] + 8 * bright
    red, green, blue = bytes.fromhex(colour[1:]) if colour[0] == "#" else _PALETTE[int(colour)]
    return nearest((red, green, blue))


def _sgr_colour(colour: str, base: int) -> str:
    if colour in COLOUR_NAMES:
        bright, number = divmod(COLOUR_NAMES.index(colour), 8)
        return str(base + number + 60 * bright)
    if colour[0] == "#":
        return "{};2;{};{};{}".format(base + 8, *bytes.fromhex(colour[1:]))
    return f"{base + 8};5;{colour}"
