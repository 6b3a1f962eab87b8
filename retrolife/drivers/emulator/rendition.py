"""SGR: the sequence that sets colours and effects."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from retrolife.pictures.cells import COLOUR_NAMES, EFFECTS, Style

_ON = {code: name for name, code in EFFECTS.items()} | {6: "blink", 21: "underline"}
_OFF = {code + 20: {name} for name, code in EFFECTS.items() if code > 2} | {22: {"bold", "dim"}}
_FIRST_CODES = (*range(30, 38), *range(90, 98))
_INKS = dict(zip(_FIRST_CODES, COLOUR_NAMES, strict=True)) | {39: ""}
_INK, _PAPER, _UNDERLINE_COLOUR = 38, 48, 58
_INDEXED, _DIRECT = 5, 2


def number(digits: str) -> int:
    """A parameter. xterm stops counting at 65535."""
    return min(int(digits.lstrip("0")[:6] or 0), 65535)


@lru_cache(maxsize=4096)
def restyled(style: Style, parameters: str) -> Style:
    ink, paper, effects = style
    groups = ([number(part) for part in group.split(":")] for group in parameters.split(";"))
    for code, *details in groups:
        if code == 0:
            ink, paper, effects = Style()
        elif code in (_INK, _PAPER, _UNDERLINE_COLOUR):
            colour = _colour(details or _after_semicolons(groups))
            ink = colour if colour and code == _INK else ink
            paper = colour if colour and code == _PAPER else paper
        elif code == EFFECTS["underline"] and details == [0]:
            effects -= {"underline"}
        elif code in _ON:
            effects |= {_ON[code]}
        elif code in _OFF:
            effects -= _OFF[code]
        else:
            ink, paper = _INKS.get(code, ink), _INKS.get(code - 10, paper)
    return Style(ink, paper, effects)


def _after_semicolons(groups: Iterator[list[int]]) -> list[int]:
    kind = next(groups, [0])[0]
    return [kind, *(group[0] for group in islice(groups, {_INDEXED: 1, _DIRECT: 3}.get(kind, 0)))]


def _colour(details: list[int]) -> str | None:
    kind, *values = details
    if kind == _DIRECT and len(values) > 3:  # with colons, a colour space may come first
        values = values[1:4]
    if max(values, default=256) > 255:
        return None
    if kind == _DIRECT and len(values) == 3:
        return f"#{bytes(values).hex()}"
    return str(values[0]) if kind == _INDEXED else None
