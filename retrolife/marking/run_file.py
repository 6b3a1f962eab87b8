"""Marking one LIFE file: work the run out again from its generation 0, and compare."""

from collections.abc import Mapping, Sequence
from typing import BinaryIO, NamedTuple

from retrolife.content import prose
from retrolife.errors import Refusal
from retrolife.formats.life_file.reader import LifeFile, open_in_rows, seekable
from retrolife.language import Text, joined, printable
from retrolife.life import catalogue
from retrolife.life.board import Board
from retrolife.life.evolution import Ending
from retrolife.life.pattern import Pattern, Placed
from retrolife.marking.advice import Cause
from retrolife.marking.compare import board_of, compare, right_run
from retrolife.marking.coverage import FIVE_STARTS, Feature, unexercised
from retrolife.marking.evidence import check_width
from retrolife.marking.faulty_rules import overlaid
from retrolife.marking.mistakes import Mistake, mistakes_in
from retrolife.paper.figure import comparison

_HOW_IT_DIFFERS = {  # by whether it is the start turned, and whether it is the generation after it
    (False, False): "marking.start_differs",
    (True, False): "marking.start_turned",
    (False, True): "marking.start_skipped",
    (True, True): "marking.start_turned_or_skipped",
}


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
    """What is known of one LIFE file once it has been marked."""

    file: str
    mistakes: Sequence[Mistake]  # the earliest first
    start: str | None = None  # which of the teacher's it was meant to be
    outcome: Outcome | None = None
    unexercised: tuple[Feature, ...] = ()
    right_moves: int = 0  # how many follow the rules before one does not
    follows_rules: bool = False  # it has moves, and all are right
    first: Pattern = Pattern()  # its generation 0
    instead: Text | None = None  # what a pupil with no run at all handed in

    @property
    def ok(self) -> bool:
        return not self.mistakes

    @property
    def cause(self) -> Cause | None:
        return self.mistakes[0].cause if self.mistakes else None

    @property
    def generation(self) -> int | None:
        return self.mistakes[0].generation if self.mistakes else None

    @property
    def right(self) -> Text | None:
        """How far the moves follow the rules, in words."""
        if self.follows_rules:
            return prose("marking.every_move_right")
        return prose("marking.right_so_far", number=self.right_moves) if self.right_moves else None


def five_starts() -> list[Start]:
    return [Start(name, catalogue.shape(name).pattern) for name in FIVE_STARTS]


def mark_file(
    stream: BinaryIO,
    file: str,
    starts: Sequence[Start] = (),
    board: Board | None = None,
    titles: Mapping[str, Text] = {},
) -> Mark:
    """The mark of a file or a pipe, which it closes. `titles` are what the advice calls the starts.

    Raises NotARun, which says what else the file is, or a Refusal if it has no readable generation 0.
    """
    with seekable(stream) as opened:
        life = open_in_rows(opened, file, board)
        board = board or board_of(life)
        first = _generation_0(life, board)
        run = right_run(life, first, board)
        evidence, differences = compare(life, [run.pattern(number) for number in range(len(run))], board)
    mistakes = mistakes_in(evidence, differences, run)
    start = _start_meant(first, starts)
    if starts and (not start or start.pattern != first):
        mistakes.insert(int(life.was_joined), _wrong_start(first, start, starts, titles))
    return Mark(
        file,
        mistakes,
        start.name if start else None,
        outcome=None if mistakes else Outcome(board, len(run), run.ending, run.last),
        unexercised=() if mistakes else unexercised(run),
        right_moves=evidence.right_moves,
        follows_rules=evidence.follows_rules,
        first=first,
    )


def _generation_0(life: LifeFile, board: Board) -> Pattern:
    """The start to work the run out from, or a Refusal."""
    first = life.first()
    life.check(first)
    if first.cut_off:
        raise Refusal(prose("marking.cut_off"), number=0)
    check_width(first, 0, board)
    if not first.placed.pattern:
        raise Refusal(prose("marking.empty_start"))
    if not board.holds(first.placed.pattern):
        raise Refusal(prose("marking.too_large"), board=board)
    return first.placed.pattern


def _start_meant(found: Pattern, starts: Sequence[Start]) -> Start | None:
    """The start that the pupil meant, as far as can be told."""
    likeliest_first = [
        *(start for start in starts if start.pattern == found),
        *(start for start in starts if _is_turned(found, start)),
        *(start for start in starts if _is_after(found, start)),
        *(starts if len(starts) == 1 else ()),
    ]
    return next(iter(likeliest_first), None)


def _is_turned(found: Pattern, start: Start) -> bool:
    return start.pattern in found.orientations()


def _is_after(found: Pattern, start: Start) -> bool:
    return Placed(start.pattern).stepped().pattern == found


def _wrong_start(
    found: Pattern, meant: Start | None, starts: Sequence[Start], titles: Mapping[str, Text]
) -> Mistake:
    names = joined(", ", (titles.get(name, printable(name)) for name, _ in ([meant] if meant else starts)))
    if not meant:
        words = prose("marking.none_of_the_starts", name=names) + prose("marking.start_differs")
        return Mistake("wrong-start", 0, words)
    how = _HOW_IT_DIFFERS[_is_turned(found, meant), _is_after(found, meant)]
    words = prose("marking.wrong_start", name=names) + prose(how)
    expected = frozenset(meant.pattern.cells())
    return Mistake("wrong-start", 0, words, comparison(expected, overlaid(found, expected)))
