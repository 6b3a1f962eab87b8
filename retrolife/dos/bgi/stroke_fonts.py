"""Fonts 1 to 10, which are drawn with lines. fonts/terms.txt says where they come from.

A face is a file with a line for each character: the character, and then pairs of letters in Hershey's
notation, where R is 0. The first pair is the left and right edge, the rest are points; " R" lifts the pen.
"""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from retrolife.dos.cp866 import GLYPHS

Stroke = tuple[float, float, float, float]  # from (x, y) to (x, y); y counts up from the baseline
_FOLDER = Path(__file__).parent / "fonts"
_BASELINE = 9
_SMALL = "small"  # the only face that has every character


class Glyph(NamedTuple):
    width: float
    strokes: list[Stroke]


class Font(NamedTuple):
    """At size 4."""

    height: int  # what TextHeight gives
    face: str
    x_scale: float = 1
    y_scale: float = 1
    is_bold: bool = False

    def width(self, text: bytes) -> float:
        return sum(_glyph(self, character).width for character in text)

    def strokes(self, text: bytes) -> Iterator[tuple[float, list[Stroke]]]:
        """For each character, its distance from the start of the text, and its strokes."""
        left = 0.0
        for character in text:
            glyph = _glyph(self, character)
            yield left, glyph.strokes
            left += glyph.width


FONTS = {
    1: Font(31, "triplex", 0.9),
    2: Font(9, _SMALL, 1 / 3, 1 / 3),
    3: Font(32, "duplex", 0.85),
    4: Font(32, "gothic", 0.9),
    5: Font(37, "script"),
    6: Font(35, "simplex"),
    7: Font(31, "italic", 0.9),
    8: Font(35, "complex"),
    9: Font(55, "simplex", 1.6, 1.7),
    10: Font(60, "duplex", 1.7, 1.8, is_bold=True),
}


def terms() -> str:
    return (_FOLDER / "terms.txt").read_text(encoding="utf-8")


@cache
def _face(name: str) -> dict[str, str]:
    lines = (_FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return {line[0]: line[1:] for line in lines}


@cache
def _glyph(font: Font, character: int) -> Glyph:
    letter = GLYPHS[character]
    written = _face(font.face).get(letter) or _face(_SMALL)[letter]
    left, right = (ord(edge) - ord("R") for edge in written[:2])
    strokes = []
    for path in written[2:].split(" R"):
        numbers = [ord(digit) - ord("R") for digit in path]
        xs = [(x - left) * font.x_scale for x in numbers[::2]]
        ys = [(_BASELINE - y) * font.y_scale for y in numbers[1::2]]
        strokes += [(*start, *end) for start, end in pairwise(zip(xs, ys, strict=True))]
    return Glyph((right - left) * font.x_scale, strokes)
