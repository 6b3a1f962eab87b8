"""Marking one LIFE file: work the run out again from its generation 0, and compare."""

from collections.abc import Sequence
from functools import partial
from typing import BinaryIO, NamedTuple

from retrolife.errors import Refusal
from retrolife.formats.life_file.joined_rows import with_line_ends
from retrolife.formats.life_file.reader import LifeFile
from retrolife.language import Text, printable
from retrolife.life import catalogue
from retrolife.life.board import Board
from retrolife.life.evolution import Ending
from retrolife.life.pattern import Pattern, Placed
from retrolife.marking import advice
from retrolife.marking.comparison import Comparison
from retrolife.marking.coverage import FIVE_STARTS, Feature, unexercised
from retrolife.marking.evidence import evidence_in
from retrolife.marking.faulty_rules import overlaid
from retrolife.marking.mistakes import Mistake, mistakes_in, what_is_right

_CHUNK = 1 << 16


class Start(NamedTuple):
    """A generation 0 that the teacher set."""

    name: str
    pattern: Pattern


class Outcome(NamedTuple):
    """A right run."""

    board: Board
    length: int
    ending: Ending
    last: Pattern


class Mark(NamedTuple):
    file: str
    mistakes: Sequence[Mistake]  # the earliest first
    start: str | None = None  # which of the teacher's it was meant to be
    outcome: Outcome | None = None
    unexercised: tuple[Feature, ...] = ()
    right: Text | None = None  # how far the moves follow the rules
    instead: Text | None = None  # what a pupil with no run at all handed in

    @property
    def ok(self) -> bool:
        return not self.mistakes

    @property
    def cause(self) -> advice.Cause | None:
        return self.mistakes[0].cause if self.mistakes else None

    @property
    def generation(self) -> int | None:
        return self.mistakes[0].generation if self.mistakes else None


def five_starts() -> list[Start]:
    return [Start(name, catalogue.shape(name).pattern) for name in FIVE_STARTS]


def mark_file(stream: BinaryIO, file: str, starts: Sequence[Start] = (), board: Board | None = None) -> Mark:
    """As `mark_run`, from a seekable file, which it closes. NotARun says what else the file is."""
    with stream:
        try:
            life = LifeFile(stream, file, board)
        except Refusal:
            stream.seek(0)
            if mended := with_line_ends(iter(partial(stream.read, _CHUNK), b""), board):
                return _mark_mended(mended, file, starts, board)
            raise
        return mark_run(life, file, starts, board)


def mark_run(life: LifeFile, file: str, starts: Sequence[Start] = (), board: Board | None = None) -> Mark:
    """A Refusal if the file has no readable generation 0."""
    if mended := with_line_ends(life.original(), board):
        return _mark_mended(mended, file, starts, board)
    return _mark_rows(life, file, starts, board)


def _mark_mended(mended: bytes, file: str, starts: Sequence[Start], board: Board | None) -> Mark:
    joined = Mistake("no-newline", 0, advice.NO_NEWLINE, reasons=("no-newline",))
    mark = _mark_rows(LifeFile.from_bytes(mended, file, board), file, starts, board)
    return Mark(file, [joined, *mark.mistakes], mark.start, right=mark.right)


def _mark_rows(life: LifeFile, file: str, starts: Sequence[Start], board: Board | None) -> Mark:
    evidence = evidence_in(life, board)
    run = evidence.run
    start, wrong_start = _match(run.pattern(0), starts)
    mistakes = [*filter(None, [wrong_start]), *mistakes_in(evidence)]
    right = what_is_right(evidence)
    if mistakes:
        return Mark(file, mistakes, start, right=right)
    outcome = Outcome(run.board, len(run), run.ending, run.last)
    return Mark(file, (), start, outcome, unexercised(run), right)


def _match(found: Pattern, starts: Sequence[Start]) -> tuple[str | None, Mistake | None]:
    """The start that the pupil meant, as far as can be told, and the mistake if it is not that exactly."""
    exact = next((start.name for start in starts if start.pattern == found), None)
    if exact is not None or not starts:
        return exact, None
    turned = found.orientations()
    guesses = [(start, advice.START_TURNED) for start in starts if start.pattern in turned]
    guesses += [
        (start, advice.START_SKIPPED) for start in starts if Placed(start.pattern).stepped().pattern == found
    ]
    if guesses or len(starts) == 1:
        start, words = guesses[0] if guesses else (starts[0], advice.START_DIFFERS)
        if [guess for guess, _ in guesses].count(start) > 1:
            words = advice.START_TURNED_OR_SKIPPED
        expected = frozenset(start.pattern.cells())
        comparison = Comparison(expected, overlaid(found, expected))
        return start.name, Mistake("wrong-start", 0, _is_not([start], words), comparison)
    return None, Mistake("wrong-start", 0, _is_not(starts, advice.START_DIFFERS))


def _is_not(starts: Sequence[Start], words: Text) -> Text:
    template = advice.WRONG_START if len(starts) == 1 else advice.NONE_OF_THE_STARTS
    return template.format(name=", ".join(printable(start.name) for start in starts)) + words
