"""Verdicts as plain text, with their boards drawn, and as JSON."""

from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from textwrap import wrap

from retrolife.assignment.steps import STEP_NAMED
from retrolife.assignment.verdict import SOURCE, STEP_NAMES, Example, Picture, Status, Verdict
from retrolife.dialects.source import Source
from retrolife.language import Language, Text, printable

_INDENT = " " * 6
_GAP = "   "
_OUTPUT_LINES = 3
_LONG_STRETCH = 4  # of empty rows or columns
_STATUSES: dict[Status, Text] = {
    "right": Text("right", "верно"),
    "wrong": Text("WRONG", "ОШИБКА"),
    "missing": Text("missing", "нет"),
    "waiting": Text("waiting", "ждёт"),
}
_FILE = Text("the file", "файл")
_CALL = Text("Call:     ", "Вызов:       ")
_EXPECTED = Text("Expected: ", "Должно быть: ")
_GOT = Text("Got:      ", "Получилось:  ")
_PRINTED = Text("It printed:", "Программа вывела:")
_ALL_RIGHT = Text("All nine steps are right.", "Все девять шагов сделаны верно.")
_SOME_RIGHT = Text("Steps right: {count} of 9.", "Верных шагов: {count} из 9.")
_NEXT = Text(" Next: {title}. {job}", " Дальше: {title}. {job}")


def as_json(verdict: Verdict, language: Language) -> dict[str, object]:
    return {
        "step": verdict.step,
        "status": verdict.status,
        "line": verdict.line,
        "message": verdict.explanation(language),
    }


def verdict_lines(verdict: Verdict, source: Source, language: Language, width: int) -> Iterator[str]:
    if verdict.step == SOURCE:
        number, title = "", _FILE(language)
    else:
        number, title = (
            str(STEP_NAMES.index(verdict.step) + 1),
            STEP_NAMED[verdict.step].title(source.dialect),
        )
    heading = f"{number:>2}  {title:<11} {_STATUSES[verdict.status](language):<8} "
    if verdict.status != "wrong":
        words = "" if verdict.status == "right" else verdict.message(language)
        yield from wrap(words, width, initial_indent=heading, subsequent_indent=" " * len(heading)) or [
            heading.rstrip()
        ]
        return
    yield (heading + (f"{printable(source.name)}:{verdict.line}" if verdict.line else "")).rstrip()
    room = width - len(_INDENT)
    blocks = [
        [line for words in (verdict.message, verdict.cause) if words for line in wrap(words(language), room)]
    ]
    if verdict.is_error and verdict.line:
        text = source.text.split("\n")[verdict.line - 1]
        blocks.append([f"{verdict.line} | {printable(text.strip().expandtabs())}"[:room]])
    if verdict.example:
        blocks.append(example_lines(verdict.example, language, room))
    if printed := verdict.output.strip("\n").splitlines()[-_OUTPUT_LINES:]:
        blocks.append([_PRINTED(language), *(f"  {printable(line)}"[:room] for line in printed)])
    for block in blocks:
        yield ""
        yield from ((_INDENT + line).rstrip() for line in block)
    yield ""


def summary_lines(verdicts: Sequence[Verdict], source: Source, language: Language, width: int) -> list[str]:
    count = sum(verdict.status == "right" for verdict in verdicts)
    words = _ALL_RIGHT if count == len(STEP_NAMES) else _SOME_RIGHT.format(count=count)
    for verdict in verdicts:
        if verdict.status in ("wrong", "missing") and (step := STEP_NAMED.get(verdict.step)):
            words += _NEXT.format(title=step.title(source.dialect), job=step.job)
            break
    return ["", *wrap(words(language), width)]


def example_lines(example: Example, language: Language, width: int) -> list[str]:
    """The pictures stand side by side, as many as fit."""
    lines = []
    for label, words in ((_CALL, example.call), (_EXPECTED, example.expected), (_GOT, example.got)):
        if words:
            first = label(language)
            lines += wrap(words(language), width, initial_indent=first, subsequent_indent=" " * len(first))
    shelves: list[list[list[str]]] = []
    for picture in example.pictures:
        drawing = _drawing(picture, language, width)
        if not shelves or sum(len(one[0]) + len(_GAP) for one in shelves[-1]) + len(drawing[0]) > width:
            shelves.append([])
        shelves[-1].append(drawing)
    for shelf in shelves:
        lines.append("")
        for row in zip_longest(*shelf, fillvalue=""):
            lines.append(
                _GAP.join(text.ljust(len(one[0])) for text, one in zip(row, shelf, strict=True)).rstrip()
            )
    return lines


def _kept(count: int, busy: set[int]) -> list[int | None]:
    """The rows or columns to draw. None stands for a long stretch in which there is nothing."""
    near = {index + step for index in (*busy, 0, count - 1) for step in (-1, 0, 1)}
    kept: list[int | None] = []
    for is_near, run in groupby(range(count), near.__contains__):
        indices = list(run)
        kept += indices if is_near or len(indices) < _LONG_STRETCH else [None]
    return kept


def _drawing(picture: Picture, language: Language, width: int) -> list[str]:
    """Equally long lines. The board's own edge is a line, and a marked cell is in brackets if they fit."""
    if picture.top is None or picture.left is None:
        pointed = {i for i, _ in picture.marked}
        lines = [row + " <" * (i in pointed) for i, row in enumerate(picture.rows)]
    else:
        lines = _board_lines(picture, picture.top, picture.left, width)
    lines.insert(0, picture.caption(language))
    longest = max(map(len, lines))
    return [line.ljust(longest) for line in lines]


def _board_lines(picture: Picture, top: int, left: int, width: int) -> list[str]:
    rows, marked = picture.rows, picture.marked
    busy = marked | {(i, j) for i, row in enumerate(rows) for j, cell in enumerate(row) if cell != "."}
    columns = _kept(len(rows[0]), {j for _, j in busy})
    if is_roomy := 3 * len(columns) + 5 <= width:
        ruler = "".join("   " if j is None else f"{left + j:>2} " for j in columns)
    else:
        columns = list(range(len(rows[0])))
        ruler = "".join(f"{left + j:<5}" for j in range(0, len(columns), 5))
    sides = ["│" if side in picture.edges else " " for side in ("left", "right")]

    def cell(i: int | None, j: int | None) -> str:
        shown = ":" if i is None else "~" if j is None else rows[i][j]
        return shown if not is_roomy else f"[{shown}]" if (i, j) in marked else f" {shown} "

    def border(corners: str) -> str:
        ends = (corner if side == "│" else " " for corner, side in zip(corners, sides, strict=True))
        return "   " + ("─" * len(columns) * len(cell(None, None))).join(ends)

    lines = [f"    {ruler}".rstrip(), *[border("┌┐")] * ("top" in picture.edges)]
    for i in _kept(len(rows), {i for i, _ in busy}):
        pointer = " <" * (not is_roomy and any(i == row for row, _ in marked))
        lines.append(
            f"{'' if i is None else top + i:>2} " + "".join(cell(i, j) for j in columns).join(sides) + pointer
        )
    return lines + [border("└┘")] * ("bottom" in picture.edges)
