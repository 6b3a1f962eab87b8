"""The viewer's screen: the text or the board, between three service lines."""

from typing import NamedTuple

from retrolife.dos.colours import BLACK, LIGHT_CYAN, attribute
from retrolife.dos.machine import Machine
from retrolife.dos.video import MODE_80X25, MODE_80X50, Size
from retrolife.language import Text, joined, printable
from retrolife.life.motion import preceding
from retrolife.life.verdict import brief
from retrolife.programs.viewer.pages import shown
from retrolife.programs.viewer.panel import draw_panel
from retrolife.programs.viewer.state import Drawn, Panes, Viewer
from retrolife.ui import theme
from retrolife.ui.bars import key_bar, status_bar
from retrolife.ui.cells import blocks, cell_rows, marks
from retrolife.ui.dialogs.box import Area
from retrolife.ui.labels import GO_TO, HELP, NOT_SAVED, PAUSE, PLAY, QUIT, SAVE, SPEED, Hint
from retrolife.ui.prose import shortened

_CUT_OFF = Text(" (cut off)", " (оборван)")
_LINES = (Text("25 lines (Tab: 50)", "25 строк (Tab: 50)"), Text("50 lines (Tab: 25)", "50 строк (Tab: 25)"))
_UP_AND_DOWN = Text("↑↓ rows {first}-{last}", "↑↓ строки {first}-{last}")
_SIDEWAYS = Text("[ ] columns {first}-{last}", "[ ] столбцы {first}-{last}")
_BACKWARDS, _LOOP = Text("backwards", "назад"), Text("loop", "цикл")
_IN_PLACE = Text("in place", "на месте")
_POSITION = Text("Generation {number} of {last}", "Поколение {number} из {last}")
_SHORTEST_TRACK = 12
_POSITION_LINE = attribute(LIGHT_CYAN, BLACK)

_TEXT_HINTS: tuple[Hint, ...] = (
    SAVE,
    ("F4", Text("Edit", "Правка")),
    GO_TO,
    ("T", Text("Twin", "Двойник")),
    ("O", Text("Open", "Открыть")),
)
_BOARD_HINTS: tuple[Hint, ...] = (
    ("Enter", Text("Text", "Текст")),
    SPEED,
    ("B", Text("Back", "Назад")),
    ("R", Text("Loop", "Цикл")),
    ("C", Text("Centre", "Центр")),
    ("D", Text("Colour", "Цвет")),
)

_SERVICE_LINES = 3
_HALF = MODE_80X50.columns // 2
_NARROWEST_PANEL = 30
_LOWEST_PANEL = 7


class _Part(NamedTuple):
    """The board's columns and rows that are in view, or None where they all are."""

    columns: range | None
    rows: range | None = None


