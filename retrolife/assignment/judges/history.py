"""`out`, `period` and `evolve`: the steps that write and read LIFE."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from retrolife.assignment import boards
from retrolife.assignment.boards import COLUMNS, ROWS, Centred, board_of, drawn, live_cells
from retrolife.assignment.examples import numbered, plain
from retrolife.assignment.judges.cases import figure
from retrolife.assignment.judges.failure import (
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
from retrolife.assignment.judges.written import generations_in, life_failure
from retrolife.assignment.steps import STEP_NAMED
from retrolife.child.fault import Fault
from retrolife.dialects.runner import Runner
from retrolife.dialects.signature import Rows
from retrolife.language import Text
from retrolife.life.catalogue import shape
from retrolife.marking.coverage import FIVE_STARTS
from retrolife.paper.figure import Figure

_KEEPS_OLD = Text(
    "What LIFE held before is still there. Begin it afresh.",
    "В файле LIFE осталось прежнее содержимое. Начинайте его заново.",
)
_LAST_UNWRITTEN = Text(
    "The generation that ends the run is written too.",
    "Поколение, на котором игра кончается, тоже записывают.",
)
_EMPTY_WRITTEN = Text("An empty generation is not written.", "Пустое поколение не записывают.")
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

_NEVER_FOUND = Text("No twin is ever found.", "Двойник не находится никогда.")
_LINE_END = Text(
    " A line read from a file ends in a line end, which line.strip() takes off.",
    " В конце строки, прочитанной из файла, стоит перевод строки; его убирает line.strip().",
)
_ONE_TOO_MANY = Text(
    "A twin's number is always 1 too large: generations are counted from 0.",
    "Номер двойника всегда на 1 больше верного: поколения нумеруются с 0.",
)
_H_AS_END = Text(
    "{h} is how many rows to write, not the row at which to stop.",
    "{h} - это число строк, а не номер строки, на которой надо остановиться.",
)
_OPENED_ELSEWHERE = Text(
    "{name} is opened in evolve, but out is also called without evolve. Open LIFE in out itself.",
    "Файл {name} открывается в evolve, но функция out должна работать и без неё. Откройте LIFE внутри out.",
)
_NO_MOVE = Text(
    "Generation 1 is a copy of generation 0: the colony has made no move.",
    "Поколение 1 записано таким же, как поколение 0: ход не сделан.",
)

_WRONG_ANSWERS = (
    ([-1, -1, -1, 3], _ONLY_LAST),
    ([0, -1, -1, -1], _ONLY_FIRST),
    ([0, 1, 2, -1], _NOT_LAST),
    ([1, 2, 3, 4], _ONE_TOO_MANY),
)
_OPENED_IN_EVOLVE = re.compile(r"^def evolve\b.*\n(?:(?:[ \t].*)?\n)*?[ \t]+(\w+) *= *open\(", re.MULTILINE)
_TRIMS = re.compile(r"strip|split|replace|removesuffix|:\s*(-1|40|COLUMNS)\s*]")


def _write(runner: Runner, generation: Centred, count: int) -> str:
    reply = runner.call("out", generation.rows, (generation.i1, generation.h, count))
    expect_unchanged(runner, _call(runner, "out", generation, count), generation.rows, reply)
    return reply.output


def _call(runner: Runner, step: str, generation: Centred, count: int = 0) -> Text:
    return STEP_NAMED[step].call(runner.dialect, generation.i1, generation.h, count)


def _begin_afresh(runner: Runner) -> None:
    runner.clear_life()
    runner.forget()


def _write_afresh(runner: Runner, generations: list[Centred]) -> None:
    _begin_afresh(runner)
    for count, generation in enumerate(generations):
        _write(runner, generation, count)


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
        try:
            with showing(example):
                output = _write(runner, generation, count)
        except Failure as failed:
            failed.cause = failed.cause or _opened_by_evolve(runner)
            raise
        written = [one.box_rows for one in generations[: count + 1]]
        if failure := life_failure(runner, runner.life(), written, example(), output):
            if not failure.cause and _stops_at_row_h(runner):
                failure.cause = said(_H_AS_END, runner)
            raise failure


def _opened_by_evolve(runner: Runner) -> Text | None:
    """A Python program in Pascal's manner: `out` uses a global file, and only `evolve` opens one."""
    uses = runner.outline["out"].uses
    found = _OPENED_IN_EVOLVE.search(runner.source.text) if "open" not in uses else None
    return _OPENED_ELSEWHERE.format(name=found[1]) if found and found[1] in uses else None


