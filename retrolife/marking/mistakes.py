"""Finding a file's mistakes. Each says what the file shows, and names a reason only where it proves one."""

from itertools import pairwise, takewhile
from typing import NamedTuple

from retrolife.language import Text
from retrolife.life.evolution import Run
from retrolife.life.verdict import headline
from retrolife.marking import advice, reasons
from retrolife.marking.comparison import Comparison
from retrolife.marking.diagnosis import Diagnosis, diagnose, is_right
from retrolife.marking.evidence import Evidence, moves_in
from retrolife.marking.faulty_rules import overlaid, situations
from retrolife.marking.reasons import Reason


class Mistake(NamedTuple):
    cause: advice.Cause
    generation: int  # counted from 0, whatever its header says
    advice: Text
    comparison: Comparison | None = None
    reasons: tuple[Reason, ...] = ()  # the faults in the program that would write this; none if not known


def mistakes_in(evidence: Evidence) -> list[Mistake]:
    """The first mistake of each sort (layout, cells or ending, centring, numbering), the earliest first."""
    run, shown = evidence.run, evidence.shown
    pairs = zip(range(len(run)), shown, strict=False)
    agreed = next(
        (n for n, each in pairs if each.placed.pattern != run.pattern(n)), min(len(run), len(shown))
    )
    found = [
        Mistake("leading-space", 0, advice.LEADING_SPACE, reasons=("leading-space",))
        if evidence.leading_space
        else None,
        _extra_rows(evidence),
        None if _only_a_late_one(evidence) else _in_the_run(evidence, agreed),
        _off_centre(evidence, agreed),
        _misnumbered(evidence),
        _several_runs(evidence),
    ]
    return sorted(filter(None, found), key=lambda mistake: mistake.generation)


def what_is_right(evidence: Evidence) -> Text | None:
    moves = [move for shown in (evidence.shown, *evidence.later_runs) for move in moves_in(shown)]
    right = len(list(takewhile(is_right, moves)))
    if not right:
        return None
    if right == len(moves):
        return advice.EVERY_MOVE_RIGHT
    return advice.RIGHT_SO_FAR.format(number=min(right, len(evidence.shown) - 1))


def _extra_rows(evidence: Evidence) -> Mistake | None:
    if not any(evidence.spare_rows):
        return None
    return Mistake("extra-rows", 0, advice.extra_rows(*evidence.spare_rows), reasons=("extra-rows",))


def _several_runs(evidence: Evidence) -> Mistake | None:
    if not evidence.later_runs:
        return None
    words = advice.SEVERAL_RUNS.format(number=len(evidence.shown) - 1)
    return Mistake("several-runs", len(evidence.shown), words, reasons=("not-emptied",))


def _in_the_run(evidence: Evidence, number: int) -> Mistake | None:
    """`number` is the first generation at which the file and the run part, if they do."""
    run, shown, flaw = evidence.run, evidence.shown, evidence.flaw
    if number < len(run):
        if number < len(shown):
            return _wrong_move(evidence, number)
        return Mistake("unreadable", number, flaw) if flaw else _stops_early(evidence)
    if number < len(shown) and run.ending.end == "extinct":
        # After extinction a program may write its empty array, or its old one once more.
        extra = shown[number].placed.pattern
        if extra and (extra != run.pattern(number - 1) or _diagnosis(evidence).ways):
            return _wrong_move(evidence, number)
    if number < len(shown) or evidence.cut_off or flaw:
        first = run.ending.first
        has_moved = first is not None and shown[first].placed != shown[number - 1].placed
        words = advice.GOES_ON + (
            advice.REPEAT_HAS_MOVED if has_moved else advice.WHEN_TO_STOP[run.ending.end]
        )
        return Mistake("stops-late", number, _about_ending(words, run))
    return None


def _diagnosis(evidence: Evidence) -> Diagnosis:
    whole = not (evidence.cut_off or evidence.flaw)
    return diagnose([each.placed for each in evidence.shown], evidence.run.board, whole=whole)


