"""Which abilities a program's runs show to be right or wrong.

Each is judged against the program's own generations, so a wrong rule spoils neither centring nor endings.
"""

from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple

from retrolife.assignment.steps import STEP_NAMES
from retrolife.formats.life_file.reader import open_in_rows
from retrolife.grading.programs.result import Abilities, Trial
from retrolife.life.board import NARROW, Board
from retrolife.life.evolution import limit_reached
from retrolife.life.pattern import Placed
from retrolife.marking.compare import board_of
from retrolife.marking.diagnosis import is_right, moves_in
from retrolife.marking.evidence import evidence_in
from retrolife.marking.faulty_rules import Move, fitting_ways, other_rule, situations

_OF_WRITING = {"no-newline", "leading-space", "extra-rows", "unreadable"}
_OF_THE_LOOP = {"numbering", "several-runs"}
_WHO_STOPS = {"width": "transform", "height": "transform", "stable": "period", "cycle": "period"}
# Each side of the rule's three thresholds.
_TELLING = {(True, 1), (True, 2), (True, 3), (True, 4), (False, 2), (False, 3), (False, 4)}
_SIZES = 3  # different ones, for a measure not to be a constant
_LONGEST, _MOST_MOVES = 200, 60


class Played(NamedTuple):
    trial: Trial
    content: bytes = b""  # of its file
    ended: bool = False  # by itself
    was_drawing: bool = False  # it never left the generator


class _Run(NamedTuple):
    """A file's generations, as far as the first at which it should have ended."""

    shown: list[Placed]
    end: str | None  # the reason for that, if the file shows one
    goes_on: bool
    is_whole: bool  # the program wrote all that it meant to
    board: Board


def abilities_shown(played: Sequence[Played]) -> Abilities:
    wrong: set[str] = set()
    runs = [run for one in played if not one.trial.doubt and (run := _read(one, wrong))]
    offsets = {one.left - run.board.centred(one.pattern).left for run in runs for one in run.shown}
    is_centred = offsets <= {0}
    moves = [move for run in runs for move in moves_in(run.shown)]
    if not is_centred:
        wrong.add("transform")
        if 2 * sum(map(is_right, moves)) > len(moves):  # the rest may be a colony's that has met the edge
            runs = [run for run in runs if all(map(is_right, moves_in(run.shown)))]
            moves = list(filter(is_right, moves))
    follows_rules = all(map(is_right, moves))
    right = _of_moves(moves, runs[0].board if runs else NARROW, wrong)
    if not moves and sum(run.is_whole for run in runs) > 1:
        wrong.add("new_gen")
        follows_rules = False
    ends = {_ending(run, follows_rules, wrong) for run in runs}

    patterns = [one.pattern for run in runs for one in run.shown]
    if len({pattern.height for pattern in patterns}) >= _SIZES:
        right.add("empty_line")
    if offsets <= {-1, 0, 1} and len({pattern.width for pattern in patterns}) >= _SIZES:
        right.add("empty_col")
        if wrong or ends >= {"width", "height"}:  # after a mistake, a run may not get that far
            right.add("transform")
    if len(moves) > 1:
        right.add("out")
    if ends >= {"stable", "cycle"} or (wrong and ends & {"stable", "cycle"}):
        right.add("period")
    is_every_start_played = not any(one.trial.doubt and one.trial.start for one in played)
    if moves and (wrong or is_every_start_played) and len(ends - {None}) >= (2 if wrong else 3):
        right.add("evolve")
    # A file whose generations are misplaced, miswritten or inexplicable may not show what the program had.
    spoilers = ("transform", "out") if "near" in right else ("transform", "out", "new_gen")
    if first := next((step for step in spoilers if step in wrong), None):
        doubtful = wrong - {first, "start_gen"}
        wrong, right = wrong - doubtful, right - doubtful
    return {step: "wrong" if step in wrong else "right" if step in right else "unseen" for step in STEP_NAMES}


