"""A self-contained A4 page in HTML, in black and white: its frame, its tables and its boards.

Only `Html` is markup. Every other string is escaped on its way in, so users' text stays text.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from html import escape

from retrolife.language import Language
from retrolife.life.pattern import Cell

_UNIT = 10  # a cell's side in a board's own coordinates
# A margin box of our own, even an empty one, keeps the browser from printing its date and address there.
_STYLE = """
@page { size: A4; margin: 14mm 15mm 16mm;
  @top-center { content: "" }
  @bottom-center { content: counter(page) " / " counter(pages); font: 8pt Arial, sans-serif } }
* { box-sizing: border-box }
html { font: 10.5pt/1.35 "PT Serif", Cambria, "Liberation Serif", Georgia, serif;
  color: #000; background: #fff }
body { width: 179.5mm; margin: 0 auto; overflow-wrap: break-word }
@media screen { body { margin: 14mm auto } }
h1, h2, h3, th, figcaption, .label, header { font-family: "PT Sans", Arial, "Liberation Sans", sans-serif }
header { display: flex; align-items: center; gap: 5mm; margin-bottom: 4mm; padding-bottom: 3mm;
  border-bottom: 1.5pt solid }
header p { margin: 0; font-size: 9pt; letter-spacing: .12em; text-transform: uppercase }
h1 { margin: 0; font-size: 21pt; line-height: 1.15; overflow-wrap: anywhere }
h2 { margin: 6mm 0 2mm; padding-bottom: .8mm; border-bottom: .5pt solid; font-size: 13pt; break-after: avoid }
h3 { margin: 3mm 0 1mm; font-size: 10.5pt; break-after: avoid }
p, ul, ol { margin: 0 0 1.8mm; orphans: 2; widows: 2 }
ul, ol { padding-left: 6mm }
code, pre { font: 9pt/1.3 "PT Mono", Consolas, "Liberation Mono", monospace }
p code { white-space: nowrap }
pre { margin: 2mm 0; padding: 1mm 0 1mm 3mm; border-left: 2pt solid #888; white-space: pre-wrap;
  break-inside: avoid }
table { width: 100%; margin: 2mm 0; border-collapse: collapse; font-size: 9.5pt }
th, td { padding: 1.2mm 1.5mm; border-bottom: .4pt solid #888; text-align: left; vertical-align: top }
th { border-bottom: 1pt solid; font-size: 8.5pt; vertical-align: bottom }
tr, figure, .whole { break-inside: avoid }
figure { margin: 0 }
figcaption, .label { margin-bottom: .3mm; font-size: 8pt }
.figures { display: flex; flex-wrap: wrap; align-items: flex-start; gap: 2mm 3mm; break-inside: avoid }
.new-page { break-before: page }
svg { display: block; flex: none; overflow: visible }
svg .lines { fill: none; stroke: #999; stroke-width: .35 }
svg .frame { fill: none; stroke: #000; stroke-width: .5 }
svg .edge, svg .marked { fill: none; stroke: #000; stroke-width: 1.5; stroke-linecap: square }
"""
_GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


class Html(str):
    """Markup that is safe as it stands."""


Content = str | Iterable["Content"]


def markup(content: Content) -> Html:
    if isinstance(content, Html):
        return content
    return Html(escape(content) if isinstance(content, str) else "".join(map(markup, content)))


def tag(name: str, *content: Content, **attributes: object) -> Html:
    """An element. Its classes follow its name as in CSS: `div.figures.whole`."""
    element, *classes = name.split(".")
    if classes:
        attributes["class"] = " ".join(classes)
    listed = "".join(f' {key}="{escape(str(value))}"' for key, value in attributes.items())
    return Html(f"<{element}{listed}>{markup(content)}</{element}>")


def table(headings: Iterable[Content], rows: Iterable[Iterable[Content]]) -> Html:
    """The headings are repeated on every page."""
    head = tag("thead", tag("tr", (tag("th", heading) for heading in headings)))
    return tag("table", head, tag("tbody", (tag("tr", (tag("td", cell) for cell in row)) for row in rows)))


def board(
    cells: Collection[Cell],
    columns: range,
    rows: range,
    *,
    side: float = 4,
    marked: Collection[Cell] = (),
    edges: Collection[str] = (),
) -> Html:
    """Part of a board as a grid with counters. Cells are (column, row), and `side` is a cell's, in mm.

    A `marked` cell is boxed. `edges` names the sides where the board ends: top, bottom, left and right.
    """
    width, height = len(columns) * _UNIT, len(rows) * _UNIT

    def corners(chosen: Collection[Cell]) -> list[Cell]:
        inside = sorted((x, y) for x, y in chosen if x in columns and y in rows)
        return [((x - columns.start) * _UNIT, (y - rows.start) * _UNIT) for x, y in inside]

    lines = [f"M{x} 0v{height}" for x in range(_UNIT, width, _UNIT)]
    lines += [f"M0 {y}h{width}" for y in range(_UNIT, height, _UNIT)]
    sides = {
        "top": f"M0 0h{width}",
        "bottom": f"M0 {height}h{width}",
        "left": f"M0 0v{height}",
        "right": f"M{width} 0v{height}",
    }
    return tag(
        "svg",
        tag("path.lines", d="".join(lines)),
        tag("rect.frame", width=width, height=height),
        (tag("path.edge", d=path) for name, path in sides.items() if name in edges),
        (tag("circle", cx=x + _UNIT // 2, cy=y + _UNIT // 2, r=3.4) for x, y in corners(cells)),
        (tag("rect.marked", x=x, y=y, width=_UNIT, height=_UNIT) for x, y in corners(marked)),
        viewBox=f"0 0 {width} {height}",
        width=f"{len(columns) * side:g}mm",
        height=f"{len(rows) * side:g}mm",
    )


def picture(
    rows: Sequence[str], *, side: float = 4, marked: Collection[Cell] = (), edges: Collection[str] = ()
) -> Html:
    """A `board` from rows of `*` and `.`."""
    cells = {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "*"}
    columns = range(max(map(len, rows), default=0))
    return board(cells, columns, range(len(rows)), side=side, marked=marked, edges=edges)


def captioned(caption: Content, drawing: Html) -> Html:
    """Several stand side by side in a `div.figures`."""
    return tag("figure", tag("figcaption", caption), drawing)


def masthead(title: str, language: Language) -> Html:
    course = "Игра «Жизнь»" if language == "ru" else "The Game of Life"
    return tag(
        "header", board(_GLIDER, range(3), range(3), side=4.5), tag("div", tag("p", course), tag("h1", title))
    )


def document(title: str, language: Language, *body: Content, style: str = "") -> bytes:
    """The whole file. `style` is the paper's own CSS, never users' text."""
    head = tag(
        "head", Html('<meta charset="utf-8">'), tag("title", title), tag("style", Html(_STYLE + style))
    )
    page = tag("html", head, tag("body", *body), lang=language)
    return f"<!DOCTYPE html>\n{page}\n".encode(errors="replace")


def typeset(words: str) -> str:
    """Russian prose as it is printed: CP866 has no dash and no guillemets. A minus is left alone."""
    dashed = re.sub(r"(?<=[а-яё,]) - | - (?=[а-яё])", "\u00a0— ", words)
    return re.sub(r'"([А-ЯЁа-яё][^"]*)"', r"«\1»", dashed)
