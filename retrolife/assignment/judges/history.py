"""`out`, `period` and `evolve`: the steps that write and read LIFE."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from retrolife.assignment import boards
from retrolife.assignment.boards import EXTINCT, REPEATED, ROWS, Centred, board_of, live_cells
from retrolife.assignment.case import Case
from retrolife.assignment.examples import numbered, plain
from retrolife.assignment.judges import cases
from retrolife.assignment.judges.failure import (
    CannotTell,
    Failure,
    call_of,
    expect_unchanged,
    failure_in,
    given,
    parts,
    said,
    showing,
    smallest,
    trying,
    wrong_value,
)
from retrolife.assignment.judges.written import first_slip, life_failure, rows_in
from retrolife.assignment.verdict import words
from retrolife.child.fault import Fault
from retrolife.content import prose
from retrolife.dialects.outline import reached
from retrolife.dialects.pascal.fitting import FittingRunner
from retrolife.dialects.runner import Runner
from retrolife.dialects.signature import Rows
from retrolife.language import Text
from retrolife.life.board import Board
from retrolife.life.catalogue import shape
from retrolife.life.evolution import evolve
from retrolife.life.pattern import Pattern
from retrolife.marking import advice
from retrolife.marking.coverage import FIVE_STARTS
from retrolife.paper.figure import Figure

_WRONG_ANSWERS = (  # to four questions whose answers are 0, 1, 2 and 3
    ([-1, -1, -1, -1], "never_found"),
    ([-1, -1, -1, 3], "only_last"),
    ([0, -1, -1, -1], "only_first"),
    ([0, 1, 2, -1], "not_last"),
    ([1, 2, 3, 4], "one_too_many"),
)


def _write(runner: Runner, generation: Centred, count: int) -> str:
    reply = runner.call("out", generation.rows, (generation.i1, generation.h, count))
    expect_unchanged(runner, _call(runner, "out", generation, count), generation.rows, reply)
    return reply.output


def _call(runner: Runner, step: str, generation: Centred, count: int = 0) -> Text:
    return call_of(runner, step, generation.i1, generation.h, count)


def _begin_afresh(runner: Runner) -> None:
    runner.clear_life()
    runner.forget()


def _write_afresh(runner: Runner, generations: list[Centred]) -> None:
    _begin_afresh(runner)
    for count, generation in enumerate(generations):
        _write(runner, generation, count)


_TALL = "/".join(["**", *["*"] * (ROWS - 2), ".*"])


def _edge_to_edge(size: Board) -> str:
    return "*" + "." * (size.columns - 2) + "*"


def _assorted(size: Board) -> list[Centred]:
    pictures = (
        *("**/*.", "*", "*/./*", ".*./..*/***", _edge_to_edge(size), _TALL, "**", "*/*"),
        *("*./.*", "***/..*", "*/././*", "*.*", "**/**"),
    )
    return [cases.figure(size, picture) for picture in pictures]


def judge_out(runner: Runner) -> None:
    _begin_afresh(runner)
    generations = _assorted(runner.board)
    for count, generation in enumerate(generations):
        example = partial(given, runner, _call(runner, "out", generation, count), generation.rows)
        numbers = generation.i1, generation.h, count
        case = Case("out", generation.rows, numbers, written=tuple(generations[:count]))
        try:
            with trying(case), showing(example):
                output = _write(runner, generation, count)
        except Failure as failed:
            if failed.fault and _only_evolve_opens(runner):
                failed.cause = failed.cause or words("opened_in_evolve")
            raise
        written = [one.box_rows for one in generations[: count + 1]]
        if failure := life_failure(runner, runner.life(), written, example(), output):
            if not failure.cause and _stops_at_row_h(runner):
                failure.cause = said(words("h_as_end"), runner)
            raise replace(failure, case=case)


def _only_evolve_opens(runner: Runner) -> bool:
    """Whether it is Python in Pascal's manner: `evolve` opens a file, and nothing that `out` uses does."""
    outline = runner.outline
    return "evolve" in outline and "open" in set(outline["evolve"].uses) - reached(outline, ["out"])


def _stops_at_row_h(runner: Runner) -> bool:
    board = board_of(((n, n) for n in range(ROWS)), runner.board)
    with suppress(Fault):
        _begin_afresh(runner)
        runner.call("out", board, (3, 9, 0))
        return rows_in(runner.life(), 2, runner.board) in ([board[3:9]], [board[3:10]])
    return False


def _searches(size: Board) -> Iterator[tuple[list[Centred], Centred]]:
    """What LIFE holds, and the generation to look for."""
    figure, many, across = partial(cases.figure, size), _assorted(size), _edge_to_edge(size)
    few = many[:3]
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
    wide = [figure(f"{across}/{row}") for row in (across, "*", "." + across[1:])]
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

    def case(wanted: Centred, earlier: list[Centred]) -> Case:
        return Case("period", wanted.rows, (wanted.i1, wanted.h), written=tuple(earlier))

    def ask(wanted: Centred, earlier: list[Centred]) -> None:
        with trying(case(wanted, earlier)), showing(partial(example, wanted, earlier)):
            reply = runner.call("period", wanted.rows, (wanted.i1, wanted.h))
            expect_unchanged(runner, _call(runner, "period", wanted), wanted.rows, reply)
            if reply.value != _twin(wanted, earlier) or isinstance(reply.value, bool):
                raise wrong_value(runner, "period", example(wanted, earlier), reply.value, reply.output)

    def attempt(wanted: Centred, earlier: list[Centred]) -> None:
        _write_afresh(runner, earlier)
        if earlier:
            ask(wanted, earlier)

    for earlier, wanted in _searches(runner.board):
        if failure := failure_in(partial(attempt, wanted), earlier):
            failure = smallest(earlier, partial(attempt, wanted), failure)
            if not (failure.cause or failure.fault):
                failure.cause = _period_cause(runner)
            if failure.example and failure.example.got == plain(-1, runner.dialect):
                failure.symptom = "no-twin"
            raise failure
        added = cases.figure(runner.board, "****")
        if not _can_add(runner, earlier, added):
            message = said(words("changes_life"), runner, call=_call(runner, "period", wanted))
            cause = None if runner.dialect.returns_boards else words("reopen")
            raise Failure(message, cause=cause, case=case(wanted, earlier))
        ask(added, [*earlier, added])  # it must see what has been written since


