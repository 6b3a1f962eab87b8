"""A figure on a page: its panels as grids with counters."""

from collections.abc import Collection, Iterator

from retrolife.language import Language
from retrolife.life.pattern import Cell, Pattern
from retrolife.paper.figure import Figure, Listing, Panel, Places, shown_places
from retrolife.paper.page import Content, Html, tag, typeset

_UNIT = 10  # a cell's side in a board's own coordinates
_LARGEST_CELL, _WIDEST, _TALLEST = 4, 160, 40  # mm: a cell, and all the panels in a row
_DIGITS = 2.1  # mm: the height of the numbers of rows and columns
_SMALLEST_NUMBERED = 2.8  # mm; of smaller cells only every fifth has its number


def figure_html(figure: Figure, language: Language) -> Content:
    """The call and its results, then the panels, with cells so small that they stand in a row."""
    (_, call), (should_be, expected), (came, got) = figure.results()
    results = [
        tag("p", tag("code", call(language))) if call else (),
        tag("p", should_be(language), " ", typeset(expected(language))) if expected else (),
        tag("p", came(language), " ", got(language)) if got else (),
    ]
    places = [shown_places(panel, figure) for panel in figure.panels if isinstance(panel, Panel)]
    width = sum(len(columns) for columns, _ in places) or 1
    height = max((len(rows) for _, rows in places), default=1)
    side = round(min(_LARGEST_CELL, _WIDEST / width, _TALLEST / height), 2)
    panels = (captioned(panel.caption(language), _panel(panel, figure, side)) for panel in figure.panels)
    return tag("div.results", results), tag("div.figures", panels)


def _panel(panel: Panel | Listing, figure: Figure, side: float) -> Html:
    if isinstance(panel, Listing):
        return tag("pre", "\n".join(panel.lines))
    columns, rows = shown_places(panel, figure)
    strays = (
        _text(mark, columns.index(x) + 0.5, rows.index(y) + 0.5, _UNIT)
        for (x, y), mark in panel.strays.items()
        if x in columns and y in rows
    )
    grid = _grid(panel.cells, columns, rows, panel.marked, panel.edges), strays
    if panel.first is None:
        return _svg(grid, columns, rows, side)
    digits = _DIGITS / side  # in cells
    every = 1 if side >= _SMALLEST_NUMBERED else 5
    numbers = [_text(x, at, -0.7 * digits, digits * _UNIT) for at, x in _ruler(columns, panel.first, every)]
    numbers += [_text(y, -0.9 * digits, at, digits * _UNIT) for at, y in _ruler(rows, panel.first, every)]
    return _svg((grid, numbers), columns, rows, side, margin=1.4 * digits)


def _ruler(places: Places, first: int, every: int) -> Iterator[tuple[float, str]]:
    """Where each number stands, in cells, and the number."""
    for index, place in enumerate(places):
        if place is not None and (place + first) % every == 0:
            yield index + 0.5, str(place + first)


def _text(words: str, x: float, y: float, size: float) -> Html:
    return tag("text", words, x=f"{x * _UNIT:.1f}", y=f"{y * _UNIT:.1f}", style=f"font-size: {size:.1f}px")


def board(
    cells: Collection[Cell], columns: range, rows: range, *, side: float, edges: Collection[str] = ()
) -> Html:
    """Part of a board, whole. `side` is a cell's, in mm, and `edges` are the sides where the board ends."""
    return _svg(_grid(cells, columns, rows, (), edges), columns, rows, side)


def thumbnail(pattern: Pattern, *, side: float) -> Html:
    return board(set(pattern.cells()), range(pattern.width), range(pattern.height), side=side)


def captioned(caption: Content, drawing: Html) -> Html:
    """A drawing under its caption. Several stand side by side in a `div.figures`."""
    return tag("figure", tag("figcaption", caption), drawing)


def _svg(content: Content, columns: Places, rows: Places, side: float, margin: float = 0) -> Html:
    """`margin` is how many cells are left free above and to the left."""
    width, height = len(columns) + margin, len(rows) + margin
    box = " ".join(f"{cells * _UNIT:g}" for cells in (-margin, -margin, width, height))
    return tag("svg", content, viewBox=box, width=f"{width * side:g}mm", height=f"{height * side:g}mm")


def _grid(
    cells: Collection[Cell], columns: Places, rows: Places, marked: Collection[Cell], edges: Collection[str]
) -> Iterator[Content]:
    """A marked cell is boxed, and a stretch that is left out is a grey band."""
    width, height = len(columns) * _UNIT, len(rows) * _UNIT
    lefts, tops = range(0, width, _UNIT), range(0, height, _UNIT)

    def corners(chosen: Collection[Cell]) -> list[Cell]:
        inside = sorted((x, y) for x, y in chosen if x in columns and y in rows)
        return [(lefts[columns.index(x)], tops[rows.index(y)]) for x, y in inside]

    lines = [f"M{x} 0v{height}" for x in lefts[1:]] + [f"M0 {y}h{width}" for y in tops[1:]]
    bands = [f"M{lefts[at]} 0v{height}h{_UNIT}V0" for at, x in enumerate(columns) if x is None]
    bands += [f"M0 {tops[at]}v{_UNIT}h{width}v-{_UNIT}" for at, y in enumerate(rows) if y is None]
    sides = {
        "top": f"M0 0h{width}",
        "bottom": f"M0 {height}h{width}",
        "left": f"M0 0v{height}",
        "right": f"M{width} 0v{height}",
    }
    yield tag("path.lines", d="".join(lines))
    yield (tag("path.left-out", d=band) for band in bands)
    yield tag("rect.frame", width=width, height=height)
    yield (tag("path.edge", d=path) for name, path in sides.items() if name in edges)
    yield (tag("circle", cx=x + _UNIT // 2, cy=y + _UNIT // 2, r=3.4) for x, y in corners(cells))
    yield (tag("rect.marked", x=x, y=y, width=_UNIT, height=_UNIT) for x, y in corners(marked))