def _read(played: Played, wrong: set[str]) -> _Run | None:
    """The run, if its generations are the program's own. The mistakes in writing it go into `wrong`."""
    trial, mark = played.trial, played.trial.mark
    if trial.error and trial.start:
        wrong.add("start_gen" if played.was_drawing else "evolve")
    if not mark:
        return None
    life = open_in_rows(BytesIO(played.content), mark.file, None)
    board = board_of(life)
    evidence = evidence_in(life, board, _LONGEST)
    causes, shown = {mistake.cause for mistake in mark.mistakes}, evidence.shown
    is_whole = played.ended and not (evidence.cut_off or evidence.flaw)
    if len(shown) == 1 and evidence.labels[0] > 1:  # the file is begun anew for each generation
        wrong.add("out")
        return None
    if played.ended and evidence.cut_off:  # it is never closed
        wrong.add("evolve")
    elif causes & _OF_WRITING and (played.ended or "unreadable" not in causes):
        wrong.add("out")
    if causes & _OF_THE_LOOP:
        wrong.add("evolve")
    if trial.pattern and mark.first != trial.pattern:
        if mark.first == Placed(trial.pattern).stepped().pattern:
            wrong.add("evolve")
        elif mark.first in trial.pattern.orientations():
            wrong.add("start_gen")
        else:  # cells are lost on the way to the file, so it does not show what the moves were
            wrong.add("transform")
            return None
    for number in range(len(shown)):
        end = _end_at(shown[: number + 1], board) or _has_died(shown[number : number + 2])
        if end:
            return _Run(shown[: number + 1], end, number + 1 < len(shown), is_whole, board)
    return _Run(shown, None, False, is_whole, board)


def _end_at(shown: list[Placed], board: Board) -> str | None:
    """Why the last of these ends the run, if it does."""
    *earlier, last = ((one.pattern, one.left) for one in shown)
    if last in earlier:
        return "stable" if last == earlier[-1] else "cycle"
    return limit_reached(last[0].width, last[0].height, board)


def _has_died(pair: list[Placed]) -> str | None:
    """Whether the first is the last that lives. An empty array after it, or the old one again, is no move."""
    first, *after = (one.pattern for one in pair)
    if after and not after[0]:
        return "extinct"
    return "extinct" if not pair[0].stepped().pattern and after in ([], [first]) else None


def _ending(run: _Run, follows_rules: bool, wrong: set[str]) -> str | None:
    """The ending that the run puts to the test. Whoever gets it wrong goes into `wrong`."""
    if run.goes_on and (follows_rules or run.end != "extinct"):
        wrong.add(_WHO_STOPS.get(run.end or "", "evolve"))
    if run.end or not run.is_whole:
        return run.end
    if not follows_rules:
        return "extinct"  # by its own rule, for all that we can tell
    last = run.shown[-1]
    if end := _end_at([*run.shown, run.board.centred(last.stepped().pattern)], run.board):
        wrong.add("evolve")  # the last generation is left out
    elif limit_reached(last.pattern.width + 2, last.pattern.height + 2, run.board):
        wrong.add("transform")
    else:
        wrong.add("period")
    return end


def _of_moves(moves: list[Move], board: Board, wrong: set[str]) -> set[str]:
    """Which of `near` and `new_gen` is seen to be right. A fault that gives every move clears the other."""
    moves = sorted(dict.fromkeys(moves), key=is_right)
    if all(map(is_right, moves)):
        met = {situation for before, _ in moves for situation in situations(before.cells()).values()}
        return {"near", "new_gen"} if met >= _TELLING else set()
    faults = {way.fault for way in fitting_ways(moves[:_MOST_MOVES], board)}
    if faults & {"wrong-neighbours", "counts-itself"}:
        wrong.add("near")
        return {"new_gen"}
    if "side-lost" in faults:
        wrong.add("transform")
        return {"near", "new_gen"}
    wrong.add("new_gen")
    return {"near"} if faults - {"no-move"} or other_rule(moves[:_MOST_MOVES]) else set()