def _wrong_move(evidence: Evidence, number: int) -> Mistake:
    before, written = evidence.shown[number - 1].placed, evidence.shown[number].placed.pattern
    expected, diagnosis = before.stepped().cells(), _diagnosis(evidence)
    ways, named = diagnosis.ways, diagnosis.named
    places = {way.mover(before).cells() for way in ways}  # the file itself shows only the shape
    if "no-births" in diagnosis.fitting:
        places = {ways[0].mover(before).cells()}
    found = places.pop() if len(places) == 1 else overlaid(written, expected or before.cells())
    comparison = Comparison(expected, found, before.cells())
    cause: advice.Cause = "wrong-cells"
    words = reasons.explained(diagnosis)
    if "no-births" in diagnosis.fitting:  # that much is plain to see, whatever lies behind it
        cause, words = "no-births", advice.NONE_IS_BORN + words
    elif named == ("in-place",) or named == ("counts-itself",):
        cause = "in-place" if "in-place" in named else "counts-itself"
    elif not named:
        first = min(expected ^ found, key=lambda cell: cell[::-1])
        words = advice.first_cell(situations(before.cells()).get(first, (False, 0))) + words
    return Mistake(cause, number, words, comparison, named)


def _stops_early(evidence: Evidence) -> Mistake:
    run, number = evidence.run, len(evidence.shown)
    if evidence.cut_off:
        return Mistake("stops-early", number, advice.CUT_OFF.format(number=number))
    words = advice.LAST_LEFT_OUT if number == run.ending.generation else advice.STOPS_EARLY
    could_have_died = number == 1 or _diagnosis(evidence).ways
    why = advice.DIED_OR_STOPPED if could_have_died else advice.WHY_IT_STOPPED
    return Mistake("stops-early", number, _about_ending(words + why, run, number))


def _about_ending(words: Text, run: Run, number: int = 0) -> Text:
    columns, rows = run.board
    return words.format(number=number, ending=headline(run.ending), columns=columns - 1, rows=rows - 1)


def _off_centre(evidence: Evidence, agreed: int) -> Mistake | None:
    board = evidence.run.board
    for number, (_, placed) in enumerate(evidence.shown[:agreed]):
        centred = board.centred(placed.pattern)
        if placed != centred:
            words, found, expected, size = (
                (advice.OFF_CENTRE_ACROSS, placed.left, centred.left, board.columns)
                if placed.left != centred.left
                else (advice.OFF_CENTRE_DOWN, placed.top, centred.top, board.rows)
            )
            words = words.format(found=found + 1, expected=expected + 1, size=size)
            comparison = Comparison(centred.cells(), placed.cells())
            if _is_never_moved(evidence):
                return Mistake("not-centred", number, advice.NEVER_MOVED + words, comparison, ("not-moved",))
            return Mistake("not-centred", number, words, comparison)
    return None


def _is_never_moved(evidence: Evidence) -> bool:
    """Each generation lies where the move left it, and no slip in the formula would put them all there."""
    board, places = evidence.run.board, [each.placed for each in evidence.shown]
    moves = [(before.stepped(), after) for before, after in pairwise(places)]
    offsets = {(each.pattern.width % 2, each.left - board.centred(each.pattern).left) for each in places}
    by_a_formula = len(offsets) == len(dict(offsets)) or len({each.left for each in places}) == 1
    return (
        len(moves) > 1
        and not by_a_formula
        and all((due.pattern, due.left) == (after.pattern, after.left) for due, after in moves)
    )


def _only_a_late_one(evidence: Evidence) -> bool:
    """A file that is begun anew for each generation keeps only the last."""
    return len(evidence.shown) == 1 and evidence.shown[0].label > 1 and not evidence.cut_off


def _misnumbered(evidence: Evidence) -> Mistake | None:
    if _only_a_late_one(evidence):
        return Mistake("numbering", 0, advice.ONLY_ONE.format(label=evidence.shown[0].label))
    for number, (label, _) in enumerate(evidence.shown):
        if label != number:
            return Mistake("numbering", number, advice.NUMBERING.format(number=number, label=label))
    return None
