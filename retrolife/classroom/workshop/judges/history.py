"""`out`, `period` and `evolve`: the steps that write and read LIFE."""

import codecs
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from retrolife.classroom.marking.coverage import FIVE_STARTS
from retrolife.classroom.workshop import boards
from retrolife.classroom.workshop.boards import (
    COLUMNS,
    EXPECTED,
    GOT,
    ROWS,
    Centred,
    board_of,
    drawn,
    lines_picture,
    live_cells,
)
from retrolife.classroom.workshop.judges.cases import figure
from retrolife.classroom.workshop.judges.failure import (
    Failure,
    expect_unchanged,
    failure_in,
    given,
    parts,
    said,
    showing,
    smallest,
    wrong_value,
)
from retrolife.classroom.workshop.runners.runner import Fault, Runner, quoted
from retrolife.classroom.workshop.steps import FIRST, STEP_NAMED, numbered, plain
from retrolife.classroom.workshop.verdict import Example, Picture, Rows
from retrolife.language import Text, printable
from retrolife.life.catalogue import shape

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
    "Файл LIFE должен быть пуст: живых клеток нет с самого начала.",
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
_KEEPS_OLD = Text(
    "What LIFE held before is still there. Begin it afresh.",
    "В файле LIFE осталось прежнее содержимое. Начинайте его заново.",
)
_FROM_ONE = Text("The numbers begin at 1, but should begin at 0.", "Нумерация идёт с 1, а должна идти с 0.")
_LAST_UNWRITTEN = Text(
    "The generation that ends the run is written too.",
    "Поколение, на котором игра кончается, тоже записывают.",
)
_EMPTY_WRITTEN = Text("An empty generation is not written.", "Пустое поколение не записывают.")
_LEFT_OPEN = Text(
    "Fout is never closed, so the end of the file is lost.",
    "Файл Fout не закрыт, поэтому его конец пропадает.",
)
_CHANGES_LIFE = Text(
    "After {call}, {out} can no longer add to LIFE as it should.",
    "После вызова {call} {out} уже не может правильно дописать LIFE.",
)
_REOPEN = Text("Leave the file whole, and open for adding.", "Оставьте файл целым и открытым для дозаписи.")
_ONLY_LAST = Text(
    "A twin is found only when it is the last generation.",
    "Двойник находится, только если он записан последним.",
)
_ONLY_FIRST = Text(
    "A twin is found only when it is generation 0.", "Двойник находится, только если это поколение 0."
)
_NOT_LAST = Text(
    "A twin is missed when it is the last generation, which no header follows.",
    "Двойник теряется, если он записан последним: за ним нет заголовка.",
)

_FOUND_ONLY = {"...*": _ONLY_LAST, "*...": _ONLY_FIRST, "***.": _NOT_LAST}  # which of four twins are found


class _Generation(NamedTuple):
    header: str | None
    rows: list[str]


def _generations(life: bytes) -> list[_Generation]:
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


def _lines(caption: Text, number: int, generation: _Generation | None, other: Sequence[str] = ()) -> Picture:
    header, rows = generation or _Generation(None, [])
    lines = [
        printable(line[: COLUMNS + 4]) for line in ([] if header is None else [header]) + rows[: ROWS + 1]
    ]
    wrong = [
        (i + (header is not None), j)
        for i, (row, right) in enumerate(zip(rows[:ROWS], other, strict=False))
        for j, (cell, due) in enumerate(zip(row, right, strict=False))
        if cell != due
    ]
    return lines_picture(caption + ": " + numbered(number), lines, wrong)


def _life_failure(
    runner: Runner, life: bytes, right: Sequence[Rows], example: Example, output: str
) -> Failure | None:
    """The first place at which LIFE is not these generations."""
    found = _generations(life)
    for number, (theirs, rows) in enumerate(zip_longest(found, right)):
        if words := _difference(number, theirs, rows):
            expected = (_lines(EXPECTED, number, _Generation(None, list(rows))),) if rows else ()
            got = (_lines(GOT, number, theirs, rows or ()),) if theirs else ()
            shown = replace(example, pictures=example.pictures + expected + got, expected=None)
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


def _write(runner: Runner, generation: Centred, count: int) -> str:
    reply = runner.call("out", generation.rows, (generation.i1, generation.h, count))
    expect_unchanged(runner, _call(runner, "out", generation, count), generation.rows, reply)
    return reply.output


def _call(runner: Runner, step: str, generation: Centred, count: int = 0) -> Text:
    return STEP_NAMED[step].call(runner.dialect, generation.i1 + FIRST[runner.dialect], generation.h, count)


def _begin_afresh(runner: Runner) -> None:
    runner.clear_life()
    runner.forget()


_EDGE_TO_EDGE = "*" + "." * (COLUMNS - 2) + "*"
_TALL = "/".join(["**", *["*"] * (ROWS - 2), ".*"])
_ASSORTED = (
    *("**/*.", "*", "*/./*", ".*./..*/***", _EDGE_TO_EDGE, _TALL, "**", "*/*"),
    *("*./.*", "***/..*", "*/././*", "*.*", "**/**"),
)


def judge_out(runner: Runner) -> None:
    _begin_afresh(runner)
    generations = list(map(figure, _ASSORTED))
    for count, generation in enumerate(generations):
        example = partial(given, runner, _call(runner, "out", generation, count), generation.rows)
        with showing(example):
            output = _write(runner, generation, count)
        written = [one.box_rows for one in generations[: count + 1]]
        if failure := _life_failure(runner, runner.life(), written, example(), output):
            raise failure


