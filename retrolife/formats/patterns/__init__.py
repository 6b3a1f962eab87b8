"""The one path from a PATTERN argument, a file's bytes or a paste to cells.

The readers are imported only when there is something to read, so that a catalogue name starts quickly.
"""

from collections.abc import Callable
from io import BytesIO
from typing import NamedTuple

from retrolife.dos.disk import Disk
from retrolife.errors import Refusal
from retrolife.language import Text, printable
from retrolife.life import catalogue
from retrolife.life.pattern import Pattern

LARGEST_PATTERN_FILE = 16 << 20

_UNKNOWN = Text(
    "{name}: there is no such file, and no such name in the catalogue.",
    "{name}: нет ни такого файла, ни такого имени в каталоге.",
)
_NEAREST = Text(" Did you mean {names}?", " Может быть, {names}?")
_LISTED = Text(" `retrolife patterns` lists the names.", " Имена покажет `retrolife patterns`.")
_NO_INPUT = Text("-: standard input cannot be read here.", "-: здесь нельзя читать стандартный ввод.")
_NO_GENERATIONS = Text(
    "{name}: is a pattern, not a saved run, so it has no generation {number}. `retrolife run` makes a run.",
    "{name}: это фигура, а не запись эволюции, поколения {number} в ней нет. Запись делает `retrolife run`.",
)


class PatternFile(NamedTuple):
    """A pattern, never empty when it was read, and what its file says of it."""

    pattern: Pattern
    name: str = ""  # its own name (`#N`, `!Name:`, the catalogue's), or empty
    comments: tuple[str, ...] = ()
    corner: tuple[int, int] | None = None  # (x, y) of its box on the board, from 0; assignments state it
    warning: Text | None = None  # why it may not be the whole pattern; it names the file


def load_pattern(
    disk: Disk, argument: str, stdin: Callable[[int], bytes] | None = None, generation: int | None = None
) -> PatternFile:
    """A file, `-` for standard input, or a catalogue name; an existing file wins.

    `stdin` is given the most bytes to read. Of a run it takes the first generation, or the one so numbered.
    """
    shape = catalogue.find(argument)
    if argument != "-" and (
        not argument or not disk.exists(argument) or (shape and disk.is_folder(argument))
    ):
        if not shape:
            raise _unknown(argument)
        refuse_generation(argument, generation)
        return PatternFile(shape.pattern, shape.name)
    from retrolife.formats.patterns.reader import read_file, read_stream

    if argument != "-":
        return read_file(disk.open(argument), argument, generation)
    if not stdin:
        raise Refusal(_NO_INPUT)
    return read_stream(stdin, "stdin", generation)


def read_pattern(data: bytes, name: str) -> PatternFile:
    """A file's bytes, in any format and encoding. `name` is for messages."""
    from retrolife.formats.patterns.reader import read_file

    return read_file(BytesIO(data), name, None)


def parse_pattern(text: str, name: str) -> PatternFile:
    """Pasted text, in any format. `name` is for messages."""
    return read_pattern(text.encode(errors="replace"), name)


def refuse_generation(name: str, generation: int | None) -> None:
    """A pattern is its own generation 0, and has no other."""
    if generation:
        raise Refusal(_NO_GENERATIONS, name=printable(name), number=generation)


def _unknown(argument: str) -> Refusal:
    names = ", ".join(catalogue.nearest(argument[:100]))
    return Refusal(_UNKNOWN + (_NEAREST if names else _LISTED), name=printable(argument) or "''", names=names)
