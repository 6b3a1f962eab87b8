"""The messages that tell what has changed on a screen."""

from typing import NamedTuple

# An answer to `key_pressed`: there is no key, and a child that is drawing need not ask again at once.
NO_KEY_FOR_NOW = None


class Drawn(NamedTuple):
    """What has changed on a screen. After a `read_ln` the parent sends one too, with the echo."""

    mode: list[int]
    start: int  # the offset of the first cell that is sent
    characters: str  # in hexadecimal
    attributes: str
    window: list[int]
    cursor: list[int]
    cursor_shown: bool
    text_attr: int
    bells: int  # rung since the last message
    output: int  # made since the last message
    tone: int = 0
    surface: list[int] | None = None  # the width and height of a graphics mode
    palette: str = ""  # in hexadecimal
    shows_text: bool = False


class Painted(NamedTuple):
    """Pixels of the graphics mode that the last `Drawn` told of."""

    start: int
    pixels: str  # a byte each, compressed, in base 64
