"""An example as lines for a page: the call, its boards drawn as cells, and the results."""

from collections.abc import Sequence
from itertools import zip_longest

from retrolife.classroom.workshop.verdict import Example, Picture
from retrolife.language import Language, Text, printable
from retrolife.ui import theme
from retrolife.ui.pager import Span
from retrolife.ui.prose import wrap

Spans = list[Span]

_CALL, _EXPECTED, _GOT = (
    Text("Call:", "Вызов:"),
    Text("Expected:", "Должно быть:"),
    Text("Got:", "Получилось:"),
)
_CELLS = {"*": "■", ".": "·"}
_CELL_WIDTHS = (3, 2, 1)
_GAP = 2
_NUMBERS = 2  # columns for a row's number
_NARROWEST = 14  # columns for a caption


def _length(spans: Spans) -> int:
    return sum(len(text) for text, _ in spans)


def _ruler(left: int, count: int, cell: int) -> str:
    """As many of the columns' numbers as there is room for."""
    every = 1 if cell == 3 or (cell == 2 and left + count <= 10) else 2 if cell == 2 else 5
    ruler = ""
    for place, number in enumerate(range(left, left + count)):
        if every == 1 or (number % every == 0 if cell == 1 else place % every == 0):
            start = place * cell + (cell == 3 and number < 10)
            ruler = ruler.ljust(start) + str(number)
    return ruler


def _board_lines(picture: Picture, cell: int, top: int, left: int, level: bool) -> list[Spans]:
    """A line beside the cells shows that the board ends there. With `level`, room is left for one on top."""
    count, edges = len(picture.rows[0]), picture.edges
    before, after = "│" * ("left" in edges), "│" * ("right" in edges)

    def edge(first: str, last: str) -> Spans:
        return [
            (
                " " * _NUMBERS + (first if before else " ") + "─" * cell * count + last * bool(after),
                theme.HELP,
            )
        ]

    lines: list[Spans] = [[(" " * (_NUMBERS + 1) + _ruler(left, count, cell), theme.HELP_FAINT)]]
    lines += [edge("┌", "┐")] if "top" in edges else [[]] * level
    for y, row in enumerate(picture.rows):
        cells = [
            (
                f"{_CELLS.get(mark, mark):^{cell}}",
                theme.BOARD_MARKED if (y, x) in picture.marked else theme.BOARD,
            )
            for x, mark in enumerate(row)
        ]
        number = (f"{top + y:{_NUMBERS}}", theme.HELP_FAINT)
        lines.append([number, (before or " ", theme.HELP), *cells, (after, theme.HELP)])
    return lines + [edge("└", "┘")] * ("bottom" in edges)


def _picture_lines(picture: Picture, cell: int, level: bool) -> list[Spans]:
    if picture.top is not None and picture.left is not None and picture.rows:
        return _board_lines(picture, cell, picture.top, picture.left, level)
    return [
        [(mark, theme.BOARD_MARKED if (y, x) in picture.marked else theme.BOARD) for x, mark in enumerate(row)]
        for y, row in enumerate(map(printable, picture.rows))
    ]


def _shelves(pictures: Sequence[Picture], cell: int, language: Language, width: int) -> list[list[Spans]]:
    """The pictures side by side under their captions, in as many groups as the width demands."""
    groups: list[list[tuple[int, Sequence[str], list[Spans]]]] = []
    level = any("top" in picture.edges for picture in pictures)
    for picture in pictures:
        lines, caption = _picture_lines(picture, cell, level), picture.caption(language)
        room = max(min(len(caption), _NARROWEST), *map(_length, lines), 1)
        room = max(room, min(len(caption), (width + _GAP) // len(pictures) - _GAP))
        if not groups or sum(taken + _GAP for taken, _, _ in groups[-1]) + room > width:
            groups.append([])
        groups[-1].append((room, wrap(caption, min(room, width)), lines))
    shelves = []
    for group in groups:
        tallest = max(len(caption) for _, caption, _ in group)
        columns = [
            [[(line, theme.HELP_STRONG)] for line in [""] * (tallest - len(caption)) + list(caption)] + lines
            for _, caption, lines in group
        ]
        shelves.append([_joined(parts, [room for room, _, _ in group]) for parts in zip_longest(*columns)])
    return shelves


def _joined(parts: Sequence[Spans | None], rooms: Sequence[int]) -> Spans:
    line: Spans = []
    for part, room in zip(parts, rooms, strict=True):
        line += [*(part or []), (" " * (room + _GAP - _length(part or [])), theme.HELP)]
    return line[:-1]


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
    """Cells are as large as will not make the page longer. The results go beside or above."""

    def awkwardness(shelves: list[list[Spans]]) -> tuple[bool, int]:
        return any(_length(line) > width for shelf in shelves for line in shelf), len(shelves)

    lines = _result_lines(example, language, width)
    shelves = min(
        (_shelves(example.pictures, cell, language, width) for cell in _CELL_WIDTHS), key=awkwardness
    )
    if len(shelves) == 1:
        taken = max(map(_length, shelves[0])) + _GAP
        if taken + _GAP + max(map(_length, lines)) <= width:
            return [_joined(parts, [taken, 0]) for parts in zip_longest(shelves[0], [[], [], *lines])]
    for shelf in shelves:
        lines += [[], *shelf]
    return lines
