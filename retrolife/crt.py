"""Turbo Pascal's Crt unit, for Python programs.

    from retrolife.crt import *

    text_mode(CO40)
    goto_xy(17, 12)
    write("Hello!")
    read_key()

The first call opens the DOS machine in the terminal, and the program's end gives the terminal back. In
between, `print` and `input` use the machine's screen. Columns and rows are counted from 1.
"""

from retrolife.own_imports import own_imports as _own_imports

with _own_imports:
    from numbers import Real as _Real
    from operator import index as _index
    from typing import Any as _Any

    from retrolife.dos import calls as _calls
    from retrolife.dos.calls import CO40, CO80, FONT_8X8
    from retrolife.dos.colours import (
        BLACK,
        BLINK,
        BLUE,
        BROWN,
        CYAN,
        DARK_GRAY,
        GREEN,
        LIGHT_BLUE,
        LIGHT_CYAN,
        LIGHT_GRAY,
        LIGHT_GREEN,
        LIGHT_MAGENTA,
        LIGHT_RED,
        MAGENTA,
        RED,
        WHITE,
        YELLOW,
    )
    from retrolife.language import Text as _Text
    from retrolife.language import environment_language as _language

__all__ = [  # noqa: RUF022
    "text_mode", "clr_scr", "clr_eol", "ins_line", "goto_xy", "where_x", "where_y", "write", "write_ln",
    "del_line", "window", "show_cursor",
    "text_color", "text_background", "norm_video", "read_key", "key_pressed", "read_ln", "delay",
    "sound", "no_sound",
    "CO40", "CO80", "FONT_8X8", "BLINK",
    "BLACK", "BLUE", "GREEN", "CYAN", "RED", "MAGENTA", "BROWN", "LIGHT_GRAY", "DARK_GRAY",
    "LIGHT_BLUE", "LIGHT_GREEN", "LIGHT_CYAN", "LIGHT_RED", "LIGHT_MAGENTA", "YELLOW", "WHITE",
]  # fmt: skip

_NOT_WHOLE = _Text(
    "{call} needs a whole number, not {value}", "функции {call} нужно целое число, а не {value}"
)
_DIVIDE = _Text("; to divide, use //", "; делите нацело: //")
_NO_MODE = _Text(
    "text_mode needs CO40, CO80 or CO80 + FONT_8X8, not {value}",
    "функции text_mode нужно CO40, CO80 или CO80 + FONT_8X8, а не {value}",
)
_NO_COLOUR = _Text(
    "{call} needs a colour such as YELLOW, without quotes, not {value}",
    "функции {call} нужен цвет, например YELLOW без кавычек, а не {value}",
)


def text_mode(mode: int) -> None:
    """Clear the screen and set its size: CO40 is 40x25, CO80 is 80x25, and CO80 + FONT_8X8 is 80x50."""
    if not isinstance(mode, int) or mode not in _calls.MODES:
        raise ValueError(_NO_MODE.format(value=repr(mode))(_language()))
    _call("text_mode", mode)


def clr_scr() -> None:
    """Fill the screen with the background colour, and put the cursor at the top left."""
    _call("clr_scr")


def clr_eol() -> None:
    """Clear from the cursor to the end of its row."""
    _call("clr_eol")


def ins_line() -> None:
    """Put an empty row at the cursor. The rows below move down, and the last is lost."""
    _call("ins_line")


def del_line() -> None:
    """Take out the cursor's row. The rows below move up, and the last is empty."""
    _call("del_line")


def window(left: int, top: int, right: int, bottom: int) -> None:
    """Keep text, clearing and scrolling inside these columns and rows. `goto_xy` counts from their corner."""
    _call("window", *(_whole("window", side) for side in (left, top, right, bottom)))


def show_cursor(is_shown: bool) -> None:
    """Hide the cursor with False, and show it again with True."""
    _call("show_cursor", int(bool(is_shown)))


def goto_xy(x: int, y: int) -> None:
    """Move the cursor to column x, row y. A place off the screen is ignored."""
    _call("goto_xy", _whole("goto_xy", x), _whole("goto_xy", y))


def where_x() -> int:
    """The cursor's column."""
    return int(_call("where_x"))


def where_y() -> int:
    """The cursor's row."""
    return int(_call("where_y"))


def write(*values: object) -> None:
    """Write the values at the cursor, with nothing between them."""
    _call("write", "".join(map(str, values)))


def write_ln(*values: object) -> None:
    """Write the values, and go to the start of the next row."""
    write(*values, "\n")


def text_color(color: int) -> None:
    """The colour of what is written next. Add BLINK to make it blink."""
    _call("text_color", _colour("text_color", color))


def text_background(color: int) -> None:
    """The background of what is written next: one of the eight colours from BLACK to LIGHT_GRAY."""
    _call("text_background", _colour("text_background", color))


def norm_video() -> None:
    """Go back to light grey on black."""
    _call("norm_video")


def read_key() -> str:
    r"""Wait for a key. An arrow, or any key with no character, takes two calls: "\0", then its code."""
    return str(_call("read_key"))


def key_pressed() -> bool:
    """Whether `read_key` would answer at once."""
    return bool(_call("key_pressed"))


def read_ln() -> str:
    """Let the user type a line and press Enter."""
    return str(_call("read_ln"))


def delay(milliseconds: float) -> None:
    """Show the screen and wait. Keys pressed meanwhile are kept for `read_key`."""
    _call("delay", round(milliseconds) if isinstance(milliseconds, _Real) else _whole("delay", milliseconds))


def sound(hertz: float) -> None:
    """Start a tone, which lasts until the next one or `no_sound`. Only the web page plays it."""
    _call("sound", round(hertz) if isinstance(hertz, _Real) else _whole("sound", hertz))


def no_sound() -> None:
    """Stop the tone."""
    _call("sound", 0)


def _call(name: str, *arguments: int | str) -> _Any:
    perform = _calls.current()
    if perform is None:
        with _own_imports:
            from retrolife.backends.terminal.standalone import open_machine

            perform = open_machine()
    return perform(name, *arguments)


def _whole(call: str, value: _Any) -> int:
    try:
        return _index(value)
    except TypeError:
        advice = _DIVIDE if isinstance(value, float) else ""
        words = _NOT_WHOLE.format(call=call, value=repr(value)) + advice
        raise TypeError(words(_language())) from None


def _colour(call: str, value: _Any) -> int:
    if not isinstance(value, int):
        raise TypeError(_NO_COLOUR.format(call=call, value=repr(value))(_language()))
    return value & 0xFF  # Pascal's parameter is a byte
