"""What every reader gives and every writer takes."""

from typing import NamedTuple

from retrolife.content import prose
from retrolife.errors import Refusal
from retrolife.language import Text, printable
from retrolife.life.pattern import Pattern

LARGEST_PATTERN_FILE = 16 << 20


class PatternFile(NamedTuple):
    """A pattern, never empty when it was read, and what its file says of it."""

    pattern: Pattern
    name: str = ""  # its own name (`#N`, `!Name:`, the catalogue's), or empty
    comments: tuple[str, ...] = ()
    corner: tuple[int, int] | None = None  # (x, y) of its box on the board, from 0; assignments state it
    warning: Text | None = None  # why it may not be the whole pattern; it names the file


def refuse_generation(name: str, generation: int | None) -> None:
    """A pattern is its own generation 0, and has no other."""
    if generation:
        raise Refusal(prose("patterns.generation.no_generations"), name=printable(name), number=generation)