def _enter_mode(pc: Machine, viewer: Viewer) -> Panes:
    """The screen is 80 columns wide, unless both the board and the window are wider."""
    settings, board, first = viewer.settings, viewer.life.board, viewer.survey.first
    most = MODE_80X50 if settings.fifty_lines else MODE_80X25
    columns, rows = pc.crt.fitted_mode(Size(max(most.columns, board.columns), most.rows))
    folded = settings.fifty_lines and rows < MODE_80X50.rows
    length = board.columns
    if first.rows and not (folded or viewer.on_board):
        length = max(length, len(shown(first.lines[first.row_lines[0]])))
    body = Area(1, 2, columns, rows - _SERVICE_LINES)
    taken = max(length, _HALF)
    board_lines = 1 + (-(-board.rows // 2) if folded else board.rows)
    if settings.panel is False:
        return Panes(body, None, folded, length)
    if columns - taken < _NARROWEST_PANEL:
        if viewer.on_board and body.height - board_lines >= _LOWEST_PANEL:
            below = Area(1, body.top + board_lines, columns, body.height - board_lines)
            return Panes(body._replace(height=board_lines), below, folded, length)
        if not settings.panel:
            return Panes(body, None, folded, length)
        taken = columns - max(_NARROWEST_PANEL, min(_HALF, columns // 2))
    beside = Area(taken + 1, body.top, columns - taken, body.height)
    return Panes(body._replace(width=taken), beside, folded, length)


def draw(pc: Machine, viewer: Viewer) -> None:
    layout = _enter_mode(pc, viewer)
    rows = pc.crt.mode.rows
    pc.crt.video.clear(theme.PAGE)
    part = _draw_board(pc, viewer, layout) if viewer.on_board else _draw_text(pc, viewer, layout)
    plot = draw_panel(pc, viewer, layout.panel) if layout.panel else Area()
    _draw_status(pc, viewer, *part)
    track = _draw_position(pc, viewer, rows - 1, with_ending=not layout.panel)
    hints = _BOARD_HINTS if viewer.on_board else _TEXT_HINTS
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
        if place.line == 0 and place.generation.offset == viewer.generation.offset:
            pc.crt.video.paint(body.left, row, len(strip.characters), theme.PAGE_STRONG)
    return _Part(columns)


def _draw_board(pc: Machine, viewer: Viewer, layout: Panes) -> _Part:
    body, placed = layout.body, viewer.placed()
    board = viewer.generation.board_holding(viewer.life.board)
    before = viewer.pattern_before() if viewer.settings.coloured else None
    cells = cell_rows(
        board, placed, None if before is None else preceding(placed, before), wrap=viewer.in_flight
    )
    strips = (blocks if layout.folded else marks)(cells)
    spare = body.height - len(strips)
    top = body.top + (max(spare, 0) + 1) // 2
    if spare > 0:
        header = shortened(shown(viewer.generation.header).strip(), body.width)
        pc.crt.video.put(body.left, top - 1, header, theme.PAGE_STRONG)
    columns = _columns_in_view(viewer, layout, board.columns)
    first, viewer.pan_down = _window(viewer.pan_down, len(strips), len(strips), body.height)
    for row, strip in enumerate(strips[first : first + body.height], top):
        strip.cut(columns.start if columns else 0, body.width).put(pc.crt.video, body.left, row)
    fold = 2 if layout.folded else 1
    rows = range(first * fold, min((first + body.height) * fold, board.rows))
    return _Part(columns, rows if spare < -1 else None)  # the last row is an edge, and not worth a key


def _draw_status(pc: Machine, viewer: Viewer, columns: range | None, rows: range | None) -> None:
    settings, width = viewer.settings, pc.crt.mode.columns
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
    notes.append(_LINES[settings.fifty_lines])
    while (room := width - len(pc.say(joined("   ", notes))) - len(cut) - 3) < min(len(name), width // 4):
        notes.pop()
    status_bar(pc, 1, shortened(name, room, keep_end=True) + cut, joined("   ", notes))


def _draw_position(pc: Machine, viewer: Viewer, row: int, *, with_ending: bool) -> Area:
    """A notice covers this line. Gives the place of the track."""
    video, width, survey = pc.crt.video, pc.crt.mode.columns, viewer.survey
    if viewer.notice:
        video.put(1, row, shortened(" " + pc.say(viewer.notice), width).ljust(width), theme.NOTICE)
        return Area()
    last = survey.last.number
    widest = len(pc.say(_POSITION.format(number=survey.most_number, last=last)))
    start = f" {pc.say(_POSITION.format(number=viewer.generation.number, last=last)):{widest}} "
    progress = survey.progress(viewer.generation)
    end = f" {int(100 * progress):3}% "
    start = shortened(start.rstrip(), width - len(end)) if len(start + end) > width else start
    ending = f" {pc.say(brief(survey.ending))} " if with_ending and survey.ending else ""
    if width - len(start + end + ending) >= _SHORTEST_TRACK:
        end += ending
    track = Area(len(start) + 1, row, width - len(start + end), 1)
    passed = round(progress * (track.width - 1))
    line = ("═" * passed + "█").ljust(track.width, "─")[: track.width]
    video.put(1, row, start + line + end, _POSITION_LINE)
    return track
