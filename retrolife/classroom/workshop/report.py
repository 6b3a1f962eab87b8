"""Verdicts as plain text, with their boards drawn, and as JSON."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from textwrap import wrap

from retrolife.classroom.workshop.source import Source
from retrolife.classroom.workshop.steps import STEP_NAMED
from retrolife.classroom.workshop.verdict import SOURCE, STEP_NAMES, Example, Picture, Status, Verdict
from retrolife.language import Language, Text, printable

_INDENT = " " * 6
_GAP = "   "
_OUTPUT_LINES = 3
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


def _drawing(picture: Picture, language: Language, width: int) -> list[str]:
    """Equally long lines. The board's own edge is a line; a marked cell is in brackets, if there is room."""
    columns = len(picture.rows[0])
    step = 3 if picture.left is not None and 3 * columns + 5 <= width else 1
    left, right = ("│" if side in picture.edges else " " for side in ("left", "right"))
    lines = [picture.caption(language)]
    if picture.left is not None:
        numbers = range(picture.left, picture.left + columns)
        ruler = [f"{n:>2} " for n in numbers] if step > 1 else [f"{n:<5}" for n in numbers[::5]]
        lines.append("    " + "".join(ruler).rstrip())

    def border(corners: str) -> str:
        ends = (corner if side == "│" else " " for corner, side in zip(corners, (left, right), strict=True))
        return "   " + ("─" * columns * step).join(ends)

    lines += [border("┌┐")] * ("top" in picture.edges)
    for i, row in enumerate(picture.rows):
        cells = (
            "".join(f"[{cell}]" if (i, j) in picture.marked else f" {cell} " for j, cell in enumerate(row))
            if step > 1
            else row
        )
        pointer = " <" if step == 1 and any(i == marked for marked, _ in picture.marked) else ""
        lines.append(
            (cells if picture.top is None else f"{picture.top + i:>2} {left}{cells}{right}") + pointer
        )
    lines += [border("└┘")] * ("bottom" in picture.edges)
    longest = max(map(len, lines))
    return [line.ljust(longest) for line in lines]
