"""What `play` prints about a tape."""

from collections.abc import Iterator

from retrolife.drivers.screen import Screen
from retrolife.language import Language, Text, counted, printable
from retrolife.tapes.checks.expectations import regex_of
from retrolife.tapes.checks.mismatch import Mismatch
from retrolife.tapes.runner import TapeFailure, TapeResult
from retrolife.tapes.script import Check, SendUntil

_PASSED, _FAILED = Text("ok  ", "верно "), Text("FAIL", "ОШИБКА")
_CHECKS = Text("check|checks", "проверка|проверки|проверок")
_SKIPPED = Text("skipped line {lines}: {cause}", "пропущена строка {lines}: {cause}")
_SKIPPED_MANY = Text("skipped lines {lines}: {cause}", "пропущены строки {lines}: {cause}")
_TOTAL = Text("{passed} passed, {failed} failed", "Прошло: {passed}, не прошло: {failed}")
_IN_GOLDEN = Text("the golden", "в эталоне")
_BEFORE = Text("before this screen:", "до этого экрана:")
_LINES_BEFORE, _LONGEST_LINE = 10, 200
INDENT = "    "
_LONGEST_SOURCE = 200


def tape_lines(title: str, tape_name: str, outcome: TapeResult, language: Language) -> Iterator[str]:
    if outcome.failure:
        yield f"{_FAILED(language)} {title}"
    else:
        yield f"{_PASSED(language)} {title}: {counted(outcome.checks, _CHECKS)(language)}"
    details = [note(language) for note in (*_skips(outcome), *outcome.notes)]
    if outcome.failure:
        details += failure_lines(tape_name, outcome.failure, language)
    yield from (INDENT + line for line in details)


def total(played: int, failed: int) -> Text:
    return _TOTAL.format(passed=played - failed, failed=failed)


def _skips(outcome: TapeResult) -> Iterator[Text]:
    by_cause: dict[Text, list[str]] = {}
    for step, cause in outcome.skipped:
        by_cause.setdefault(cause, []).append(f"{step.tape}:{step.number}" if step.tape else str(step.number))
    for cause, lines in by_cause.items():
        yield (_SKIPPED_MANY if lines[1:] else _SKIPPED).format(lines=", ".join(lines), cause=cause)


def failure_lines(tape_name: str, failure: TapeFailure, language: Language) -> Iterator[str]:
    """A hint stands in for the tape's line, and for whatever would quote its regex."""
    lines = failure.mismatch.words(language).split("\n")
    if step := failure.step:
        said = step.hint(language) if step.hint else step.source[:_LONGEST_SOURCE]
        first, *rest = map(printable, said.split("\n"))
        yield from (f"{step.tape or tape_name}:{step.number}: {first}", *rest)
        if step.hint and isinstance(step.action, Check | SendUntil):
            regex = regex_of(step.action.expectation)
            lines = [line for line in lines if not (regex and regex in line)]
    yield from map(printable, lines)
    yield from earlier_lines(failure.out_of_sight, language)
    if failure.screen and failure.screen.text.strip():
        yield from screen_lines(failure.screen, failure.mismatch, language)


def earlier_lines(out_of_sight: str, language: Language) -> Iterator[str]:
    """The end of what has left the screen."""
    if text := out_of_sight.rstrip():
        yield _BEFORE(language)
        for line in text.rsplit("\n", _LINES_BEFORE)[-_LINES_BEFORE:]:
            yield f"   :{printable(line[-_LONGEST_LINE:])}"


def screen_lines(screen: Screen, mismatch: Mismatch | None, language: Language) -> Iterator[str]:
    """Blank rows are left out; the numbers show where."""
    marks, wanted = (mismatch.marks, mismatch.wanted) if mismatch else (frozenset(), None)
    columns = range(1, screen.mode.columns + 1)
    yield "   +" + "".join(f"{ten:->10}" for ten in columns[9::10]).ljust(len(columns), "-") + "+"
    for row, line in enumerate(screen.rows, 1):
        carets = "".join("^" if (column, row) in marks else " " for column in columns).rstrip()
        if carets or line.strip():
            yield f"{row:>3}|{printable(line)}|"
        if carets:
            yield f"    {carets}"
            if wanted:
                yield f"   ={printable(wanted.rows[row - 1])}= {_IN_GOLDEN(language)}"
    yield "   +" + "-" * len(columns) + "+"
