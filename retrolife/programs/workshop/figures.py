"""A figure as lines for the screen: the call, its boards drawn as cells, and the results."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from retrolife.language import Language, printable
from retrolife.paper.figure import LEFT_OUT, LONGEST_WHOLE, Figure, Listing, Panel, Places, shown_places
from retrolife.ui import theme
from retrolife.ui.prose import wrap
from retrolife.ui.scroller import Span

Spans = list[Span]

_RESULT_COLOURS = (theme.HELP_CODE, theme.SUCCESS_BAR, theme.ERROR_BAR)
# One cell, or two that stand one above the other.
_CELLS = {"*": "■", ".": "·", "**": "█", "*.": "▀", ".*": "▄", "..": ":", "* ": "▀", ". ": "·"}
_LARGE, _MEDIUM, _SMALL = _CELL_WIDTHS = (3, 2, 1)
_GAP = 2
_NUMBERS = 2  # columns for a row's number
_NARROWEST = 14  # columns for a caption


class _Drawing(NamedTuple):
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


def _ruler(panel: Panel, columns: Places, cell: int) -> str:
    """As many of the columns' numbers as there is room for."""
    first, every = panel.first or 0, 1
    if cell == _SMALL:
        every = 5
    elif cell == _MEDIUM and panel.columns[-1] + first >= 10:
        every = 2
    ruler = ""
    for place, x in enumerate(columns):
        if x is not None and (x + first) % every == 0:
            ruler = ruler.ljust(place * cell) + f"{x + first:>{2 if cell == _LARGE else 1}}"
    return ruler


def _cell(panel: Panel, x: int | None, y: int | None, width: int, height: int) -> Span:
    if x is None or y is None:
        return f"{LEFT_OUT:^{width}}", theme.HELP_FAINT
    cells = [(x, row) for row in range(y, y + height) if row in panel.rows]
    marks = "".join(map(panel.at, cells)).ljust(height)
    colours = theme.BOARD if panel.marked.isdisjoint(cells) else theme.BOARD_MARKED
    return f"{_CELLS.get(marks, marks[0]):^{width}}", colours


def _listing_lines(listing: Listing) -> list[Spans]:
    return [
        [
            (mark, theme.BOARD_MARKED if (x, y) in listing.marked else theme.BOARD)
            for x, mark in enumerate(line)
        ]
        for y, line in enumerate(map(printable, listing.lines))
    ]


def _panel_lines(panel: Panel, figure: Figure, cell: int) -> list[Spans]:
    """Large cells leave out long empty stretches, and small ones may go two to a line."""
    height = 2 if cell == _SMALL and len(panel.rows) > LONGEST_WHOLE else 1
    columns, rows = shown_places(panel, figure) if cell == _LARGE else (panel.columns, panel.rows[::height])
    left, top_left, bottom_left = "│┌└" if "left" in panel.edges else "   "
    right, top_right, bottom_right = "│┐┘" if "right" in panel.edges else ("", "", "")

    def edge(first: str, last: str) -> Spans:
        return [(" " * _NUMBERS + first + "─" * cell * len(columns) + last, theme.HELP)]

    lines: list[Spans] = [[(" " * (_NUMBERS + 1) + _ruler(panel, columns, cell), theme.HELP_FAINT)]]
    if any(isinstance(other, Panel) and "top" in other.edges for other in figure.panels):
        lines.append(edge(top_left, top_right) if "top" in panel.edges else [])
    for y in rows:
        number = (f"{'' if y is None else y + (panel.first or 0):>{_NUMBERS}}", theme.HELP_FAINT)
        cells = [_cell(panel, x, y, cell, height) for x in columns]
        lines.append([number, (left, theme.HELP), *cells, (right, theme.HELP)])
    if "bottom" in panel.edges:
        lines.append(edge(bottom_left, bottom_right))
    return lines


def _side_by_side(drawings: Sequence[_Drawing]) -> list[Spans]:
    tallest = max(len(drawing.caption) for drawing in drawings)
    columns = [
        [[(line, theme.HELP_STRONG)] for line in [""] * (tallest - len(caption)) + list(caption)] + lines
        for _, caption, lines in drawings
    ]
    return [_joined(parts, [drawing.width for drawing in drawings]) for parts in zip_longest(*columns)]


def _groups(figure: Figure, cell: int, language: Language, width: int) -> list[list[Spans]]:
    """The panels side by side under their captions, in as many groups as the width demands."""
    groups: list[list[_Drawing]] = []
    for panel in figure.panels:
        lines = _listing_lines(panel) if isinstance(panel, Listing) else _panel_lines(panel, figure, cell)
        caption = panel.caption(language)
        share = max(_NARROWEST, (width + _GAP) // len(figure.panels) - _GAP)
        room = max(1, min(len(caption), share), *map(_length, lines))
        if not groups or sum(drawing.width + _GAP for drawing in groups[-1]) + room > width:
            groups.append([])
        groups[-1].append(_Drawing(room, wrap(caption, min(room, width)), lines))
    return list(map(_side_by_side, groups))


def _result_lines(example: Figure, language: Language, width: int) -> list[Spans]:
    results = example.results()
    indent = max(len(label(language)) for label, words in results if words) + 1
    lines: list[Spans] = []
    for (label, words), colours in zip(results, _RESULT_COLOURS, strict=True):
        if words:
            for lead, line in zip_longest([label(language)], wrap(words(language), width - indent - 2)):
                lines.append([((lead or "").ljust(indent), theme.HELP), (f" {line} ", colours)])
    return lines


def example_lines(example: Figure, language: Language, width: int) -> list[Spans]:
    """Cells are as large as the width allows. The results go beside the panels, or else above them."""

    def awkwardness(groups: list[list[Spans]]) -> tuple[bool, int]:
        return any(_length(line) > width for group in groups for line in group), len(groups)

    lines = _result_lines(example, language, width)
    groups = min((_groups(example, cell, language, width) for cell in _CELL_WIDTHS), key=awkwardness)
    if len(groups) == 1:
        taken = max(map(_length, groups[0])) + _GAP
        if taken + _GAP + max(map(_length, lines)) <= width:
            return [_joined(parts, [taken, 0]) for parts in zip_longest(groups[0], [[], [], *lines])]
    for group in groups:
        lines += [[], *group]
    return lines
