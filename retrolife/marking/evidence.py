"""What a pupil's file shows, once the slips of its layout have been seen through."""

from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from retrolife.content import prose
from retrolife.errors import Refusal
from retrolife.formats.life_file.reader import Generation, LifeFile
from retrolife.language import Text
from retrolife.life.board import NARROW, Board
from retrolife.life.pattern import Placed
from retrolife.marking.diagnosis import ENOUGH_CELLS, is_right, moves_in

# A program that never stops writes a huge file. This much past the true end is enough to find its fault.
_PAST_THE_END = 200
_MOST_SPARE_ROWS = 2  # more empty rows than this are a part of the board that the program always writes


class Evidence(NamedTuple):
    """The whole, readable generations of the file's first run, and what else the file has."""

    shown: list[Placed]  # on the board. Unless the file has all its rows, each is taken as centred downwards
    labels: list[int]  # the numbers in their headers
    leading_space: bool
    spare_rows: tuple[int, int]  # empty ones above and below every generation
    cut_off: bool = False  # one more generation was begun
    flaw: Text | None = None  # why the next one cannot be read
    open_rows: int | None = None  # the rows of the last, if nothing follows them
    later_runs: tuple[list[Placed], ...] = ()

    @property
    def right_moves(self) -> int:
        """How many moves follow the rules before one does not."""
        return len(list(takewhile(is_right, moves_in(self.shown))))

    @property
    def follows_rules(self) -> bool:
        """Whether there are moves, in any of the runs, and all are right."""
        moves = [move for run in (self.shown, *self.later_runs) for move in moves_in(run)]
        return bool(moves) and all(map(is_right, moves))


def evidence_in(life: LifeFile, board: Board, length: int) -> Evidence:
    """The evidence of a file that should hold `length` generations."""
    first, spare = life.first(), spare_rows(life)
    pushed = _space_is_extra(first, board)
    leading_space = pushed or any(row.startswith(" ") and "." in row for row in first.rows)
    evidence = Evidence([], [], leading_space, spare, life.cut_off)
    try:
        for generation in islice(life, length + _PAST_THE_END):
            life.check(generation)
            is_last = generation.end == life.size
            if generation.cut_off or (is_last and not generation.rows):
                evidence = evidence._replace(cut_off=True)
                break
            if not pushed:
                check_width(generation, len(evidence.shown), board)
            placed = _with_the_space(generation) if pushed else generation.placed
            if any(spare) or len(generation.rows) != board.rows:
                placed = Placed(placed.pattern, placed.left, board.centred(placed.pattern).top)
            evidence.shown.append(placed)
            evidence.labels.append(generation.number)
            if is_last and not any(map(str.strip, generation.notes)):
                evidence = evidence._replace(open_rows=len(generation.rows) - spare[0])
    except Refusal as refusal:
        evidence = evidence._replace(cut_off=False, flaw=refusal.text)
    shown, *later = _runs_in(evidence, length)
    if later:
        return Evidence(shown, evidence.labels[: len(shown)], leading_space, spare, later_runs=tuple(later))
    return evidence


def spare_rows(life: LifeFile) -> tuple[int, int]:
    """The empty rows above and below that a loop one too long adds to each generation but a last, cut one."""
    spare = life.first().margins
    if not spare or not 0 < sum(spare) <= _MOST_SPARE_ROWS:
        return 0, 0
    sample = list(islice(life, _PAST_THE_END))
    alike = [each.placed for each in takewhile(lambda each: each.margins == spare, sample)]
    if len(alike) < len(sample) - 1 or all(len(each.rows) >= NARROW.rows for each in sample):
        return 0, 0
    # A colony whose outer row is lost leaves an empty row too, but then its moves are wrong.
    foretold = sum(each.pattern.population for each in alike[1:])
    return spare if foretold >= ENOUGH_CELLS and all(map(is_right, moves_in(alike))) else (0, 0)


def check_width(generation: Generation, number: int, board: Board) -> None:
    for row in generation.rows:
        if len(row) != board.columns and "." in row:  # where a space stands for a dot, rows may be short
            raise Refusal(prose("marking.wrong_width"), number=number, found=len(row), expected=board.columns)


def _runs_in(evidence: Evidence, length: int) -> list[list[Placed]]:
    """The runs. One begins where the numbers start again, unless the colony simply carries on in mid-run."""
    shown, labels = evidence.shown, evidence.labels
    if len(set(labels)) == 1 and (length > 1 or len(labels) > 2):  # the counter is never raised
        return [shown]
    runs = [shown[:1]]
    for label, (before, each) in zip(labels[1:], pairwise(shown), strict=True):
        if label == labels[0] and not (len(runs[-1]) < length and is_right((before, each.pattern))):
            runs.append([])
        runs[-1].append(each)
    return runs


def _space_is_extra(first: Generation, board: Board) -> bool:
    """Whether a space before all the dots is no indentation: the colony is centred only if it is counted."""
    lines = [first.lines[index].rstrip() for index in first.row_lines]
    return (
        all(line.startswith(" ") and len(line) == board.columns + 1 for line in lines)
        and first.placed.left + 1 == board.centred(first.placed.pattern).left
    )


def _with_the_space(generation: Generation) -> Placed:
    lines = (generation.lines[index].rstrip() for index in generation.row_lines)
    cells = ((x, y) for y, line in enumerate(lines) for x, mark in enumerate(line) if mark not in ". ")
    return Placed.from_cells(cells)
