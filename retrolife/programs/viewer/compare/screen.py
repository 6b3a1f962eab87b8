"""The comparison's screen: a pane for each run, what differs, the position and the keys."""

from retrolife.dos.machine import Machine
from retrolife.language import Text
from retrolife.programs.viewer.compare.differences import Pair
from retrolife.programs.viewer.compare.picture import (
    COLOURS,
    LEGEND,
    SIGNS,
    SQUARE_ZOOMS,
    ZOOMS,
    Zoom,
    cells_of,
    strips,
)
from retrolife.programs.viewer.compare.sides import Still
from retrolife.programs.viewer.compare.state import ComparedRuns
from retrolife.programs.viewer.timeline import draw_notice, draw_track, position_label
from retrolife.programs.viewer.zoom import WHOLE_WINDOW, in_view
from retrolife.ui import theme
from retrolife.ui.bars import bar_colours, key_bar
from retrolife.ui.dialogs.box import put_lines
from retrolife.ui.frames import Area
from retrolife.ui.labels import HELP, PAUSE, PLAY, QUIT, STEP, Hint
from retrolife.ui.prose import shortened, wrap
from retrolife.ui.scroller import put_line

_FIGURES = Text("gen {number}, cells: {cells}", "№ {number}, фишек: {cells}")
_ENDED = Text("This run has ended.", "Эта запись кончилась.")
_LOOKING = Text("Looking for a difference: {percent}%", "Ищем различие: {percent}%")
_ALIKE = Text("No difference in this generation.", "В этом поколении различий нет.")
_COUNT = Text("differences: {count}", "различий: {count}")
_PART = Text("↑↓[] scroll", "↑↓[] сдвиг")
_DIFFERENCES: Hint = ("N P", Text("Next, previous difference", "К различиям"))
_ZOOM: Hint = ("Z", Text("Zoom", "Масштаб"))
_SERVICE_LINES = 4
_MARGIN = 2  # cells beyond a colony that has to be scrolled
_LEAST_GROUND = 9  # cells; a tiny colony is not blown up to the whole pane


