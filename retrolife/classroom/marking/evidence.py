"""What a pupil's file shows, set beside the run that its generation 0 should give."""

from itertools import islice, pairwise
from typing import NamedTuple

from retrolife.classroom.marking import advice
from retrolife.classroom.marking.faulty_rules import Move, reproducing
from retrolife.errors import Refusal
from retrolife.formats.life_file.reader import Generation, LifeFile
from retrolife.language import Text
from retrolife.life.board import NARROW, SMALLEST_SIDE, Board
from retrolife.life.evolution import DEFAULT_MAX_GENERATIONS, Run, evolve
from retrolife.life.pattern import Placed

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


def evidence_in(life: LifeFile, given: Board | None) -> Evidence:
    """A Refusal if there is no generation 0 to work from."""
    first = life.first()
    life.check(first)
    if first.cut_off:
        raise Refusal(advice.CUT_OFF, number=0)
    board = given or _board_of(life, first)
    _check_width(first, 0, board)
    if not first.placed.pattern:
        raise Refusal(advice.EMPTY_START)
    if not board.holds(first.placed.pattern):
        raise Refusal(advice.TOO_LARGE, board=board)
    run = evolve(first.placed.pattern, board, max(DEFAULT_MAX_GENERATIONS, life.size // board.columns))
    pushed = _space_is_extra(first, board)
    leading_space = pushed or any(row.startswith(" ") and "." in row for row in first.rows)
    shown: list[Shown] = []
    try:
        for generation in islice(life, len(run) + _PAST_THE_END):
            life.check(generation)
            if not pushed and not generation.cut_off:
                _check_width(generation, len(shown), board)
            placed = _with_the_space(generation) if pushed else generation.placed
            if len(generation.rows) != board.rows:
                placed = Placed(placed.pattern, placed.left, board.centred(placed.pattern).top)
            shown.append(Shown(generation.number, placed))
            if generation.cut_off or (not generation.rows and generation.end == life.size):
                cut = not _only_seems_cut(generation, shown, board)
                return Evidence(run, shown[:-1] if cut else shown, leading_space, cut)
    except Refusal as refusal:
        return Evidence(run, shown, leading_space, False, refusal.text)
    return Evidence(run, shown, leading_space, life.cut_off)


def moves_in(shown: list[Shown]) -> list[Move]:
    return [(before.placed, after.placed.pattern) for before, after in pairwise(shown)]


def _only_seems_cut(last: Generation, shown: list[Shown], board: Board) -> bool:
    """A faulty rule can leave cells that look just like the top rows of the right generation."""
    has_whole_rows = bool(last.placed.pattern) and len(last.rows[-1]) == board.columns
    centred = shown[-1].placed == board.centred(last.placed.pattern)
    return has_whole_rows and centred and bool(reproducing(moves_in(shown), board))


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
