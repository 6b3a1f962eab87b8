"""Text whose cells are read by what they are, so that a wrong guess of the encoding spoils only comments."""

import re

from retrolife.formats.decoding import (
    CODE_PAGES,
    CYRILLIC_ENCODINGS,
    LIVE_MARKS,
    decode,
    encoding_of,
    is_utf8,
)

# All that a pattern holds outside its comments. No two code pages give these letters and signs one byte.
_CELLS = re.compile(rf"(?!!|#[A-Z]?[ \t])[\0-\x7f{LIVE_MARKS}\xa0\ufeff‘’“”«»]*+")
# Cells are read apart from the words beside them, and a line at a time: one may come from another file.
_BREAK = re.compile(rb"([!#][^\r\n]*+|[\r\n;{}\[\]]++|//|[/(]\*|\*[/)])")
_MOST_BREAKS = 200_000


def cell_text(data: bytes) -> str:
    """The text of a pattern's file."""
    guess = encoding_of(data)
    if guess not in CODE_PAGES and (guess != "utf-8" or is_utf8(data)):
        return decode(data)
    return "".join(_read(stretch, guess) for stretch in _BREAK.split(data, _MOST_BREAKS))


def _read(stretch: bytes, guess: str) -> str:
    for encoding in ("utf-8", *CYRILLIC_ENCODINGS):
        if _CELLS.fullmatch(text := stretch.decode(encoding, "replace")):
            return text
    return stretch.decode(guess, "replace")
