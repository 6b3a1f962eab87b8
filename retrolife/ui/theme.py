"""Attributes and palettes. The board's are the original's; the rest follow Norton Commander."""

from typing import NamedTuple

BOARD = 0x70
BOARD_MARKED = 0x1F
NOTICE = 0x0E

STATUS = 0x30
STATUS_IN_50_LINES = 0x3F
PAGE = 0x1B
PAGE_STRONG = 0x1E
PAGE_FAINT = 0x13
KEY = 0x07

DIALOG = 0x30
DIALOG_FRAME = 0x3F
DIALOG_KEY = 0x3E
ALERT = 0x4F
ALERT_KEY = 0x4E
SELECTED = 0x0F
SELECTED_KEY = 0x0E
SHADOW = 0x08

# The workshop follows Turbo Pascal 7's IDE.
MENU = 0x70
MENU_KEY = 0x74
MENU_CHOSEN = 0x20
MENU_CHOSEN_KEY = 0x24
WINDOW_FRAME = 0x1F
SCROLL_BAR = 0x31
ERROR_BAR = 0x4E
SUCCESS_BAR = 0x20
LINE_NUMBER = 0x13
SOURCE = 0x1E
SOURCE_KEYWORD = 0x1F
SOURCE_COMMENT = 0x17
SOURCE_STRING = 0x1B
SOURCE_NUMBER = 0x1A
SOURCE_SELECTED = 0x71
STEP_RIGHT = 0x0A
STEP_WRONG = 0x0C
STEP_TO_DO = 0x07
HELP = 0x30
HELP_STRONG = 0x3F
HELP_FAINT = 0x31
HELP_CODE = 0x31
WRONG_CELL = 0x1C
CURRENT_LINE = 0x30
PAST_LINE = 0x5F
BREAKPOINT = 0x4F
CHANGED = 0x0E


class FramePalette(NamedTuple):
    edge: int
    ground: int
    has_shadow: bool = False
    lines: str = "╔╗╚╝═║"


class BarPalette(NamedTuple):
    ground: int
    key: int
    label: int
    is_roomy: bool = False  # a space before the first key, and always one after a label


DIALOG_BOX = FramePalette(DIALOG_FRAME, DIALOG, has_shadow=True)
ALERT_BOX = FramePalette(ALERT, ALERT, has_shadow=True)
MENU_BOX = FramePalette(MENU, MENU, has_shadow=True, lines="┌┐└┘─│")
SOURCE_WINDOW = FramePalette(WINDOW_FRAME, SOURCE)
HELP_WINDOW = FramePalette(HELP_STRONG, HELP)
STATUS_LINE = BarPalette(MENU, MENU_KEY, MENU, is_roomy=True)
