"""The viewer's screen: the text or the board, between three service lines."""

from typing import NamedTuple

from retrolife.dos.machine import Machine
from retrolife.language import Text, joined, printable
from retrolife.life.motion import preceding
from retrolife.life.verdict import brief
from retrolife.programs.viewer.layout import lay_out
from retrolife.programs.viewer.pages import marked, shown
from retrolife.programs.viewer.panel import draw_panel
from retrolife.programs.viewer.state import Drawn, Panes, Viewer
from retrolife.programs.viewer.timeline import SHORTEST_TRACK, draw_notice, draw_track, position_label
from retrolife.programs.viewer.zoom import in_view
from retrolife.ui import theme
from retrolife.ui.bars import key_bar, status_bar
from retrolife.ui.cells import Strip, blocks, cell_rows, enlarged, half_lines_in, marks
from retrolife.ui.frames import Area
from retrolife.ui.labels import GO_TO, HELP, NOT_SAVED, PAUSE, PLAY, QUIT, SAVE, SPEED, Hint
from retrolife.ui.prose import shortened

_CUT_OFF = Text(" (cut off)", " (оборван)")
_LINES = (Text("25 lines (Tab: 50)", "25 строк (Tab: 50)"), Text("50 lines (Tab: 25)", "50 строк (Tab: 25)"))
_UP_AND_DOWN = Text("↑↓ rows {first}-{last}", "↑↓ строки {first}-{last}")
_SIDEWAYS = Text("[ ] columns {first}-{last}", "[ ] столбцы {first}-{last}")
_BACKWARDS, _LOOP = Text("backwards", "назад"), Text("loop", "цикл")
_IN_PLACE = Text("in place", "на месте")
_BREAKS = Text("mistakes: {count}", "ошибок: {count}")
_BEYOND = Text("X: beyond the board", "X: за краем")
_ZOOM = Text("Z: zoom", "Z: масштаб")
_POPULATION = Text("Cells: {count}", "Фишек: {count}")

_TEXT_HINTS: tuple[Hint, ...] = (
    SAVE,
    ("F4", Text("Edit", "Правка")),
    GO_TO,
    ("T", Text("Twin", "Двойник")),
    ("O", Text("Open", "Открыть")),
)
_MISTAKE_HINTS: tuple[Hint, ...] = (("N", Text("Mistake", "Ошибка")), ("V", Text("Right run", "Как верно")))
_BOARD_HINTS: tuple[Hint, ...] = (
    ("Enter", Text("Text", "Текст")),
    SPEED,
    ("B", Text("Back", "Назад")),
    ("R", Text("Loop", "Цикл")),
    ("C", Text("Centre", "Центр")),
    ("D", Text("Colour", "Цвет")),
)


class _Part(NamedTuple):
    """The board's columns and rows that are in view, or None where they all are."""

    columns: range | None
    rows: range | None = None


def draw(pc: Machine, viewer: Viewer) -> None:
    layout = lay_out(pc, viewer)
    rows = pc.crt.mode.rows
    pc.crt.video.clear(theme.PAGE)
    part = _draw_board(pc, viewer, layout) if viewer.on_board else _draw_text(pc, viewer, layout)
    plot = draw_panel(pc, viewer, layout.panel) if layout.panel else Area()
    _draw_status(pc, viewer, layout, part)
    track = _draw_position(pc, viewer, rows - 1, with_ending=not layout.panel)
    hints = _BOARD_HINTS if viewer.on_board else _TEXT_HINTS
    if viewer.survey.breaks.count or viewer.breaks_rules:
        hints = (*_MISTAKE_HINTS, *hints)
    key_bar(pc, rows, [HELP, PAUSE if viewer.playing else PLAY, *hints, QUIT])
    viewer.drawn = Drawn(layout, track, plot, part.rows is not None)


def _window(pan: int, usual: int, longest: int, room: int) -> tuple[int, int]:
    """Where a view begins that lies `pan` from the middle, and that pan kept within the ends."""
    middle = max(usual - room, 0) // 2
    start = max(0, min(middle + pan, longest - room))
    return start, start - middle


def _columns_in_view(viewer: Viewer, layout: Panes, longest: int) -> range | None:
    width, longest = layout.body.width, max(longest, layout.row_length)
    left, viewer.pan_right = _window(viewer.pan_right, layout.row_length, longest, width)
    return range(left, left + width) if longest > width else None


def _draw_text(pc: Machine, viewer: Viewer, layout: Panes) -> _Part:
    body, page = layout.body, viewer.pages(layout, pc.language).page(viewer.place)
    columns = _columns_in_view(viewer, layout, max(len(line.strip.characters) for line in page))
    for row, (place, strip, is_row) in enumerate(page, body.top):
        strip.cut(columns.start if columns and is_row else 0, body.width).put(pc.crt.video, body.left, row)
        is_own_header = place.line == 0 and place.generation.offset == viewer.generation.offset
        if is_own_header and not viewer.breaks_rules:
            pc.crt.video.paint(body.left, row, len(strip.characters), theme.PAGE_STRONG)
    return _Part(columns)