def _period_cause(runner: Runner) -> Text | None:
    """The cause that shows in its answers on four generations, each of which has a twin in LIFE."""
    few, answers = _assorted(runner.board)[:4], []
    with suppress(Fault, Failure):
        for one in few:
            _write_afresh(runner, few)
            answers.append(runner.call("period", one.rows, (one.i1, one.h)).value)
    return next((words(key) for wrong, key in _WRONG_ANSWERS if answers == wrong), None)


def _twin(wanted: Centred, earlier: list[Centred]) -> int:
    return earlier.index(wanted) if wanted in earlier else -1


def _can_add(runner: Runner, earlier: list[Centred], added: Centred) -> bool:
    try:
        _write(runner, added, len(earlier))
    except Fault:
        return False
    return not first_slip(runner.life(), tuple(one.box_rows for one in (*earlier, added)), runner.board)


def _starts(further: Sequence[Pattern], size: Board) -> Iterator[Rows]:
    """Short runs to every ending, then starts that show every rule. One long run is enough."""
    drawn = partial(boards.drawn, size=size)
    yield from (drawn(picture, 3, 2) for picture in ("**/**", "***", "*", "**/*."))
    yield from (
        boards.empty(size),
        drawn("***"),
        drawn(_edge_to_edge(size)),
        drawn(_TALL),
        board_of([(0, 0), (size.columns - 1, ROWS - 1)], size),
    )
    # These gliders come back off centre, so a twin is found only if it is looked for after centring.
    yield from (drawn(picture, 3, 2) for picture in ("*.*/.**/.*.", "***/*../.*.", "**./*.*/*.."))
    # Two blinkers that meet a limit only once they have turned.
    yield drawn("/".join(["***", *"." * (ROWS - 4), "***"]))
    yield drawn("/".join(["*" + "." * (size.columns - 4) + "*"] * 3))
    for pattern in (*(shape(name).pattern for name in FIVE_STARTS if name != "r-pentomino"), *further):
        yield drawn("/".join(pattern.picture()), 1, 1)


def judge_evolve(runner: Runner, further: Sequence[Pattern]) -> None:
    main = runner.main_block if isinstance(runner, FittingRunner) else None
    old = cases.figure(runner.board, "*.*.*")
    try:
        for start in _starts(further, runner.board):
            with trying(Case("evolve", start, written=(old,))):
                _play(runner, start, old, in_main_block=bool(main))
    except Failure as failure:
        if main and main.uncalled_start:
            failure.cause = words("no_start")
        elif main and main.asks and not (failure.fault and failure.fault.kind in ("error", "index")):
            raise CannotTell(words("main_asks")) from None
        raise


def _play(runner: Runner, start: Rows, old: Centred, *, in_main_block: bool) -> None:
    call = call_of(runner, "evolve")
    right, sign_end = boards.whole_run(start)
    example = given(runner, call, start, plain(sign_end, runner.dialect))
    with showing(partial(replace, example)):
        _write_afresh(runner, [old])
        runner.forget()
        # A slow style is no mistake, so the limit grows with the run and with the pupil's own pace.
        reply = runner.call("evolve", start, seconds=len(right) * (0.1 + 4 * runner.slowest_call))
    life = runner.life()
    if failure := life_failure(runner, life, right, example, reply.output):
        failure.cause = _evolve_cause(runner, start, right, old) or failure.cause
        raise replace(failure, life=life)
    if in_main_block and reply.value != sign_end and reply.value in range(EXTINCT, REPEATED + 1):
        message = words("main_sign", got=reply.value, expected=sign_end)
        raise Failure(message, replace(example, got=plain(reply.value, runner.dialect)), life=life)
    if not in_main_block and reply.value != sign_end:
        raise replace(wrong_value(runner, "evolve", example, reply.value, reply.output), life=life)


def _evolve_cause(runner: Runner, start: Rows, right: list[Rows], old: Centred) -> Text | None:
    """The cause that shows in which generations are written. `old` is what LIFE held before."""
    written = rows_in(runner.life(), len(right) + 2, runner.board)
    run = evolve(Pattern.from_cells(live_cells(start)), runner.board)
    if written[:1] == [old.box_rows]:
        return words("keeps_old" if written[1:] or not right else "untouched")
    if right and written == right[:-1] and not runner.left_life_open and run.ending.end != "extinct":
        return advice.about_ending(prose("marking.last_left_out"), run)
    if run.ending.end == "extinct" and written and written[:-1] == right and "*" not in "".join(written[-1]):
        return advice.when_to_stop(run)
    if len(right) > 1 and written[:2] == [right[0]] * 2 != right[:2]:
        return prose("marking.fault.no-move")
    return None
