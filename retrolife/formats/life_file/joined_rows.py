"""A file written with `write` for `writeln`, cut back into rows so that the rest of it can be judged."""

import re
from io import BytesIO
from itertools import pairwise

from retrolife.formats.life_file.headers import find_headers
from retrolife.formats.life_file.source import FileText
from retrolife.life.board import LARGEST_SIDE, NARROW, WIDE, Board

MOST_MENDED = 4 << 20  # bytes; the rest of a longer file is left out
_SAMPLE_SIZE = 1 << 15
# Where a header's number runs into a row, or a row into the next header.
_SEAM = re.compile(
    rb"(?<![.*\d])\d++[ :]*+(?=[.*]{20})(?=\**+\.)|\.(?![.*])(?<=[.*]{20}) *+(?=[^.*\s\d][^.*\n\d]*+\d)"
)
_CELLS = re.compile(rb"[.*\s]*+")
_WORD = re.compile(rb"[?A-Za-z\x80-\xff]")


def has_joined_rows(source: FileText, board: Board | None) -> bool:
    """Whether lost line ends are plainly what is wrong with the file's beginning."""
    return _mended(source.scan(0, _SAMPLE_SIZE), board) is not None


def with_line_ends(source: FileText, board: Board | None) -> bytes | None:
    """The file as it was meant, or None if it has no joined rows."""
    return _mended(source.scan(0, MOST_MENDED), board) if has_joined_rows(source, board) else None


def _mended(data: bytes, board: Board | None) -> bytes | None:
    parted, seams = _SEAM.subn(rb"\g<0>\n", data)
    if not seams and max(map(len, data.split(b"\n"))) <= (board or NARROW).columns:
        return None
    headers = find_headers(FileText(BytesIO(parted), ""))
    offsets = [header.offset for header in headers.onward(0)] if headers else []
    parts = [parted[start:stop].partition(b"\n") for start, stop in pairwise([*offsets, len(parted)])]
    if not all(_WORD.search(header) and _CELLS.fullmatch(body) for header, _, body in parts[:-1]):
        return None
    lines = [re.split(rb"[^.*\s]", body)[0].split() for _, _, body in parts]  # less a closing message
    if not (lines and lines[0]):
        return None
    columns = _width_of_joined(lines, board)
    is_even = len({len(row) for rows in lines[:-1] or lines for row in rows}) == 1
    if not (columns or (is_even and seams >= max(len(parts) - 1, 1))):
        return None
    row = re.compile(b".{1,%d}" % columns if columns else b".+")
    return b"".join(
        b"\n".join([header, *row.findall(b"\n".join(rows)), b""])
        for (header, _, _), rows in zip(parts, lines, strict=True)
    )


def _width_of_joined(lines: list[list[bytes]], board: Board | None) -> int | None:
    """The board's width, if each generation is one line that holds several of its rows."""
    if any(len(rows) > 1 for rows in lines):
        return None
    whole = [rows[0].decode() for rows in lines[:-1] or lines if rows]
    lengths = {len(rows[0]) for rows in lines if rows}
    if not board and len(lengths) == 1 and len(whole[0]) <= LARGEST_SIDE and _is_one_row(whole[0]):
        return None
    for columns in [board.columns] if board else [NARROW.columns, WIDE.columns]:
        across = [place % columns for place, mark in enumerate(whole[0]) if mark == "*"]
        is_compact = bool(across) and max(across) - min(across) < columns - 2
        if is_compact and max(lengths) > columns and not any(len(line) % columns for line in whole):
            return columns
    return None


def _is_one_row(line: str) -> bool:
    """Whether it is a colony one cell high in the middle of a wide board."""
    colony = line.strip(".")
    is_centred = line.find("*") == (len(line) - len(colony)) // 2
    return "." * (NARROW.columns // 2) not in colony or (is_centred and len(colony) < NARROW.columns - 2)
