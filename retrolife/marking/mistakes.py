"""A file's differences in words. Each says what the file shows, and names a reason only if it proves one."""

from itertools import pairwise
from typing import NamedTuple

from retrolife.content import prose
from retrolife.language import Text
from retrolife.life.board import Board
from retrolife.life.evolution import Run
from retrolife.life.pattern import Placed
from retrolife.marking import advice
from retrolife.marking.compare import Difference
from retrolife.marking.diagnosis import Diagnosis, diagnose
from retrolife.marking.evidence import Evidence
from retrolife.marking.faulty_rules import overlaid, situations
from retrolife.marking.reasons import Reason, explained
from retrolife.paper.figure import Figure, comparison


class Mistake(NamedTuple):
    cause: advice.Cause
    generation: int  # counted from 0, whatever its header says
    advice: Text
    comparison: Figure | None = None
    reasons: tuple[Reason, ...] = ()  # the faults in the program that would write this; none if not known


def mistakes_in(evidence: Evidence, differences: list[Difference], run: Run) -> list[Mistake]:
    """A mistake for each of the file's differences from the right run."""
    if _is_a_late_one_alone(evidence):
        differences = [each for each in differences if each.kind not in ("stops-early", "unreadable")]
    return [in_writing(evidence, each, run.board) or _in_the_run(evidence, each, run) for each in differences]


def in_writing(evidence: Evidence, difference: Difference, board: Board) -> Mistake | None:
    """The mistake, if it lies in how the generations are written and not in which they are."""
    kind, number = difference
    match kind:
        case "no-newline":
            return Mistake(kind, number, prose("marking.no_newline"), reasons=(kind,))
        case "leading-space":
            return Mistake(kind, number, prose("marking.leading_space"), reasons=(kind,))
        case "extra-rows":
            above, below = evidence.spare_rows
            rows = prose(f"marking.above_and_below.{above}-{below}")
            return Mistake(kind, number, prose("marking.extra_rows", rows=rows), reasons=(kind,))
        case "several-runs":
            words = prose("marking.several_runs", number=number - 1)
            return Mistake(kind, number, words, reasons=("not-emptied",))
        case "numbering":
            words = prose("marking.only_one" if _is_a_late_one_alone(evidence) else "marking.numbering")
            return Mistake(kind, number, words.format(number=number, label=evidence.labels[number]))
        case "not-centred":
            return _off_centre(evidence.shown, number, board)
        case "unreadable" if evidence.flaw:
            return Mistake(kind, number, evidence.flaw)
    return None


def _in_the_run(evidence: Evidence, difference: Difference, run: Run) -> Mistake:
    kind, number = difference
    if kind == "stops-early":
        return _stops_early(evidence, run)
    if kind == "wrong-cells" or _outlives(evidence, run):
        return _wrong_move(evidence, number, run.board)
    first = run.ending.first
    has_moved = first is not None and evidence.shown[first] != evidence.shown[number - 1]
    why = prose("marking.repeat_has_moved") if has_moved else advice.when_to_stop(run)
    return Mistake("stops-late", number, advice.about_ending(prose("marking.goes_on"), run) + why)


def _outlives(evidence: Evidence, run: Run) -> bool:
    """Whether a colony that should have died lives on. An empty array, or the old one again, is not that."""
    if run.ending.end != "extinct" or len(evidence.shown) == len(run):
        return False
    extra, last = evidence.shown[len(run)].pattern, run.pattern(len(run) - 1)
    return bool(extra and (extra != last or _diagnosis(evidence, run.board).ways))


def _diagnosis(evidence: Evidence, board: Board) -> Diagnosis:
    return diagnose(evidence.shown, board, whole=not (evidence.cut_off or evidence.flaw))


def _wrong_move(evidence: Evidence, number: int, board: Board) -> Mistake:
    before, written = evidence.shown[number - 1], evidence.shown[number].pattern
    expected, diagnosis = before.stepped().cells(), _diagnosis(evidence, board)
    ways, named = diagnosis.ways, diagnosis.named
    has_no_births = "no-births" in diagnosis.fitting  # that much is plain to see, whatever lies behind it
    places = {way.mover(before).cells() for way in (ways[:1] if has_no_births else ways)}
    # The file itself shows only the shape.
    found = places.pop() if len(places) == 1 else overlaid(written, expected or before.cells())
    cause: advice.Cause = "wrong-cells"
    words = explained(diagnosis)
    if has_no_births:
        cause, words = "no-births", prose("marking.none_is_born") + words
    elif named == ("in-place",) or named == ("counts-itself",):
        cause = "in-place" if "in-place" in named else "counts-itself"
    elif not named:
        first = min(expected ^ found, key=lambda cell: cell[::-1])
        words = advice.first_cell(situations(before.cells()).get(first, (False, 0))) + words
    return Mistake(cause, number, words, comparison(expected, found, before.cells()), named)


def _stops_early(evidence: Evidence, run: Run) -> Mistake:
    number = len(evidence.shown)
    if evidence.cut_off:
        return Mistake("stops-early", number, prose("marking.cut_off", number=number))
    words = prose("marking.last_left_out" if number == run.ending.generation else "marking.stops_early")
    could_have_died = number == 1 or _diagnosis(evidence, run.board).ways
    why = prose("marking.died_or_stopped" if could_have_died else "marking.why_it_stopped")
    return Mistake("stops-early", number, advice.about_ending(words + why, run, number))


def _off_centre(shown: list[Placed], number: int, board: Board) -> Mistake:
    placed, centred = shown[number], board.centred(shown[number].pattern)
    if placed.left != centred.left:
        words = prose("marking.off_centre_across")
        words = words.format(found=placed.left + 1, expected=centred.left + 1, size=board.columns)
    else:
        words = prose("marking.off_centre_down")
        words = words.format(found=placed.top + 1, expected=centred.top + 1, size=board.rows)
    figure = comparison(centred.cells(), placed.cells())
    if _is_never_moved(shown, board):
        return Mistake("not-centred", number, prose("marking.never_moved") + words, figure, ("not-moved",))
    return Mistake("not-centred", number, words, figure)


def _is_never_moved(shown: list[Placed], board: Board) -> bool:
    """Whether each generation lies where the move left it, and no slip in the formula puts them all there."""
    moves = [(before.stepped(), after) for before, after in pairwise(shown)]
    offsets = {(each.pattern.width % 2, each.left - board.centred(each.pattern).left) for each in shown}
    by_a_formula = len(offsets) == len(dict(offsets)) or len({each.left for each in shown}) == 1
    return (
        len(moves) > 1
        and not by_a_formula
        and all((due.pattern, due.left) == (after.pattern, after.left) for due, after in moves)
    )


def _is_a_late_one_alone(evidence: Evidence) -> bool:
    """Whether it has only a late generation, as a file that is begun anew for each has."""
    return len(evidence.labels) == 1 and evidence.labels[0] > 1 and not evidence.cut_off
