"""A figure as plain text."""

from itertools import zip_longest

from retrolife.language import Language, Text, joined
from retrolife.paper.figure import (
    EXTRA,
    LEFT_OUT,
    MISSING,
    Figure,
    Listing,
    Panel,
    Places,
    bounds,
    kept_places,
    shown_places,
)
from retrolife.paper.layout import paragraph

_GAP = "    "
_MOST_ROWS = 23
_FRAME = 5  # columns for a row's number and the board's two edges
_LEGEND = {
    MISSING: Text("O - missing from the file", "O - этой фишки не хватает"),
    EXTRA: Text("X - should not be there", "X - лишняя фишка"),
    LEFT_OUT: Text("~ - left out here", "~ - часть поля пропущена"),
}


def figure_lines(figure: Figure, language: Language, width: int) -> list[str]:
    """The call and its results, then the panels side by side, as many as fit."""
    bare = [panel for panel in figure.panels if isinstance(panel, Panel) and panel.first is None]
    if bare:
        return _compared(bare, language, width)
    lines = []
    indent = max(len(label(language)) for label, _ in figure.results()) + 1
    for label, words in figure.results():
        if words:
            lines += paragraph(words(language), width, label(language).ljust(indent))
    shelves: list[list[list[str]]] = []
    for panel in figure.panels:
        body = _listed(panel) if isinstance(panel, Listing) else _numbered(panel, figure, width)
        drawing = [panel.caption(language), *body]
        if shelves and max(map(len, _side_by_side([*shelves[-1], drawing]))) <= width:
            shelves[-1].append(drawing)
        else:
            shelves.append([drawing])
    for shelf in shelves:
        lines += ["", *_side_by_side(shelf)]
    return lines


def _side_by_side(drawings: list[list[str]], narrowest: int = 0) -> list[str]:
    sizes = [max(narrowest, *map(len, drawing)) for drawing in drawings]
    return [
        _GAP.join(map(str.ljust, parts, sizes)).rstrip() for parts in zip_longest(*drawings, fillvalue="")
    ]


def _mark(panel: Panel, x: int | None, y: int | None) -> str:
    if x is None or y is None:
        return LEFT_OUT
    return panel.sign if (x, y) in panel.marked and (x, y) in panel.cells else panel.at((x, y))


def _listed(listing: Listing) -> list[str]:
    pointed = {y for _, y in listing.marked}
    return [f"{line} <" if y in pointed else line for y, line in enumerate(listing.lines)]


def _numbered(panel: Panel, figure: Figure, width: int) -> list[str]:
    """The board's own edge is a line. A marked cell is in brackets, or else its row is pointed at."""
    first = panel.first or 0
    columns, rows = shown_places(panel, figure)
    if is_roomy := 3 * len(columns) + _FRAME <= width:
        ruler = "".join("   " if x is None else f"{x + first:>2} " for x in columns)
    else:
        columns = panel.columns
        ruler = "".join(f"{x + first:<5}" for x in panel.columns[::5])
    left, top_left, bottom_left = "│┌└" if "left" in panel.edges else "   "
    right, top_right, bottom_right = "│┐┘" if "right" in panel.edges else "   "
    edge = "─" * len(columns) * (3 if is_roomy else 1)
    lines = [f"    {ruler}".rstrip()]
    if "top" in panel.edges:
        lines.append(f"   {top_left}{edge}{top_right}")
    for y in rows:
        marks = [(_mark(panel, x, y), (x, y) in panel.marked) for x in columns]
        if is_roomy:
            cells = "".join(f"[{mark}]" if is_marked else f" {mark} " for mark, is_marked in marks)
        else:
            cells = "".join(mark for mark, _ in marks)
        pointer = " <" if not is_roomy and any(is_marked for _, is_marked in marks) else ""
        lines.append(f"{'' if y is None else y + first:>2} {left}{cells}{right}{pointer}")
    if "bottom" in panel.edges:
        lines.append(f"   {bottom_left}{edge}{bottom_right}")
    return lines


def _compared(panels: list[Panel], language: Language, width: int) -> list[str]:
    """Panels with no numbers, cut down to stand in one row. What was given is the first thing to go."""
    room = (width + len(_GAP)) // len(panels) - len(_GAP)
    caption = max(len(panel.caption(language)) for panel in panels)
    cells = {cell for panel in panels for cell in panel.cells}
    across, down = bounds(cells)
    if len(panels) > 2 and max(2 * len(across) - 1, caption) > room:
        return _compared(panels[1:], language, width)
    focus_x, focus_y = min(panels[0].marked or cells, key=lambda cell: cell[::-1])
    columns = _fitted(across, {x for x, _ in cells}, focus_x, room)
    rows = _fitted(down, {y for _, y in cells}, focus_y, _MOST_ROWS)
    between = " " if 2 * len(columns) - 1 <= room else ""
    drawings = [
        [one.caption(language), *(between.join(_mark(one, x, y) for x in columns) for y in rows)]
        for one in panels
    ]
    lines = _side_by_side(drawings, caption)
    used = [words for sign, words in _LEGEND.items() if any(sign in line for line in lines[1:])]
    return lines + paragraph(joined(", ", used)(language), width)


def _fitted(span: range, busy: set[int], focus: int, room: int) -> Places:
    """At most `room` rows or columns. Empty stretches go first, and then those far from `focus`."""
    places = span if len(span) <= room else kept_places(span, busy, shortest=2)
    start = max(0, min(places.index(focus) - room // 2, len(places) - room))
    shown = list(places[start : start + room])
    if start > 0:
        shown[0] = None
    if start + room < len(places):
        shown[-1] = None
    return shown
