"""A file written with `write` for `writeln`, cut back into rows so that the rest of it can be judged."""

import re
from collections.abc import Iterable

from retrolife.formats.decoding import decode, plain_lines
from retrolife.life.board import LARGEST_SIDE, NARROW, WIDE, Board

MOST_MENDED = 4 << 20  # bytes; the rest of a longer file is left out
_HEADER = re.compile(r"((?<![^\W\d])[^\W\d]{3,20} *\d{1,9})")


def with_line_ends(chunks: Iterable[bytes], board: Board | None) -> bytes | None:
    """The file as it was meant, or None unless lost line ends are plainly what is wrong with it."""
    rest = iter(chunks)
    data = next(rest, b"")
    if _mended(data[: 1 << 15], board) is None:
        return None
    for chunk in rest:
        if len(data) > MOST_MENDED:
            break
        data += chunk
    return _mended(data, board)


def _mended(data: bytes, board: Board | None) -> bytes | None:
    _, *parts = _HEADER.split(plain_lines(decode(data)))
    headers, bodies = parts[::2], parts[1::2]
    if not bodies or not all(re.fullmatch(r"[.*\s]*", body) for body in bodies[:-1] or bodies):
        return None
    lines = [re.findall(r"[.*]+", body) for body in bodies]
    if not lines[0]:
        return None
    columns = _width_of_joined(lines, board)
    after_header = all(re.match(r" ?[.*]{20}", body) for body in bodies[:-1] or bodies)
    before_header = len(bodies) > 1 and all(re.search(r"[.*]{20}\Z", body) for body in bodies[:-1])
    if not (columns or after_header or before_header):
        return None
    row = re.compile(f".{{1,{columns}}}" if columns else ".+")
    mended = (
        [header, *(piece for line in rows for piece in row.findall(line))]
        for header, rows in zip(headers, lines, strict=True)
    )
    return "".join(line + "\n" for generation in mended for line in generation).encode()


def _width_of_joined(lines: list[list[str]], board: Board | None) -> int | None:
    """The board's width, if each generation is one line that holds several of its rows."""
    if any(len(rows) > 1 for rows in lines):
        return None
    whole = [rows[0] for rows in lines[:-1] or lines if rows]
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
    """A colony one cell high in the middle of a wide board."""
    colony = line.strip(".")
    is_centred = line.find("*") == (len(line) - len(colony)) // 2
    return "." * (NARROW.columns // 2) not in colony or (is_centred and len(colony) < NARROW.columns - 2)
