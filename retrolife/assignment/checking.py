"""Checking the nine steps, so that one mistake blames one step."""

from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from retrolife.assignment.boards import COLUMNS, ROWS
from retrolife.assignment.judges import JUDGES
from retrolife.assignment.judges.failure import Failure, failure_of
from retrolife.assignment.steps import STEP_NAMED
from retrolife.assignment.verdict import SOURCE, STEP_NAMES, Verdict
from retrolife.child import launcher as launchers
from retrolife.child.launcher import Launcher
from retrolife.dialects.outline import reached
from retrolife.dialects.pascal.runner import PascalRunner
from retrolife.dialects.python.runner import PythonRunner
from retrolife.dialects.runner import Fault, Runner, quoted
from retrolife.dialects.source import Source
from retrolife.language import Language, Text, joined

# Besides these, a step rests on each step that its code uses.
_RESTS_ON = {"period": ("out",), "evolve": ("new_gen", "transform", "out", "period")}
_SIZES = {"ROWS": ROWS, "COLUMNS": COLUMNS, "nsmax": ROWS, "ncscr": COLUMNS}  # the starters' constants

_RIGHT = Text("Right.", "Верно.")
_ABSENT = Text("Not found. Its heading is: {heading}", "Не найдено. Нужен заголовок: {heading}")
_BLANK = Text("Not written yet.", "Ещё не написано.")
_WAITS = Text("Waits for {steps}.", "Сначала нужно сделать {steps}.")
_WAITS_FOR_SOURCE = Text("Waits until the file's error is put right.", "Сначала исправьте ошибку в файле.")
_WAITS_FOR_SHARED = Text(
    "Waits for {step}: both go wrong, and both use {name}.",
    "Сначала исправьте {step}: оба шага ошибаются, и оба используют {name}.",
)
_WRONG_SIZE = Text(
    "{name} is {number}, but the board has 21 rows and 40 columns.",
    "{name} равно {number}, а на поле 21 строка и 40 столбцов.",
)


def check(
    source: Source,
    language: Language = "en",
    *,
    meanwhile: Callable[[], None] = lambda: None,
    launcher: Launcher | None = None,
    folder: Path | None = None,
) -> Generator[Verdict, None, None]:
    """Nine verdicts, each as soon as it is known, after one for `source` if the file does not load.

    `meanwhile` is called while the pupil's code works, and may raise to cancel the check. A Python program
    finds its own modules in `folder`.
    """
    with opened(source, language, meanwhile, launcher, folder) as runner:
        if verdict := unloadable(runner):
            yield verdict
            yield from (Verdict(step, "waiting", _WAITS_FOR_SOURCE) for step in STEP_NAMES)
        else:
            yield from map(_Check(runner).verdict, STEP_NAMES)


@contextmanager
def opened(
    source: Source,
    language: Language,
    meanwhile: Callable[[], None],
    launcher: Launcher | None,
    folder: Path | None,
) -> Iterator[Runner]:
    launcher = launcher or launchers.default
    with launcher.scratch() as scratch:
        kind = PythonRunner if source.dialect == "python" else PascalRunner
        runner = kind(source, language, launcher, scratch, meanwhile, folder)
        try:
            yield runner
        finally:
            runner.stop()


def unloadable(runner: Runner) -> Verdict | None:
    """Load the program; a verdict says that it cannot be."""
    try:
        runner.load()
    except Fault as fault:
        return failure_of(fault).verdict(SOURCE, None)
    return None


def missing(runner: Runner, step: str) -> Verdict | None:
    """A verdict on a step that there is no calling."""
    declared = runner.outline.get(step)
    if declared is None:
        return Verdict(step, "missing", _ABSENT.format(heading=STEP_NAMED[step].heading(runner.dialect)))
    if declared.is_blank:
        return Verdict(step, "missing", _BLANK, declared.line)
    return failure_of(runner.unusable[step]).verdict(step, declared.line) if step in runner.unusable else None


class _Check:
    def __init__(self, runner: Runner) -> None:
        self._runner, self._outline = runner, runner.outline
        self._verdicts: dict[str, Verdict] = {}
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
        return STEP_NAMED[step].title(self._runner.dialect)

    def _waiting(self, step: str) -> Verdict | None:
        needed = reached(self._outline, [step]).union(_RESTS_ON.get(step, ()))
        under_way = self._begun - set(self._verdicts)  # steps may call one another
        others = [other for other in STEP_NAMES if other in needed - under_way]
        unready = [other for other in others if self.verdict(other).status != "right"]
        first = [other for other in unready if self.verdict(other).status != "waiting"] or unready
        words = _WAITS.format(steps=joined(", ", map(self._title, first)))
        return Verdict(step, "waiting", words, self._line(step)) if unready else None

    def _judged(self, step: str) -> Verdict:
        try:
            JUDGES[step](self._runner)
        except Fault as fault:
            return self._failed(step, failure_of(fault))
        except Failure as failure:
            return self._failed(step, failure)
        return Verdict(step, "right", _RIGHT, self._line(step))

    def _failed(self, step: str, failure: Failure) -> Verdict:
        """A mistake in a helper or a constant that several steps use is laid on the first of them."""
        suspects = self._suspects(step)
        for other in self._blamed:
            if shared := [name for name in suspects if name in self._suspects(other)]:
                words = _WAITS_FOR_SHARED.format(step=self._title(other), name=quoted(shared[0]))
                return Verdict(step, "waiting", words, self._line(step))
        self._blamed.append(step)
        verdict = failure.verdict(step, self._line(step))
        for name in suspects:
            if name in _SIZES and (number := self._outline[name].number) is not None:
                return replace(verdict, cause=_WRONG_SIZE.format(name=name, number=number))
        return verdict

    def _suspects(self, step: str) -> list[str]:
        """The helpers and constants that a step uses, but for those known to be right."""
        used = reached(self._outline, [step]) & set(self._outline) - set(STEP_NAMES)
        return [name for name in sorted(used) if not self._is_known_right(name)]

    def _is_known_right(self, name: str) -> bool:
        """By its value, where that tells. Otherwise, by a step that uses it and is right."""
        declared = self._outline[name]
        if declared.is_sound is not None:
            return declared.is_sound
        if name in _SIZES and declared.number is not None:
            return declared.number == _SIZES[name]
        right = [step for step, verdict in self._verdicts.items() if verdict.status == "right"]
        return declared.number in (ROWS, COLUMNS) or name in reached(self._outline, right)
