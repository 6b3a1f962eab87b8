"""What a pupil's program has written to LIFE, where that first goes wrong, and why."""

import codecs
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from retrolife.assignment.boards import COLUMNS, ROWS
from retrolife.assignment.examples import numbered
from retrolife.assignment.judges.failure import (
    Failure,
)
from retrolife.child.fault import quoted
from retrolife.dialects.runner import Runner
from retrolife.dialects.signature import Rows
from retrolife.language import Text, printable
from retrolife.paper.figure import EXPECTED, Figure, Listing, listing

_IN_YOUR_FILE = Text("In your file", "У вас в файле")
_NOTHING = Text("Nothing is written to LIFE.", "В файл LIFE ничего не записано.")
_OTHER_NAME = Text(
    "A file {name} has appeared instead; the name must be LIFE.",
    "Зато появился файл {name}, а имя должно быть LIFE.",
)
_PRINTED = Text(
    "The rows went to the screen rather than to the file.", "Строки выведены на экран, а не в файл."
)
_BLANK_LINES = Text(
    "There are blank lines: a line end is written twice.",
    "В файле есть пустые строки: где-то лишний перевод строки.",
)
_NO_HEADER = Text(
    "Generation {number} has no header line in LIFE.", "У поколения {number} в файле LIFE нет заголовка."
)
_WRONG_HEADER = Text(
    "The header of generation {number} should be a line with a word and that number.",
    "Заголовком поколения {number} должна быть отдельная строка со словом и этим номером.",
)
_WRONG_ROWS = Text("Generation {number} is wrong in LIFE.", "Поколение {number} записано в LIFE неверно.")
_ROW_COUNT = Text(
    " It should have {expected} rows, not {got}.", " Строк в нём должно быть {expected}, а записано {got}."
)
_TOO_FEW = Text("LIFE lacks generation {number}.", "В файле LIFE не хватает поколения {number}.")
_TOO_MANY = Text(
    "LIFE goes on after its last generation, {number}.",
    "В файле LIFE есть лишнее после последнего поколения, {number}.",
)
_NOT_EMPTY = Text(
    "LIFE should be empty: the colony is extinct from the start.",
    "Файл LIFE должен быть пуст: фишек нет с самого начала.",
)
_REWRITES = Text(
    "Only the latest generation is left: each call begins the file afresh, when it should add to it.",
    "Осталось только последнее поколение: каждый вызов начинает файл заново, а надо дописывать.",
)
_RUN_TOGETHER = Text(
    "The rows run together: each needs a line end.",
    "Строки слились в одну: после каждой нужен перевод строки.",
)
_AS_LIST = Text(
    'A row is written as a list. "".join(row) makes text of it.',
    'Строка поля выведена как список. Текст из него делает "".join(row).',
)
_FROM_ONE = Text("The numbers begin at 1, but should begin at 0.", "Нумерация идёт с 1, а должна идти с 0.")
_LEFT_OPEN = Text(
    "Fout is never closed, so the end of the file is lost.",
    "Файл Fout не закрыт, поэтому его конец пропадает.",
)


class _Generation(NamedTuple):
    header: str | None
    rows: list[str]


def generations_in(life: bytes) -> list[_Generation]:
    """Any line with a letter or a digit is a header, in whatever encoding."""
    if life.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = life.decode("utf-16", "replace")
    else:
        text = life.decode("utf-8-sig" if life == life.decode(errors="ignore").encode() else "cp866")
    found: list[_Generation] = []
    for line in text.replace("\r\n", "\n").removesuffix("\n").split("\n") if text else ():
        if any(map(str.isalnum, line.strip(".*"))):
            found.append(_Generation(line, []))
        elif found:
            found[-1].rows.append(line)
        else:
            found.append(_Generation(None, [line]))
    return found


def _numbers_in(header: str | None) -> list[int]:
    return [int(number) for number in re.findall(r"[0-9]{1,9}", header or "")]


def _lines(caption: Text, generation: _Generation, other: Sequence[str] = ()) -> Listing:
    header, rows = generation
    lines = [
        printable(line[: COLUMNS + 4]) for line in ([] if header is None else [header]) + rows[: ROWS + 1]
    ]
    wrong = [
        (x, y + (header is not None))
        for y, (row, right) in enumerate(zip(rows[:ROWS], other, strict=False))
        for x, (cell, due) in enumerate(zip(row, right, strict=False))
        if cell != due
    ]
    return listing(caption, lines, wrong)


def life_failure(
    runner: Runner, life: bytes, right: Sequence[Rows], example: Figure, output: str
) -> Failure | None:
    """The first place at which LIFE is not these generations."""
    found = generations_in(life)
    for number, (theirs, rows) in enumerate(zip_longest(found, right)):
        if words := _difference(number, theirs, rows):
            expected = (
                (_lines(EXPECTED + ": " + numbered(number), _Generation(None, list(rows))),) if rows else ()
            )
            got = (_lines(_IN_YOUR_FILE, theirs, rows or ()),) if theirs else ()
            shown = replace(example, panels=example.panels + expected + got, expected=None)
            return Failure(
                words if found else _NOTHING, shown, _life_cause(runner, found, right, output), output=output
            )
    return None


def _difference(number: int, theirs: _Generation | None, rows: Rows | None) -> Text | None:
    if theirs is None:
        return _TOO_FEW.format(number=number)
    if rows is None:
        return _TOO_MANY.format(number=number - 1) if number else _NOT_EMPTY
    if theirs.header is None:
        return _NO_HEADER.format(number=number)
    if number + 1 in _numbers_in(theirs.header) and tuple(theirs.rows) != rows:
        return _TOO_FEW.format(number=number)
    if number not in _numbers_in(theirs.header) or "..." * 4 in theirs.header:
        return _WRONG_HEADER.format(number=number)
    if tuple(theirs.rows) == rows:
        return None
    count = (
        _ROW_COUNT.format(expected=len(rows), got=len(theirs.rows)) if len(rows) != len(theirs.rows) else ""
    )
    return _WRONG_ROWS.format(number=number) + count


def _life_cause(runner: Runner, found: list[_Generation], right: Sequence[Rows], output: str) -> Text | None:
    bodies, rows = [tuple(one.rows) for one in found], [row for one in found for row in one.rows]
    if runner.left_life_open:
        return _LEFT_OPEN
    if not rows and right and right[-1][-1] in output:
        return _PRINTED
    if not found:
        names = [
            name for name in runner.files() if name != "LIFE" and name.upper().partition(".")[0] == "LIFE"
        ]
        return _OTHER_NAME.format(name=quoted(names[0])) if names else None
    if len(right) > 1 and bodies == [right[-1]] and len(right) - 1 in _numbers_in(found[0].header):
        return _REWRITES
    if bodies == list(right) and all(n in _numbers_in(one.header) for n, one in enumerate(found, 1)):
        return _FROM_ONE
    if "" in rows and [tuple(filter(None, body)) for body in bodies] == list(right):
        return _BLANK_LINES
    if any(len(row) >= 2 * COLUMNS and not row.strip(".*") for row in rows):
        return _RUN_TOGETHER
    return _AS_LIST if any(row.startswith("['") for row in rows) else None
