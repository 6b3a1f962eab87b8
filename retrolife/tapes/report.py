"""What `play` prints about a tape."""

from collections.abc import Iterator

from retrolife.dos.video import Position
from retrolife.drivers.protocol import Screen
from retrolife.language import Language, Text, counted, printable
from retrolife.tapes.runner import Failure, TapeResult

_PASSED, _FAILED = Text("ok  ", "верно "), Text("FAIL", "ОШИБКА")
_CHECKS = Text("check|checks", "проверка|проверки|проверок")
_SKIPPED = Text("skipped line {lines}: {cause}", "пропущена строка {lines}: {cause}")
_SKIPPED_MANY = Text("skipped lines {lines}: {cause}", "пропущены строки {lines}: {cause}")
_TOTAL = Text("{passed} passed, {failed} failed", "Прошло: {passed}, не прошло: {failed}")
_IN_GOLDEN = Text("the golden", "в эталоне")
_INDENT = "    "
_LONGEST_SOURCE = 200


def tape_lines(title: str, tape_name: str, outcome: TapeResult, language: Language) -> Iterator[str]:
    if outcome.failure:
        yield f"{_FAILED(language)} {title}"
    else:
        yield f"{_PASSED(language)} {title}: {counted(outcome.checks, _CHECKS)(language)}"
    details = [note(language) for note in (*_skips(outcome), *outcome.notes)]
    if outcome.failure:
        details += _failure_lines(tape_name, outcome.failure, language)
    yield from (_INDENT + line for line in details)


def total(outcomes: list[TapeResult]) -> Text:
    failed = sum(outcome.failure is not None for outcome in outcomes)
    return _TOTAL.format(passed=len(outcomes) - failed, failed=failed)


def _skips(outcome: TapeResult) -> Iterator[Text]:
    by_cause: dict[Text, list[str]] = {}
    for step, cause in outcome.skipped:
        by_cause.setdefault(cause, []).append(str(step.number))
    for cause, lines in by_cause.items():
        yield (_SKIPPED_MANY if lines[1:] else _SKIPPED).format(lines=", ".join(lines), cause=cause)


def _failure_lines(tape_name: str, failure: Failure, language: Language) -> Iterator[str]:
    if step := failure.step:
        yield f"{tape_name}:{step.number}: {printable(step.source[:_LONGEST_SOURCE])}"
    yield from map(printable, failure.mismatch.words(language).split("\n"))
    if failure.screen and failure.screen.text.strip():
        yield from _screen_lines(failure.screen, failure.mismatch.marks, failure.mismatch.wanted, language)


def _screen_lines(
    screen: Screen, marks: frozenset[Position], wanted: Screen | None, language: Language
) -> Iterator[str]:
    """Blank rows are left out; the numbers show where."""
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
