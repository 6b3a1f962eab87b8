"""An example as lines for a page: the call, its boards drawn as cells, and the results."""

from collections.abc import Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from retrolife.assignment.verdict import Example, Picture
from retrolife.language import Language, Text, printable
from retrolife.ui import theme
from retrolife.ui.pager import Span
from retrolife.ui.prose import wrap

Spans = list[Span]
Places = Sequence[int | None]  # rows or columns of a picture; None stands for empty ones that are left out

_CALL = Text("Call:", "Вызов:")
_EXPECTED = Text("Expected:", "Должно быть:")
_GOT = Text("Got:", "Получилось:")
# One cell, or two that stand one above the other.
_CELLS = {"*": "■", ".": "·", "**": "█", "*.": "▀", ".*": "▄", "..": ":", "* ": "▀", ". ": "·"}
_LEFT_OUT = "~"
_LARGE, _MEDIUM, _SMALL = _CELL_WIDTHS = (3, 2, 1)
_LONGEST = 12  # rows or columns; a longer picture is cut down or folded
_GAP = 2
_NUMBERS = 2  # columns for a row's number
_NARROWEST = 14  # columns for a caption


class _Figure(NamedTuple):
    width: int
    caption: Sequence[str]
    lines: list[Spans]


def _length(spans: Spans) -> int:
    return sum(len(text) for text, _ in spans)


def _joined(parts: Sequence[Spans | None], widths: Sequence[int]) -> Spans:
    line: Spans = []
    for part, width in zip(parts, widths, strict=True):
        line += [*(part or []), (" " * (width + _GAP - _length(part or [])), theme.HELP)]
    return line[:-1]


def _places(count: int, used: set[int]) -> Places:
    """The ends, and those in use or beside one that is."""
    kept = {0, count - 1} | {place + step for place in used for step in (-1, 0, 1)}
    places: list[int | None] = []
    for is_kept, run in groupby(range(count), kept.__contains__):
        stretch = list(run)
        places += stretch if is_kept or len(stretch) < 3 or count <= _LONGEST else [None]
    return places


def _used(picture: Picture, among: Sequence[Picture]) -> set[tuple[int, int]]:
    """Pictures of the same part of the board are cut down alike, so that they can be compared."""
    return {
        (y, x)
        for other in among
        if (other.top, other.left) == (picture.top, picture.left)
        for y, row in enumerate(other.rows)
        for x, mark in enumerate(row)
        if mark != "." or (y, x) in other.marked
    }


def _ruler(left: int, columns: Places, cell: int) -> str:
    """As many of the columns' numbers as there is room for."""
    every = 5 if cell == _SMALL else 2 if cell == _MEDIUM and left + len(columns) > 10 else 1
    ruler = ""
    for place, x in enumerate(columns):
        if x is not None and (left + x) % every == 0:
            ruler = ruler.ljust(place * cell + (cell == _LARGE and left + x < 10)) + str(left + x)
    return ruler


def _cell(picture: Picture, y: int | None, x: int | None, width: int, height: int) -> Span:
    if y is None or x is None:
        return f"{_LEFT_OUT:^{width}}", theme.HELP_FAINT
    marks = "".join(row[x] for row in picture.rows[y : y + height]).ljust(height)
    is_marked = any((y + down, x) in picture.marked for down in range(height))
    return f"{_CELLS.get(marks, marks[0]):^{width}}", theme.BOARD_MARKED if is_marked else theme.BOARD


