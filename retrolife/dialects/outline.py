"""What a program declares at its top level, and which of those names each declaration uses."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple


class Declaration(NamedTuple):
    line: int
    uses: Collection[str]
    is_routine: bool = False
    is_blank: bool = False  # a routine with nothing in its body
    number: int | None = None  # the value of a whole-number constant
    is_sound: bool | None = None  # whether an empty row, or a maker of empty boards, is seen to be right


Outline = Mapping[str, Declaration]


def reached(outline: Outline, names: Iterable[str]) -> set[str]:
    """These names, and all that they use by way of others."""
    found, waiting = set(), list(names)
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += outline[name].uses if name in outline else ()
    return found
