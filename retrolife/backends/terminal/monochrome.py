"""Half blocks for a terminal without colours, where the red of a death would look like a live cell."""

import re
from functools import cache

from retrolife.dos import cp866
from retrolife.dos.colours import BLACK, BLUE, GREEN, RED, WHITE, attribute, background, foreground

_UPPER, _LOWER, _FULL = _BLOCKS = cp866.encode("▀▄█")
_BLOCK = re.compile(b"[%b]" % _BLOCKS)
_UNLIT = (BLACK, BLUE, RED)


def without_colours(characters: bytes, attributes: bytes) -> tuple[bytes, bytes]:
    """A green half is lit and a red one is not. Red with nothing lit beside it is an x."""
    new_characters, new_attributes = bytearray(characters), bytearray(attributes)
    for block in _BLOCK.finditer(characters):
        place = block.start()
        new_characters[place], new_attributes[place] = _redrawn(characters[place], attributes[place])
    return bytes(new_characters), bytes(new_attributes)


@cache
def _redrawn(block: int, colours: int) -> tuple[int, int]:
    ink, paper = foreground(colours), background(colours)
    upper, lower = paper if block == _LOWER else ink, paper if block == _UPPER else ink
    if not {upper, lower} & {RED, GREEN}:
        return block, colours
    if upper not in _UNLIT:
        return _UPPER if lower in _UNLIT else _FULL, attribute(WHITE, BLACK)
    if lower not in _UNLIT:
        return _LOWER, attribute(WHITE, BLACK)
    return ord("x"), attribute(RED, BLACK)
