"""What a test passes to the driver, checked and put into the driver's own terms."""

import re
from math import prod

from retrolife.content import prose
from retrolife.dos.keyboard import NAMED
from retrolife.dos.video import Size
from retrolife.drivers.inputs import KEY_NAMES, Input, Silent, key_name, nearest, terminal_key, typing_key
from retrolife.language import Text, environment_language
from retrolife.pictures.cells import Style
from retrolife.tapes.checks.masks import Area, Mask

GivenMask = str | re.Pattern[str] | tuple[int, int, int, int]

_LONGEST_SIDE, _MOST_CELLS = 10_000, 4_000_000


def terminal_size(size: tuple[int, int]) -> Size:
    sides_fit = len(size) == 2 and all(isinstance(side, int) and 1 <= side <= _LONGEST_SIDE for side in size)
    if not sides_fit or prod(size) > _MOST_CELLS:
        raise _mistake(prose("testing.bad_size"), size=size, side=_LONGEST_SIDE, cells=_MOST_CELLS)
    return Size(*size)


def style_of(words: str) -> Style:
    if (style := Style.read(words)) is None:
        raise _mistake(prose("testing.bad_style"), style=words)
    return style


def mask_of(given: GivenMask) -> Mask:
    match given:
        case str() | re.Pattern():
            return re.compile(given)
        case (int(left), int(top), int(right), int(bottom)) if 1 <= left <= right and 1 <= top <= bottom:
            return Area(left, top, right, bottom)
    raise _mistake(prose("testing.bad_mask"), mask=given)


def key_of(word: str, whole_keyboard: bool) -> Input | None:
    if whole_keyboard and (
        found := (typing_key(word) or Silent(word)) if len(word) == 1 else terminal_key(word)
    ):
        return found
    if name := key_name(word):
        return NAMED.get(name)
    if len(word) == 1 and (key := typing_key(word)):
        return key
    guess = nearest(word, KEY_NAMES)
    keyboard = "a terminal" if whole_keyboard else "a DOS keyboard"
    raise ValueError(f"{keyboard} has no key {word!r}" + (f"; did you mean {guess!r}?" if guess else ""))


def _mistake(words: Text, **values: object) -> ValueError:
    return ValueError(words.format(**values)(environment_language()))