def _picture_lines(picture: Picture, among: Sequence[Picture], cell: int) -> list[Spans]:
    """Large cells leave out long empty stretches, and small ones may go two to a line."""
    if picture.top is None or picture.left is None or not picture.rows:
        return [
            [
                (mark, theme.BOARD_MARKED if (y, x) in picture.marked else theme.BOARD)
                for x, mark in enumerate(row)
            ]
            for y, row in enumerate(map(printable, picture.rows))
        ]
    height = 2 if cell == _SMALL and len(picture.rows) > _LONGEST else 1
    rows: Places = range(0, len(picture.rows), height)
    columns: Places = range(len(picture.rows[0]))
    if cell == _LARGE:
        used = _used(picture, among)
        rows, columns = _places(len(rows), {y for y, _ in used}), _places(len(columns), {x for _, x in used})
    before, after = "│" * ("left" in picture.edges), "│" * ("right" in picture.edges)  # the board ends there

    def edge(first: str, last: str) -> Spans:
        line = (first if before else " ") + "─" * cell * len(columns) + (last if after else "")
        return [(" " * _NUMBERS + line, theme.HELP)]

    lines: list[Spans] = [[(" " * (_NUMBERS + 1) + _ruler(picture.left, columns, cell), theme.HELP_FAINT)]]
    if any("top" in other.edges for other in among):
        lines.append(edge("┌", "┐") if "top" in picture.edges else [])
    for y in rows:
        number = (f"{'' if y is None else picture.top + y:>{_NUMBERS}}", theme.HELP_FAINT)
        cells = [_cell(picture, y, x, cell, height) for x in columns]
        lines.append([number, (before or " ", theme.HELP), *cells, (after, theme.HELP)])
    return [*lines, edge("└", "┘")] if "bottom" in picture.edges else lines


def _side_by_side(figures: Sequence[_Figure]) -> list[Spans]:
    tallest = max(len(figure.caption) for figure in figures)
    columns = [
        [[(line, theme.HELP_STRONG)] for line in [""] * (tallest - len(caption)) + list(caption)] + lines
        for _, caption, lines in figures
    ]
    return [_joined(parts, [figure.width for figure in figures]) for parts in zip_longest(*columns)]


def _groups(pictures: Sequence[Picture], cell: int, language: Language, width: int) -> list[list[Spans]]:
    """The pictures side by side under their captions, in as many groups as the width demands."""
    groups: list[list[_Figure]] = []
    for picture in pictures:
        lines, caption = _picture_lines(picture, pictures, cell), picture.caption(language)
        share = max(_NARROWEST, (width + _GAP) // len(pictures) - _GAP)
        room = max(1, min(len(caption), share), *map(_length, lines))
        if not groups or sum(figure.width + _GAP for figure in groups[-1]) + room > width:
            groups.append([])
        groups[-1].append(_Figure(room, wrap(caption, min(room, width)), lines))
    return list(map(_side_by_side, groups))


def _result_lines(example: Example, language: Language, width: int) -> list[Spans]:
    results = [
        (_CALL, example.call, theme.HELP_CODE),
        (_EXPECTED, example.expected, theme.SUCCESS_BAR),
        (_GOT, example.got, theme.ERROR_BAR),
    ]
    indent = max(len(label(language)) for label, value, _ in results if value) + 1
    return [
        [(("" if number else label(language)).ljust(indent), theme.HELP), (f" {line} ", colours)]
        for label, value, colours in results
        for number, line in enumerate(wrap(value(language), width - indent - 2) if value else ())
    ]


def example_lines(example: Example, language: Language, width: int) -> list[Spans]:
    """Cells are as large as the width allows. The results go beside the pictures, or else above them."""

    def awkwardness(groups: list[list[Spans]]) -> tuple[bool, int]:
        return any(_length(line) > width for group in groups for line in group), len(groups)

    lines = _result_lines(example, language, width)
    groups = min((_groups(example.pictures, cell, language, width) for cell in _CELL_WIDTHS), key=awkwardness)
    if len(groups) == 1:
        taken = max(map(_length, groups[0])) + _GAP
        if taken + _GAP + max(map(_length, lines)) <= width:
            return [_joined(parts, [taken, 0]) for parts in zip_longest(groups[0], [[], [], *lines])]
    for group in groups:
        lines += [[], *group]
    return lines
