"""What the workshop says of the LIFE that a step wrote: the judge's first difference, and its cause."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from io import BytesIO
from itertools import islice
from typing import NamedTuple

from retrolife.assignment.boards import ROWS, placed_on
from retrolife.assignment.examples import numbered
from retrolife.assignment.judges.failure import Failure
from retrolife.assignment.verdict import words
from retrolife.child.fault import quoted
from retrolife.dialects.runner import Runner
from retrolife.dialects.signature import Rows
from retrolife.errors import Refusal
from retrolife.formats.life_file.reader import LifeFile, open_in_rows, written_lines
from retrolife.language import Text, printable
from retrolife.life.board import NARROW, Board
from retrolife.marking.compare import Difference, compare
from retrolife.marking.mistakes import in_writing
from retrolife.paper.figure import EXPECTED, Figure, Listing, listing

_IN_YOUR_FILE = Text("In your file", "У вас в файле")


class Slip(NamedTuple):
    """Where LIFE first goes wrong."""

    generation: int
    message: Text
    cause: Text | None = None


def rows_in(content: bytes, count: int, size: Board = NARROW) -> list[Rows]:
    """The rows of the first generations just as they are written, with any lines between them."""
    with suppress(Refusal):
        return _rows_of(LifeFile.from_bytes(content, "LIFE", size), count)
    return []


def _rows_of(life: LifeFile, count: int) -> list[Rows]:
    first = islice(life, count)
    return [each.lines[each.row_lines[0] : each.row_lines[-1] + 1] if each.rows else () for each in first]


@lru_cache(maxsize=64)  # a step that is right writes the same files at every F9
def first_slip(content: bytes, right: tuple[Rows, ...], size: Board = NARROW) -> Slip | None:
    """None if the judge finds these generations, and their rows are written just as the task asks."""
    try:
        life = open_in_rows(BytesIO(content), "LIFE", size)
    except Refusal:
        return _without_a_run(content, right)
    evidence, differences = compare(life, [placed_on(rows).pattern for rows in right], size)
    written = rows_in(content, len(right), size) if life.was_joined else _rows_of(life, len(right))
    inexact = [Difference("wrong-cells", n) for n, rows in enumerate(written) if rows != right[n]]
    if not (differences or inexact):
        return None
    kind, number = first = min([*differences, *inexact], key=lambda each: each.generation)
    mistake = in_writing(evidence, first, size)
    cause = mistake.advice if mistake and kind != "not-centred" else None  # `transform` does the centring
    if not right:
        return Slip(0, words("not_empty"))
    if number >= len(right):
        return Slip(number, words("too_many", number=number - 1), cause)
    if len(right) > 1 and evidence.labels == [len(right) - 1] and written == [right[-1]]:
        return Slip(0, words("too_few", number=0), words("rewrites"))
    if kind == "numbering":
        return Slip(number, words("wrong_header", number=number), cause)
    if kind == "stops-early" and number >= len(written):
        return Slip(number, words("too_few", number=number))
    rows = written[number] if number < len(written) else ()
    if not cause and tuple(filter(None, rows)) == right[number]:
        cause = words("blank_lines")
    message = words("wrong_rows", number=number)
    if len(rows) != len(right[number]):
        message += words("rows_in_life", expected=len(right[number]), got=len(rows))
    return Slip(number, message, cause)


def _without_a_run(content: bytes, right: Sequence[Rows]) -> Slip | None:
    lines = written_lines(content, 1)
    if not right:
        return Slip(0, words("not_empty")) if lines else None
    if not lines:
        return Slip(0, words("nothing"))
    has_rows = any(right[0][0] in line for line in lines[0])
    return Slip(0, words("wrong_header" if has_rows else "wrong_rows", number=0))


def life_failure(
    runner: Runner, content: bytes, right: Sequence[Rows], example: Figure, output: str
) -> Failure | None:
    """The first place at which LIFE is not these generations, with both of them shown."""
    slip = first_slip(content, tuple(right), runner.board)
    if not slip:
        return None
    number, panels = slip.generation, list(example.panels)
    rows = right[number] if number < len(right) else ()
    if rows:
        panels.append(listing(EXPECTED + ": " + numbered(number), rows))
    panels += [
        _in_your_file(lines, rows, runner.board) for lines in written_lines(content, number + 1)[number:]
    ]
    cause = _why_no_rows(runner, content, right, output) or slip.cause
    return Failure(slip.message, replace(example, panels=tuple(panels), expected=None), cause, output=output)


def _in_your_file(lines: Sequence[str], right: Rows, size: Board) -> Listing:
    top = 0 if lines[0].startswith(".") else 1  # below the header, if there is one
    wrong = [
        (x, y)
        for y, (row, due_row) in enumerate(zip(lines[top:], right, strict=False), top)
        for x, (cell, due) in enumerate(zip(row, due_row, strict=False))
        if cell != due
    ]
    return listing(_IN_YOUR_FILE, (printable(line[: size.columns + 4]) for line in lines[: ROWS + 2]), wrong)


def _why_no_rows(runner: Runner, content: bytes, right: Sequence[Rows], output: str) -> Text | None:
    """Why the rows did not reach LIFE as rows."""
    if runner.left_life_open:
        return words("left_open")
    if right and right[-1][-1] in output and not any(rows_in(content, len(right), runner.board)):
        return words("printed")
    if b"['.', " in content:
        return words("as_list")
    names = [name for name in runner.files() if name != "LIFE" and name.upper().partition(".")[0] == "LIFE"]
    if names and not content:
        return words("other_name", name=quoted(names[0]))
    return None
