"""How the viewer shares out the window."""

from typing import NamedTuple

from retrolife.dos.machine import Machine
from retrolife.dos.video import MODE_80X25, MODE_80X50, Size
from retrolife.programs.viewer.sheet import Sheet, Style, shown
from retrolife.programs.viewer.state import Viewer
from retrolife.ui.dialogs.box import Area

_SERVICE_LINES = 3
_HALF = MODE_80X50.columns // 2
_NARROWEST_PANEL = 30
_LOWEST_PANEL = 7


class Layout(NamedTuple):
    body: Area
    panel: Area | None
    folded: bool
    row_length: int  # of a board row as it is shown

    def sheet(self, pc: Machine, viewer: Viewer) -> Sheet:
        return viewer.sheet(Style(self.body.width, self.body.height, self.folded, pc.language))


def enter_mode(pc: Machine, viewer: Viewer) -> Layout:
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
        return Layout(body, None, folded, length)
    if columns - taken < _NARROWEST_PANEL:
        if viewer.on_board and body.height - board_lines >= _LOWEST_PANEL:
            below = Area(1, body.top + board_lines, columns, body.height - board_lines)
            return Layout(body._replace(height=board_lines), below, folded, length)
        if not settings.panel:
            return Layout(body, None, folded, length)
        taken = columns - max(_NARROWEST_PANEL, min(_HALF, columns // 2))
    beside = Area(taken + 1, body.top, columns - taken, body.height)
    return Layout(body._replace(width=taken), beside, folded, length)