def draw(pc: Machine, comparison: ComparedRuns) -> None:
    width, height = pc.crt.fitted_mode(WHOLE_WINDOW)
    pc.crt.video.clear(theme.PAGE)
    left = Area(1, 2, (width - 1) // 2, height - _SERVICE_LINES)
    panes = left, left._replace(left=left.width + 2, width=width - left.width - 1)
    pair = comparison.pair
    zoom = _zoom(comparison, left, SQUARE_ZOOMS if pc.crt.has_square_letters else ZOOMS)
    columns, rows = _view(comparison, left, zoom)
    for row in range(1, left.top + left.height):
        pc.crt.video.put(left.width + 1, row, "│", bar_colours(pc) if row == 1 else theme.PAGE)
    for index, (side, still, pane) in enumerate(zip(comparison.sides, pair.stills, panes, strict=True)):
        _draw_heading(pc, pane, pc.say(side.name), still)
        if not still:
            words = [line.center(pane.width) for line in wrap(pc.say(_ENDED), pane.width)]
            lower_half = pane._replace(top=pane.top + pane.height // 2, height=pane.height // 2)
            put_lines(pc, lower_half, words, theme.PAGE_STRONG)
            continue
        indent = (pane.width - len(columns) * zoom.columns) // 2
        for row, strip in enumerate(strips(cells_of(pair, index, columns, rows), zoom), pane.top):
            strip.put(pc.crt.video, pane.left + indent, row)
    is_part = any(len(whole) > len(part) for whole, part in zip(pair.ground, (columns, rows), strict=True))
    _draw_verdict(pc, comparison, height - 2, is_part=is_part)
    _draw_position(pc, comparison, height - 1)
    key_bar(pc, height, [HELP, _DIFFERENCES, STEP, PAUSE if comparison.playing else PLAY, _ZOOM, QUIT])


def _draw_heading(pc: Machine, pane: Area, name: str, still: Still | None) -> None:
    figures = pc.say(_FIGURES.format(number=still.number, cells=still.pattern.population)) if still else ""
    if pane.width - len(figures) - 3 < min(len(name), pane.width // 3):
        figures = ""
    name = shortened(name, pane.width - len(figures) - 3, keep_end=True)
    heading = f" {name}" + f"{figures} ".rjust(pane.width - len(name) - 1)
    pc.crt.video.put(pane.left, 1, heading, bar_colours(pc))


def _room(pane: Area, zoom: Zoom) -> tuple[int, int]:
    return pane.width // zoom.columns, 2 * pane.height // zoom.half_lines


def _zoom(comparison: ComparedRuns, pane: Area, zooms: tuple[Zoom, ...]) -> Zoom:
    """Rows are folded only if they must be: then a sign stands for two cells."""
    if comparison.zoom is not None:
        return zooms[comparison.zoom]
    width, height = (max(len(span) + 2, _LEAST_GROUND) for span in comparison.pair.ground)
    rooms = enumerate(_room(pane, zoom) for zoom in zooms)
    holding = [index for index, (columns, rows) in rooms if index and columns >= width and rows >= height]
    best = max(holding, default=int(len(comparison.pair.ground[1]) <= pane.height))
    comparison.fitted = best if comparison.fitted is None else min(best, comparison.fitted)
    return zooms[comparison.fitted]


def _view(comparison: ComparedRuns, pane: Area, zoom: Zoom) -> tuple[range, range]:
    (width, height), ground = _room(pane, zoom), comparison.pair.ground
    x, y = _focus(comparison.pair) if len(ground[0]) > width or len(ground[1]) > height else (None, None)
    across, down = (
        range(span.start - _MARGIN, span.stop + _MARGIN) if len(span) > room else span
        for span, room in zip(ground, (width, height), strict=True)
    )
    columns, comparison.pan_right = in_view(across, max(width, 1), comparison.pan_right, x)
    rows, comparison.pan_down = in_view(down, max(height, 1), comparison.pan_down, y)
    return columns, rows


def _focus(pair: Pair) -> tuple[int | None, int | None]:
    """The first differing cell."""
    columns, rows = pair.ground
    for y, row in zip(rows, cells_of(pair, 0, columns, rows) if pair.marks_cells else (), strict=False):
        if found := [row.index(cell) for cell in SIGNS if cell in row]:
            return columns[min(found)], y
    return None, None


def _draw_verdict(pc: Machine, comparison: ComparedRuns, row: int, *, is_part: bool) -> None:
    video, width = pc.crt.video, pc.crt.mode.columns
    differences, pair = comparison.differences, comparison.pair
    if pair.differs:
        words = differences.describe(pair)
    elif differences.count:
        words = _ALIKE
    elif differences.done:
        words = differences.sameness()
    else:
        words = _LOOKING.format(percent=100 * max(differences.reached, 0) // (comparison.last + 1))
    text = shortened(" " + pc.say(words), width)
    video.put(1, row, text.ljust(width), theme.ALERT if pair.differs else theme.PAGE_STRONG)
    notes = [(f" {pc.say(_PART)} ", theme.PAGE)] if is_part else []
    if pair.marks_cells:
        notes += [(f" {SIGNS[cell]} {pc.say(meaning)} ", COLOURS[cell]) for cell, meaning in LEGEND.items()]
    while notes and len(text) + sum(len(note) for note, _ in notes) > width:
        notes.pop()
    put_line(pc, width + 1 - sum(len(note) for note, _ in notes), row, notes)


def _draw_position(pc: Machine, comparison: ComparedRuns, row: int) -> None:
    if comparison.notice:
        draw_notice(pc, row, comparison.notice)
        comparison.track = Area()
        return
    differences, last = comparison.differences, comparison.last
    final = f"{'' if comparison.is_measured else '~'}{comparison.first_number + last}"
    start = position_label(pc, comparison.first_number + comparison.pair.ordinal, final, final)
    count = f"{differences.count}{'' if differences.done else '+'}"
    end = f" {pc.say(comparison.label if comparison.playing else _COUNT.format(count=count))} "
    span = max(last, 1)
    findings = ((first / span, final / span) for first, final in differences.stretches)
    comparison.track = draw_track(pc, row, (start, end), comparison.pair.ordinal / span, findings)