def _stops_at_row_h(runner: Runner) -> bool:
    board = board_of((n, n) for n in range(ROWS))
    with suppress(Fault):
        _begin_afresh(runner)
        runner.call("out", board, (3, 9, 0))
        return [tuple(one.rows) for one in generations_in(runner.life())] in ([board[3:9]], [board[3:10]])
    return False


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
    def example(wanted: Centred, earlier: list[Centred]) -> Figure:
        alone = given(
            runner,
            _call(runner, "period", wanted),
            wanted.rows,
            plain(_twin(wanted, earlier), runner.dialect),
        )
        in_life = (
            parts(runner, live_cells(one.rows), (numbered(n), one.rows))[0] for n, one in enumerate(earlier)
        )
        return replace(alone, panels=(*alone.panels, *in_life)[:4])

    def ask(wanted: Centred, earlier: list[Centred]) -> None:
        with showing(partial(example, wanted, earlier)):
            reply = runner.call("period", wanted.rows, (wanted.i1, wanted.h))
        expect_unchanged(runner, _call(runner, "period", wanted), wanted.rows, reply)
        if reply.value != _twin(wanted, earlier) or isinstance(reply.value, bool):
            raise wrong_value(runner, "period", example(wanted, earlier), reply.value, reply.output)

    def attempt(wanted: Centred, earlier: list[Centred]) -> None:
        _write_afresh(runner, earlier)
        if earlier:
            ask(wanted, earlier)

    for earlier, wanted in _searches():
        if failure := failure_in(partial(attempt, wanted), earlier):
            failure = smallest(earlier, partial(attempt, wanted), failure)
            if not (failure.cause or failure.fault):
                failure.cause = _period_cause(runner)
            raise failure
        added = figure("****")
        if not _can_add(runner, earlier, added):
            words = said(_CHANGES_LIFE, runner, call=_call(runner, "period", wanted))
            raise Failure(words, cause=_REOPEN if not runner.dialect.returns_boards else None)
        ask(added, [*earlier, added])  # it must see what has been written since


def _period_cause(runner: Runner) -> Text | None:
    """From its answers on four generations, each of which has a twin in LIFE."""
    few, answers = list(map(figure, _ASSORTED[:4])), []
    with suppress(Fault, Failure):
        for one in few:
            _write_afresh(runner, few)
            answers.append(runner.call("period", one.rows, (one.i1, one.h)).value)
    if answers == [-1] * 4:
        keeps_ends = runner.dialect.name == "python" and not _TRIMS.search(runner.source.text)
        return _NEVER_FOUND + (_LINE_END if keeps_ends else "")
    return next((cause for wrong, cause in _WRONG_ANSWERS if answers == wrong), None)


def _twin(wanted: Centred, earlier: list[Centred]) -> int:
    return earlier.index(wanted) if wanted in earlier else -1


def _can_add(runner: Runner, earlier: list[Centred], added: Centred) -> bool:
    try:
        _write(runner, added, len(earlier))
    except Fault:
        return False
    return [tuple(one.rows) for one in generations_in(runner.life())] == [
        one.box_rows for one in (*earlier, added)
    ]


def _starts() -> Iterator[Rows]:
    """Short runs to every ending, then the five starts that show every rule."""
    yield from (drawn(picture, 3, 2) for picture in ("**/**", "***", "*", "**/*."))
    yield from (
        boards.EMPTY,
        drawn("***"),
        drawn(_EDGE_TO_EDGE),
        drawn(_TALL),
        board_of([(0, 0), (COLUMNS - 1, ROWS - 1)]),
    )
    # These gliders come back off centre, so a twin is found only if it is looked for after centring.
    yield from (drawn(picture, 3, 2) for picture in ("*.*/.**/.*.", "***/*../.*.", "**./*.*/*.."))
    yield from (drawn("/".join(shape(name).pattern.picture()), 1, 1) for name in FIVE_STARTS)


def judge_evolve(runner: Runner) -> None:
    call, old = STEP_NAMED["evolve"].call(runner.dialect), figure("*.*.*")
    for start in _starts():
        right, sign_end = boards.whole_run(start)
        example = given(runner, call, start, plain(sign_end, runner.dialect))
        with showing(partial(replace, example)):
            _write_afresh(runner, [old])
            runner.forget()
            # A slow style is no mistake, so the limit grows with the run and with the pupil's own pace.
            reply = runner.call("evolve", start, seconds=len(right) * (0.02 + 4 * runner.slowest_call))
        life = runner.life()
        if failure := life_failure(runner, life, right, example, reply.output):
            bodies = [tuple(one.rows) for one in generations_in(life)]
            if bodies[:1] == [old.box_rows]:
                failure.cause = _KEEPS_OLD
            elif bodies == right[:-1] and not runner.left_life_open:
                failure.cause = _LAST_UNWRITTEN
            elif sign_end == boards.EXTINCT and bodies[:-1] == right and "*" not in "".join(bodies[-1]):
                failure.cause = _EMPTY_WRITTEN
            elif len(right) > 1 and bodies[:2] == [right[0]] * 2 != right[:2]:
                failure.cause = _NO_MOVE
            raise replace(failure, life=life)
        if reply.value != sign_end:
            raise replace(wrong_value(runner, "evolve", example, reply.value, reply.output), life=life)
