"""The records of the Graph unit, with their fields in Pascal's order."""

from typing import NamedTuple

Point = tuple[int, int]


class ArcCoordsType(NamedTuple):
    x: int
    y: int
    x_start: int
    y_start: int
    x_end: int
    y_end: int


class FillSettingsType(NamedTuple):
    pattern: int
    color: int


class LineSettingsType(NamedTuple):
    line_style: int
    pattern: int
    thickness: int


class PaletteType(NamedTuple):
    size: int
    colors: tuple[int, ...]  # sixteen, of which `size` count


class TextSettingsType(NamedTuple):
    font: int
    direction: int
    char_size: int
    horiz: int
    vert: int


class ViewPortType(NamedTuple):
    x1: int
    y1: int
    x2: int
    y2: int
    clip: bool
