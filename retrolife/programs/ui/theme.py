"""Attributes. The board's are the original's; the rest follow Norton Commander."""

BOARD = 0x70

STATUS = 0x30
PAGE = 0x1B
PAGE_STRONG = 0x1E
PAGE_FAINT = 0x13
KEY = 0x07
KEY_LABEL = 0x30

DIALOG = 0x30
DIALOG_FRAME = 0x3F
DIALOG_KEY = 0x3E
ALERT = 0x4F
ALERT_KEY = 0x4E
SELECTED = 0x0F
SELECTED_KEY = 0x0E
SHADOW = 0x08
