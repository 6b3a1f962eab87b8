"""The one judge of a LIFE file: where it is not what it should be. The words for that are made elsewhere."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from retrolife.formats.life_file.reader import LifeFile
from retrolife.formats.life_file.writer import LARGEST_FILE
from retrolife.life.board import NARROW, SMALLEST_SIDE, Board
from retrolife.life.evolution import DEFAULT_MAX_GENERATIONS, Run, evolve
from retrolife.life.pattern import Pattern, Placed
from retrolife.marking.diagnosis import diagnose, moves_in
from retrolife.marking.evidence import Evidence, evidence_in, spare_rows
from retrolife.marking.faulty_rules import has_classic_fault

DifferenceKind = Literal[
    "no-newline", "leading-space", "extra-rows", "wrong-cells", "unreadable", "stops-early", "stops-late",
    "not-centred", "numbering", "several-runs",
]  # fmt: skip


class Difference(NamedTuple):
    kind: DifferenceKind
    generation: int  # the first that shows it, counted from 0 whatever its header says


def compare(life: LifeFile, expected: Sequence[Pattern], board: Board) -> tuple[Evidence, list[Difference]]:
    """What the file shows, and each kind of difference from these generations, the earliest first."""
    evidence = evidence_in(life, board, len(expected))
    agreed = _first(placed.pattern != due for placed, due in zip(evidence.shown, expected, strict=False))
    if agreed is None:
        agreed = min(len(evidence.shown), len(expected))
    elif agreed == len(evidence.shown) - 1 and _is_cut_between_rows(evidence, expected[agreed], board):
        evidence = evidence._replace(shown=evidence.shown[:-1], labels=evidence.labels[:-1], cut_off=True)
    shown = evidence.shown
    places: dict[DifferenceKind | None, int | None] = {
        "no-newline": 0 if life.was_joined else None,
        "leading-space": 0 if evidence.leading_space else None,
        "extra-rows": 0 if any(evidence.spare_rows) else None,
        _parting(evidence, agreed, len(expected)): agreed,
        "not-centred": _first(placed != board.centred(placed.pattern) for placed in shown[:agreed]),
        "numbering": _first(label != number for number, label in enumerate(evidence.labels)),
        "several-runs": len(shown) if evidence.later_runs else None,
    }
    found = [Difference(kind, number) for kind, number in places.items() if kind and number is not None]
    return evidence, sorted(found, key=lambda difference: difference.generation)


def board_of(life: LifeFile, *, at_ends_only: bool = False) -> Board:
    """The board that the program meant. Reading only a file's two ends may miss its tallest generation."""
    columns, rows = life.board if at_ends_only else life.whole_file_board()
    first = life.first()
    width = len(first.rows[0]) if first.rows else 0
    if (width < SMALLEST_SIDE or width == first.placed.pattern.width) and life.after(first):
        columns = NARROW.columns  # rows that are cut to the colony say nothing of the board
    if NARROW.rows < rows <= NARROW.rows + sum(spare_rows(life)):
        rows = NARROW.rows
    return Board(columns, rows)


def right_run(life: LifeFile, start: Pattern, board: Board, most_generations: int = LARGEST_FILE) -> Run:
    """The run that the file should hold. A very long one is left unfinished once the file cannot hold it."""

    def could_be_there(number: int, rows: int) -> bool:
        return number <= DEFAULT_MAX_GENERATIONS or rows * board.columns <= 2 * life.size

    return evolve(start, board, most_generations - 1, could_be_there)


def _first(flags: Iterable[bool]) -> int | None:
    return next((number for number, flag in enumerate(flags) if flag), None)


def _parting(evidence: Evidence, agreed: int, length: int) -> DifferenceKind | None:
    """How the file and the expected generations part, after those on which they agree."""
    goes_on = agreed < len(evidence.shown)
    if agreed == length:
        return "stops-late" if goes_on or evidence.cut_off or evidence.flaw else None
    if goes_on:
        return "wrong-cells"
    return "unreadable" if evidence.flaw else "stops-early"


def _is_cut_between_rows(evidence: Evidence, due: Pattern, board: Board) -> bool:
    """Whether the file ends in the top rows of the right generation, and no faulty rule leaves just those."""
    if evidence.open_rows is None or len(evidence.shown) < 2:
        return False
    last, top = evidence.shown[-1], Placed.from_rows(due.rows[: evidence.open_rows], due.width)
    if (last.pattern, last.left) != (top.pattern, board.centred(due).left + top.left):
        return False
    if last != board.centred(last.pattern):
        return True
    return not (has_classic_fault(moves_in(evidence.shown), board) or diagnose(evidence.shown, board).named)