def _draw_board(pc: Machine, viewer: Viewer, layout: Panes) -> _Part:
    body, placed = layout.body, viewer.placed()
    board = viewer.generation.board_holding(viewer.life.board)
    before = viewer.pattern_before() if viewer.settings.coloured else None
    cells = cell_rows(
        board, placed, None if before is None else preceding(placed, before), wrap=viewer.in_flight
    )
    if layout.cell_size > 1:
        return _draw_enlarged(pc, viewer, layout, cells)
    strips = (blocks if layout.folded else marks)(cells)
    spare = body.height - len(strips)
    top = body.top + (max(spare, 0) + 1) // 2
    if spare > 0:
        _header(pc, viewer, body.width).put(pc.crt.video, body.left, top - 1)
    columns = _columns_in_view(viewer, layout, board.columns)
    first, viewer.pan_down = _window(viewer.pan_down, len(strips), len(strips), body.height)
    for row, strip in enumerate(strips[first : first + body.height], top):
        strip.cut(columns.start if columns else 0, body.width).put(pc.crt.video, body.left, row)
    fold = 2 if layout.folded else 1
    rows = range(first * fold, min((first + body.height) * fold, board.rows))
    return _Part(columns, rows if spare < -1 else None)  # the last row is an edge, and not worth a key


def _draw_enlarged(pc: Machine, viewer: Viewer, layout: Panes, cells: list[bytes]) -> _Part:
    """The ground that the run uses, and as much of the board around it as there is room for."""
    body, size, (across, down) = layout.body, layout.cell_size, viewer.ground()
    columns, viewer.pan_right = in_view(across, body.width // size, viewer.pan_right)
    is_square = pc.crt.has_square_letters
    most_rows = 2 * (body.height - 1) // half_lines_in(size, square_letters=is_square)
    rows, viewer.pan_down = in_view(down, most_rows, viewer.pan_down)
    columns, rows = _on_board(columns, len(cells[0])), _on_board(rows, len(cells))
    part = [row[columns.start : columns.stop] for row in cells[rows.start : rows.stop]]
    strips = enlarged(part, size, square_letters=is_square)
    left = body.left + (body.width - size * len(columns)) // 2
    top = body.top + (body.height - 1 - len(strips)) // 2
    header = _header(pc, viewer, body.width)
    header.put(pc.crt.video, body.left, top)
    figures = pc.say(_POPULATION.format(count=viewer.generation.placed.pattern.population))
    if not layout.panel and len(header.characters) + len(figures) + 2 < body.width:
        pc.crt.video.put(body.width - len(figures), top, figures, theme.PAGE)
    for row, strip in enumerate(strips, top + 1):
        strip.put(pc.crt.video, left, row)
    return _Part(columns if len(columns) < len(across) else None, rows if len(rows) < len(down) else None)


def _on_board(view: range, length: int) -> range:
    start = max(0, min(view.start, length - len(view)))
    return range(start, min(start + len(view), length))


def _header(pc: Machine, viewer: Viewer, width: int) -> Strip:
    header = shown(viewer.generation.header).strip()
    if viewer.breaks_rules:
        return marked(header, width, pc.language)
    return Strip.of(shortened(header, width), theme.PAGE_STRONG)


def _draw_status(pc: Machine, viewer: Viewer, layout: Panes, part: _Part) -> None:
    settings, width, (columns, rows) = viewer.settings, pc.crt.mode.columns, part
    name = pc.say(NOT_SAVED) if viewer.name is None else printable(viewer.name)
    cut = pc.say(_CUT_OFF) if viewer.life.cut_off else ""
    notes: list[Text] = []
    if viewer.on_board:
        flags = ((viewer.backwards, _BACKWARDS), (viewer.looping, _LOOP), (not settings.centred, _IN_PLACE))
        notes.append(joined(", ", [viewer.label, *(word for is_on, word in flags if is_on)]))
    if columns:
        notes.append(_SIDEWAYS.format(first=columns.start + 1, last=columns.stop))
    if rows:
        notes.append(_UP_AND_DOWN.format(first=rows.start + 1, last=rows.stop))
    breaks = viewer.survey.breaks
    if breaks.count:
        notes.append(_BREAKS.format(count=f"{breaks.count}{'' if breaks.done else '+'}"))
    if viewer.met_limit:
        notes.append(_BEYOND)
    if layout.zooms > 1:
        notes.append(_ZOOM)
    notes.append(_LINES[settings.fifty_lines])
    while (room := width - len(pc.say(joined("   ", notes))) - len(cut) - 3) < min(len(name), width // 4):
        notes.pop()
    status_bar(pc, 1, shortened(name, room, keep_end=True) + cut, joined("   ", notes))


def _draw_position(pc: Machine, viewer: Viewer, row: int, *, with_ending: bool) -> Area:
    """A notice covers this line. Gives the place of the track."""
    width, survey = pc.crt.mode.columns, viewer.survey
    if viewer.notice:
        draw_notice(pc, row, viewer.notice)
        return Area()
    start = position_label(pc, viewer.generation.number, survey.last.number, survey.most_number)
    progress = survey.progress(viewer.generation.offset)
    end = f" {int(100 * progress):3}% "
    ending = f" {pc.say(brief(survey.ending))} " if with_ending and survey.ending else ""
    if width - len(start + end + ending) >= SHORTEST_TRACK:
        end += ending
    breaks = ((survey.progress(first), survey.progress(final)) for first, final in survey.breaks.stretches)
    return draw_track(pc, row, (start, end), progress, breaks)
