"""Checking the nine steps, so that one mistake blames one step."""

import re
from collections.abc import Collection, Generator, Iterator, Sequence
from dataclasses import replace

from retrolife.assignment import copied
from retrolife.assignment.boards import empty
from retrolife.assignment.judges import judges
from retrolife.assignment.judges.failure import CannotTell, Failure, failure_of
from retrolife.assignment.own_steps import fixed_start, own_steps, with_life_in_capitals
from retrolife.assignment.steps import STEP_NAMED, STEP_NAMES
from retrolife.assignment.verdict import SOURCE, Verdict, words
from retrolife.child.fault import Fault, quoted
from retrolife.dialects.opening import opened
from retrolife.dialects.outline import reached
from retrolife.dialects.runner import Runner, Setup
from retrolife.dialects.signature import MAIN_BLOCK
from retrolife.dialects.source import Source
from retrolife.language import joined
from retrolife.life.pattern import Pattern


def check(
    source: Source,
    setup: Setup | None = None,
    *,
    settled: Collection[str] = (),
    starts: Sequence[Pattern] = (),
) -> Generator[Verdict, None, None]:
    """Nine verdicts, each as soon as it is known, after one for `source` if the file does not load.

    The `settled` steps are right without being called. `evolve` is tried on `starts` besides ours.
    """
    with opened(with_life_in_capitals(source), setup or Setup(), own_steps(source).values()) as runner:
        for verdict in _verdicts(runner, settled, starts):
            yield replace(verdict, compiler=runner.compiler)


def _verdicts(runner: Runner, settled: Collection[str], starts: Sequence[Pattern]) -> Iterator[Verdict]:
    if verdict := unloadable(runner):
        yield verdict
        for step in STEP_NAMES:
            yield Verdict(step, "waiting", words("waits_for_source"))
    else:
        yield from map(_Check(runner, settled, starts).verdict, STEP_NAMES)


def unloadable(runner: Runner) -> Verdict | None:
    """Load the program; a verdict says that it cannot be."""
    try:
        runner.load()
    except Fault as fault:
        cause = copied.behind_error(runner.source, fault.line) if fault.kind == "source" else None
        return replace(failure_of(fault).verdict(SOURCE, None), cause=cause)
    return None


def missing(runner: Runner, step: str) -> Verdict | None:
    """A verdict on a step that there is no calling."""
    declared = runner.outline.get(step)
    heading = runner.dialect.heading(runner.step(step))
    if step == "start_gen" and (not declared or declared.is_blank) and (fixed := fixed_start(runner.source)):
        line = declared.line if declared else None
        return Verdict(step, "missing", words("program_1", fixed=fixed, heading=heading), line)
    if declared is None:
        may_be_main = step == "evolve" and runner.compiler
        return Verdict(step, "missing", words("no_main" if may_be_main else "absent", heading=heading))
    if declared.is_blank:
        return Verdict(step, "missing", words("blank"), declared.line)
    if (fault := runner.unusable.get(step)) and runner.step(step).own == MAIN_BLOCK:  # it may yet be right
        return Verdict(step, "missing", fault.words, declared.line)
    return failure_of(fault).verdict(step, declared.line) if fault else None


class _Check:
    def __init__(self, runner: Runner, settled: Collection[str], starts: Sequence[Pattern]) -> None:
        self._runner, self._outline = runner, runner.outline
        columns, rows = runner.board  # the starters have a constant for each
        self._sizes = {
            "ROWS": rows,
            "COLUMNS": columns,
            "nsmax": rows,
            "ncscr": columns,
        }
        self._judges = judges(starts)
        self._verdicts = {step: Verdict(step, "right", words("right")) for step in settled}
        self._blamed: list[str] = []
        self._begun: set[str] = set()

    def verdict(self, step: str) -> Verdict:
        if step not in self._verdicts:
            self._begun.add(step)
            self._verdicts[step] = missing(self._runner, step) or self._waiting(step) or self._judged(step)
        return self._verdicts[step]

    def _line(self, step: str) -> int | None:
        return self._outline[step].line or None

    def _title(self, step: str) -> str:
        return self._runner.dialect.title(self._runner.step(step))

    def _waiting(self, step: str) -> Verdict | None:
        needed = reached(self._outline, [step]).union(STEP_NAMED[step].rests_on)
        under_way = self._begun - set(self._verdicts)  # steps may call one another
        others = [other for other in STEP_NAMES if other in needed - under_way]
        unready = [other for other in others if self.verdict(other).status != "right"]
        first = [other for other in unready if self.verdict(other).status != "waiting"] or unready
        message = words("waits", steps=joined(", ", map(self._title, first)))
        return Verdict(step, "waiting", message, self._line(step)) if unready else None

    def _judged(self, step: str) -> Verdict:
        try:
            self._judges[step](self._runner)
        except Fault as fault:
            return self._failed(step, failure_of(fault))
        except Failure as failure:
            return self._failed(step, failure)
        except CannotTell as doubt:
            return Verdict(step, "missing", doubt.message, self._line(step))
        return Verdict(step, "right", words("right"), self._line(step))

    def _failed(self, step: str, failure: Failure) -> Verdict:
        """A mistake in a helper or a constant that several steps use is laid on the first of them."""
        suspects = self._suspects(step)
        for other in self._blamed:
            if shared := [name for name in suspects if name in self._suspects(other)]:
                message = words("waits_for_shared", step=self._title(other), name=quoted(shared[0]))
                return Verdict(step, "waiting", message, self._line(step))
        self._blamed.append(step)
        verdict = failure.verdict(step, self._line(step))
        if cause := copied.behind(self._runner.source, failure.symptom):
            return replace(verdict, cause=cause)
        for name in suspects:
            if name in self._sizes and isinstance(number := self._outline[name].value, int):
                cause = words("wrong_size", name=name, number=number, columns=self._runner.board.columns)
                return replace(verdict, cause=cause)
        return verdict

    def _suspects(self, step: str) -> list[str]:
        """The helpers and constants that a step uses, but for those known to be right."""
        used = reached(self._outline, [step]) & set(self._outline) - set(STEP_NAMES)
        return [name for name in sorted(used) if not self._is_known_right(name)]

    def _is_known_right(self, name: str) -> bool:
        """By its value, where that tells. Otherwise, by a step that uses it and is right."""
        value, board = self._outline[name].value, self._runner.board
        if isinstance(value, list | dict):
            return value == list(empty(board))
        if isinstance(value, str) and re.fullmatch(r"\.{2,}", value):
            return value == empty(board)[0]
        if name in self._sizes and isinstance(value, int):
            return value == self._sizes[name]
        right = [step for step, verdict in self._verdicts.items() if verdict.status == "right"]
        return value in board or name in reached(self._outline, right)