def _searches() -> Iterator[tuple[list[Centred], Centred]]:
    """What LIFE holds, and the generation to look for."""
    few, many = list(map(figure, _ASSORTED[:3])), list(map(figure, _ASSORTED))
    yield from ((few[:1], one) for one in few[:2])
    yield from ((few, one) for one in few)
    yield from ((many, many[index]) for index in (4, 5, 10, 12))
    twin = "***/*.*/***"
    near_twins = (
        "*.*/*.*/***",
        "***/***/***",
        "***/*.*/*.*",
        "***/*.*",
        "*.*/***",
        twin + "/***",
        "***/" + twin,
        "***",
    )
    alike = list(map(figure, near_twins))
    yield from ((alike, figure(twin)), ([*alike, figure(twin), few[0]], figure(twin)))
    yield [figure("***/*.*"), figure("***")], figure(twin)  # its rows, across a header
    yield [figure("**/*."), figure("*./**"), figure("**/.*")], figure(".*/**")
    wide = [figure(f"{_EDGE_TO_EDGE}/{row}") for row in (_EDGE_TO_EDGE, "*", "." + _EDGE_TO_EDGE[1:])]
    yield from ((wide[1:], wide[0]), (wide[:1], wide[1]), (wide[:1], wide[2]))
    yield [figure(_TALL)], figure(_TALL[:-2] + "**")
    yield [figure("*/./*")], figure("*/*")


def judge_period(runner: Runner) -> None:
    def example(wanted: Centred, earlier: list[Centred]) -> Example:
        alone = given(
            runner,
            _call(runner, "period", wanted),
            wanted.rows,
            plain(_twin(wanted, earlier), runner.dialect),
        )
        in_life = (
            parts(runner, live_cells(one.rows), (numbered(n), one.rows))[0] for n, one in enumerate(earlier)
        )
        return replace(alone, pictures=(*alone.pictures, *in_life)[:4])

    def ask(wanted: Centred, earlier: list[Centred]) -> None:
        with showing(partial(example, wanted, earlier)):
            reply = runner.call("period", wanted.rows, (wanted.i1, wanted.h))
        expect_unchanged(runner, _call(runner, "period", wanted), wanted.rows, reply)
        if reply.value != _twin(wanted, earlier) or isinstance(reply.value, bool):
            raise wrong_value(runner, "period", example(wanted, earlier), reply.value, reply.output)

    def attempt(wanted: Centred, earlier: list[Centred]) -> None:
        _begin_afresh(runner)
        for count, generation in enumerate(earlier):
            _write(runner, generation, count)
        if earlier:
            ask(wanted, earlier)

    for earlier, wanted in _searches():
        if failure := failure_in(partial(attempt, wanted), earlier):
            failure = smallest(earlier, partial(attempt, wanted), failure)
            if not (failure.cause or failure.fault):
                few = list(map(figure, _ASSORTED[:4]))
                finds = [not failure_in(partial(attempt, one), few) for one in few]
                failure.cause = _FOUND_ONLY.get("".join(".*"[found] for found in finds))
            raise failure
        added = figure("****")
        if not _can_add(runner, earlier, added):
            words = said(_CHANGES_LIFE, runner, call=_call(runner, "period", wanted))
            raise Failure(words, cause=_REOPEN if runner.dialect == "pascal" else None)
        ask(added, [*earlier, added])  # it must see what has been written since


def _twin(wanted: Centred, earlier: list[Centred]) -> int:
    return earlier.index(wanted) if wanted in earlier else -1


def _can_add(runner: Runner, earlier: list[Centred], added: Centred) -> bool:
    try:
        _write(runner, added, len(earlier))
    except Fault:
        return False
    return [tuple(one.rows) for one in _generations(runner.life())] == [
        one.box_rows for one in (*earlier, added)
    ]


def _starts() -> Iterator[Rows]:
    """Short runs to every ending, then the five starts that show every rule."""
    yield from (drawn(picture, 2, 3) for picture in ("**/**", "***", "*", "**/*."))
    yield from (
        boards.EMPTY,
        drawn("***"),
        drawn(_EDGE_TO_EDGE),
        drawn(_TALL),
        board_of([(0, 0), (ROWS - 1, COLUMNS - 1)]),
    )
    # These gliders come back off centre, so a twin is found only if it is looked for after centring.
    yield from (drawn(picture, 2, 3) for picture in ("*.*/.**/.*.", "***/*../.*.", "**./*.*/*.."))
    yield from (drawn("/".join(shape(name).pattern.picture()), 1, 1) for name in FIVE_STARTS)


def judge_evolve(runner: Runner) -> None:
    call, old = STEP_NAMED["evolve"].call(runner.dialect), figure("*.*.*")
    for start in _starts():
        right, sign_end = boards.whole_run(start)
        example = given(runner, call, start, plain(sign_end, runner.dialect))
        with showing(partial(replace, example)):
            _begin_afresh(runner)
            _write(runner, old, 0)
            runner.forget()
            # A slow style is no mistake, so the limit grows with the run and with the pupil's own pace.
            reply = runner.call("evolve", start, seconds=len(right) * (0.02 + 4 * runner.slowest_call))
        life = runner.life()
        if failure := _life_failure(runner, life, right, example, reply.output):
            bodies = [tuple(one.rows) for one in _generations(life)]
            if bodies[:1] == [old.box_rows]:
                failure.cause = _KEEPS_OLD
            elif bodies == right[:-1] and not runner.left_life_open:
                failure.cause = _LAST_UNWRITTEN
            elif sign_end == boards.EXTINCT and bodies[:-1] == right and "*" not in "".join(bodies[-1]):
                failure.cause = _EMPTY_WRITTEN
            raise replace(failure, life=life)
        if reply.value != sign_end:
            raise replace(wrong_value(runner, "evolve", example, reply.value, reply.output), life=life)
