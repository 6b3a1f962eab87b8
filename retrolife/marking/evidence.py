"""What a pupil's file shows, set beside the run that its generation 0 should give."""

from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from retrolife.errors import Refusal
from retrolife.formats.life_file.pages import MOST_SPARE_ROWS
from retrolife.formats.life_file.reader import Generation, LifeFile
from retrolife.language import Text
from retrolife.life.board import NARROW, SMALLEST_SIDE, Board
from retrolife.life.evolution import DEFAULT_MAX_GENERATIONS, Run, evolve
from retrolife.life.pattern import Placed
from retrolife.marking import advice
from retrolife.marking.diagnosis import ENOUGH_CELLS, diagnose, is_right
from retrolife.marking.faulty_rules import Move, reproducing

# A program that never stops writes a huge file. This much past the true end is enough to find its fault.
_PAST_THE_END = 200


class Shown(NamedTuple):
    label: int
    placed: Placed  # on the board. Unless the file has all the board's rows, it is taken as centred downwards


class Evidence(NamedTuple):
    run: Run
    shown: list[Shown]  # the whole, readable generations
    leading_space: bool
    cut_off: bool  # one more generation was begun
    flaw: Text | None = None  # why the next one cannot be read
    spare_rows: tuple[int, int] = (0, 0)  # empty ones above and below every generation
    later_runs: tuple[list[Shown], ...] = ()  # `shown` is only the first


def evidence_in(life: LifeFile, given: Board | None) -> Evidence:
    """A Refusal if there is no generation 0 to work from."""
    first = life.first()
    life.check(first)
    if first.cut_off:
        raise Refusal(advice.CUT_OFF, number=0)
    spare = _spare_rows(life)
    board = given or _board_of(life, first)
    if any(spare) and not given and board.rows <= NARROW.rows + sum(spare):
        board = Board(board.columns, NARROW.rows)
    _check_width(first, 0, board)
    if not first.placed.pattern:
        raise Refusal(advice.EMPTY_START)
    if not board.holds(first.placed.pattern):
        raise Refusal(advice.TOO_LARGE, board=board)
    run = evolve(first.placed.pattern, board, max(DEFAULT_MAX_GENERATIONS, life.size // board.columns))
    pushed = _space_is_extra(first, board)
    leading_space = pushed or any(row.startswith(" ") and "." in row for row in first.rows)
    shown: list[Shown] = []
    cut_off, flaw = life.cut_off and not (any(spare) and life.last().margins == spare), None
    try:
        for generation in islice(life, len(run) + _PAST_THE_END):
            life.check(generation)
            if not pushed and not generation.cut_off:
                _check_width(generation, len(shown), board)
            placed = _with_the_space(generation) if pushed else generation.placed
            if any(spare) or len(generation.rows) != board.rows:
                placed = Placed(placed.pattern, placed.left, board.centred(placed.pattern).top)
            shown.append(Shown(generation.number, placed))
            if generation.cut_off or (not generation.rows and generation.end == life.size):
                is_whole = any(spare) and generation.margins == spare
                cut_off = not (is_whole or _only_seems_cut(generation, shown, board))
                shown = shown[:-1] if cut_off else shown
    except Refusal as refusal:
        cut_off, flaw = False, refusal.text
    shown, *later = _runs_in(shown, len(run))
    if later:
        cut_off, flaw = False, None
    return Evidence(run, shown, leading_space, cut_off, flaw, spare, tuple(later))


def _spare_rows(life: LifeFile) -> tuple[int, int]:
    """A loop that goes one row too far does so in every generation. The last may be cut short."""
    sample = list(islice(life, _PAST_THE_END))
    spare = sample[0].margins
    if not spare or sum(spare) > MOST_SPARE_ROWS or all(len(each.rows) >= NARROW.rows for each in sample):
        return 0, 0
    alike = list(takewhile(lambda each: each.margins == spare, sample))
    # A colony whose outer row is lost leaves an empty row too, but then its moves are wrong.
    foretold = sum(each.placed.pattern.population for each in alike[1:])
    is_plain = foretold >= ENOUGH_CELLS and all(
        is_right((a.placed, b.placed.pattern)) for a, b in pairwise(alike)
    )
    return spare if is_plain and len(alike) >= len(sample) - 1 else (0, 0)


def _runs_in(shown: list[Shown], length: int) -> list[list[Shown]]:
    """A run begins where the numbers start again, unless the colony simply carries on in mid-run."""
    labels = [each.label for each in shown]
    if len(set(labels)) == 1 and (length > 1 or len(labels) > 2):  # the counter is never raised
        return [shown]
    runs: list[list[Shown]] = [shown[:1]]
    for before, each in pairwise(shown):
        carries_on = len(runs[-1]) < length and is_right((before.placed, each.placed.pattern))
        if each.label == labels[0] and not carries_on:
            runs.append([])
        runs[-1].append(each)
    return runs


def moves_in(shown: list[Shown]) -> list[Move]:
    return [(before.placed, after.placed.pattern) for before, after in pairwise(shown)]


def _only_seems_cut(last: Generation, shown: list[Shown], board: Board) -> bool:
    """A faulty rule can leave cells that look just like the top rows of the right generation."""
    has_whole_rows = bool(last.placed.pattern) and len(last.rows[-1]) == board.columns
    centred = shown[-1].placed == board.centred(last.placed.pattern)
    if not (has_whole_rows and centred):
        return False
    return bool(reproducing(moves_in(shown), board) or diagnose([each.placed for each in shown], board).named)


def _board_of(life: LifeFile, first: Generation) -> Board:
    """Rows cut to the colony's own width say nothing of the board's."""
    board, pattern = life.whole_file_board(), first.placed.pattern
    cropped = len(first.rows[0] if first.rows else "") < SMALLEST_SIDE or pattern.width == len(first.rows[0])
    return Board(NARROW.columns, board.rows) if cropped and life.after(first) else board


def _check_width(generation: Generation, number: int, board: Board) -> None:
    for row in generation.rows:
        if len(row) != board.columns and "." in row:  # where a space stands for a dot, rows may be short
            raise Refusal(advice.WRONG_WIDTH, number=number, found=len(row), expected=board.columns)


def _space_is_extra(first: Generation, board: Board) -> bool:
    """A space before all the dots looks like indentation, but the colony is centred only if it is counted."""
    lines = [first.lines[index].rstrip() for index in first.row_lines]
    return (
        all(line.startswith(" ") and len(line) == board.columns + 1 for line in lines)
        and first.placed.left + 1 == board.centred(first.placed.pattern).left
    )


def _with_the_space(generation: Generation) -> Placed:
    lines = (generation.lines[index].rstrip() for index in generation.row_lines)
    return Placed.from_cells(
        (x, y) for y, line in enumerate(lines) for x, mark in enumerate(line) if mark not in ". "
    )
