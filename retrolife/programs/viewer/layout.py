"""Sharing the viewer's screen between the run and the panel of figures."""

from functools import partial

from retrolife.dos.machine import Machine
from retrolife.dos.video import MODE_80X25, MODE_80X50, Size
from retrolife.programs.viewer.pages import shown
from retrolife.programs.viewer.state import Panes, Viewer
from retrolife.programs.viewer.zoom import WHOLE_WINDOW, largest_size, sizes
from retrolife.ui.frames import Area

_SERVICE_LINES = 3
_HALF = MODE_80X50.columns // 2
_NARROWEST_PANEL = 30
_LOWEST_PANEL = 7


def lay_out(pc: Machine, viewer: Viewer) -> Panes:
    """The panes for this window. It also sets the video mode."""
    settings = viewer.settings
    zooms = 1
    if viewer.on_board and settings.fifty_lines:
        filling = _fill_window(pc, viewer)
        if filling.cell_size > 1:
            return filling
        zooms = filling.zooms
    return _plain_panes(pc, viewer)._replace(zooms=zooms)


def _fill_window(pc: Machine, viewer: Viewer) -> Panes:
    """The figures get what the run leaves, unless they were asked for."""
    settings, board, ground = viewer.settings, viewer.life.board, viewer.ground()
    columns, rows = pc.crt.fitted_mode(WHOLE_WINDOW)
    body = Area(1, 2, columns, rows - _SERVICE_LINES)
    is_asked_for = bool(settings.panel) and columns > _NARROWEST_PANEL
    room = Size(columns - _NARROWEST_PANEL if is_asked_for else columns, body.height - 1)
    largest = partial(largest_size, room=room, square_letters=pc.crt.has_square_letters)
    choice = sizes(largest(ground), largest((range(board.columns), range(board.rows))))
    size = choice[settings.zoom % len(choice)]
    spare = min(columns - size * (len(ground[0]) if not settings.zoom else board.columns), _HALF)
    if not is_asked_for and (settings.panel is False or spare < _NARROWEST_PANEL):
        return Panes(body, None, True, board.columns, size, len(choice))
    taken = columns - max(spare - 2 * size, _NARROWEST_PANEL) if spare < _HALF else columns - _HALF
    beside = Area(taken + 1, body.top, columns - taken, body.height)
    return Panes(body._replace(width=taken), beside, True, board.columns, size, len(choice))


def _plain_panes(pc: Machine, viewer: Viewer) -> Panes:
    """The screen is 80 columns wide, unless both the board and the window are wider."""
    settings, board, first = viewer.settings, viewer.life.board, viewer.survey.first
    most = MODE_80X50 if settings.fifty_lines else MODE_80X25
    is_tall = viewer.on_board and settings.fifty_lines and board.rows >= most.rows - _SERVICE_LINES
    columns, rows = pc.crt.fitted_mode(
        Size(max(most.columns, board.columns), WHOLE_WINDOW.rows if is_tall else most.rows)
    )
    is_cramped = is_tall or (settings.fifty_lines and rows < MODE_80X50.rows)
    folded = is_cramped and not pc.crt.has_square_letters  # half of a square letter is no square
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
