"""One generation of a LIFE file, from its lines."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from retrolife.content import prose
from retrolife.formats.decoding import LIVE_MARKS
from retrolife.formats.patterns.text import stray_mark
from retrolife.language import Text
from retrolife.life.board import LARGEST_SIDE, NARROW, WIDE, Board
from retrolife.life.pattern import Placed

_MARKS = LIVE_MARKS + ". "
_BITS = str.maketrans(_MARKS, "1" * len(LIVE_MARKS) + "00")
_PLAIN_BITS = bytes.maketrans(b"*.", b"10")
_UNKNOWN = re.compile(f"[^{_MARKS}]")
_LETTER = r"(?:[A-Za-z_]|[^\0-\x7f])"  # in a wrong code page, a Russian letter may be any sign at all
_WORD = re.compile(rf"({_LETTER})(?!\1{{3}}){_LETTER}{{3}}")

TOO_LARGE = Text(
    "the generation is larger than the largest board, 256x256",
    "поколение больше самого большого поля, 256x256",
)


class Flaw(NamedTuple):
    """Why a generation's cells cannot be trusted. `line` indexes its `lines`; `column` counts from 1."""

    line: int
    column: int
    cause: Text


@dataclass(frozen=True, slots=True)
class Generation:
    """What a LIFE file says of one generation. Its strings are the user's: show them through `printable`."""

    offset: int  # where its header begins
    end: int  # where the next one's does, or the file's size
    number: int  # as the header has it
    lines: tuple[str, ...]  # the file's own text, the header first, blank lines too
    rows: tuple[str, ...]  # the board rows less indentation; a leading space that is a cell is kept
    row_lines: Sequence[int]  # each row's index in `lines`
    placed: Placed  # `left` is the column in the file, and `top` the index in `rows`
    flaw: Flaw | None = None  # `LifeFile.check` makes a Refusal of it
    cut_off: bool = False  # the file ends in the middle of it

    @property
    def header(self) -> str:
        return self.lines[0]

    @property
    def notes(self) -> tuple[str, ...]:
        """The lines after the rows: blank ones, or a closing message."""
        return self.lines[self.row_lines[-1] + 1 if self.rows else 1 :]

    @property
    def margins(self) -> tuple[int, int] | None:
        """The empty rows above and below the colony, if all the rows are whole."""
        placed, rows = self.placed, self.rows
        if not placed.pattern or len(rows[-1]) != len(rows[0]):
            return None
        return placed.top, len(rows) - placed.top - placed.pattern.height

    def board_holding(self, board: Board) -> Board:
        """The run's board, or a larger one if this sticks out of it."""
        right = self.placed.left + self.placed.pattern.width
        return Board(max(board.columns, right), max(board.rows, len(self.rows)))

    def as_written(self, board: Board) -> Placed:
        """Its place on the board. The file leaves out the empty rows, which are shared above and below."""
        above = max(board.rows - len(self.rows), 0) // 2
        return Placed(self.placed.pattern, self.placed.left, self.placed.top + above)


def _is_row(line: str, columns: int) -> bool:
    """Whether it is cells alone, or so nearly so that the rest is a slip and not a message."""
    marks = "".join(line.split())
    if not _UNKNOWN.search(marks):
        return bool(marks)
    return 2 * len(marks) > columns and 2 * marks.count(".") > len(marks) and not _WORD.search(marks)


