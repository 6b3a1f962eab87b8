"""The one path from a PATTERN argument, a file's bytes or a paste to cells.

The readers are imported only when there is something to read, so that a catalogue name starts quickly.
"""

from collections.abc import Callable
from io import BytesIO

from retrolife.content import prose
from retrolife.dos.disk import Disk
from retrolife.errors import Refusal
from retrolife.formats.patterns.file import PatternFile, refuse_generation
from retrolife.language import Text, printable
from retrolife.life import catalogue

_NEAREST = Text(" Did you mean {names}?", " Может быть, {names}?")
_LISTED = Text(" `retrolife patterns` lists the names.", " Список фигур: `retrolife patterns`.")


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
        raise Refusal(prose("patterns.argument.no_input"))
    return read_stream(stdin, "stdin", generation)


def read_pattern(data: bytes, name: str) -> PatternFile:
    """A file's bytes, in any format and encoding. `name` is for messages."""
    from retrolife.formats.patterns.reader import read_file

    return read_file(BytesIO(data), name, None)


def parse_pattern(text: str, name: str) -> PatternFile:
    """Pasted text, in any format. `name` is for messages."""
    return read_pattern(text.encode(errors="replace"), name)


def _unknown(argument: str) -> Refusal:
    names = ", ".join(catalogue.nearest(argument[:100]))
    return Refusal(
        prose("patterns.argument.unknown") + (_NEAREST if names else _LISTED),
        name=printable(argument) or "''",
        names=names,
    )