class Layout(NamedTuple):
    """How a file writes its rows."""

    columns: int
    indent: int = 0
    spaced: bool = False  # a space follows every cell
    dotless: bool = False  # an empty cell is a space

    @staticmethod
    def of(lines: Sequence[str], given_columns: int | None) -> "Layout":
        """The layout of the first generations' lines. Leave out a last one that may be cut short."""
        raw = [line.lstrip("\t") for line in lines if _is_row(line, 0)]
        raw = [line for line in raw if "." in line] or raw
        rows = [line.rstrip() for line in raw]
        if not rows:
            return Layout(given_columns or NARROW.columns)
        if not any("." in row for row in rows) and any(" " in row for row in rows):
            return Layout(max(map(len, raw)), dotless=True)
        indent = min(len(row) - len(row.lstrip()) for row in rows)
        bare = [row.strip() for row in rows]
        if all(len(row) > 2 and not row[1::2].strip() for row in bare):
            return Layout(_commonest([len(row[::2]) for row in bare]), indent, spaced=True)
        length = _commonest([len(row) for row in rows])
        usual = (given_columns, NARROW.columns, WIDE.columns)
        # The article's misprint starts each row with a space, which is a cell.
        widths = (length - indent, length, length - indent + 1) if indent else (length,)
        columns = next((width for width in widths if width in usual), length - indent)
        return Layout(columns, length - columns)

    def is_rule(self, line: str) -> bool:
        """Whether it is stars that part the generations, or underline a header."""
        return not (self.dotless or line.strip("* \t")) and len(self.row(line)) != self.columns

    def row(self, line: str) -> str:
        row = line.lstrip("\t").rstrip()
        if self.spaced:
            return row.lstrip()[::2] if not row.lstrip()[1::2].strip() else row
        blanks = len(row) - len(row.lstrip())
        spare = len(row) - self.columns
        return row[min(blanks, spare if spare >= 0 else self.indent) :]


def _commonest(lengths: list[int]) -> int:
    counts = Counter(lengths)
    return max(counts, key=lambda length: (counts[length], length))


def parse_generation(offset: int, end: int, number: int, lines: list[str], layout: Layout) -> Generation:
    body, columns = tuple(lines[1:]), layout.columns
    if (
        len(body) <= LARGEST_SIDE
        and set(map(len, body)) == {columns}
        and not "".join(body).encode().translate(None, b".*")
    ):
        bits = " ".join(body).encode().translate(_PLAIN_BITS).split()
        placed = Placed.from_rows([int(row, 2) for row in bits], columns)
        return Generation(offset, end, number, tuple(lines), body, range(1, len(lines)), placed)
    row_lines, flaw = _find_rows(lines, layout)
    rows = [layout.row(lines[index]) for index in row_lines]
    for index, row in zip(row_lines, rows, strict=True):
        flaw = flaw or _flaw_in(index, lines[index], row)
    rows = [row[:LARGEST_SIDE] for row in rows]
    width = max(map(len, rows), default=0)
    cells = (int(_UNKNOWN.sub(".", row).ljust(width).translate(_BITS) or "0", 2) for row in rows)
    placed = Placed.from_rows(cells, width)
    return Generation(offset, end, number, tuple(lines), tuple(rows), tuple(row_lines), placed, flaw)


def _find_rows(lines: list[str], layout: Layout) -> tuple[list[int], Flaw | None]:
    found: list[int] = []
    message = None  # the first line of words below a row
    for index, line in enumerate(lines):
        if not index or not line or line.isspace():
            continue
        if not _is_row(line, layout.columns) or layout.is_rule(line):
            if found and not message:
                message = index
        elif message:
            if "." in line or layout.dotless:  # stars alone may underline a closing message
                return found, _flaw_between_rows(message, lines[message])
        else:
            found.extend(range(found[-1] + 1, index + 1) if layout.dotless and found else [index])
            if len(found) > LARGEST_SIDE:
                return found[:LARGEST_SIDE], Flaw(index, 1, TOO_LARGE)
    return found, None


def _flaw_between_rows(index: int, line: str) -> Flaw | None:
    if line.lstrip().startswith("."):
        return _flaw_in(index, line, line.strip())
    return Flaw(index, 1, prose("life_file.generation.no_header"))


def _flaw_in(index: int, line: str, row: str) -> Flaw | None:
    stray = _UNKNOWN.search(row)
    if stray:
        column = line.index(stray[0], len(line) - len(line.lstrip("\t")))
        return Flaw(index, column + 1, stray_mark(stray[0]))
    return Flaw(index, LARGEST_SIDE + 1, TOO_LARGE) if len(row) > LARGEST_SIDE else None
